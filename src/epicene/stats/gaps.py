"""The gap between one group and the rest, within strata, with errors clustered on units."""

from dataclasses import dataclass

import numpy as np

from epicene.stats.estimate import Array, Estimate, t_estimate
from epicene.stats.permutation import Design


@dataclass(frozen=True)
class Gap:
    value: float
    influence: Array
    """Each unit's part in the error. Their squares add up to the variance."""
    unseen: float
    """Further variance, for events too rare to have been seen."""
    df: float

    @property
    def variance(self) -> float:
        return float(self.influence @ self.influence) + self.unseen

    def estimate(self) -> Estimate:
        return t_estimate(self.value, self.variance, self.df)


def gaps(design: Design, values: Array, group: int, event: float = 0.0) -> list[Gap]:
    """Least squares with an intercept per stratum, and HC2 errors (MacKinnon and White, 1985).

    `values` is rows × features. `event` is what one occurrence adds to a row. One more is allowed for on
    each side, as by Agresti and Caffo (2000), so that seeing none never gives an interval of no width.
    """
    inside = design.groups == group
    x, y = design.centre(inside[:, None].astype(float)), design.centre(values)
    total = float((x**2).sum())
    slopes = (x * y).sum(0) / total
    weight = (design.by_unit @ x**2)[:, 0] / total
    leverage = weight + 1 / design.counts.sum(1)[design.blocks]
    influence = (
        design.by_unit @ (x * (y - x * slopes)) / total / np.sqrt(np.maximum(1 - leverage, 1e-3))[:, None]
    )
    # Satterthwaite's count of units, which is lower when one side has few.
    df = max(1.0, min(len(weight) - len(design.counts) - 1, 1 / float(weight @ weight) - 2))
    unseen = event**2 * sum(1 / (np.count_nonzero(side) + 2) ** 2 for side in (inside, ~inside))
    return [Gap(float(slope), column, unseen, df) for slope, column in zip(slopes, influence.T, strict=True)]
