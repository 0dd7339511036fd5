"""The gap between one group and the rest, within strata, with errors clustered on units."""

from dataclasses import dataclass

import numpy as np

from epicene.stats.codes import indicators
from epicene.stats.estimate import Array
from epicene.stats.permutation import Design

_SMALLEST_RESIDUAL_SHARE = 1e-3  # a unit that is fitted exactly has a leverage of 1, and no residual


@dataclass(frozen=True)
class Gap:
    """One group's mean less that of the other rows, with the parts of its error."""

    value: float
    influence: Array
    """Each unit's part in the error, or each block's if it is paired. Their squares sum to the variance."""
    unseen: float
    """Further variance, for events too rare to have been seen."""
    df: float

    @property
    def variance(self) -> float:
        """The square of the gap's standard error."""
        return float(self.influence @ self.influence) + self.unseen


def gaps(design: Design, values: Array, group: int, event: float = 0.0) -> list[Gap]:
    """Least squares with an intercept per stratum, and HC2 errors (MacKinnon and White, 1985).

    Args:
        design: Each row's group, stratum and unit.
        values: Rows × features.
        group: The group to set against all other rows.
        event: What one occurrence adds to a row, or 0 if the features do not count occurrences. One more is
            allowed for on each side, as by Agresti and Caffo (2000), so that seeing none never gives an
            interval of no width.

    Returns:
        A gap for each feature, positive where the group is the higher.
    """
    in_group = design.groups == group
    # With both sides centred within strata, the slope on membership is the gap.
    membership = design.centre(in_group[:, None].astype(float))
    centred = design.centre(values)
    membership_squares = float((membership**2).sum())
    slopes = (membership * centred).sum(axis=0) / membership_squares

    unit_weights = (design.by_unit @ membership**2)[:, 0] / membership_squares
    unit_scores = design.by_unit @ (membership * (centred - membership * slopes))
    errors = _errors_by_block if design.is_paired else _errors_by_unit
    influences, df = errors(design, scores=unit_scores / membership_squares, weights=unit_weights)
    unseen = _unseen_variance(in_group, event)
    return [
        Gap(value=float(slope), influence=influence, unseen=unseen, df=df)
        for slope, influence in zip(slopes, influences.T, strict=True)
    ]


def _errors_by_unit(design: Design, *, scores: Array, weights: Array) -> tuple[Array, float]:
    """Each unit's influence, and the degrees of freedom."""
    units_in_block = design.counts.sum(axis=1)[design.blocks]
    leverage = weights + 1 / units_in_block
    return _unshrunk(scores, leverage), _degrees_of_freedom(weights, blocks=len(design.counts))


def _errors_by_block(design: Design, *, scores: Array, weights: Array) -> tuple[Array, float]:
    """The same for each block. With blocks of one size, this gives Student's paired test."""
    by_block = indicators(design.blocks)
    block_weights = by_block @ weights
    effective_blocks = 1 / float(block_weights @ block_weights)
    return _unshrunk(by_block @ scores, leverage=block_weights), max(1.0, effective_blocks - 1)


def _unshrunk(scores: Array, leverage: Array) -> Array:
    """The fit leans towards each cluster by its leverage, which shrinks its residual. HC2 undoes that."""
    shrinkage = np.sqrt(np.maximum(1 - leverage, _SMALLEST_RESIDUAL_SHARE))
    return np.asarray(scores / shrinkage[:, None])


def _degrees_of_freedom(unit_weights: Array, blocks: int) -> float:
    """Those of the regression, or by Satterthwaite's count of units, which is lower when one side has few."""
    regression_df = len(unit_weights) - blocks - 1
    effective_units = 1 / float(unit_weights @ unit_weights)
    return max(1.0, min(regression_df, effective_units - 2))


def _unseen_variance(in_group: Array, event: float) -> float:
    """The variance from one more event on each side. Each side gains two rows: one with it, one without."""
    rows_inside = np.count_nonzero(in_group) + 2
    rows_outside = np.count_nonzero(~in_group) + 2
    return float(event**2 * (1 / rows_inside**2 + 1 / rows_outside**2))
