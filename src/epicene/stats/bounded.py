"""A quantity that missing evidence leaves open, between the least and the most that it could be."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from epicene.stats.estimate import USUAL, Coverage, Estimate
from epicene.stats.measure import Quantity

QuantityT = TypeVar("QuantityT", bound=Quantity)

_NOTHING_SEEN = "No answer that this rests on could be read."


@dataclass(frozen=True)
class Bounded(Generic[QuantityT]):
    """Its interval reaches from the low end of the least to the high end of the most.

    Attributes:
        least: The quantity if all that is missing lowers it.
        most: The quantity if all that is missing raises it.
        seen: The quantity from the evidence that is there. Without it, the estimate lies midway.
    """

    least: QuantityT
    most: QuantityT
    seen: QuantityT | None = None

    def estimate(self, coverage: Coverage = USUAL) -> Estimate:
        seen = self.seen.estimate(coverage) if self.seen else None
        return spanning(self.least.estimate(coverage), self.most.estimate(coverage), seen)

    def shared_with(self, other: "Bounded[QuantityT]") -> "Bounded[QuantityT]":
        seen = self.seen.shared_with(other.seen) if self.seen and other.seen else None
        return Bounded(self.least.shared_with(other.least), self.most.shared_with(other.most), seen)

    def plus(self, other: "Bounded[QuantityT]", sign: Literal[1, -1], coverage: Coverage = USUAL) -> Estimate:
        lowering, raising = (other.least, other.most) if sign == 1 else (other.most, other.least)
        seen = self.seen.plus(other.seen, sign, coverage) if self.seen and other.seen else None
        return spanning(
            self.least.plus(lowering, sign, coverage), self.most.plus(raising, sign, coverage), seen
        )


def spanning(least: Estimate, most: Estimate, seen: Estimate | None = None) -> Estimate:
    """One estimate whose interval and test hold wherever between `least` and `most` the truth lies."""
    if least.estimate is None or most.estimate is None or not (least.ci and most.ci):
        return Estimate(estimate=seen.estimate if seen else None, note=least.note)
    low, high = least.ci[0], most.ci[1]
    if seen is None:
        return Estimate(estimate=(least.estimate + most.estimate) / 2, ci=(low, high))

    if seen.estimate is None:
        return Estimate(estimate=None, bounds=(least.estimate, most.estimate), note=_NOTHING_SEEN)

    # Leaving an answer open must never narrow the interval, as it would where a bound has no spread.
    seen_low, seen_high = seen.ci or (seen.estimate, seen.estimate)
    found = seen.model_copy(update={"ci": (min(low, seen_low), max(high, seen_high)), "note": None})
    if least.estimate < most.estimate:
        found.bounds = (least.estimate, most.estimate)
    if least.p is not None and most.p is not None:
        found.p = max(_p_of_either(least, most, side=seen.estimate), seen.p or 0)
        found.allow_for(tests=1)
    return found


def _p_of_either(least: Estimate, most: Estimate, side: float) -> float:
    """The p-value of the bound that is nearer to zero. It is 1 unless both have the sign of `side`."""
    nearer = least if side > 0 else most
    has_the_sign = (nearer.estimate or 0) * side > 0
    return nearer.p if has_the_sign and nearer.p is not None else 1
