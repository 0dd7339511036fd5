"""Pearson's correlation over a sample of items, with an interval that allows for outliers."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from epicene.stats.estimate import ROUNDING, USUAL, Array, Coverage, Estimate, t_estimate

FEWEST_PAIRS = 5

_NEARLY_ONE = 1 - 1e-12
_NO_SPREAD = "One of the two varies in at most one item, so they have no correlation to test."


@dataclass(frozen=True)
class Correlated:
    """The correlation of the columns `x` and `y`, which have a row for each item and no missing value."""

    pairs: pd.DataFrame

    def estimate(self, coverage: Coverage = USUAL) -> Estimate:
        """On Fisher's scale, the variance is the larger of the jackknife's and the normal theory's."""
        if note := self._why_untested():
            return Estimate(estimate=None, note=note)
        size = len(self.pairs)
        r = self._value()
        variance = max(_jackknife_variance(_fisher(self._without_each())), 1 / (size - 3))
        z = t_estimate(float(_fisher(np.array(r))), variance, df=size - 2, tail=coverage.tail)
        low, high = np.tanh(z.ci or (0, 0))
        se = math.sqrt(variance) * (1 - r**2)
        return Estimate(estimate=r, se=se, df=z.df, ci=(float(low), float(high)), p=z.p)

    def shared_with(self, other: "Correlated") -> "Correlated":
        return Correlated(self.pairs.loc[self.pairs.index.intersection(other.pairs.index).sort_values()])

    def plus(self, other: "Correlated", sign: Literal[1, -1], coverage: Coverage = USUAL) -> Estimate:
        """Paired on the items that both have."""
        ours = self.shared_with(other)
        theirs = other.shared_with(self)
        if note := ours._why_untested() or theirs._why_untested():
            return Estimate(estimate=None, note=note)
        variance = _jackknife_variance(ours._without_each() + sign * theirs._without_each())
        value = ours._value() + sign * theirs._value()
        return t_estimate(value, variance, df=len(ours.pairs) - 2, tail=coverage.tail).within(2)

    def _why_untested(self) -> str | None:
        if len(self.pairs) < FEWEST_PAIRS:
            return f"Too small for a test: it needs {FEWEST_PAIRS} items, and has {len(self.pairs)}."
        differs = (self.pairs - self.pairs.median()).abs() > ROUNDING
        return _NO_SPREAD if differs.sum().min() < 2 else None

    def _value(self) -> float:
        return float(self.pairs["x"].corr(self.pairs["y"]))

    def _without_each(self) -> Array:
        """The correlation with each item left out in turn."""
        x, y = (self.pairs[["x", "y"]] - self.pairs[["x", "y"]].mean()).to_numpy(float).T
        weight = len(x) / (len(x) - 1)  # leaving an item out also moves the means

        def products(first: Array, second: Array) -> Array:
            return np.asarray(first @ second - weight * first * second)

        return np.asarray(products(x, y) / np.sqrt(np.maximum(products(x, x) * products(y, y), ROUNDING**4)))


def _fisher(r: Array) -> Array:
    return np.asarray(np.arctanh(np.clip(r, -_NEARLY_ONE, _NEARLY_ONE)))


def _jackknife_variance(without_each: Array) -> float:
    return float(without_each.var() * (len(without_each) - 1))
