"""Does the effect of one factor depend on another? An F test on each unit's mean, for many features.

No one way to resample is safe for words, so the test tries several, and the largest p-value counts:

- Shuffling the units within the levels of one factor, for each factor in turn. That is exact for a word which
  only that factor moves, however rare it is. Shuffled residuals (Freedman and Lane, 1983) find too much
  there.
- Flipping the signs of the residuals from both main effects (the wild bootstrap of Wu, 1986). That allows
  for a small combination whose values vary more than the others'.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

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
        self._interaction = _spanning(cells - self._additive @ (self._additive.T @ cells))
        self._basis = np.hstack([self._additive, self._interaction])
        self._row_cells = np.eye(len(self._groups))[renumber(design.groups)]
        self.obstacle = self._obstacle()

    def test(self, features: Matrix, seed: int, shuffles: int = SHUFFLES) -> Interactions:
        """Test each of rows × features, by the maximum statistic."""
        starts = range(0, features.shape[1], _COLUMNS_AT_ONCE)
        means = np.hstack(
            [self._unit_means(features[:, start : start + _COLUMNS_AT_ONCE]) for start in starts]
        )
        residuals = means - self._additive @ (self._additive.T @ means)
        leverage = (self._additive**2).sum(axis=1, keepdims=True)
        observed = self._strengths(_of_length_one(residuals), self._basis[None])[0]

        generator = np.random.default_rng(seed)
        at_once = max(1, _VALUES_AT_ONCE // (max(means.shape) * len(self._groups)))
        batches = np.diff([*range(0, shuffles, at_once), shuffles])

        def p_from(values: Array, resample: Callable[[int], Array]) -> Array:
            values = _of_length_one(values)
            largest = np.concatenate(
                [self._strengths(values, resample(size)).max(axis=1) for size in batches]
            )
            reaching = shuffles - np.searchsorted(np.sort(largest), observed - ROUNDING)
            return np.asarray((1 + reaching) / (1 + shuffles))

        p = p_from(residuals / np.sqrt(1 - leverage), partial(self._flipped, generator))
        for level_of_unit in self._unit_levels.T:
            shuffled = partial(self._shuffled, generator, level_of_unit)
            p = np.maximum(p, p_from(means - means.mean(axis=0), shuffled))
        return Interactions(observed, p, *self._standing_out(means))

    def _obstacle(self) -> str:
        if self._interaction.shape[1] == 0:
            return "too few combinations of the factors have texts"
        if self._cell_sizes.min() < FEWEST_PER_CELL:
            return f"some combination has under {FEWEST_PER_CELL} texts or people"
        if _spanning(self._design.centre(self._row_cells)).shape[1] < len(self._groups) - 1:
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

    def _shuffled(self, generator: np.random.Generator, level_of_unit: Array, times: int) -> Array:
        """Times × units × directions. Moving the basis is cheaper than moving every feature."""
        orders = np.tile(np.arange(len(level_of_unit)), (times, 1))
        for level in np.unique(level_of_unit):
            members = np.flatnonzero(level_of_unit == level)
            orders[:, members] = generator.permuted(orders[:, members], axis=1)
        return np.asarray(self._basis[orders])

    def _flipped(self, generator: np.random.Generator, times: int) -> Array:
        """The same, with a random sign for each unit."""
        return np.asarray(generator.choice([-1, 1], size=(times, len(self._basis), 1)) * self._basis)

    def _strengths(self, values: Array, bases: Array) -> Array:
        """Bases × features: the interaction's share of what the main effects leave. It rises with F."""
        directions = bases.transpose(0, 2, 1).reshape(-1, len(values))
        explained = ((directions @ values) ** 2).reshape(len(bases), -1, values.shape[1])
        main_effects, interaction = np.split(explained, [self._additive.shape[1]], axis=1)
        return np.asarray(interaction.sum(axis=1) / np.maximum(1 - main_effects.sum(axis=1), ROUNDING))

    def _standing_out(self, means: Array) -> tuple[Array, Array]:
        """In a 2 × 2 design all groups are as far from the fit, so the one unlike the rest is named."""
        cell_means = indicators(self._unit_cells) @ means / self._cell_sizes[:, None]
        fit = self._main_effects @ np.linalg.pinv(self._main_effects)
        departures = cell_means - fit @ cell_means
        cell = (departures * (cell_means - np.median(cell_means, axis=0))).round(12).argmax(axis=0)
        own = departures[cell, np.arange(len(cell))]
        return self._groups[cell], own / np.maximum(1 - np.diag(fit)[cell], ROUNDING)


def _of_length_one(columns: Array) -> Array:
    """A feature that does not vary stays at zero, and so has no strength."""
    lengths = np.linalg.norm(columns, axis=0)
    return np.asarray(columns / np.where(lengths > ROUNDING, lengths, np.inf))


def _spanning(columns: Array) -> Array:
    """Orthonormal columns that span these. Rounding noise spans nothing."""
    directions, sizes, _ = np.linalg.svd(columns, full_matrices=False)
    return np.asarray(directions[:, sizes > np.sqrt(ROUNDING)])
