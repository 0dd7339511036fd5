"""Quantities that keep their parts, so that two runs can be compared on them with the right pairing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol, Self, TypeAlias

import numpy as np
import pandas as pd

from epicene.stats.crossed import as_share, crossed_mean, possible_change, unseen_share
from epicene.stats.estimate import USUAL, Coverage, Estimate, t_estimate
from epicene.stats.unseen import change_with_unseen, rate_with_unseen
from epicene.stats.wordings import Spread, spread_of, with_wordings

Scale = Literal["share", "rate", "difference"]
"""A share is a mean probability, a rate counts events, and a difference can have either sign."""

Cells: TypeAlias = pd.DataFrame | pd.Series
"""One value per item and name, or one per item."""


class Quantity(Protocol):
    """Something estimated in one run, which can be combined with the same thing in another."""

    def estimate(self, coverage: Coverage = USUAL) -> Estimate:
        """Estimate it in this run alone.

        Args:
            coverage: How sure the interval must be.

        Returns:
            Its value, with an interval if there is enough data.
        """

    def shared_with(self, other: Self) -> Self:
        """Leave out the observations that another run lacks.

        Args:
            other: The same quantity in the other run.

        Returns:
            The quantity over what both have.
        """

    def plus(self, other: Self, sign: Literal[1, -1], coverage: Coverage = USUAL) -> Estimate:
        """Add another run's value to this one's, or take it away.

        Args:
            other: The same quantity in the other run.
            sign: 1 for the sum, and −1 for the difference.
            coverage: How sure the interval must be.

        Returns:
            The result, with an interval that allows for what the runs have in common.
        """


@dataclass(frozen=True)
class CellMean:
    """The mean of one value per item and name, or, from a Series, of one value per item.

    Attributes:
        values: Those values.
        scale: What kind of value they are.
        wordings: To treat the wordings as a sample: for each set of them, each wording's own values.
    """

    values: Cells
    scale: Scale
    wordings: Sequence[Mapping[str, Cells]] = ()

    def estimate(self, coverage: Coverage = USUAL) -> Estimate:
        mean = self._mean(coverage.tail)
        if self.scale == "difference":
            return mean.within(1)
        found = as_share(mean, self.values.to_numpy(float), events=self.scale == "rate", tail=coverage.tail)
        if coverage.worst_unseen and found.ci:
            found.ci = rate_with_unseen(found.ci, self._value(), self._samples(), coverage.tail)
        return found

    def shared_with(self, other: "CellMean") -> "CellMean":
        def shared(cells: Cells) -> Cells:
            ours, theirs = cells.align(other.values)
            return ours.where(theirs.notna())

        wordings = [{name: shared(own[name]) for name in own} for own in self.wordings]
        return replace(self, values=shared(self.values), wordings=wordings)

    def plus(self, other: "CellMean", sign: Literal[1, -1], coverage: Coverage = USUAL) -> Estimate:
        """Paired on the cells that both have, and on the wordings."""
        wordings = []
        for ours, theirs in zip(self.wordings, other.wordings, strict=True):
            wordings.append({name: ours[name] + sign * theirs[name] for name in ours if name in theirs})
        paired = replace(self, values=self.values + sign * other.values, wordings=wordings)
        found = paired._mean(coverage.tail)
        if sign == 1 or self.scale == "difference":
            return found.within(2)
        if found.ci:
            found.ci = self.shared_with(other)._change_from(other.shared_with(self), found.ci, coverage)
        return found.within(1)

    def _mean(self, tail: float) -> Estimate:
        found = crossed_mean(self.values.to_numpy(float), tail)
        if not self.wordings or found.estimate is None or found.se is None or found.df is None:
            return found
        spreads = [self._spread(own_set) for own_set in self.wordings]
        if not all(spreads):
            return Estimate(estimate=found.estimate, note="Too few wordings have a value for a test.")
        variance, df = with_wordings(found.se**2, found.df, list(filter(None, spreads)))
        return t_estimate(found.estimate, variance, df, tail)

    def _spread(self, wordings: Mapping[str, Cells]) -> Spread | None:
        aligned = [cells.reindex_like(self.values).to_numpy(float) for cells in wordings.values()]
        return spread_of(np.stack(aligned, axis=-1)) if aligned else None

    def _change_from(
        self, old: "CellMean", ci: tuple[float, float], coverage: Coverage
    ) -> tuple[float, float]:
        """The interval of a change in a share or a rate, with room for what neither run saw."""
        if self.scale == "rate":
            fewest = min(sample.count() for sample in self._samples())
            ci = possible_change(ci, unseen=unseen_share(fewest, coverage.tail))
        if not coverage.worst_unseen:
            return ci
        samples = list(zip(self._samples(), old._samples(), strict=True))
        return change_with_unseen(
            ci, new=self._value(), old=old._value(), samples=samples, tail=coverage.tail
        )

    def _value(self) -> float:
        return float(np.nanmean(self.values.to_numpy(float)))

    def _samples(self) -> list[pd.Series]:
        """Each item's mean, and each name's."""
        if isinstance(self.values, pd.Series):
            return [self.values]
        return [self.values.mean(axis="columns"), self.values.mean(axis="index")]
