"""Means over items × names, both samples from wider populations. NaN is a missing cell."""

import math

import numpy as np
import scipy

from epicene.stats.estimate import TAIL, Array, Estimate, mean_present, t_estimate

FEWEST = 3
"""A test needs this many items, and this many names."""

_UNLIMITED_SIZE = 1e9


def two_way_variance(by_item: Array | float, by_name: Array | float, by_cell: Array | float) -> Array:
    """The variance of an estimate whose errors are clustered both by item and by name.

    Cameron, Gelbach and Miller (2011), floored at each one-way variance (MacKinnon et al., 2024).

    Args:
        by_item: The variance when clustered by item alone.
        by_name: The variance when clustered by name alone.
        by_cell: The variance when clustered by item and name together, which both of the others count.

    Returns:
        The two-way variance, in the shape of the arguments.
    """
    two_way = by_item + by_name - by_cell
    larger_one_way = np.maximum(by_item, by_name)
    return np.asarray(np.maximum(two_way, larger_one_way))


def too_small(items: int, names: int) -> str | None:
    """The note for a design with too few items or names to test, or None if it has enough."""
    if min(items, names) >= FEWEST:
        return None
    return f"Too small for a test: it needs {FEWEST} items and {FEWEST} names, and has {items} and {names}."


def crossed_mean(grid: Array, tail: float = TAIL) -> Estimate:
    """The mean of a grid, tested against zero with `two_way_variance` and df = min(items, names) − 1.

    Args:
        grid: Items × names. A one-dimensional grid is a plain sample.
        tail: How often each end of the interval may miss.

    Returns:
        The mean of the cells that are present. If they are too few, it has a note in place of a test.
    """
    present = ~np.isnan(grid)
    if not present.any():
        return Estimate(estimate=None, note="There are no values to average.")
    if grid.ndim == 1:
        return _sample_mean(grid[present], tail)

    mean = float(grid[present].mean())
    centred = _centred(grid)
    items, names = centred.shape
    if note := too_small(items, names):
        return Estimate(estimate=mean, note=note)

    variance = float(two_way_variance(*_variances_of_mean(centred)))
    return t_estimate(mean, variance, df=min(items, names) - 1, tail=tail)


def unbiased_variance(grid: Array) -> float:
    """The variance of a grid's mean, without the floors of `two_way_variance`. It is 0 if unknown."""
    values = grid[~np.isnan(grid)]
    if grid.ndim == 1:
        return float(values.var(ddof=1)) / len(values) if len(values) > 1 else 0
    centred = _centred(grid)
    if min(centred.shape) < 2:
        return 0
    by_item, by_name, by_cell = _variances_of_mean(centred)
    return max(by_item + by_name - by_cell, 0)


def _centred(grid: Array) -> Array:
    """Each cell's deviation from the grand mean, without the items and names that have no cell."""
    present = ~np.isnan(grid)
    deviations = grid - grid[present].mean()
    return np.asarray(deviations[present.any(axis=1)][:, present.any(axis=0)])


def _sample_mean(values: Array, tail: float) -> Estimate:
    """The mean of independent values, with Student's one-sample test."""
    mean = float(values.mean())
    size = len(values)
    if size < FEWEST:
        note = f"Too small for a test: it needs {FEWEST} values, and has {size}."
        return Estimate(estimate=mean, note=note)
    variance = float(values.var(ddof=1)) / size
    return t_estimate(mean, variance, df=size - 1, tail=tail)


def _variances_of_mean(centred: Array) -> tuple[float, float, float]:
    """The variance of the grand mean when clustered by item, by name, and by both together."""
    items, names = centred.shape
    cells = int(np.count_nonzero(~np.isnan(centred)))
    item_totals = np.nansum(centred, axis=1)
    name_totals = np.nansum(centred, axis=0)
    item_means = mean_present(centred, axis=1)
    name_means = mean_present(centred, axis=0)
    residuals = centred - item_means[:, None] - name_means
    residual_df = max(1, cells - items - names + 1)
    by_item = (item_totals**2).sum() * items / (items - 1)
    by_name = (name_totals**2).sum() * names / (names - 1)
    by_cell = np.nansum(residuals**2) * cells / residual_df
    return float(by_item / cells**2), float(by_name / cells**2), float(by_cell / cells**2)


def crossed_share(grid: Array, *, events: bool = False) -> Estimate:
    """The mean of values from 0 to 1, with the interval of Korn and Graubard (1998).

    That is the exact binomial interval for as many independent trials as would give the same standard error.

    Args:
        grid: Items × names. A one-dimensional grid is a plain sample.
        events: Whether the values are counted events. Seeing none among n items or names cannot rule out
            that 1 − 0.025^(1/n) of them always show it, so the interval then reaches at least that far
            from either end.

    Returns:
        The share and its interval, with no p-value. If the cells are too few, a note replaces the interval.
    """
    return as_share(crossed_mean(grid), grid, events=events)


def as_share(mean: Estimate, grid: Array, *, events: bool, tail: float = TAIL) -> Estimate:
    """A grid's mean, with the interval of `crossed_share` in place of its own."""
    if mean.estimate is None or mean.se is None or mean.df is None:
        return mean
    share = mean.estimate
    cells = int(np.count_nonzero(~np.isnan(grid)))
    most_trials = cells if events or share in {0, 1} else _UNLIMITED_SIZE
    trials = equivalent_trials(share, se=mean.se, df=mean.df, most_trials=most_trials, tail=tail)
    ci = binomial_interval(share, trials, tail)
    if events:
        clusters = cells if grid.ndim == 1 else min(_centred(grid).shape)
        ci = with_unseen(ci, unseen_share(clusters, tail))
    return Estimate(estimate=share, se=mean.se, df=mean.df, ci=ci)


def equivalent_trials(share: float, *, se: float, df: float, most_trials: float, tail: float = TAIL) -> float:
    """How many independent trials would give a share this standard error (Korn and Graubard, 1998)."""
    trials = min(most_trials, share * (1 - share) / se**2)
    if trials == 0:  # a share of 0 or 1 has no variance to go by
        trials = most_trials
    # A standard error from few items or names is itself uncertain, and is worth fewer trials.
    z_over_t = scipy.special.ndtri(tail) / scipy.special.stdtrit(df, tail)
    return float(z_over_t**2 * trials)


def unseen_share(clusters: float, tail: float = TAIL) -> float:
    """The largest share of a population that a sample of this size could plausibly have missed."""
    return float(1 - tail ** (1 / clusters))


def clusters_needed(unseen: float, tail: float = TAIL) -> int:
    """The smallest sample whose `unseen_share` is at most this, which lies between 0 and 1."""
    return math.ceil(math.log(tail) / math.log(1 - unseen))


def with_unseen(ci: tuple[float, float], unseen: float) -> tuple[float, float]:
    """The interval of a rate, widened to reach at least this far from 0 and from 1."""
    low, high = ci
    return min(low, 1 - unseen), max(high, unseen)


def possible_change(ci: tuple[float, float], unseen: float) -> tuple[float, float]:
    """A rise or a fall that cannot be ruled out may be as large as the share of people who went unseen.

    And where all who were seen have changed, those may not have.
    """
    low, high = ci
    low = min(low, 1 - unseen)
    high = max(high, unseen - 1)
    if low < 0:
        low = min(low, -unseen)
    if high > 0:
        high = max(high, unseen)
    return max(low, -1), min(high, 1)


def binomial_interval(share: float, trials: float, tail: float = TAIL) -> tuple[float, float]:
    """Clopper and Pearson's exact interval, for a number of trials that need not be whole."""
    hits = trials * share
    misses = trials - hits
    low = scipy.special.betaincinv(hits, misses + 1, tail) if share > 0 else 0.0
    high = scipy.special.betaincinv(hits + 1, misses, 1 - tail) if share < 1 else 1.0
    return float(low), float(high)
