"""A gap between groups of texts, as a quantity on which two runs can be compared."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from epicene.stats.estimate import USUAL, Coverage, Estimate, t_estimate
from epicene.stats.gaps import Gap
from epicene.stats.wordings import FEWEST_WORDINGS, Spread, with_wordings


class Value(NamedTuple):
    """A gap, or the sum or the difference of two, with its variance."""

    value: float
    variance: float
    df: float


@dataclass(frozen=True)
class GroupGap:
    """A gap between groups of texts.

    Attributes:
        gap: The gap, with each unit's part in its error.
        unit_names: The units' names, where they can recur from run to run. Single texts have none.
        reach: How far from zero it can lie.
    """

    gap: Gap
    unit_names: list[str] | None
    reach: float = math.inf

    def estimate(self, coverage: Coverage = USUAL) -> Estimate:
        return t_estimate(*self.alone(), coverage.tail).within(self.reach)

    def shared_with(self, other: "GroupGap") -> "GroupGap":
        """Two runs never share a text, so each keeps all of its own."""
        return self

    def plus(self, other: "GroupGap", sign: Literal[1, -1], coverage: Coverage = USUAL) -> Estimate:
        return t_estimate(*self.combined(other, sign), coverage.tail).within(2 * self.reach)

    def alone(self) -> Value:
        """The gap in this run."""
        return Value(self.gap.value, self.gap.variance, self.gap.df)

    def combined(self, other: "GroupGap", sign: Literal[1, -1]) -> Value:
        """Paired on the units where both have named ones, and otherwise taken as independent."""
        variance = self.gap.variance + other.gap.variance + 2 * sign * self._covariance(other)
        return Value(
            self.gap.value + sign * other.gap.value,
            variance=max(variance, 0),
            df=min(self.gap.df, other.gap.df),
        )

    def _covariance(self, other: "GroupGap") -> float:
        if not (self.unit_names and other.unit_names):
            return 0
        ours = dict(zip(self.unit_names, self.gap.influence, strict=True))
        theirs = dict(zip(other.unit_names, other.gap.influence, strict=True))
        return float(sum(influence * theirs.get(name, 0) for name, influence in ours.items()))


@dataclass(frozen=True)
class GapAcrossWordings:
    """The same gap, with the prompts as a sample.

    Attributes:
        whole: The gap over all texts.
        find_parts: Gives the gap under each prompt, by its name. It is called only if they are needed.
    """

    whole: GroupGap
    find_parts: Callable[[], Mapping[str, GroupGap]]

    @cached_property
    def parts(self) -> Mapping[str, GroupGap]:
        """The gap under each prompt."""
        return self.find_parts()

    def estimate(self, coverage: Coverage = USUAL) -> Estimate:
        parts = [part.alone() for part in self.parts.values()]
        return _across(self.whole.alone(), parts, coverage.tail).within(self.whole.reach)

    def shared_with(self, other: "GapAcrossWordings") -> "GapAcrossWordings":
        """Two runs never share a text, so each keeps all of its own."""
        return self

    def plus(self, other: "GapAcrossWordings", sign: Literal[1, -1], coverage: Coverage = USUAL) -> Estimate:
        """Paired on the prompts too."""
        shared = [prompt for prompt in self.parts if prompt in other.parts]
        parts = [self.parts[prompt].combined(other.parts[prompt], sign) for prompt in shared]
        found = _across(self.whole.combined(other.whole, sign), parts, coverage.tail)
        return found.within(2 * self.whole.reach)


def _across(whole: Value, parts: Sequence[Value], tail: float) -> Estimate:
    wordings = len(parts)
    if wordings < FEWEST_WORDINGS:
        return Estimate(estimate=whole.value, note="Too few prompts have texts of both sides for a test.")
    gross = float(np.var([part.value for part in parts], ddof=1))
    # What a person brings to every prompt alike does not set the prompts apart.
    noise = (sum(part.variance for part in parts) - wordings * whole.variance) / (wordings - 1)
    noise = float(np.clip(noise, 0, wordings * whole.variance))
    variance, df = with_wordings(whole.variance, whole.df, [Spread(gross, noise, wordings)])
    # A gap may be picked from among many, and so be judged far out in the tail. There, only the prompts' own
    # degrees of freedom are safe.
    return t_estimate(whole.value, variance, min(df, wordings - 1), tail)
