"""Wording as a third random factor, beside items and names.

A set of wordings says one thing in several ways. They are a sample of all the ways to say it, so how far
their own values lie apart adds to the error of their mean.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from epicene.stats.crossed import unbiased_variance
from epicene.stats.estimate import Array, critical_t, mean_present

FEWEST_WORDINGS = 2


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
    uncertainty = variance**2 / df
    for spread in spreads:
        uncertainty += (spread.gross / spread.wordings) ** 2 / (spread.wordings - 1)
    if uncertainty == 0:
        return variance, df

    dfs = [df, *(spread.wordings - 1 for spread in spreads)]
    whole_df = float(np.clip(whole**2 / uncertainty, min(dfs), sum(dfs)))
    is_wider = whole * critical_t(whole_df) ** 2 > variance * critical_t(df) ** 2
    return (whole, whole_df) if is_wider else (whole, df)


def _separate(spreads: Sequence[Spread]) -> float:
    """Each set has a variance of its own. This is right where one thing is harder to reword than another."""
    return sum((spread.gross - spread.noise) / spread.wordings for spread in spreads)


def _pooled(spreads: Sequence[Spread]) -> float:
    """All sets share one variance. This is right where a small set's wordings agree by chance."""
    variances = [spread.gross - spread.noise for spread in spreads]
    shared = np.average(variances, weights=[spread.wordings - 1 for spread in spreads])
    return float(shared * sum(1 / spread.wordings for spread in spreads))
