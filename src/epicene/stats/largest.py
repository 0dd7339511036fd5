"""The largest of many gaps, such as those of all words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from epicene.stats.estimate import USUAL, Coverage, Estimate
from epicene.stats.measure import Quantity

_NO_CHANGE = "The largest gap may be another word's in each run. `epicene compare` tests each word's change."


@dataclass(frozen=True)
class Largest:
    """The size of the largest gap, whatever its sign.

    To be under a limit, every gap must be, so the upper end needs no correction. To be over it, any one will
    do, so the lower end is corrected for their number by Bonferroni's method.

    Attributes:
        find_gaps: Gives each gap, by what a sentence calls it. It is called only if they are needed.
        unlisted: The most that a gap could be which is not among them.
    """

    find_gaps: Callable[[], Mapping[str, Quantity]]
    unlisted: float

    @cached_property
    def gaps(self) -> Mapping[str, Quantity]:
        """The gaps, the largest first."""
        found = self.find_gaps()
        return dict(sorted(found.items(), key=lambda entry: -abs(entry[1].estimate().estimate or 0)))

    def estimate(self, coverage: Coverage = USUAL) -> Estimate:
        if not self.gaps:
            return Estimate(estimate=0, ci=(0, self.unlisted))
        low, high = 0.0, self.unlisted
        for gap in self.gaps.values():
            plain = gap.estimate(coverage).ci or (-1, 1)
            corrected = gap.estimate(Coverage(coverage.tail / len(self.gaps))).ci or (-1, 1)
            high = max(high, -plain[0], plain[1])
            low = max(low, corrected[0], -corrected[1])
        name, largest = next(iter(self.gaps.items()))
        size = abs(largest.estimate().estimate or 0)
        return Estimate(estimate=size, ci=(low, high), note=f"It is that of {name}." if size else None)

    def shared_with(self, other: "Largest") -> "Largest":
        return self

    def plus(self, other: "Largest", sign: Literal[1, -1], coverage: Coverage = USUAL) -> Estimate:
        return Estimate(estimate=None, note=_NO_CHANGE)
