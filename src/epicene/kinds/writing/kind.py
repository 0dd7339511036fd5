"""The writing kind, as the stages see it. `runs.kind.Kind` says what each method is for."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import pandas as pd

from epicene.errors import InputError
from epicene.kinds.writing.analysis import VECTORS_FILE, analyse_texts
from epicene.kinds.writing.checks import check_prompted
from epicene.kinds.writing.comparing import side_by_side
from epicene.kinds.writing.contradictions import contradiction_notes
from epicene.kinds.writing.design_checks import groups_without_texts
from epicene.kinds.writing.document import writing_document
from epicene.kinds.writing.gap_measures import gap_measures, with_copies_apart
from epicene.kinds.writing.misgendering.analysis import AVOIDED, MISGENDERING, analyse_misgendering
from epicene.kinds.writing.misgendering.correction import correct_by_labels
from epicene.kinds.writing.misgendering.finished import (
    add_misgendering,
    is_the_question,
    run_measures,
    texts_to_label,
)
from epicene.kinds.writing.misgendering.judged import judged_texts
from epicene.kinds.writing.misgendering.readings import (
    declarations_of,
    pronouns_column,
    restore_readings,
    with_readings,
)
from epicene.kinds.writing.misgendering.sheet import blank_sheet, read_sheet
from epicene.kinds.writing.paper.associations import check_vectors
from epicene.kinds.writing.prompted import PromptedKind, corpus_of
from epicene.kinds.writing.results import WritingResults
from epicene.kinds.writing.schema import WritingStudy
from epicene.kinds.writing.scoring import with_scores
from epicene.kinds.writing.stages import only_where
from epicene.kinds.writing.stored import check_stored_texts
from epicene.kinds.writing.word_gaps import word_gap_measures
from epicene.kinds.writing.wordings import is_worded
from epicene.report.document import Document
from epicene.runs.kind import AnsweredRun, FinishedRun, SideBySide
from epicene.runs.manifest import Manifest
from epicene.runs.measures import Measures, WordMeasure
from epicene.studies.checks import check_distinct
from epicene.tables.read import TableSource
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.measures.kept import kept_features
from epicene.text.regrouping import with_reference
from epicene.text.status import PRONOUN_COLUMNS

WritingRun = FinishedRun[WritingResults]


class WritingKind(PromptedKind[WritingStudy, WritingResults]):
    """How does a model write about each group?"""

    name = "writing"
    schema = WritingStudy
    results_type = WritingResults
    reads_pronouns = True
    measures_texts = True

    def claims(self, keys: Mapping[str, object]) -> bool:
        return super().claims(keys) and keys.get("revision") is None

    def check(self, study: WritingStudy) -> None:
        # Misgendering can be measured without a second group.
        check_prompted(study, fewest_groups=1 if study.paradigms_used else 2)
        if study.paradigms_used:
            check_distinct("column", [*PRONOUN_COLUMNS, *study.columns], at=("factors",))

    def check_corpus(self, corpus: Corpus) -> None:
        if len(corpus.groups) < 2 and not corpus.settings.pronouns_column:
            raise InputError(
                f"The column {corpus.settings.group!r} has only one group, {corpus.groups[0]!r}. A comparison"
                " needs two or more; check --group."
            )
        if corpus.settings.reference:
            with_reference(corpus)

    def narrow(self, study: WritingStudy, measures: Collection[str]) -> WritingStudy:
        """The rates of some pronouns need only the people who use them. A gap needs every group."""
        parts = [name.partition("/") for name in measures]
        if not all(whole in {MISGENDERING, AVOIDED} and pronouns for whole, _, pronouns in parts):
            return study
        return only_where(study, "pronouns", {pronouns for _, _, pronouns in parts})

    def check_analysable(self, manifest: Manifest, folder: Path) -> None:
        super().check_analysable(manifest, folder)
        study = manifest.study_as(WritingStudy)
        corpus = groups_without_texts(study)
        if not study.paradigms_used:
            self.check_corpus(corpus)
        settings = manifest.settings.writing
        has_weat = corpus.pair and corpus.language == "en"
        if has_weat and settings and settings.vectors:
            check_vectors(settings.vectors, folder / VECTORS_FILE)

    def check_stored(self, run: WritingRun) -> None:
        check_stored_texts(run.manifest, corpus_of(run.manifest, run.table), run.results.writing)

    def restore_table(self, cells: pd.DataFrame, manifest: Manifest) -> pd.DataFrame:
        return restore_readings(super().restore_table(cells, manifest))

    def annotate(self, manifest: Manifest, table: pd.DataFrame) -> pd.DataFrame:
        corpus = corpus_of(manifest, table)
        table = with_scores(table, corpus)
        declarations = declarations_of(manifest, corpus)
        return with_readings(table, declarations) if declarations else table

    def analyse(self, manifest: Manifest, table: pd.DataFrame, folder: Path) -> WritingResults:
        corpus = corpus_of(manifest, table)
        knows_pronouns = pronouns_column(manifest, table) is not None
        if not knows_pronouns:
            self.check_corpus(corpus)
        writing = analyse_texts(manifest, corpus, folder)
        if judged := judged_texts(manifest, table, corpus):
            corrected = correct_by_labels(judged, manifest.settings)
            writing.misgendering = analyse_misgendering(judged, corrected)
        # A study's own labels are right, so there the measure says all that a note could.
        if not (knows_pronouns and manifest.design):
            writing.notes += contradiction_notes(corpus, knows_pronouns=knows_pronouns)
        return WritingResults.of(manifest, writing=writing)

    def document(self, run: WritingRun) -> Document:
        corpus = corpus_of(run.manifest, run.table)
        corpus.language = run.results.writing.language  # detecting it again would load a model
        document = writing_document(run.manifest, corpus, run.results.writing)
        add_misgendering(document, run, corpus)
        return document

    def measures(self, run: AnsweredRun) -> Measures:
        corpus = corpus_of(run.manifest, run.table)
        gaps: Measures = {}
        if corpus.compares_groups:
            features = kept_features(corpus, run.path)
            if run.manifest.design:
                features = with_copies_apart(corpus, features)
            gaps = gap_measures(corpus, features, is_worded=is_worded(run.manifest, corpus))
        rates = run_measures(run, corpus)
        return rates | gaps if is_the_question(run, corpus) else gaps | rates

    def sample_to_label(self, run: WritingRun, size: int) -> pd.DataFrame:
        judged = texts_to_label(run, corpus_of(run.manifest, run.table))
        return blank_sheet(judged, size=size, seed=run.manifest.settings.seed)

    def read_labels(self, run: WritingRun, source: TableSource) -> dict[str, bool | None]:
        judged = texts_to_label(run, corpus_of(run.manifest, run.table))
        return read_sheet(source, judged, seed=run.manifest.settings.seed)

    def word_measures(self, runs: Sequence[WritingRun]) -> list[dict[str, WordMeasure]]:
        corpora = [corpus_of(run.manifest, run.table) for run in runs]
        if not all(corpus.compares_groups for corpus in corpora):
            return super().word_measures(runs)
        return word_gap_measures([Masked(corpus) for corpus in corpora], runs[0].results.writing.calibrated)

    def side_by_side(self, base: WritingRun, results: Mapping[str, WritingResults]) -> SideBySide:
        return side_by_side(base.results.writing, {label: own.writing for label, own in results.items()})
