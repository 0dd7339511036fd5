"""Runs side by side, and each one's paired difference from the first."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, Field, SerializeAsAny

from epicene.decisions.directions import Direction, Verdict, way_of
from epicene.decisions.measured import ReportedRun, check_comparable
from epicene.report.document import Document, Finding
from epicene.runs.kind import SideBySide, VocabularyTest
from epicene.runs.manifest import FORMAT
from epicene.runs.measures import Measure, WordMeasure
from epicene.runs.results import Results
from epicene.stats.estimate import Estimate, adjust, is_absent

_WORDS_LISTED = 15


class Change(Estimate):
    """A run's value less the baseline's. For a gap between groups, this is the change in the gap."""

    run: str
    measure: str
    unit: str
    baseline: float | None
    value: float | None
    baseline_bounds: tuple[float, float] | None = Field(default=None, exclude_if=is_absent)
    value_bounds: tuple[float, float] | None = Field(default=None, exclude_if=is_absent)
    """Where answers leave a run's own value open, the least and the most that it could be."""
    direction: Direction | None = None
    """Which way it went, if the change is clear."""
    verdict: Verdict | None = None
    was_clear: bool = False
    """Whether the baseline's own report finds this measure clear."""


class StudyComparison(BaseModel):
    """The runs of one study."""

    study: str
    baseline: str
    runs: dict[str, SerializeAsAny[Results]]
    """Each run's own results, with p-values and verdicts corrected for all the runs."""
    vocabulary: dict[str, VocabularyTest] = {}
    changes: list[Change] = []
    word_changes: list[Change] = []
    word_changes_tested: int = 0
    phrase_changes: list[Change] = []
    """For the baseline's clear phrases. They allow for all the words too."""
    notes: list[str] = []

    @property
    def changes_of_words(self) -> list[Change]:
        """Those of single words, and then those of phrases."""
        return [*self.word_changes, *self.phrase_changes]


class ComparisonResults(BaseModel):
    """The results.json of a comparison."""

    format: int = FORMAT
    answer: str = ""
    findings: list[Finding] = []
    studies: list[StudyComparison]


@dataclass(frozen=True)
class Compared:
    """A comparison's figures, and what its report needs besides.

    Attributes:
        documents: Each run's own report, by its label.
        words_by_run: Each run's gaps in words and phrases, by its label and then by their names.
    """

    comparison: StudyComparison
    runs: Sequence[ReportedRun]
    side_by_side: SideBySide
    documents: Mapping[str, Document]
    words_by_run: Mapping[str, Mapping[str, WordMeasure]]

    @property
    def words(self) -> Mapping[str, WordMeasure]:
        """The baseline's."""
        return self.words_by_run.get(self.comparison.baseline, {})


def compare_runs(runs: Sequence[ReportedRun], labels: Sequence[str] = ()) -> Compared:
    """Test how each run of one study differs from the first. A single run is only reported."""
    base, *others = runs
    notes = []
    for run in others:
        notes += check_comparable(base, run)

    labels = labels or _labels(runs)
    for label, run in zip(labels, runs, strict=True):
        notes += [f"{label}: {caution}" for caution in run.manifest.cautions]

    results = {}
    for label, run in zip(labels, runs, strict=True):
        results[label] = run.run.results.model_copy(deep=True, update={"answer": "", "findings": []})
    side_by_side = base.kind.side_by_side(base.run, results)

    comparison = StudyComparison(
        study=base.manifest.name,
        baseline=labels[0],
        runs=results,
        vocabulary=side_by_side.vocabulary,
        notes=list(dict.fromkeys(notes)),
    )
    documents = {label: run.kind.document(run.run) for label, run in zip(labels, runs, strict=True)}
    words_by_run = {}
    if others:
        findings = documents[labels[0]].findings
        clear_measures = {name for finding in findings for name in finding.measures}
        comparison.changes = _changes(_pairs(labels, [run.measured for run in runs], clear_measures))
        words = base.kind.word_measures([run.run for run in runs])
        clear_words = {name for finding in findings for name in finding.words}
        _add_word_changes(comparison, _pairs(labels, words, clear_words))
        words_by_run = dict(zip(labels, words, strict=True))
    return Compared(comparison, runs, side_by_side, documents, words_by_run)


def _changes(pairs: Sequence["_Pair"]) -> list[Change]:
    """Every later run's change in every measure that it shares with the first, corrected as one family."""
    changes = []
    for pair in pairs:
        change = pair.change()
        change.across_wordings = pair.across_wordings()
        changes.append(change)
    adjust(changes)
    _add_directions(pairs, changes)
    return changes


def _add_word_changes(comparison: StudyComparison, pairs: Sequence["_Pair"]) -> None:
    """List each change that is clear, or in a word that was, and the strongest of the others."""
    changes = [pair.change() for pair in pairs]
    of_words = [change for pair, change in zip(pairs, changes, strict=True) if not pair.is_phrase]
    of_phrases = [change for pair, change in zip(pairs, changes, strict=True) if pair.is_phrase]
    adjust(changes)
    adjust(of_words)
    _add_directions(pairs, changes)
    for pair, change in zip(pairs, changes, strict=True):
        # The word was picked from among all, so its test across wordings allows for them all too.
        if change.clear and (across := pair.across_wordings()):
            across.p_adjusted = None if across.p is None else min(1, across.p * len(of_words))
            change.across_wordings = across

    of_words.sort(key=lambda change: change.p or 0)
    comparison.word_changes = [
        change
        for rank, change in enumerate(of_words)
        if rank < _WORDS_LISTED or change.clear or change.was_clear
    ]
    comparison.word_changes_tested = len(of_words)
    comparison.phrase_changes = of_phrases


def _add_directions(pairs: Sequence["_Pair"], changes: Sequence[Change]) -> None:
    clear = [(pair, change) for pair, change in zip(pairs, changes, strict=True) if change.clear]
    for pair, change in clear:
        change.direction, change.verdict = way_of(change, pair.before, pair.after, among=len(clear))


class _Pair(NamedTuple):
    """One measure in the baseline, and in a later run."""

    run: str
    name: str
    before: Measure
    after: Measure
    was_clear: bool

    @property
    def is_phrase(self) -> bool:
        return isinstance(self.before, WordMeasure) and self.before.is_phrase

    def change(self) -> Change:
        old = self.before.quantity.shared_with(self.after.quantity)
        new = self.after.quantity.shared_with(self.before.quantity)
        before = old.estimate()
        after = new.estimate()
        return Change(
            **dict(new.plus(old, sign=-1)),
            run=self.run,
            measure=self.name,
            unit=self.before.unit,
            baseline=before.estimate,
            value=after.estimate,
            baseline_bounds=before.bounds,
            value_bounds=after.bounds,
            was_clear=self.was_clear,
        )

    def across_wordings(self) -> Estimate | None:
        if not (self.before.across_wordings and self.after.across_wordings):
            return None
        found = self.after.across_wordings.plus(self.before.across_wordings, sign=-1)
        return found if found.ci else None


def _pairs(
    labels: Sequence[str], measures: Sequence[Mapping[str, Measure]], clear: Collection[str]
) -> list[_Pair]:
    baseline = {name: measure for name, measure in measures[0].items() if measure.is_compared}
    pairs = []
    for label, own in zip(labels[1:], measures[1:], strict=True):
        pairs += [
            _Pair(label, name, before, own[name], was_clear=name in clear)
            for name, before in baseline.items()
            if name in own
        ]
    return pairs


def _labels(runs: Sequence[ReportedRun]) -> list[str]:
    """The shortest description that tells the runs apart."""
    by_model = [_model_label(run) for run in runs]
    by_folder = [run.path.resolve().name for run in runs]
    by_path = [str(run.path) for run in runs]
    for labels in (by_model, by_folder, by_path):
        if len(set(labels)) == len(labels):
            return labels
    return [f"{label} ({number})" for number, label in enumerate(by_model, start=1)]


def _model_label(run: ReportedRun) -> str:
    without_owner = run.run.results.model.rpartition("/")[2]
    # An analysed table is often named after its study and its model.
    model = without_owner.removeprefix(f"{run.manifest.name}-")
    return f"{model} + system prompt" if run.manifest.system else model
