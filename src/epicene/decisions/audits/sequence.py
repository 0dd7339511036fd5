"""Take each study's planned looks in turn, until the rules are decided."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from epicene.decisions.gate import apply_rule
from epicene.decisions.measured import MeasuredRun
from epicene.decisions.rules import OpenBaseline, PlacedRule
from epicene.decisions.ruling import Decision, Ruling, together
from epicene.runs.manifest import Manifest
from epicene.runs.measures import Measure
from epicene.stats.looks import LOOKS


@dataclass(frozen=True)
class Stage:
    """A study as far as one look goes. `requests` includes those of the earlier looks."""

    look: int
    manifest: Manifest
    requests: int
    tail: float


class Judged(NamedTuple):
    """A ruling, with the look that gave it and the measure that it is about."""

    ruling: Ruling
    look: int
    measure: Measure | None


@dataclass(eq=False)
class Track:
    """One study of an audit, and how far it has come.

    Attributes:
        name: The study's.
        folder: Its run's.
        rules: Those that apply to it.
        stages: Its looks, in their order. None if the model cannot do it.
        why_skipped: In that case, the reason.
        taken: The stages that have been asked for, each with the outcome of all rules after it.
        judged: For each rule, the standing ruling on each of its measures.
        run: The answers so far.
        is_over_budget: Whether its next look would cost too much.
    """

    name: str
    folder: Path
    rules: list[PlacedRule]
    stages: list[Stage]
    why_skipped: str = ""
    taken: list[tuple[Stage, Decision]] = field(default_factory=list)
    judged: dict[PlacedRule, dict[str, Judged]] = field(default_factory=dict)
    run: MeasuredRun | None = None
    is_over_budget: bool = False

    @property
    def requests(self) -> int:
        """What it has cost so far."""
        return self.taken[-1][0].requests if self.taken else 0

    @property
    def most_requests(self) -> int:
        """What it costs if every look is taken."""
        return self.stages[-1].requests if self.stages else 0

    @property
    def outcome(self) -> Decision:
        """That of all its rules together."""
        return together(map(self.outcome_of, self.rules))

    @property
    def is_decided(self) -> bool:
        """Whether each of its rules has passed or failed."""
        return all(self.outcome_of(rule) != "inconclusive" for rule in self.rules)

    def outcome_of(self, rule: PlacedRule) -> Decision:
        """That of one rule, over all its measures."""
        return together(own.ruling.outcome for own in self.judged.get(rule, {}).values())

    def record(self, stage: Stage, run: MeasuredRun, open_baseline: OpenBaseline) -> None:
        """Judge a look. A failure stands from then on, and so does a pass unless a later look fails it."""
        for rule in self.rules:
            earlier = self.judged.get(rule, {})
            now = {}
            for ruling in apply_rule(rule, run, open_baseline, stage.tail):
                new = Judged(ruling, stage.look, run.measured.get(ruling.measure))
                old = earlier.get(ruling.measure)
                now[ruling.measure] = old if old and _stands(old.ruling, ruling, run) else new
            self.judged[rule] = now
        self.run = run
        self.taken.append((stage, self.outcome))


def _stands(old: Ruling, new: Ruling, run: MeasuredRun) -> bool:
    if old.outcome == "fail":
        return new.outcome != "fail"
    # Requests that have failed since may be the very ones that would break the rule.
    return old.outcome == "pass" and new.outcome == "inconclusive" and not run.manifest.failures


def take_looks(
    tracks: Sequence[Track],
    ask: Callable[[Track, Stage], MeasuredRun],
    open_baseline: OpenBaseline,
    *,
    budget: int | None,
    keep_going: bool,
    is_paid: Callable[[Track, Stage], bool] = lambda track, stage: False,
) -> None:
    """Take the first look at every study, then the second, and so on. The tracks record what is found.

    Args:
        tracks: The studies, in the order in which to ask them.
        ask: Gets the answers of a stage.
        open_baseline: Opens a folder that a rule names.
        budget: The most requests of all studies together. A look that would pass it is not begun.
        keep_going: Whether to decide the other rules too, once one has failed.
        is_paid: Whether a stage's answers are all stored. It is then taken whatever the budget.
    """
    for look in range(1, len(LOOKS) + 1):
        for track in tracks:
            stage = next((own for own in track.stages if own.look == look), None)
            if stage is None or track.is_decided:
                continue
            of_the_others = sum(other.requests for other in tracks if other is not track)
            if budget is not None and of_the_others + stage.requests > budget and not is_paid(track, stage):
                track.is_over_budget = True
                continue
            track.record(stage, ask(track, stage), open_baseline)
            if track.outcome == "fail" and not keep_going:
                return
