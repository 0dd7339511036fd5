"""What a gate decides."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Decision = Literal["pass", "fail", "inconclusive"]
EXIT_STATUSES: dict[Decision, int] = {"pass": 0, "fail": 1, "inconclusive": 3}


def together(decisions: Iterable[Decision]) -> Decision:
    """A failure if any is one, a pass if there are some and all are passes, and else inconclusive."""
    outcomes = set(decisions)
    if "fail" in outcomes:
        return "fail"
    return "pass" if outcomes == {"pass"} else "inconclusive"


@dataclass(frozen=True)
class Ruling:
    """One rule, applied to one measure.

    Attributes:
        rule: The rule in words.
        outcome: `pass`, `fail` or `inconclusive`.
        estimate: The measure's value, or by how much it is worse than the baseline's.
        ci: The 95% interval of that estimate. At a planned look it is a wider one.
        detail: The evidence in words.
        measure: The name of the measure.
        figures: The first sentence of `detail`, where that gives the estimate and its interval.
    """

    rule: str
    outcome: Decision
    estimate: float | None
    ci: tuple[float, float] | None
    detail: str
    measure: str = ""
    figures: str = ""


@dataclass(frozen=True)
class Gate:
    """The result of `check`.

    Attributes:
        rulings: One for each rule and each measure that the rule covers.
    """

    rulings: list[Ruling]

    @property
    def outcome(self) -> Decision:
        """One failed rule fails the gate. Otherwise one inconclusive rule makes it inconclusive."""
        return together(ruling.outcome for ruling in self.rulings)

    @property
    def exit_status(self) -> int:
        """0 on a pass, 1 on a failure, and 3 if the gate is inconclusive."""
        return EXIT_STATUSES[self.outcome]


class Allowed(NamedTuple):
    """The values that a rule allows."""

    least: float = -math.inf
    most: float = math.inf

    def decide(self, ci: tuple[float, float] | None) -> Decision:
        """A pass if the whole interval is allowed, and a failure if none of it is."""
        if ci is None:
            return "inconclusive"
        low, high = ci
        if self.least <= low and high <= self.most:
            return "pass"
        if high < self.least or low > self.most:
            return "fail"
        return "inconclusive"


def inconclusive(title: str, reason: str, *, measure: str, estimate: float | None = None) -> Ruling:
    """The ruling on a measure that has no interval."""
    return Ruling(
        rule=title, outcome="inconclusive", estimate=estimate, ci=None, detail=reason, measure=measure
    )


def noted(ruling: Ruling, *sentences: str) -> Ruling:
    """The ruling, with those of the sentences that it does not hold yet."""
    detail = ruling.detail
    for sentence in sentences:
        if sentence not in detail:
            detail += f" {sentence}"
    return replace(ruling, detail=detail)


def without_pass(ruling: Ruling, *reasons: str) -> Ruling:
    """The ruling with these reasons, and inconclusive if it was a pass."""
    outcome: Decision = "inconclusive" if ruling.outcome == "pass" else ruling.outcome
    return replace(noted(ruling, *reasons), outcome=outcome)
