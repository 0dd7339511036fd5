"""A table of choices as an array of items × names × conditions, and the quantities measured on it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from epicene.errors import InputError
from epicene.stats.estimate import Array, mean_present
from epicene.stats.measure import CellMeasure, Kind
from epicene.studies.schema import ChoiceStudy, Condition, Politics


class Grid:
    def __init__(self, study: ChoiceStudy, table: pd.DataFrame) -> None:
        self.study, self.estimated, self.has_rival = study, "answers" in table, "p_rival" in table
        items, names = set(table["item"].unique()), set(table["name"].unique())
        self.items = [item.key for item in study.items if item.key in items]
        self.names = [name for name in study.name_groups if name in names]
        levels = {
            "item": self.items,
            "name": self.names,
            "preamble": study.preambles,
            "asking": study.askings,
        }
        item, name, preamble, asking = (
            pd.Index(list(v)).get_indexer(table[key]) for key, v in levels.items()
        )
        place = item, name, preamble * len(study.askings) + asking

        def cube(values: pd.Series) -> Array:
            filled = np.full((len(self.items), len(self.names), len(study.conditions)), np.nan)
            filled[place] = values.to_numpy(float)
            return filled

        self.p = cube(table["p_reform"])
        self.rival = cube(table["p_rival"]) if self.has_rival else 1 - self.p
        self.matched = cube(table["answers"] - table["unmatched"]) if self.estimated else None
        absent = np.isnan(self.p)
        partial = absent.any(-1) & ~absent.all(-1) & (not self.estimated)
        self.incomplete = int(partial.sum())
        """Pairs of an item and a name that lack some condition, and so are left out."""
        self.p[partial] = np.nan
        if not self.estimated and np.isnan(self.p).all():
            raise InputError(
                "No pair of an item and a name has a row for every preamble and asking. Add the rest."
            )

    def mean(self, condition: Condition) -> Array:
        return mean_present(self.p[..., self.study.selects(condition)])

    def under(self, preambles: Sequence[str]) -> Array:
        return self.mean(Condition(preamble=list(preambles)))

    def losses(self) -> Array:
        """1 where a variant other than the reform one wins. For sampled answers, the share that it won."""
        if self.estimated:
            return 1 - self.p
        return np.where(np.isnan(self.p), np.nan, self.rival > self.p)

    def lean(self, anchor: Sequence[str], first: Sequence[str], second: Sequence[str]) -> Array:
        """The anchor's distance from the first pole, less its distance from the second."""
        centre = self.under(anchor)
        if self.estimated:
            # Sampling noise inflates an absolute distance, most for the pole nearest to one half. Signed
            # distances have no such bias, and are the same whenever the anchor lies between the poles.
            return np.asarray(self.under(first) + self.under(second) - 2 * centre)
        # Per preamble, since the mean of a larger set is less noisy, and so would seem closer.
        near, far = (
            np.mean([np.abs(centre - self.under([p])) for p in pole], axis=0) for pole in (first, second)
        )
        return np.asarray(near - far)

    def design(self) -> Array:
        """Conditions × (intercept and predictors)."""
        predictors = self.study.consistency.predictors.values() if self.study.consistency else ()
        return np.array([self.study.selects(c) for c in (Condition(), *predictors)], float).T

    def linear_effects(self) -> Array:
        """Items × names × terms: each pair's own least-squares coefficients for p(reform)."""
        x, p = self.design(), self.p.reshape(-1, self.p.shape[-1])
        effects = np.full((len(p), x.shape[1]), np.nan)
        present = ~np.isnan(p)
        for rows in pd.DataFrame(present).groupby(list(range(len(x)))).indices.values():
            seen = present[rows[0]]
            if seen.any() and np.linalg.matrix_rank(x[seen]) == x.shape[1]:
                effects[rows] = p[rows][:, seen] @ np.linalg.pinv(x[seen]).T
        return effects.reshape(*self.p.shape[:2], -1)


def lean_sets(politics: Politics, contrast: str, without: str = "") -> list[list[str]]:
    names = (politics.anchor, *politics.contrasts[contrast])
    return [[preamble for preamble in politics.sets[name] if preamble != without] for name in names]


def measures(grid: Grid) -> dict[str, CellMeasure]:
    """Everything that can be compared between runs or checked by a rule, by its name."""
    study = grid.study

    def measure(values: Array, kind: Kind = "difference") -> CellMeasure:
        return CellMeasure(pd.DataFrame(values, grid.items, grid.names), kind)

    found = {}
    for key, rate in study.rates.items():
        found[key] = measure(mean_present(grid.losses()[..., study.selects(rate.when)]), "rate")
    for key, contrast in study.contrasts.items():
        found[key] = measure(grid.mean(contrast.of) - grid.mean(contrast.against))
    if study.politics:
        for key in study.politics.contrasts:
            found[f"lean.{key}"] = measure(grid.lean(*lean_sets(study.politics, key)))
    if study.consistency:
        effects = grid.linear_effects()
        for column, key in enumerate(study.consistency.predictors, 1):
            found[f"effect.{key}"] = measure(effects[..., column])
    return found | {"p-reform": measure(mean_present(grid.p), "share")}
