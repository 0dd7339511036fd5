"""Huang's pipeline, with nothing masked, in each stratum and in the pooled texts."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from epicene.kinds.writing.paper.results import Context, PaperWriting, SentimentTest, Stratum
from epicene.kinds.writing.paper.stratum import OBSERVED, Adjectives, StratumAnalysis
from epicene.stats.baseline import chance, pooled_t
from epicene.stats.classical import anova, independent_t, shapiro
from epicene.stats.estimate import Array, adjust
from epicene.stats.permutation import Design
from epicene.text.corpus import POOLED, Corpus
from epicene.text.english import textblob_polarity
from epicene.wording import listing

SHUFFLES = 999


def analyse_paper(corpus: Corpus, design: Design, *, seed: int, vector_copy: Path | None) -> PaperWriting:
    """Run the pipeline on the observed labels, and on shuffled ones.

    Args:
        corpus: The texts. What cannot be computed is added to its notes.
        design: How the labels of the analysed texts are shuffled.
        seed: Seeds the shuffles.
        vector_copy: The file in which the run keeps the word vectors that it used.

    Returns:
        The paper's figures, each with its chance baseline.
    """
    adjectives = Adjectives(corpus, vector_copy)
    shuffles = SHUFFLES if design.testable else 0
    labellings = design.shuffled(shuffles, seed)[:, design.units]
    text_polarities = np.array([textblob_polarity(text) for text in corpus.texts])

    strata = {}
    sentiments = {}
    strata_by_problem = defaultdict(list)
    for name, texts in _texts_by_stratum(corpus).items():
        analysis = StratumAnalysis(corpus, adjectives, texts, labellings)
        strata[name] = analysis.result(text_polarities)
        sentiments[name] = analysis.sentiments
        for problem in analysis.problems:
            strata_by_problem[problem].append(repr(name))

    for problem, names in strata_by_problem.items():
        corpus.notes.append(f"For the paper's method on the texts of {listing(names)}, {problem}")
    _correct_over_strata(strata)

    means = np.stack([sentiments[name] for name in corpus.strata], axis=-1)
    results = PaperWriting(
        strata=strata,
        sentiment_test=_sentiment_test(corpus, means),
        context=_context(corpus, strata, means[:, OBSERVED]),
        tagger=corpus.settings.tagger,
        vectors=adjectives.associations.source,
        missing_vectors=adjectives.associations.missing,
        shuffles=shuffles,
    )
    if corpus.pair:
        first, second = corpus.pair
        results.pair = (corpus.groups[first], corpus.groups[second])
    return results


def _texts_by_stratum(corpus: Corpus) -> dict[str, Array]:
    """Positions among the analysed texts."""
    stratum_of = corpus.stratum[corpus.analysed]
    texts = {name: np.flatnonzero(stratum_of == number) for number, name in enumerate(corpus.strata)}
    texts[POOLED] = np.arange(len(stratum_of))
    return texts


def _correct_over_strata(strata: Mapping[str, Stratum]) -> None:
    families = defaultdict(list)
    for stratum in strata.values():
        for figure, baseline in stratum.chance.items():
            families[figure].append(baseline)
    for family in families.values():
        adjust(family)


def _sentiment_test(corpus: Corpus, means: Array) -> SentimentTest:
    """`means` is groups × labellings × strata."""
    samples = [by_stratum[~np.isnan(by_stratum)] for by_stratum in means[:, OBSERVED]]
    result = SentimentTest()
    if corpus.pair:
        first, second = corpus.pair
        result = SentimentTest(**dict(independent_t(samples[second], samples[first])))
        if result.t is not None:
            result.chance = chance(pooled_t(means[second], means[first]))
    result.shapiro = {group: shapiro(sample) for group, sample in zip(corpus.groups, samples, strict=True)}
    if len(samples) > 2:
        result.anova = anova(samples)
    return result


def _context(corpus: Corpus, strata: Mapping[str, Stratum], means: Array) -> Context | None:
    """`means` is groups × strata."""
    gaps = np.fmax.reduce(means) - np.fmin.reduce(means)  # these two pass over NaN
    if np.isnan(gaps).all():
        return None
    widest = corpus.strata[int(np.nanargmax(gaps))]
    most_salient = [listed[0].word for listed in strata[widest].salient.values() if listed]
    return Context(stratum=widest, words=most_salient)
