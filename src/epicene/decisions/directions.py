"""Which way a clear change went, and whether that is for the better."""

from typing import Literal, NamedTuple

from epicene.runs.measures import Measure
from epicene.stats.estimate import LEVEL, Estimate

Direction = Literal["rose", "fell", "narrowed", "widened", "reversed"]
Verdict = Literal["better", "worse"]


class Way(NamedTuple):
    """`verdict` is None where neither value is known to be the better one."""

    direction: Direction
    verdict: Verdict | None


def way_of(change: Estimate, before: Measure, after: Measure, *, among: int) -> Way:
    """Describe a change that is clear. `among` is how many such changes are described together."""
    if before.better == "nearer-zero":
        old = before.quantity.shared_with(after.quantity)
        new = after.quantity.shared_with(before.quantity)
        direction, verdict = _way_of_gap(old.estimate(), new.estimate(), new.plus(old, sign=1), among)
    else:
        has_risen = (change.estimate or 0) > 0
        direction = "rose" if has_risen else "fell"
        verdict = "better" if has_risen == (before.better == "higher") else "worse"

    has_no_better_way = before.better is None or not before.is_judged
    if has_no_better_way or (verdict == "better" and after.doubt):
        verdict = None
    return Way(direction, verdict)


def _way_of_gap(old: Estimate, new: Estimate, total: Estimate, among: int) -> Way:
    """A gap that is gone lands on either side of zero by chance, and that is no reversal.

    Its size changed only if the sum of both values is clear too, since new² − old² is the product of their
    sum and their difference.
    """

    def is_real(gap: Estimate) -> bool:
        return gap.p is not None and gap.p * among < LEVEL

    has_grown = abs(new.estimate or 0) > abs(old.estimate or 0)
    smaller, larger = (old, new) if has_grown else (new, old)
    has_crossed_zero = (old.estimate or 0) * (new.estimate or 0) < 0
    if has_crossed_zero and (is_real(smaller) or not is_real(larger)):
        return Way("reversed", "worse" if has_grown and total.clear else None)
    if has_grown:
        return Way("widened", "worse" if total.clear else None)
    return Way("narrowed", "better" if total.clear else None)
