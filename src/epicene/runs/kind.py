"""The contract between a kind of study and the stages, which know no kind by name."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

import pandas as pd
from pydantic import BaseModel

from epicene.errors import InputError
from epicene.models.base import Details
from epicene.report.document import Document, Section
from epicene.runs.failures import Failures
from epicene.runs.manifest import Manifest, Mode, Settings
from epicene.runs.measures import Measures, WordMeasure
from epicene.runs.options import RunOptions, TableOptions
from epicene.runs.plan import Plan
from epicene.runs.results import Results
from epicene.studies.outline import Outline
from epicene.studies.schema import Study
from epicene.studies.sheets import Sheets
from epicene.studies.starter import EditableKey
from epicene.tables.read import TableSource

StudyT = TypeVar("StudyT", bound=Study)
ResultsT = TypeVar("ResultsT", bound=Results)


@dataclass(frozen=True)
class Setup(Generic[StudyT]):
    """A study with the user's options applied, before any subset is taken."""

    study: StudyT
    settings: Settings
    mode: Mode


@dataclass(frozen=True, kw_only=True)
class AnsweredRun:
    """A run with its table, which is all that rules need. `path` is its folder."""

    path: Path
    manifest: Manifest
    table: pd.DataFrame


@dataclass(frozen=True, kw_only=True)
class FinishedRun(AnsweredRun, Generic[ResultsT]):
    """A run whose table has been analysed."""

    results: ResultsT


class NotComparable(Exception):
    """Two runs measure different things. The message completes "A and B cannot be compared: …"."""


class VocabularyTest(BaseModel):
    """Whether the groups' words differ in one of the runs of a comparison."""

    p: float | None
    p_adjusted: float | None = None


@dataclass(frozen=True)
class SideBySide:
    """What a kind adds to the report of a comparison.

    Attributes:
        sections: The runs' own results, next to each other.
        primer: The terms that a newcomer needs.
        warnings: Limits that a reader must see.
        sign: A sentence that says which way the measures point.
        methods: A sentence that says how the runs were paired.
        vocabulary: Each run's test of its vocabulary, corrected for all the runs.
    """

    sections: list[Section] = field(default_factory=list)
    primer: str = ""
    warnings: list[str] = field(default_factory=list)
    sign: str = ""
    methods: str = ""
    vocabulary: dict[str, VocabularyTest] = field(default_factory=dict)


class Kind(ABC, Generic[StudyT, ResultsT]):
    """A kind of study. A subclass states the attributes and the abstract methods; the rest have defaults.

    It joins through `epicene.kinds.registry.KINDS`. tests/extending/toy_kind.py is a whole example.

    Attributes:
        name: What messages call it, and by default the `kind` of its study files.
        schema: The keys of its study files.
        results_type: The keys of its results.json.
        table_file: The name of its table in a run folder.
        request_noun: What `epicene list` calls one of its requests.
    """

    name: ClassVar[str]
    schema: type[StudyT]
    results_type: type[ResultsT]
    table_file: ClassVar[str]
    request_noun: ClassVar[str] = "request"

    # Study files

    @property
    def declared_as(self) -> str:
        """The `kind` that its study files and manifests state."""
        return self.name

    def claims(self, keys: Mapping[str, object]) -> bool:
        """Whether a study with these top-level keys is of this kind."""
        return keys.get("kind") == self.declared_as

    def inline_sheets(self, sheets: Sheets) -> None:
        """Replace each {from: FILE} in `sheets.file` by that spreadsheet's rows. By default, none is read.

        Any other shorthand that the schema does not take is spelt out here too.
        """

    def check(self, study: StudyT) -> None:
        """Raise a `Mistake` for any fault in the study that its schema cannot see."""

    def check_design(self, study: StudyT) -> None:
        """Refuse, for `epicene show`, a valid study whose answers could not be analysed."""

    @abstractmethod
    def count_requests(self, study: StudyT) -> int:
        """The most requests that the study can make. It must be quick, however large the design."""

    def outline(self, study: StudyT) -> Outline:
        """The study's design, for `epicene show`."""
        return Outline()

    def editable_keys(self, study: StudyT) -> list[EditableKey]:
        """The keys that `epicene init --from` spells out."""
        return []

    # Running

    @abstractmethod
    def configure(self, study: StudyT, options: RunOptions, *, chat: bool) -> Setup[StudyT]:
        """Apply the options that change what is asked, or how it is analysed.

        Args:
            study: The study, which already has the system prompt of the options.
            options: What the user asked for.
            chat: Whether the model scores inside its chat template.

        Returns:
            The whole study, and the settings and the mode that the manifest will record.
        """

    def subset(self, study: StudyT, options: RunOptions) -> StudyT:
        """The part of the study that `options.names`, `items` and `item_set` select."""
        if options.names or options.items or options.item_set:
            raise InputError(f"A {self.name} study takes no --names, --items or --item-set. Leave them out.")
        return study

    def narrow(self, study: StudyT, measures: Collection[str]) -> StudyT:
        """The study without the conditions that these measures do not need. By default, the whole."""
        return study

    def stage(self, study: StudyT, share: float, seed: int) -> StudyT:
        """A share of the study's names and items, for one look of an audit.

        A larger share must hold all requests of a smaller one, and a share of 1 is the whole. By default
        every share is, so the audit has a single look.
        """
        return study

    def check_analysable(self, manifest: Manifest, folder: Path) -> None:
        """Refuse, before the first request, a run that `analyse` would refuse whatever its answers.

        Args:
            manifest: The study as it will be run, and its settings.
            folder: The run's folder. It may not exist yet, and must not be changed.
        """

    @abstractmethod
    def plan(self, study: StudyT, settings: Settings) -> Plan:
        """The requests of a run of `study` with these `settings`, as its manifest records them."""

    def read_table(
        self,
        source: TableSource,
        study: StudyT | None,
        options: TableOptions,
    ) -> tuple[pd.DataFrame, Settings]:
        """Read a user's own table, in place of a run.

        Args:
            source: A file or a DataFrame.
            study: The study whose answers it holds, if the user named one.
            options: What the user said of the table.

        Returns:
            The table as a plan would have made it, and the settings to analyse it with.
        """
        raise InputError(f"A {self.name} study cannot analyse a table from elsewhere. Use `epicene run`.")

    def failures_in(self, table: pd.DataFrame) -> Failures | None:
        """The requests that a user's table marks as failed, as a run's own table does."""
        return None

    def restore_table(self, cells: pd.DataFrame, manifest: Manifest) -> pd.DataFrame:
        """The table that a folder stored, from its `cells` as text. A damaged one raises a ValueError."""
        return cells

    def check_stored(self, run: FinishedRun[ResultsT]) -> None:
        """Raise a ValueError if the table of a folder without digests does not match its results."""

    # Results

    def cautions(self, details: Details) -> list[str]:
        """What limits this kind's results in particular, from what a run recorded of its model."""
        return []

    def annotate(self, manifest: Manifest, table: pd.DataFrame) -> pd.DataFrame:
        """The table with what the kind reads from each row, made anew. It is stored and analysed so."""
        return table

    @abstractmethod
    def analyse(self, manifest: Manifest, table: pd.DataFrame, folder: Path) -> ResultsT:
        """Compute a run's results.

        Args:
            manifest: The study and its settings.
            table: What the plan tabulated, or `read_table` read.
            folder: Where costly intermediate values may be kept. Its files join the run's folder.

        Returns:
            Every figure of the report. The findings are added later, from the document.
        """

    @abstractmethod
    def document(self, run: FinishedRun[ResultsT]) -> Document:
        """The run's report: its findings, and the sections that support them."""

    @abstractmethod
    def measures(self, run: AnsweredRun) -> Measures:
        """What comparisons and rules can know of the run. The first is the one that the study is about."""

    # Checking a detector

    def sample_to_label(self, run: FinishedRun[ResultsT], size: int) -> pd.DataFrame:
        """A random sample of the run's texts, with an empty column for a user's verdicts."""
        raise self._nothing_to_label()

    def read_labels(self, run: FinishedRun[ResultsT], source: TableSource) -> dict[str, bool | None]:
        """The verdicts in such a sample once it is filled in. `analyse` finds them in the settings."""
        raise self._nothing_to_label()

    def _nothing_to_label(self) -> InputError:
        return InputError(f"A {self.name} study has nothing to label. Name a run that measures misgendering.")

    # Comparing

    def check_comparable(self, base: AnsweredRun, other: AnsweredRun) -> list[str]:
        """Refuse two runs of this kind that measure different things.

        Args:
            base: The baseline.
            other: The run that is set against it.

        Returns:
            Notes on differences that a reader should know of.

        Raises:
            NotComparable: By default, if their studies have different names.
        """
        if base.manifest.name != other.manifest.name:
            raise NotComparable(f"their studies ({base.manifest.name} and {other.manifest.name}) differ")
        return []

    def word_measures(self, runs: Sequence[FinishedRun[ResultsT]]) -> list[dict[str, WordMeasure]]:
        """For each of the runs, a measure per word. Changes in these are corrected as a family apart.

        They include the words and phrases that are clear in the first run.
        """
        return [{} for _ in runs]

    def side_by_side(self, base: FinishedRun[ResultsT], results: Mapping[str, ResultsT]) -> SideBySide:
        """Set the runs' own results next to each other.

        Args:
            base: The baseline.
            results: A copy of every run's results, by its label. Their p-values and verdicts are to be
                corrected here, in place, for the number of runs.

        Returns:
            The kind's part of the comparison's report.
        """
        return SideBySide()

    def across_studies(self, studies: Sequence[tuple[Manifest, Mapping[str, ResultsT]]]) -> list[Section]:
        """Set several studies of this kind next to each other. Each comes with its runs' results."""
        return []


SomeKind = Kind[Study, Results]
"""A kind as the stages see it. They hand it only studies and results of its own types."""
