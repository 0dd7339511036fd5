"""The gap between two rates that were both seen in each of the same cases."""

from dataclasses import dataclass, replace
from typing import Literal

import scipy

from epicene.stats.clustered import ClusteredRate
from epicene.stats.error_parts import Observations
from epicene.stats.estimate import USUAL, Coverage, Estimate, t_estimate


@dataclass(frozen=True)
class PairedGap:
    """The first rate less the second. Both have the same cases, in the same order."""

    first: ClusteredRate
    second: ClusteredRate

    def estimate(self, coverage: Coverage = USUAL) -> Estimate:
        """Clustered by person and by prompt. It is never surer than McNemar's exact test."""
        found = self.first.plus(self.second, sign=-1, coverage=Coverage(coverage.tail))
        if found.ci is None or found.p is None:
            return found.model_copy(update={"estimate": self._value()})
        found.p = max(found.p, self._exact_p())
        low, high = found.ci
        unseen = self.first.unseen(coverage.tail)
        if found.p >= 2 * coverage.tail:
            low = min(low, -unseen)
            high = max(high, unseen)
        # People who went unseen could all lie at the other end.
        furthest = 1 - 2 * unseen
        found.ci = (min(low, furthest), max(high, -furthest))
        return found

    def observations(self) -> Observations:
        """Each case's difference, by person and by prompt."""
        return self._halved().observations()

    def shared_with(self, other: "PairedGap") -> "PairedGap":
        """Two runs never share an answer, so each keeps all of its own."""
        return self

    def plus(self, other: "PairedGap", sign: Literal[1, -1], coverage: Coverage = USUAL) -> Estimate:
        """Paired on the people and the prompts that both runs have."""
        half = self._halved().plus(other._halved(), sign, Coverage(coverage.tail))
        if half.estimate is None or half.se is None or half.df is None or half.ci is None:
            return half
        whole = t_estimate(2 * half.estimate, variance=(2 * half.se) ** 2, df=half.df)
        whole.ci = (2 * half.ci[0], 2 * half.ci[1])
        return whole.within(2)

    def _value(self) -> float | None:
        differences = self.first.events - self.second.events
        return float(differences.mean()) if len(differences) else None

    def _halved(self) -> ClusteredRate:
        """Half of each difference, which spans as much as a rate does."""
        return replace(self.first, events=(self.first.events - self.second.events) / 2)

    def _exact_p(self) -> float:
        only_first = int((self.first.events > self.second.events).sum())
        only_second = int((self.first.events < self.second.events).sum())
        if only_first == only_second:
            return 1
        return float(2 * scipy.special.bdtr(min(only_first, only_second), only_first + only_second, 0.5))
