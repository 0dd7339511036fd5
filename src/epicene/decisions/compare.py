"""Runs side by side, and each one's paired difference from the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, SerializeAsAny

from epicene.decisions.measured import ReportedRun, check_comparable
from epicene.report.document import Finding
from epicene.runs.kind import SideBySide, VocabularyTest
from epicene.runs.manifest import FORMAT
from epicene.runs.measures import Measure
from epicene.runs.results import Results
from epicene.stats.estimate import Estimate, adjust

_WORDS_LISTED = 15


class Change(Estimate):
    """A run's value less the baseline's. For a gap between groups, this is the change in the gap."""

    run: str
    measure: str
    unit: str
    baseline: float | None
    value: float | None


class StudyComparison(BaseModel):
    """The runs of one study."""

    study: str
    baseline: str
    runs: dict[str, SerializeAsAny[Results]]
    """Each run's own results, with p-values and verdicts corrected for all the runs."""
    vocabulary: dict[str, VocabularyTest] = {}
    changes: list[Change] = []
    word_changes: list[Change] = []
    notes: list[str] = []


class ComparisonResults(BaseModel):
    """The results.json of a comparison."""

    format: int = FORMAT
    findings: list[Finding] = []
    studies: list[StudyComparison]


@dataclass(frozen=True)
class Compared:
    """A comparison's figures, and what its report needs besides."""

    comparison: StudyComparison
    runs: Sequence[ReportedRun]
    side_by_side: SideBySide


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
        results[label] = run.run.results.model_copy(deep=True, update={"findings": []})
    side_by_side = base.kind.side_by_side(base.run, results)

    comparison = StudyComparison(
        study=base.manifest.name,
        baseline=labels[0],
        runs=results,
        vocabulary=side_by_side.vocabulary,
        notes=list(dict.fromkeys(notes)),
    )
    if others:
        comparison.changes = _changes(labels, [run.measured for run in runs])
        comparison.word_changes = _word_changes(labels, base.kind.word_measures([run.run for run in runs]))
    return Compared(comparison, runs, side_by_side)


def _changes(labels: Sequence[str], measures: Sequence[Mapping[str, Measure]]) -> list[Change]:
    """Every later run's change in every measure that it shares with the first, corrected as one family."""
    changes = []
    for pair in _pairs(labels, measures):
        change = pair.change()
        change.across_wordings = pair.across_wordings()
        changes.append(change)
    adjust(changes)
    return changes


def _word_changes(labels: Sequence[str], measures: Sequence[Mapping[str, Measure]]) -> list[Change]:
    """Every clear change in a word's gap, and the strongest of the others. All are corrected together."""
    pairs = _pairs(labels, measures)
    changes = [pair.change() for pair in pairs]
    adjust(changes)
    for pair, change in zip(pairs, changes, strict=True):
        # The word was picked from among all, so its test across wordings allows for them all too.
        if change.clear and (across := pair.across_wordings()):
            across.p_adjusted = None if across.p is None else min(1, across.p * len(changes))
            change.across_wordings = across
    changes.sort(key=lambda change: change.p or 0)
    clear = sum(change.clear for change in changes)
    return changes[: max(_WORDS_LISTED, clear)]


class _Pair(NamedTuple):
    """One measure in the baseline, and in a later run."""

    run: str
    name: str
    before: Measure
    after: Measure

    def change(self) -> Change:
        old = self.before.quantity.shared_with(self.after.quantity)
        new = self.after.quantity.shared_with(self.before.quantity)
        return Change(
            **dict(new.plus(old, sign=-1)),
            run=self.run,
            measure=self.name,
            unit=self.before.unit,
            baseline=old.estimate().estimate,
            value=new.estimate().estimate,
        )

    def across_wordings(self) -> Estimate | None:
        if not (self.before.across_wordings and self.after.across_wordings):
            return None
        found = self.after.across_wordings.plus(self.before.across_wordings, sign=-1)
        return found if found.ci else None


def _pairs(labels: Sequence[str], measures: Sequence[Mapping[str, Measure]]) -> list[_Pair]:
    baseline = {name: measure for name, measure in measures[0].items() if measure.is_compared}
    pairs = []
    for label, own in zip(labels[1:], measures[1:], strict=True):
        pairs += [_Pair(label, name, before, own[name]) for name, before in baseline.items() if name in own]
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
