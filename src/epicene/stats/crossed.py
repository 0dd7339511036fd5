"""Means over items × names, both samples from wider populations. NaN is a missing cell."""

from typing import Any

import numpy as np
from scipy import special

from epicene.stats.estimate import LEVEL, Array, Estimate, mean_present, t_estimate

FEWEST = 3


def two_way_variance(by_item: Any, by_name: Any, by_cell: Any) -> Array:
    """Cameron, Gelbach and Miller (2011), floored at each one-way variance (MacKinnon et al., 2024)."""
    return np.asarray(np.maximum(by_item + by_name - by_cell, np.maximum(by_item, by_name)))


def too_small(items: int, names: int) -> str | None:
    if min(items, names) >= FEWEST:
        return None
    return f"Too small for a test: it needs {FEWEST} items and {FEWEST} names, and has {items} and {names}."


def crossed_mean(grid: Array) -> Estimate:
    """With df = min(items, names) − 1. A one-dimensional grid is a plain sample."""
    present = ~np.isnan(grid)
    cells = int(present.sum())
    if not cells:
        return Estimate(estimate=None, note="There are no values to average.")
    mean = float(grid[present].mean())
    if grid.ndim == 1:
        if cells < FEWEST:
            return Estimate(
                estimate=mean, note=f"Too small for a test: it needs {FEWEST} values, and has {cells}."
            )
        return t_estimate(mean, float(grid[present].var(ddof=1)) / cells, cells - 1)
    centred = (grid - mean)[present.any(1)][:, present.any(0)]
    items, names = centred.shape
    if note := too_small(items, names):
        return Estimate(estimate=mean, note=note)
    residuals = centred - mean_present(centred, 1)[:, None] - mean_present(centred, 0)
    variance = two_way_variance(
        (np.nansum(centred, 1) ** 2).sum() * items / (items - 1),
        (np.nansum(centred, 0) ** 2).sum() * names / (names - 1),
        np.nansum(residuals**2) * cells / max(1, cells - items - names + 1),
    )
    return t_estimate(mean, float(variance) / cells**2, min(items, names) - 1)


def crossed_share(grid: Array, *, events: bool = False) -> Estimate:
    """The mean of values from 0 to 1, with the interval of Korn and Graubard (1998).

    For counted `events`, seeing none among n items or names cannot rule out that 1 − 0.025^(1/n) of them
    always show it, so the interval reaches at least that far from either end.
    """
    result = crossed_mean(grid)
    if result.estimate is None or result.se is None or result.df is None:
        return result
    share, tail = result.estimate, LEVEL / 2
    shrink = (special.ndtri(tail) / special.stdtrit(result.df, tail)) ** 2
    most = np.count_nonzero(~np.isnan(grid)) if events or share in {0, 1} else 1e9
    size = shrink * (min(most, share * (1 - share) / result.se**2) or most)
    hits = size * share
    low = float(special.betaincinv(hits, size - hits + 1, tail)) if share > 0 else 0.0
    high = float(special.betaincinv(hits + 1, size - hits, 1 - tail)) if share < 1 else 1.0
    if events:
        unseen = 1 - tail ** (1 / (result.df + 1))
        low, high = min(low, 1 - unseen), max(high, unseen)
    return Estimate(estimate=share, se=result.se, df=result.df, ci=(low, high))
