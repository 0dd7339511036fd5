"""Permutation tests of many features at once, by the maximum statistic (Westfall and Young, 1993)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse, special
from scipy.sparse.csgraph import connected_components

from epicene.stats.estimate import LEVEL, POWER, Array

SHUFFLES = 1999
FEWEST_UNITS = 4
_COLUMNS_AT_ONCE = 256


class Design:
    """Rows with a group, a stratum and a unit, all as integers. A unit's rows are shuffled together."""

    def __init__(self, groups: Array, strata: Array, units: Array) -> None:
        self.groups = groups
        self.strata, self.units = (np.unique(codes, return_inverse=True)[1] for codes in (strata, units))
        rows = np.arange(len(groups))
        self.by_unit = sparse.csr_array((np.ones(len(rows)), (self.units, rows)))
        self.by_stratum = sparse.csr_array((np.ones(len(rows)), (self.strata, rows)))
        first_rows = np.unique(self.units, return_index=True)[1]
        self.unit_groups = groups[first_rows]
        # Labels move only within a block: a stratum, or all the strata that some units link.
        links = self.by_stratum @ self.by_unit.T
        self.blocks = connected_components(links @ links.T)[1][self.strata[first_rows]]
        self.counts = np.zeros((self.blocks.max() + 1, groups.max() + 1))
        np.add.at(self.counts, (self.blocks, self.unit_groups), 1)

    @cached_property
    def testable(self) -> list[int]:
        """The groups with enough units in blocks that also hold another group."""
        mixed = self.counts[(self.counts > 0).sum(1) > 1]
        large = np.flatnonzero(mixed.sum(0) >= FEWEST_UNITS).tolist()
        arrangements = special.gammaln(mixed.sum(1) + 1).sum() - special.gammaln(mixed + 1).sum()
        return large if len(large) > 1 and arrangements > np.log(2 / LEVEL) else []

    @property
    def contrasts(self) -> list[int]:
        """Each is tested against all other rows. Of two groups, one says it all."""
        return self.testable[:1] if np.count_nonzero(self.counts.sum(0)) == 2 else self.testable

    def centre(self, values: Array) -> Array:
        means = (self.by_stratum @ values) / self.by_stratum.sum(1)[:, None]
        return np.asarray(values - means[self.strata])

    def shuffled(self, shuffles: int, seed: int) -> Array:
        """Each unit's group, in the first row as observed and in the others at random."""
        generator = np.random.default_rng(seed)
        labels = np.tile(self.unit_groups.astype(np.int8), (shuffles + 1, 1))
        for block in range(len(self.counts)):
            members = np.flatnonzero(self.blocks == block)
            labels[1:, members] = generator.permuted(labels[1:, members], axis=1)
        return labels


@dataclass(frozen=True)
class Permuted:
    z: Array
    """Contrasts × features."""
    p: Array
    """Per feature, corrected over the contrasts alone."""
    p_family: Array
    """Per feature, corrected over all features too. Its minimum tests the features as a whole."""
    critical: float
    """The |z| that a feature must exceed for `p_family` to fall below 5%."""


def permute(design: Design, features: Any, seed: int, shuffles: int = SHUFFLES) -> Permuted:
    """z is a group's sum of stratum-centred values, over its exact standard deviation under shuffling."""
    labels, width = design.shuffled(shuffles, seed), features.shape[1]
    sizes = design.counts.sum(1)
    z, own = np.zeros((len(design.contrasts), width)), np.ones(width)
    largest = np.zeros(shuffles + 1)
    for low in range(0, width, _COLUMNS_AT_ONCE):
        columns = slice(low, low + _COLUMNS_AT_ONCE)
        block = features[:, columns]
        sums = design.by_unit @ design.centre(block.toarray() if sparse.issparse(block) else block)
        sizes_of_z = np.zeros((shuffles + 1, sums.shape[1]))
        for row, group in enumerate(design.contrasts):
            members = design.counts[:, group]
            weights = members * (sizes - members) / np.maximum(1, sizes * (sizes - 1))
            sd = np.sqrt(weights[design.blocks] @ sums**2)
            scaled = sums / np.where(sd > 1e-9, sd, np.inf)
            # In slices, so that the labels are never all held as floats.
            values = np.vstack([(part == group).astype(float) @ scaled for part in np.array_split(labels, 8)])
            z[row, columns] = values[0]
            np.maximum(sizes_of_z, np.abs(values), out=sizes_of_z)
        own[columns] = (sizes_of_z >= sizes_of_z[0] - 1e-9).mean(0)
        np.maximum(largest, sizes_of_z.max(1), out=largest)
    largest.sort()
    family = 1 - np.searchsorted(largest, np.abs(z).max(0) - 1e-9) / len(largest)
    return Permuted(z, own, family, float(np.quantile(largest, 1 - LEVEL, method="higher")))


def detectable_share(design: Design, critical: float, base: float) -> float | None:
    """The share of one group's rows that must hold a feature, against `base` elsewhere, for 80% power.

    A normal approximation, which takes the rows of a unit to be independent.
    """
    inside = min(np.count_nonzero(design.groups == group) for group in design.testable)
    outside, shares = len(design.groups) - inside, np.linspace(base, 1, 181)
    spread = np.sqrt(shares * (1 - shares) / inside + base * (1 - base) / outside)
    gap = shares - base - special.ndtri(POWER) * spread
    pooled = (shares * inside + base * outside) / len(design.groups)
    within = (inside * shares * (1 - shares) + outside * base * (1 - base)) / len(design.groups)
    # Shuffling spreads a true gap over the units, which widens the null distribution.
    null = within * (1 / inside + 1 / outside) + gap**2 / (len(design.unit_groups) - 1)
    found = np.flatnonzero((gap > critical * np.sqrt(null)) & (pooled < 1))
    return float(shares[found[0]]) if len(found) else None
