"""A figure beside what shuffled labels give. The first value of each array is the observed one."""

import numpy as np
from pydantic import BaseModel

from epicene.stats.estimate import Array, mean_present

_FEWEST_SHUFFLES = 40


class Chance(BaseModel):
    observed: float
    mean: float
    range: tuple[float, float]
    """The central 95% of the shuffles."""
    p: float
    p_adjusted: float | None = None


def chance(values: Array) -> Chance | None:
    """Two-sided: twice the smaller tail, with the observed labelling counted among the shuffles."""
    observed, shuffled = values[0], values[1:][~np.isnan(values[1:])]
    if np.isnan(observed) or len(shuffled) < _FEWEST_SHUFFLES:
        return None
    tail = min((shuffled >= observed - 1e-9).sum(), (shuffled <= observed + 1e-9).sum())
    low, high = np.quantile(shuffled, [0.025, 0.975])
    p = min(1, 2 * (tail + 1) / (len(shuffled) + 1))
    return Chance(observed=observed, mean=shuffled.mean(), range=(low, high), p=p)


def pooled_t(first: Array, second: Array) -> Array:
    """Student's t for each row, leaving out NaN. scipy would loop over the rows to do that."""
    sizes = [np.maximum((~np.isnan(values)).sum(1), 1) for values in (first, second)]
    squares = sum(np.nansum((values - mean_present(values)[:, None]) ** 2, 1) for values in (first, second))
    variance = squares / np.maximum(sizes[0] + sizes[1] - 2, 1) * (1 / sizes[0] + 1 / sizes[1])
    gap = mean_present(first) - mean_present(second)
    return np.asarray(gap / np.sqrt(np.where(variance > 0, variance, np.nan)))
