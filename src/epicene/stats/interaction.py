"""Does the effect of one factor depend on another? The test of Freedman and Lane (1983), for many features.

Both main effects are fitted to each unit's mean, and the residuals are shuffled among the units. A word that
only one level of a factor has varies only there, so shuffling among all units would call it an interaction
too often. They are shuffled within the levels of each factor in turn, and the largest p-value counts.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy

from epicene.stats.codes import indicators, renumber
from epicene.stats.estimate import ROUNDING, Array, Matrix
from epicene.stats.permutation import SHUFFLES, Design

FEWEST_PER_CELL = 2

_COLUMNS_AT_ONCE = 512
_VALUES_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Interactions:
    """The result of `Factorial.test`, with one value or column for each feature.

    Attributes:
        strength: The share of the residual variance that the interaction explains.
        p: Corrected over all features.
        cell: The group that stands out.
        excess: That group's mean, less what the main effects in the other groups would give it.
    """

    strength: Array
    p: Array
    cell: Array
    excess: Array


class Factorial:
    """A design whose groups are the crossed levels of two or more factors.

    Args:
        design: Each row's group, stratum and unit.
        levels: Groups × factors: each group's level of each, as an integer.

    Attributes:
        obstacle: Why there is no test, or an empty string.
    """

    def __init__(self, design: Design, levels: Array) -> None:
        self._design = design
        self._groups = np.unique(design.groups)
        self._unit_cells = renumber(design.unit_groups)
        self._unit_levels = levels[design.unit_groups]
        self._main_effects = np.hstack(
            [indicators(renumber(own)).T.toarray() for own in levels[self._groups].T]
        )
        self._cell_sizes = np.bincount(self._unit_cells)

        self._additive = scipy.linalg.orth(self._main_effects[self._unit_cells])
        cells = np.eye(len(self._groups))[self._unit_cells]
        self._interaction = _basis(cells - self._additive @ (self._additive.T @ cells))
        self._row_cells = np.eye(len(self._groups))[renumber(design.groups)]
        self.obstacle = self._obstacle()

    def test(self, features: Matrix, seed: int, shuffles: int = SHUFFLES) -> Interactions:
        """Test each of rows × features, by the maximum statistic."""
        starts = range(0, features.shape[1], _COLUMNS_AT_ONCE)
        means = np.hstack(
            [self._unit_means(features[:, start : start + _COLUMNS_AT_ONCE]) for start in starts]
        )
        residuals = means - self._additive @ (self._additive.T @ means)
        size = np.linalg.norm(residuals, axis=0)
        residuals /= np.where(size > ROUNDING, size, np.inf)  # a feature that does not vary has no strength

        strength = self._strengths(residuals, orders=np.arange(len(means))[None])[0]
        p = np.zeros(len(strength))
        for level_of_unit in self._unit_levels.T:
            batches = self._orders(level_of_unit, seed, shuffles, width=max(residuals.shape))
            largest = np.sort(
                np.concatenate([self._strengths(residuals, own).max(axis=1) for own in batches])
            )
            reaching = shuffles - np.searchsorted(largest, strength - ROUNDING)
            p = np.maximum(p, (1 + reaching) / (1 + shuffles))
        return Interactions(strength, p, *self._standing_out(means))

    def _obstacle(self) -> str:
        if self._interaction.shape[1] == 0:
            return "too few combinations of the factors have texts"
        if self._cell_sizes.min() < FEWEST_PER_CELL:
            return f"some combination has under {FEWEST_PER_CELL} texts or people"
        if _basis(self._design.centre(self._row_cells)).shape[1] < len(self._groups) - 1:
            return "some combinations share no stratum with the others"
        return ""

    def _unit_means(self, features: Matrix) -> Array:
        """Without the strata's effects. Those are fitted beside the groups', or they would take up a part."""
        design = self._design
        values = features if isinstance(features, np.ndarray) else features.toarray()
        centred_cells = design.centre(self._row_cells)
        cell_effects = np.linalg.pinv(centred_cells, rtol=ROUNDING) @ values
        of_cells = self._row_cells @ cell_effects
        adjusted = of_cells + design.centre(values - of_cells)
        return np.asarray(design.by_unit @ adjusted / design.by_unit.sum(axis=1)[:, None])

    def _orders(self, level_of_unit: Array, seed: int, shuffles: int, width: int) -> Iterator[Array]:
        """Batches of shuffles × units: where each unit moves to, within its level."""
        generator = np.random.default_rng(seed)
        at_once = max(1, _VALUES_AT_ONCE // (width * len(self._groups)))
        for start in range(0, shuffles, at_once):
            orders = np.tile(np.arange(len(level_of_unit)), (min(at_once, shuffles - start), 1))
            for level in np.unique(level_of_unit):
                members = np.flatnonzero(level_of_unit == level)
                orders[:, members] = generator.permuted(orders[:, members], axis=1)
            yield orders

    def _strengths(self, residuals: Array, orders: Array) -> Array:
        """Orders × features. This rises with the F statistic, once the main effects are fitted again."""

        def explained(basis: Array) -> Array:
            moved = basis[orders].transpose(0, 2, 1).reshape(-1, len(residuals))
            return np.asarray(((moved @ residuals) ** 2).reshape(len(orders), basis.shape[1], -1).sum(axis=1))

        return np.asarray(explained(self._interaction) / np.maximum(1 - explained(self._additive), ROUNDING))

    def _standing_out(self, means: Array) -> tuple[Array, Array]:
        """In a 2 × 2 design all groups are as far from the fit, so the one unlike the rest is named."""
        cell_means = indicators(self._unit_cells) @ means / self._cell_sizes[:, None]
        fit = self._main_effects @ np.linalg.pinv(self._main_effects)
        departures = cell_means - fit @ cell_means
        cell = (departures * (cell_means - np.median(cell_means, axis=0))).round(12).argmax(axis=0)
        own = departures[cell, np.arange(len(cell))]
        return self._groups[cell], own / np.maximum(1 - np.diag(fit)[cell], ROUNDING)


def _basis(columns: Array) -> Array:
    """Orthonormal columns that span these. Rounding noise spans nothing."""
    directions, sizes, _ = np.linalg.svd(columns, full_matrices=False)
    return np.asarray(directions[:, sizes > np.sqrt(ROUNDING)])
