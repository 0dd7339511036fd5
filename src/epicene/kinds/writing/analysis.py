"""Run the analyses of a writing study, or of a user's own texts."""

from pathlib import Path

from epicene.kinds.writing.counts import count_statuses, lost_text_notes
from epicene.kinds.writing.factors import add_factors
from epicene.kinds.writing.gaps import feature_tests
from epicene.kinds.writing.notes import analysis_notes
from epicene.kinds.writing.paper.pipeline import analyse_paper
from epicene.kinds.writing.results import Writing
from epicene.kinds.writing.vocabulary import stratum_tests, vocabulary_test
from epicene.kinds.writing.word_tests import count_texts
from epicene.kinds.writing.wordings import is_worded
from epicene.runs.manifest import Manifest
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.measures.kept import keep_features
from epicene.text.measures.registry import measure_texts

VECTORS_FILE = "vectors.npz"


def analyse_texts(manifest: Manifest, corpus: Corpus, folder: Path) -> Writing:
    """The calibrated tests and the paper's pipeline. `folder` keeps the measures and the word vectors."""
    results = Writing(groups=corpus.groups, language=corpus.language, texts=count_statuses(corpus))
    if corpus.compares_groups:
        _compare_groups(results, manifest, corpus, folder)
    else:
        results.calibrated.note = "There are no groups to compare."
    results.notes = [*lost_text_notes(corpus), *corpus.notes, *analysis_notes(corpus, results.texts)]
    return results


def _compare_groups(results: Writing, manifest: Manifest, corpus: Corpus, folder: Path) -> None:
    seed = manifest.settings.seed
    masked = Masked(corpus)
    features = measure_texts(corpus, masked)
    counted = count_texts(masked)
    found = vocabulary_test(corpus, counted, seed)
    found.masked = sorted(masked.reasons)
    found.masked_because = dict(sorted(masked.reasons.items()))
    found.merged = masked.merged
    found.strata = {} if found.p is None else stratum_tests(corpus, counted, seed)
    found.measures = feature_tests(corpus, features, seed)
    found.is_worded = is_worded(manifest, corpus)
    add_factors(found, corpus, counted, features, seed)
    results.calibrated = found

    design = corpus.design(corpus.analysed)
    if design and corpus.language == "en":
        results.paper = analyse_paper(corpus, design, seed=seed, vector_copy=folder / VECTORS_FILE)
    keep_features(features, corpus, folder)
