"""What a rate could be, if the names or items that a run did not see fared as badly as can be.

Suppose that a model errs in 8% of the prompts about most names, and in all of those about one name in twenty.
Forty names miss every one of those 13% of the time, and then look like a steady 8%. So each end of the
interval is worked out as if the sample held one more name, at that extreme.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import scipy

from epicene.stats.estimate import ROUNDING, Array

Interval = tuple[float, float]


def rate_with_unseen(ci: Interval, rate: float, samples: Sequence[pd.Series], tail: float) -> Interval:
    """Widen the interval of a rate.

    Args:
        ci: The interval so far.
        rate: The rate.
        samples: The rate of each name, and apart from it that of each item.
        tail: The share of runs in which each end of `ci` may miss.
    """
    for sample in samples:
        ci = _widened(ci, _centred(sample, rate), extremes=(0, 1), tail=tail)
    return ci


def change_with_unseen(
    ci: Interval,
    *,
    new: float,
    old: float,
    samples: Sequence[tuple[pd.Series, pd.Series]],
    tail: float,
) -> Interval:
    """Widen the interval of `new` less `old`. Each of `samples` has the new rates and then the old ones."""
    for new_rates, old_rates in samples:
        changes = new_rates - old_rates.reindex(new_rates.index).fillna(old)
        ci = _widened(ci, _centred(changes, new - old), extremes=(-old, 1 - old), tail=tail)
    return ci


def _centred(sample: pd.Series, mean: float) -> Array:
    """The values, moved to have this mean. Names with more texts count for more in a rate."""
    values = sample.dropna().to_numpy(float)
    return np.asarray(values - values.mean() + mean)


def _widened(ci: Interval, values: Array, *, extremes: Interval, tail: float) -> Interval:
    # A pass rests on one end alone, so this check may use both tails.
    level = 1 - 2 * tail
    lowest, highest = extremes
    low = -_upper_bound(-values, -lowest, level)
    high = _upper_bound(values, highest, level)
    return max(min(ci[0], low), -1), min(max(ci[1], high), 1)


def _upper_bound(values: Array, extreme: float, level: float) -> float:
    """A quantile of the mean of the values and the extreme, under uniformly random weights.

    The quantile is that of a beta distribution with the same range, mean and variance. For values of 0 and 1,
    it is Clopper and Pearson's bound.
    """
    points = np.append(values, extreme)
    span = float(np.ptp(points))
    if span < ROUNDING:
        return extreme
    scaled = (points - points.min()) / span
    quantile = _quantile_of_mean(scaled.mean(), scaled.var(), points=len(points), level=level)
    return float(points.min() + span * quantile)


def upper_bound_from_moments(mean: float, variance: float, *, size: int, level: float) -> float:
    """The same bound for a sample of rates of which only the mean and the variance are known."""
    points = size + 1
    mean_with_extreme = (size * mean + 1) / points
    mean_square = (size * (variance + mean**2) + 1) / points
    return _quantile_of_mean(
        mean_with_extreme, mean_square - mean_with_extreme**2, points=points, level=level
    )


def _quantile_of_mean(mean: float, variance: float, *, points: int, level: float) -> float:
    size = mean * (1 - mean) / (variance / (points + 1)) - 1
    return float(scipy.special.betaincinv(mean * size, (1 - mean) * size, level))
