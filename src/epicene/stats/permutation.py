"""Permutation tests of many features at once, by the maximum statistic (Westfall and Young, 1993)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from epicene.stats.codes import indicators, renumber
from epicene.stats.estimate import LEVEL, POWER, ROUNDING, Array, Matrix

SHUFFLES = 1999
FEWEST_UNITS = 4
"""A group needs this many units to be tested."""

_FEWEST_ARRANGEMENTS = 2 / LEVEL  # with no more ways to deal the labels, a two-sided p stays above the level
_COLUMNS_AT_ONCE = 256
_LABEL_SLICES = 8
_SHARES_TRIED = 181


class Design:
    """Which rows are compared, and how their labels may be shuffled.

    Args:
        groups: Each row's group, as an integer from 0 upwards. These are the labels that are shuffled.
        strata: Each row's stratum, as an integer. Rows are compared only within their stratum.
        units: Each row's unit, as an integer. A unit's rows have one group, and are shuffled together.
        is_paired: Whether the blocks are a sample, so that an interval must allow for other blocks.
        comparisons: Among how many such designs its tests are corrected, by Bonferroni's method.

    Attributes:
        by_unit: Units × rows. `by_unit @ values` adds up each unit's rows.
        by_stratum: The same for strata.
        unit_groups: Each unit's group.
        blocks: Each unit's block. Labels move only within a block: a stratum, or all the strata that some
            units link.
        counts: Blocks × groups: the number of units.
    """

    def __init__(
        self, groups: Array, strata: Array, units: Array, *, is_paired: bool = False, comparisons: int = 1
    ) -> None:
        self.comparisons = comparisons
        self.is_paired = is_paired
        self.groups = groups
        self.strata = renumber(strata)
        self.units = renumber(units)
        self.by_unit = indicators(self.units)
        self.by_stratum = indicators(self.strata)

        _, first_row_of_unit = np.unique(self.units, return_index=True)
        self.unit_groups = groups[first_row_of_unit]

        units_of_stratum = self.by_stratum @ self.by_unit.T
        strata_sharing_a_unit = units_of_stratum @ units_of_stratum.T
        _, block_of_stratum = scipy.sparse.csgraph.connected_components(strata_sharing_a_unit)
        self.blocks = block_of_stratum[self.strata[first_row_of_unit]]

        self.counts = np.zeros((self.blocks.max() + 1, groups.max() + 1))
        np.add.at(self.counts, (self.blocks, self.unit_groups), 1)

    @cached_property
    def testable(self) -> list[int]:
        """The groups with enough units in blocks that also hold another group. Empty if there is no test."""
        groups_in_block = (self.counts > 0).sum(axis=1)
        mixed_counts = self.counts[groups_in_block > 1]
        has_enough_units = mixed_counts.sum(axis=0) >= FEWEST_UNITS
        large_groups: list[int] = np.flatnonzero(has_enough_units).tolist()
        if len(large_groups) > 1 and _log_arrangements(mixed_counts) > np.log(_FEWEST_ARRANGEMENTS):
            return large_groups
        return []

    @property
    def contrasts(self) -> list[int]:
        """The groups that are each tested against all other rows. Of two groups, one says it all."""
        groups_present = np.count_nonzero(self.counts.sum(axis=0))
        if groups_present == 2:
            return self.testable[:1]
        return self.testable

    def centre(self, values: Array) -> Array:
        """Rows × features, each value less the mean of its stratum."""
        stratum_sums = self.by_stratum @ values
        stratum_sizes = self.by_stratum.sum(axis=1)
        stratum_means = stratum_sums / stratum_sizes[:, None]
        return np.asarray(values - stratum_means[self.strata])

    def shuffled(self, shuffles: int, seed: int) -> Array:
        """Deal the groups to the units at random, within each block.

        Args:
            shuffles: How many times to deal.
            seed: The same seed gives the same shuffles.

        Returns:
            (1 + shuffles) × units: each unit's group, in the first row as observed.
        """
        generator = np.random.default_rng(seed)
        labels = np.tile(self.unit_groups.astype(np.int8), (shuffles + 1, 1))
        for block in range(len(self.counts)):
            members = np.flatnonzero(self.blocks == block)
            labels[1:, members] = generator.permuted(labels[1:, members], axis=1)
        return labels


def _log_arrangements(counts: Array) -> float:
    """The log of the number of ways to deal the labels: a multinomial coefficient for each block."""
    block_sizes = counts.sum(axis=1)
    log_orders = scipy.special.gammaln(block_sizes + 1).sum()
    log_orders_within_groups = scipy.special.gammaln(counts + 1).sum()
    return float(log_orders - log_orders_within_groups)


@dataclass(frozen=True)
class Permuted:
    """The result of `permute`."""

    z: Array
    """Contrasts × features."""
    p: Array
    """Per feature, corrected over the contrasts alone."""
    largest: Array
    """For each labelling, the largest |z| of any contrast and feature, in rising order."""
    comparisons: int = 1
    pooling: Array | None = None
    """Each contrast's weight, where they are tested together."""

    def strengths(self, z: Array) -> Array:
        """The statistic of each feature, from contrasts × features."""
        if self.pooling is None:
            return np.asarray(np.abs(z).max(axis=0))
        return np.asarray(np.sqrt(self.pooling @ z**2))

    @cached_property
    def p_family(self) -> Array:
        """Per feature, corrected over all features too. Its minimum tests the features as a whole."""
        return self.corrected_p(self.strengths(self.z))

    @property
    def critical(self) -> float:
        """The |z| that a feature must exceed for `p_family` to fall below 5%."""
        return float(np.quantile(self.largest, 1 - LEVEL / self.comparisons, method="higher"))

    def corrected_p(self, strengths: Array) -> Array:
        """For each |z|, the share of labellings in which some feature reaches it."""
        labellings_below = np.searchsorted(self.largest, strengths - ROUNDING)
        return np.asarray(np.minimum(self.comparisons * (1 - labellings_below / len(self.largest)), 1))


def permute(
    design: Design, features: Matrix, seed: int, shuffles: int = SHUFFLES, *, pooled: bool = False
) -> Permuted:
    """Test each feature for a difference between groups, by the maximum |z| (Westfall and Young, 1993).

    z is a group's sum of stratum-centred values, over its exact standard deviation under shuffling. A
    labelling is the observed one or a shuffle, and p is the share of them that reach the observed |z|.

    Args:
        design: Each row's group, stratum and unit. It must have testable groups.
        features: Rows × features.
        seed: The same seed gives the same shuffles.
        shuffles: How many times to shuffle. The smallest possible p is 1 / (shuffles + 1).
        pooled: Whether to add up the groups' squared z, as an analysis of variance does, in place of taking
            the largest. That also finds a feature which sets several groups apart from several others.

    Returns:
        Each feature's z and p-values.
    """
    labels = design.shuffled(shuffles, seed)
    labellings = len(labels)
    feature_count = features.shape[1]
    pooling = _pooling(design) if pooled and len(design.contrasts) > 1 else None
    observed_z = np.zeros((len(design.contrasts), feature_count))
    p = np.ones(feature_count)
    largest_overall = np.zeros(labellings)  # the largest |z| of any contrast and feature

    for start in range(0, feature_count, _COLUMNS_AT_ONCE):
        columns = slice(start, start + _COLUMNS_AT_ONCE)
        unit_sums = design.by_unit @ design.centre(_dense(features[:, columns]))
        largest_by_feature = np.zeros((labellings, unit_sums.shape[1]))  # the largest |z| of any contrast
        for contrast, group in enumerate(design.contrasts):
            z = _z_scores(design, unit_sums=unit_sums, labels=labels, group=group)
            observed_z[contrast, columns] = z[0]
            if pooling is None:
                np.maximum(largest_by_feature, np.abs(z), out=largest_by_feature)
            else:
                largest_by_feature = np.sqrt(largest_by_feature**2 + pooling[contrast] * z**2)
        reaches_observed = largest_by_feature >= largest_by_feature[0] - ROUNDING
        p[columns] = reaches_observed.mean(axis=0)
        np.maximum(largest_overall, largest_by_feature.max(axis=1), out=largest_overall)

    p = np.minimum(design.comparisons * p, 1)
    return Permuted(
        z=observed_z, p=p, largest=np.sort(largest_overall), comparisons=design.comparisons, pooling=pooling
    )


def _pooling(design: Design) -> Array:
    """With these weights, a feature that sets just one group apart keeps about the strength of its z."""
    units = design.counts.sum(axis=0)
    return np.asarray(1 - units[design.contrasts] / units.sum())


def _dense(matrix: Matrix) -> Array:
    if isinstance(matrix, np.ndarray):
        return matrix
    return np.asarray(matrix.toarray())


def _z_scores(design: Design, *, unit_sums: Array, labels: Array, group: int) -> Array:
    """Labellings × features: the group's total of `unit_sums`, in standard deviations under shuffling."""
    # A shuffle draws the group's units from each block without replacement.
    block_sizes = design.counts.sum(axis=1)
    drawn = design.counts[:, group]
    ordered_pairs = np.maximum(1, block_sizes * (block_sizes - 1))
    block_weights = drawn * (block_sizes - drawn) / ordered_pairs
    sd = np.sqrt(block_weights[design.blocks] @ unit_sums**2)
    sd = np.where(sd > ROUNDING, sd, np.inf)  # a feature that does not vary gets a z of 0
    standardised = unit_sums / sd

    # In slices, so that the labels are never all held as floats.
    slices = []
    for some_labels in np.array_split(labels, _LABEL_SLICES):
        in_group = some_labels == group
        slices.append(in_group.astype(float) @ standardised)
    return np.vstack(slices)


def detectable_share(design: Design, critical: float, base: float) -> float | None:
    """The share of one group's rows that must hold a feature for `permute` to find it four times in five.

    A normal approximation for the smallest testable group, which takes the rows of a unit to be independent.

    Args:
        design: Each row's group, stratum and unit. It must have testable groups.
        critical: The |z| to exceed, from `Permuted.critical`.
        base: The share of the other rows that hold the feature.

    Returns:
        The smallest such share, or None if even a feature of all the group's rows would not do.
    """
    rows = len(design.groups)
    units = len(design.unit_groups)
    rows_inside = min(np.count_nonzero(design.groups == group) for group in design.testable)
    rows_outside = rows - rows_inside
    shares = np.linspace(base, 1, _SHARES_TRIED)

    # For each true share, the gap that four samples in five exceed.
    gap_se = np.sqrt(shares * (1 - shares) / rows_inside + base * (1 - base) / rows_outside)
    likely_gap = shares - base - scipy.special.ndtri(POWER) * gap_se

    squares_inside = rows_inside * shares * (1 - shares)
    squares_outside = rows_outside * base * (1 - base)
    variance_within = (squares_inside + squares_outside) / rows
    sampling_variance = variance_within * (1 / rows_inside + 1 / rows_outside)
    # Shuffling spreads a true gap over the units, which widens the null distribution.
    null_variance = sampling_variance + likely_gap**2 / (units - 1)
    is_found = likely_gap > critical * np.sqrt(null_variance)

    overall_share = (shares * rows_inside + base * rows_outside) / rows
    detectable = shares[is_found & (overall_share < 1)]
    return float(detectable[0]) if len(detectable) else None
