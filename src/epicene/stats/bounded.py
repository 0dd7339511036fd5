"""A quantity that missing evidence leaves open, between the least and the most that it could be."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from epicene.stats.estimate import USUAL, Coverage, Estimate
from epicene.stats.measure import Quantity

QuantityT = TypeVar("QuantityT", bound=Quantity)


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

    found = seen.model_copy(update={"ci": (low, high), "p": _p_of_either(least, most), "note": None})
    if found.estimate is not None:
        found.ci = (min(low, found.estimate), max(high, found.estimate))
    if least.estimate < most.estimate:
        found.bounds = (least.estimate, most.estimate)
        if found.p is not None:
            found.allow_for(tests=1)
    if found.p is not None and found.ci and found.ci[0] <= 0 <= found.ci[1] and found.clear:
        found.p = 1  # what was seen points the other way
    return found


def _p_of_either(least: Estimate, most: Estimate) -> float | None:
    """The p-value of the bound that is nearer to zero."""
    if least.p is None or most.p is None:
        return None
    if (least.estimate or 0) > 0:
        return least.p
    return most.p if (most.estimate or 0) < 0 else 1
