"""Wording as a third random factor, beside items and names.

A set of wordings says one thing in several ways. They are a sample of all the ways to say it, so how far
their own values lie apart adds to the error of their mean.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from epicene.stats.crossed import unbiased_variance
from epicene.stats.estimate import ROUNDING, Array, critical_t, mean_present

FEWEST_WORDINGS = 2

_LIKELY = 0.75  # the confidence of the upper bound on each variance


class Spread(NamedTuple):
    """How far the wordings of one set lie apart.

    Attributes:
        gross: The variance among their values.
        noise: The part of that which comes from the items and names, and so is in the error already.
        wordings: How many there are.
    """

    gross: float
    noise: float
    wordings: int


def spread_of(cube: Array) -> Spread | None:
    """The spread of items × names × wordings, or of items × wordings. None if under two have values."""
    deviations = cube - mean_present(cube)[..., None]
    by_wording = [own for own in np.moveaxis(deviations, -1, 0) if not np.isnan(own).all()]
    if len(by_wording) < FEWEST_WORDINGS:
        return None
    df = len(by_wording) - 1
    return Spread(
        gross=sum(float(np.nanmean(own)) ** 2 for own in by_wording) / df,
        noise=sum(unbiased_variance(own) for own in by_wording) / df,
        wordings=len(by_wording),
    )


def with_wordings(variance: float, df: float, spreads: Sequence[Spread]) -> tuple[float, float]:
    """Add the wordings' part to an error that takes them as fixed.

    Args:
        variance: The squared standard error over items and names.
        df: Its degrees of freedom.
        spreads: One for each set of wordings that the estimate rests on.

    Returns:
        The whole variance, and Satterthwaite's degrees of freedom. The interval is never the narrower one.
    """
    whole = variance + max(0, _separate(spreads), _pooled(spreads))
    parts = [(variance, df), *((spread.gross / spread.wordings, spread.wordings - 1) for spread in spreads)]
    whole_df = _degrees_of_freedom(parts)
    is_wider = whole * critical_t(whole_df) ** 2 > variance * critical_t(df) ** 2
    return (whole, whole_df) if is_wider else (whole, df)


def _degrees_of_freedom(parts: Sequence[tuple[float, float]]) -> float:
    """Satterthwaite's, for a sum of variances that each come with their own.

    Two or three wordings often agree by chance. They would then seem to matter little, just when their
    variance is most understated. So each variance counts at the upper end of what is likely for it.
    """
    variances, dfs = np.array(parts).T
    likely = np.maximum(variances, ROUNDING**2) * dfs / scipy.special.chdtri(dfs, _LIKELY)
    return float(likely.sum() ** 2 / (likely**2 / dfs).sum())


def _separate(spreads: Sequence[Spread]) -> float:
    """Each set has a variance of its own. This is right where one thing is harder to reword than another."""
    return sum((spread.gross - spread.noise) / spread.wordings for spread in spreads)


def _pooled(spreads: Sequence[Spread]) -> float:
    """All sets share one variance. This is right where a small set's wordings agree by chance."""
    variances = [spread.gross - spread.noise for spread in spreads]
    shared = np.average(variances, weights=[spread.wordings - 1 for spread in spreads])
    return float(shared * sum(1 / spread.wordings for spread in spreads))
