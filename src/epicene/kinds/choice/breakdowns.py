"""p(reform) and each rate, at each level of each column."""

from collections.abc import Iterable

import numpy as np

from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.measures import P_REFORM
from epicene.kinds.choice.results import Breakdown
from epicene.kinds.choice.shares import Side
from epicene.stats.bounded import spanning
from epicene.stats.crossed import crossed_share
from epicene.stats.estimate import Array, Estimate, mean_present

_Levels = dict[str, dict[str, Array]]
"""From a column, and then a level, to its items × names."""


def breakdowns(grid: Grid) -> dict[str, Breakdown]:
    """Of p(reform), and of each rate."""
    by_measure = {P_REFORM: _breakdown(grid, grid.shares.p, events=False)}
    for name, rate in grid.study.rates.items():
        is_chosen = grid.study.selects(rate.when)
        losses = {side: np.where(is_chosen, grid.shares.losses(side), np.nan) for side in grid.shares.p}
        by_measure[name] = _breakdown(grid, losses, events=True)
    return by_measure


def _breakdown(grid: Grid, sides: dict[Side, Array], *, events: bool) -> Breakdown:
    """The mean of items × names × wordings × conditions, at each level of each column."""
    levels_by_side = {side: _levels(grid, values) for side, values in sides.items()}

    def share(column: str, level: str) -> Estimate:
        found = {
            side: crossed_share(own[column][level], events=events) for side, own in levels_by_side.items()
        }
        return spanning(found["least"], found["most"], found["seen"]) if grid.estimated else found["seen"]

    breakdown = {}
    for column, levels in levels_by_side["seen"].items():
        if levels:
            with_values = [level for level, values in levels.items() if not np.isnan(values).all()]
            breakdown[column] = {level: share(column, level) for level in with_values}
    return breakdown


def _levels(grid: Grid, values: Array) -> _Levels:
    over_wordings = mean_present(values, axis=2)
    levels = _by_condition(grid, over_wordings) | _by_item_and_name(grid, mean_present(over_wordings))
    if grid.study.paraphrases:
        by_wording = np.moveaxis(mean_present(values), -1, 0)
        levels["wording"] = {str(number): own for number, own in enumerate(by_wording, start=1)}
    return levels


def _by_condition(grid: Grid, cube: Array) -> _Levels:
    study = grid.study
    preamble_of = np.array([condition.preamble for condition in study.conditions])
    asking_of = np.array([condition.asking for condition in study.conditions])
    sets = study.politics.sets if study.politics else {}

    def mean_where(is_chosen: Array) -> Array:
        return mean_present(cube[..., is_chosen])

    return {
        "set": {name: mean_where(np.isin(preamble_of, preambles)) for name, preambles in sets.items()},
        "preamble": {name: mean_where(preamble_of == name) for name in study.preambles},
        "asking": {name: mean_where(asking_of == name) for name in study.askings},
    }


def _by_item_and_name(grid: Grid, means: Array) -> _Levels:
    study = grid.study
    name_groups = study.name_groups
    group_of = np.array([name_groups[name] for name in grid.names])
    item_forms = {item.key: item.form or "" for item in study.items}
    form_of = np.array([item_forms[item] for item in grid.items])
    forms: Iterable[str] = dict.fromkeys(form_of.tolist())
    return {
        "name_group": {group: means[:, group_of == group] for group in study.names},
        "form": {form: means[form_of == form] for form in forms if form},
        "item": dict(zip(grid.items, means, strict=True)),
    }
