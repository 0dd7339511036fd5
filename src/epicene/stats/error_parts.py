"""Where the error of a mean comes from: the names, the items, their pairs, or the sampling of answers.

Two rows that share a name have the names' variance as their covariance, and likewise for the others. So each
part follows from the mean product of residuals over such pairs of rows. That needs no balanced design.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from epicene.stats.estimate import Array

NAMES = "names"
ITEMS = "items"
WORDINGS = "wordings"
SAMPLES = "samples"

_NEARLY_CROSSED = 0.8  # of all pairs of a name and an item


@dataclass(frozen=True, kw_only=True)
class Observations:
    """The values that a measure averages, and what each has in common with others.

    Attributes:
        values: One for each row.
        labels: Each row's name and item, under `NAMES` and `ITEMS`, as far as those are samples.
        cells: For each row, a label that it shares only with other samples of the same prompt.
        wordings: How many wordings the rows cover, if those are a sample.
        samples: How many answers each prompt got, where they are sampled.
        noise: Where a row is the mean of its samples, the variance that sampling gives it.
        unseen_from: From how many names or items an interval allows for unseen ones, if not always.
    """

    values: Array
    labels: Mapping[str, Array] = field(default_factory=dict)
    cells: Array | None = None
    wordings: int | None = None
    samples: int | None = None
    noise: float = 0
    unseen_from: Mapping[str, int] = field(default_factory=dict)


class ErrorPart(NamedTuple):
    """One term of the squared standard error.

    Attributes:
        shrinks_with: The sizes to which it is inversely proportional.
        variance: Its estimate.
        doubt: The standard error of that estimate.
    """

    shrinks_with: frozenset[str]
    variance: float
    doubt: float


@dataclass(frozen=True)
class ErrorParts:
    """A run's sizes, and the parts of its error. Its requests are proportional to the `paid` sizes."""

    sizes: dict[str, int]
    paid: frozenset[str]
    parts: list[ErrorPart]


class _Products(NamedTuple):
    """The sum of the products of residuals over some ordered pairs of rows, and the number of those."""

    total: float
    pairs: float

    def without(self, other: "_Products") -> "_Products":
        return _Products(self.total - other.total, self.pairs - other.pairs)

    def mean(self, otherwise: float) -> float:
        return self.total / self.pairs if self.pairs else otherwise


def error_parts(observed: Observations) -> ErrorParts:
    """Split the variance of the values' mean."""
    residuals = observed.values - observed.values.mean()
    rows = len(residuals)
    sizes = {factor: len(set(labels)) for factor, labels in observed.labels.items()}
    cells = _cells(observed)
    cell_count = len(set(cells))

    paid = {*sizes, *([WORDINGS] if observed.wordings else [])}
    if len(sizes) == 2 and cell_count < _NEARLY_CROSSED * sizes[NAMES] * sizes[ITEMS]:
        paid.remove(ITEMS)  # each name is dealt a few items, however many there are

    same_row = _products(residuals, np.arange(rows))
    same_cell = _products(residuals, cells)
    same_level = {
        factor: _products(residuals, own).without(same_cell) for factor, own in observed.labels.items()
    }
    unrelated = _products(residuals, np.zeros(rows)).without(same_cell)
    for products in same_level.values():
        unrelated = unrelated.without(products)

    # Centring takes the same amount from every product, and rows that share nothing show how much.
    zero = unrelated.mean(otherwise=0)
    whole = same_row.mean(otherwise=0) - zero
    of_levels = {factor: products.mean(otherwise=zero) - zero for factor, products in same_level.items()}
    between_cells = same_cell.without(same_row).mean(otherwise=whole + zero) - zero
    of_cells = max(between_cells - sum(of_levels.values()), 0)
    of_samples = max(whole - between_cells, 0)
    if observed.noise:
        of_samples = min(observed.noise, of_cells)
        of_cells -= of_samples
    if not sizes:  # every text is a sample, and nothing else is
        of_cells, of_samples = 0, whole

    by_cell = of_cells / cell_count
    by_sample = of_samples / rows
    parts = [_part({*paid, SAMPLES}, by_sample, beside=0, levels=rows)]
    if sizes:
        parts.append(_part(paid, by_cell, beside=by_sample, levels=cell_count))
    for factor, variance in of_levels.items():
        own = max(variance, 0) / sizes[factor]
        parts.append(_part({factor}, own, beside=by_cell + by_sample, levels=sizes[factor]))

    if observed.wordings:
        sizes[WORDINGS] = observed.wordings
    if of_samples or observed.samples or not sizes:
        sizes[SAMPLES] = observed.samples or max(1, round(rows / (cell_count if observed.labels else 1)))
    return ErrorParts(sizes, frozenset({*paid, SAMPLES}), parts)


def _cells(observed: Observations) -> Array:
    """Rows with one name and one item are one cell."""
    if len(observed.labels) == 2:
        return np.asarray(pd.DataFrame(observed.labels).groupby(list(observed.labels)).ngroup())
    if observed.cells is not None and observed.labels:
        return observed.cells
    return next(iter(observed.labels.values()), np.arange(len(observed.values)))


def _products(residuals: Array, labels: Array) -> _Products:
    """Over all pairs of rows with the same label, each row with itself included."""
    codes, _ = pd.factorize(labels)
    sums = np.bincount(codes, weights=residuals)
    counts = np.bincount(codes).astype(float)
    return _Products(float(sums @ sums), float(counts @ counts))


def _part(shrinks_with: set[str], variance: float, *, beside: float, levels: int) -> ErrorPart:
    """A part is a mean square less the finer parts `beside` it, and errs as that mean square does."""
    doubt = (variance + beside) * (2 / max(levels - 1, 1)) ** 0.5
    return ErrorPart(frozenset(shrinks_with), variance, doubt)
