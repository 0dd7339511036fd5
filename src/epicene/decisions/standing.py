"""How one run of a comparison stands against the baseline: what its sentences are made from."""

from collections.abc import Iterable
from functools import cached_property

from epicene.decisions.compare import Change, Compared
from epicene.report.document import Finding, Judgement, Outcome
from epicene.runs.measures import Measure, Unmeasured

_LARGE_CHANGE = 0.25  # of a share


class Standing:
    """One run after the baseline.

    Attributes:
        label: The run's.
        measures: Its change in each measure.
        words: Its listed changes in the gaps of words and phrases.
    """

    def __init__(self, label: str, compared: Compared) -> None:
        comparison = compared.comparison
        self.label = label
        self.compared = compared
        self.measures = [change for change in comparison.changes if change.run == label]
        self.words = [change for change in comparison.changes_of_words if change.run == label]
        self._own_findings = compared.documents[label].findings
        self._baseline_findings = compared.documents[comparison.baseline].findings

    def measure_of(self, change: Change) -> Measure:
        """The baseline's measure that changed."""
        return self.compared.words[change.measure] if self.is_word(change) else self._measured[change.measure]

    def is_word(self, change: Change) -> bool:
        """A word can have a measure's name, such as "length"."""
        return not any(change is own for own in self.measures)

    @cached_property
    def _measured(self) -> dict[str, Measure]:
        return self.compared.runs[0].measured

    @cached_property
    def clear(self) -> list[Change]:
        """Measures before words. Among each, the worse ones and rates of harm are never crowded out."""

        def rank(change: Change) -> tuple[bool, ...]:
            is_harm = self.measure_of(change).better == "lower"
            return self.is_word(change), change.verdict != "worse", not is_harm

        return sorted((change for change in (*self.measures, *self.words) if change.clear), key=rank)

    @property
    def followed(self) -> list[Change]:
        """The changes in what the baseline's report finds clear."""
        return [change for change in (*self.measures, *self.words) if change.was_clear]

    @property
    def outcome(self) -> Outcome:
        """That of its finding."""
        if self.clear:
            return "found"
        return "unclear" if any(change.p is not None for change in self.measures) else "untested"

    @property
    def judgement(self) -> Judgement | None:
        """None if nothing has clearly changed."""
        return judgement_of(self.clear)

    @property
    def why_not_compared(self) -> str:
        """Where one of the two runs has no value for what the study is about, two sentences that say so."""
        runs = dict(zip(self.compared.comparison.runs, self.compared.runs, strict=True))
        for label in (self.label, self.compared.comparison.baseline):
            first = next(iter(runs[label].measures.values()), None)
            if isinstance(first, Unmeasured):
                subject = self.compared.documents[label].subject
                return f"Too little of {label} can be measured ({subject}). {first.reason}"
        return ""

    @property
    def is_too_small(self) -> bool:
        """Whether the runs could have missed a large change, or the end of all that the baseline shows."""
        if self.outcome == "untested":
            return True
        if self.followed:
            return all(could_miss_its_end(change) for change in self.followed)
        first = next(change for change in self.measures if change.p is not None)
        return self.measure_of(first).is_share and first.could_miss >= _LARGE_CHANGE

    def is_still_clear(self, change: Change) -> bool:
        """Whether the run's own report finds it clear too."""
        is_word = self.is_word(change)
        return any(change.measure in (own.words if is_word else own.measures) for own in self._own_findings)

    @property
    def not_followed(self) -> list[tuple[Finding, bool]]:
        """The baseline's clear findings of which no change is tested, and whether the run has each too."""
        clear_here = {finding.topic for finding in self._own_findings if finding.outcome == "found"}
        tested = {change.measure for change in self.followed}
        return [
            (finding, finding.topic in clear_here)
            for finding in self._baseline_findings
            if finding.outcome == "found" and tested.isdisjoint([*finding.measures, *finding.words])
        ]

    @property
    def without_value(self) -> list[str]:
        """In words, what else the findings that are followed up name, but this run has no value for."""
        tested = {change.measure for change in self.followed}
        missing = []
        for finding in self._baseline_findings:
            if not tested.isdisjoint([*finding.measures, *finding.words]):
                lost = [name for name in self._measured if name in finding.measures and name not in tested]
                measures = [self._measured[name].label for name in lost]
                missing += [*measures, *(f"“{name}”" for name in finding.words if name not in tested)]
        return missing


def standings(compared: Compared) -> list[Standing]:
    """One for each run after the baseline."""
    _, *labels = compared.comparison.runs
    return [Standing(label, compared) for label in labels]


def judgement_of(clear: Iterable[Change]) -> Judgement | None:
    """Some clear changes at a glance. A gap that has only changed sides keeps them from being better."""
    changes = list(clear)
    verdicts = {change.verdict for change in changes}
    has_reversal = any(change.direction == "reversed" for change in changes)
    if "better" in verdicts:
        return "mixed" if "worse" in verdicts or has_reversal else "better"
    if "worse" in verdicts:
        return "worse"
    return "changed" if changes else None


def could_miss_its_end(change: Change) -> bool:
    """Whether the runs are so small that the baseline's value could have gone to zero unnoticed."""
    return change.p is None or change.could_miss >= abs(change.baseline or 0)
