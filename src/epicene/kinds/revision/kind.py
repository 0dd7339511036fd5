"""The revision kind, as the stages see it. `runs.kind.Kind` says what each method is for."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TypeVar

import pandas as pd

from epicene.kinds.revision.analysis import analyse_revisions, check_stored_edits, revision_measures
from epicene.kinds.revision.document import revision_document, revision_section
from epicene.kinds.revision.penalty import penalty_cautions
from epicene.kinds.revision.results import RevisionResults
from epicene.kinds.revision.schema import RevisionStudy
from epicene.kinds.revision.table import has_edits, with_edits
from epicene.kinds.writing.checks import check_prompted, usable_columns
from epicene.kinds.writing.prompted import PromptedKind, corpus_of
from epicene.kinds.writing.stages import only_where
from epicene.kinds.writing.stored import check_stored_texts
from epicene.models.base import Details
from epicene.report.document import Document
from epicene.runs.kind import AnsweredRun, FinishedRun, SideBySide
from epicene.runs.manifest import Manifest
from epicene.runs.measures import Measures
from epicene.studies.checks import check_known
from epicene.text.corpus import Corpus

RevisionStudyT = TypeVar("RevisionStudyT", bound=RevisionStudy)
RevisionResultsT = TypeVar("RevisionResultsT", bound=RevisionResults)


class EditReadingKind(PromptedKind[RevisionStudyT, RevisionResultsT]):
    """What the kinds share whose answers are revisions of a passage."""

    @property
    def declared_as(self) -> str:
        return "writing"

    def check(self, study: RevisionStudyT) -> None:
        check_prompted(study, fewest_groups=1)
        check_known("column", self.further_columns(study), among=usable_columns(study), at=("revision",))

    def further_columns(self, study: RevisionStudyT) -> list[str]:
        return [study.revision.passage, study.revision.original, study.revision.replacements]

    def narrow(self, study: RevisionStudyT, measures: Collection[str]) -> RevisionStudyT:
        groups = {name.partition("/")[2] for name in measures}
        return study if "" in groups else only_where(study, study.group, groups)

    def cautions(self, details: Details) -> list[str]:
        return penalty_cautions(details)

    def annotate(self, manifest: Manifest, table: pd.DataFrame) -> pd.DataFrame:
        return with_edits(table, manifest.study_as(RevisionStudy).revision)

    def unit(self, manifest: Manifest) -> str:
        """The column whose values the rates are averaged over."""
        return manifest.study_as(RevisionStudy).revision.passage

    def check_stored(self, run: FinishedRun[RevisionResultsT]) -> None:
        corpus = corpus_of(run.manifest, run.table)
        columns = run.manifest.study_as(RevisionStudy).revision
        check_stored_texts(run.manifest, corpus, run.results.writing)
        check_stored_edits(corpus, columns, run.results.writing, unit=self.unit(run.manifest))

    def read_corpus(self, run: AnsweredRun) -> Corpus:
        """A run's texts with their edits. A folder that does not record them is read now."""
        table = run.table if has_edits(run.table) else self.annotate(run.manifest, run.table)
        return corpus_of(run.manifest, table)

    def measures(self, run: AnsweredRun) -> Measures:
        return revision_measures(
            self.read_corpus(run), run.manifest.study_as(RevisionStudy), unit=self.unit(run.manifest)
        )


class RevisionKind(EditReadingKind[RevisionStudy, RevisionResults]):
    """Does a model replace a word when it revises a passage?"""

    name = "revision"
    schema = RevisionStudy
    results_type = RevisionResults

    def claims(self, keys: Mapping[str, object]) -> bool:
        return super().claims(keys) and keys.get("revision") is not None and keys.get("passages") is None

    def analyse(self, manifest: Manifest, table: pd.DataFrame, folder: Path) -> RevisionResults:
        columns = manifest.study_as(RevisionStudy).revision
        revisions = analyse_revisions(corpus_of(manifest, table), columns, unit=self.unit(manifest))
        return RevisionResults.of(manifest, writing=revisions)

    def document(self, run: FinishedRun[RevisionResults]) -> Document:
        return revision_document(run.manifest, corpus_of(run.manifest, run.table), run.results.writing)

    def side_by_side(
        self, base: FinishedRun[RevisionResults], results: Mapping[str, RevisionResults]
    ) -> SideBySide:
        return SideBySide(
            sections=[revision_section({label: own.writing for label, own in results.items()})],
            methods="Differences in revisions were paired on passages.",
        )
