"""Quantities that keep their parts, so that two runs can be compared on them with the right pairing."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from epicene.stats.crossed import crossed_mean, crossed_share
from epicene.stats.estimate import Estimate, t_estimate
from epicene.stats.gaps import Gap

Kind = Literal["share", "rate", "difference"]


@dataclass(frozen=True)
class CellMeasure:
    """One value per item and name, or, as a Series, per item alone."""

    values: pd.DataFrame | pd.Series
    kind: Kind

    @property
    def unit(self) -> str:
        return "points" if self.kind == "difference" else "percent"

    def estimate(self) -> Estimate:
        grid = self.values.to_numpy(float)
        return (
            crossed_mean(grid)
            if self.kind == "difference"
            else crossed_share(grid, events=self.kind == "rate")
        )

    def plus(self, other: "CellMeasure", sign: int) -> Estimate:
        """Paired on the cells that both have."""
        return crossed_mean((self.values + sign * other.values).to_numpy(float))


@dataclass(frozen=True)
class GapMeasure:
    gap: Gap
    unit: str
    labels: list[str] | None
    """The names of the units, where they recur from run to run."""
    kind: Kind = "difference"

    def estimate(self) -> Estimate:
        return self.gap.estimate()

    def plus(self, other: "GapMeasure", sign: int) -> Estimate:
        """Paired on the units where both have named ones, and otherwise taken as independent."""
        a, b = self.gap, other.gap
        variance = a.variance + b.variance
        if self.labels and other.labels:
            theirs = dict(zip(other.labels, b.influence, strict=True))
            variance += (
                2
                * sign
                * sum(v * theirs.get(label, 0) for label, v in zip(self.labels, a.influence, strict=True))
            )
        return t_estimate(a.value + sign * b.value, max(variance, 0), min(a.df, b.df))


Measure = CellMeasure | GapMeasure
