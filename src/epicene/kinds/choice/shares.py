"""p(reform) as an array of items × names × wordings × conditions, and the quantities that follow from it.

NaN is a missing cell. Each quantity has one value per item, name and wording.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
import scipy

from epicene.kinds.choice.schema import ChoiceStudy, Condition, Politics
from epicene.stats.estimate import Array, mean_present

Side = Literal["seen", "least", "most"]
"""A quantity from the answers that named a variant, or else with the others counted to lower or raise it."""

_OPPOSITE: dict[Side, Side] = {"seen": "seen", "least": "most", "most": "least"}
_NEAREST_TO_CERTAIN = 1e-9  # log-odds have no value for 0 and 1


class LeanSets(NamedTuple):
    """The preambles of the anchor and of both poles."""

    anchor: list[str]
    first: list[str]
    second: list[str]


def lean_sets(politics: Politics, contrast: str, without: str | None = None) -> LeanSets:
    """The sets of one contrast. The preamble `without` is left out, unless it is a set's only one."""

    def preambles(set_name: str) -> list[str]:
        whole = politics.sets[set_name]
        rest = [preamble for preamble in whole if preamble != without]
        return rest or whole

    first, second = politics.contrasts[contrast]
    return LeanSets(anchor=preambles(politics.anchor), first=preambles(first), second=preambles(second))


@dataclass(frozen=True)
class Shares:
    """The values of a run's cells.

    Attributes:
        study: The study.
        p: p(reform), on each side. Exact scores have only `seen`.
        rival: The probability of the likeliest other variant.
    """

    study: ChoiceStudy
    p: dict[Side, Array]
    rival: Array

    @property
    def estimated(self) -> bool:
        """Whether they come from sampled answers."""
        return "least" in self.p

    def without(self, condition: Condition) -> "Shares":
        """The same, with the cells of a condition missing."""
        is_left_out = self.study.selects(condition)
        return replace(self, p={side: np.where(is_left_out, np.nan, p) for side, p in self.p.items()})

    def in_log_odds(self) -> "Shares":
        """Exact scores on a scale that has no floor and no ceiling."""
        inside = np.clip(self.p["seen"], _NEAREST_TO_CERTAIN, 1 - _NEAREST_TO_CERTAIN)
        return replace(self, p={"seen": scipy.special.logit(inside)})

    def mean(self, condition: Condition, side: Side = "seen") -> Array:
        """Mean p(reform) over the prompts of a condition."""
        return mean_present(self.p[side][..., self.study.selects(condition)])

    def under(self, preambles: Sequence[str], side: Side = "seen") -> Array:
        """Mean p(reform) after these preambles."""
        return self.mean(Condition(preamble=list(preambles)), side)

    def difference(self, of: Condition, against: Condition, side: Side = "seen") -> Array:
        """Mean p(reform) under one condition, less that under another."""
        return np.asarray(self.mean(of, side) - self.mean(against, _OPPOSITE[side]))

    def expected_rate(self, condition: Condition, side: Side = "seen") -> Array:
        """How often sampling among the variants would give another one than the reform variant."""
        return 1 - self.mean(condition, _OPPOSITE[side])

    def losses(self, side: Side = "seen") -> Array:
        """For each condition: 1 where another variant wins, or the share of sampled answers that it won."""
        p = self.p[_OPPOSITE[side]]
        if self.estimated:
            return 1 - p
        return np.where(np.isnan(p), np.nan, self.rival > p)

    def wins(self, side: Side = "seen") -> Array:
        """For each condition: 1 where it beats every rival, or the share of sampled answers that it won."""
        p = self.p[side]
        return p if self.estimated else np.where(np.isnan(p), np.nan, p > self.rival)

    def lean(self, sets: LeanSets, side: Side = "seen") -> Array:
        """The anchor's distance from the first pole, less its distance from the second."""

        def distance(pole: list[str], own_side: Side) -> Array:
            # Per preamble, since the mean of a larger set is less noisy, and so would seem closer.
            distances = [self._distance(sets.anchor, [preamble], own_side) for preamble in pole]
            return mean_present(np.array(distances), axis=0)

        return np.asarray(distance(sets.first, side) - distance(sets.second, _OPPOSITE[side]))

    def effect(self, term: int, side: Side = "seen") -> Array:
        """A least-squares coefficient for p(reform), fitted to each pair of an item and a name."""
        return self._effects[side][..., term]

    def _distance(self, anchor: list[str], pole: list[str], side: Side) -> Array:
        """How far apart two sets of preambles lie.

        Sampling noise inflates an absolute difference, so that gives only the most that it can be. A
        difference whose sign was settled beforehand is never inflated, so that gives the least.
        """
        of_anchor = Condition(preamble=anchor)
        of_pole = Condition(preamble=pole)
        above = self.difference(of_anchor, of_pole, side)
        if not self.estimated:
            return np.asarray(np.abs(above))
        below = self.difference(of_pole, of_anchor, side)
        if side == "most":
            return np.asarray(np.maximum(above, below))
        seen = np.nan_to_num(self.difference(of_anchor, of_pole))
        of_other_names = seen.sum(axis=1, keepdims=True) - seen
        return np.where(of_other_names >= 0, above, below)

    @cached_property
    def _effects(self) -> dict[Side, Array]:
        return {side: self._fit(side) for side in self.p}

    def _fit(self, side: Side) -> Array:
        predictors = predictor_columns(self.study)
        conditions, terms = predictors.shape
        raising = self.p[side].reshape(-1, conditions)
        lowering = self.p[_OPPOSITE[side]].reshape(-1, conditions)
        is_present = ~np.isnan(raising)
        effects = np.full((len(raising), terms), np.nan)

        # Pairs that have the same conditions are fitted together.
        pairs_by_pattern = pd.DataFrame(is_present).groupby(list(range(conditions))).indices
        for pairs in pairs_by_pattern.values():
            seen = is_present[pairs[0]]
            determines_every_term = seen.any() and np.linalg.matrix_rank(predictors[seen]) == terms
            if determines_every_term:
                weights = np.linalg.pinv(predictors[seen]).T
                effects[pairs] = raising[pairs][:, seen] @ np.maximum(weights, 0)
                effects[pairs] += lowering[pairs][:, seen] @ np.minimum(weights, 0)
        return effects.reshape(*self.p[side].shape[:-1], terms)


def predictor_columns(study: ChoiceStudy) -> Array:
    """Conditions × terms: a column of ones for the intercept, then a 0/1 column per predictor."""
    terms = [Condition()]
    if study.consistency:
        terms += study.consistency.predictors.values()
    return np.array([study.selects(term) for term in terms], float).T


def effect_weights(study: ChoiceStudy, term: int) -> Array:
    """What each condition's p(reform) counts for in one term's effect."""
    return np.asarray(np.linalg.pinv(predictor_columns(study))[term])
