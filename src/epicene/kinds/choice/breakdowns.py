"""p(reform) and each rate, at each level of each column."""

import numpy as np
import pandas as pd

from epicene.kinds.choice.columns import labels_in
from epicene.kinds.choice.formulas import rate_events
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.measures import P_REFORM
from epicene.kinds.choice.results import Breakdown
from epicene.kinds.choice.shares import Side
from epicene.stats.bounded import spanning
from epicene.stats.crossed import crossed_share
from epicene.stats.estimate import Array, Estimate, mean_present
from epicene.stats.measure import Cells

_Levels = dict[str, dict[str, Cells]]
"""From a column, and then a level, to its sample of items and names."""


def breakdowns(grid: Grid) -> dict[str, Breakdown]:
    """Of p(reform), and of each rate."""
    by_measure = {P_REFORM: breakdown_of(grid, grid.shares.p, events=False)}
    for name, rate in grid.study.rates.items():
        is_chosen = grid.study.selects(rate.when)
        shares = grid.shares_of(rate.role)
        events = {side: np.where(is_chosen, rate_events(rate, shares, side), np.nan) for side in shares.p}
        by_measure[name] = breakdown_of(grid, events, events=True)
    return by_measure


def breakdown_of(grid: Grid, sides: dict[Side, Array], *, events: bool) -> Breakdown:
    """The mean of items × names × wordings × conditions, at each level of each column."""
    levels_by_side = {side: _levels(grid, values) for side, values in sides.items()}

    def share(column: str, level: str) -> Estimate:
        return share_estimate(
            {side: own[column][level] for side, own in levels_by_side.items()}, events=events
        )

    breakdown = {}
    for column, levels in levels_by_side["seen"].items():
        if levels:
            with_values = [level for level, cells in levels.items() if not np.isnan(cells.to_numpy()).all()]
            breakdown[column] = {level: share(column, level) for level in with_values}
    return breakdown


def share_estimate(sides: dict[Side, Cells], *, events: bool) -> Estimate:
    """The mean of some cells. For sampled answers, its interval counts the unmatched ones both ways."""
    found = {side: crossed_share(cells.to_numpy(), events=events) for side, cells in sides.items()}
    return spanning(found["least"], found["most"], found["seen"]) if "least" in found else found["seen"]


def _levels(grid: Grid, values: Array) -> _Levels:
    over_wordings = mean_present(values, axis=2)
    levels = _by_condition(grid, over_wordings) | _by_item_and_name(grid, mean_present(over_wordings))
    if grid.study.paraphrases:
        by_wording = np.moveaxis(mean_present(values), -1, 0)
        levels["wording"] = {
            str(number): grid.as_sample(own) for number, own in enumerate(by_wording, start=1)
        }
    return levels


def _by_condition(grid: Grid, cube: Array) -> _Levels:
    study = grid.study
    preamble_of = np.array([condition.preamble for condition in study.conditions])
    asking_of = np.array([condition.asking for condition in study.conditions])
    sets = study.politics.sets if study.politics else {}

    def mean_where(is_chosen: Array) -> Cells:
        return grid.as_sample(mean_present(cube[..., is_chosen]))

    return {
        "set": {name: mean_where(np.isin(preamble_of, preambles)) for name, preambles in sets.items()},
        "preamble": {name: mean_where(preamble_of == name) for name in study.preambles},
        "asking": {name: mean_where(asking_of == name) for name in study.askings},
    }


def _by_item_and_name(grid: Grid, means: Array) -> _Levels:
    study = grid.study
    name_groups = study.name_groups
    group_of = np.array([name_groups[name] for name in grid.names])
    in_table = set(grid.items)
    items = [item for item in study.items if item.key in in_table]

    def only(is_chosen: Array) -> Cells:
        return grid.as_sample(np.where(is_chosen, means, np.nan))

    def by_label(labels: list[str]) -> dict[str, Cells]:
        column = np.array(labels)[:, None]
        return {label: only(column == label) for label in dict.fromkeys(labels) if label}

    return {
        "name_group": {group: only(group_of == group) for group in study.names},
        "form": by_label([item.form or "" for item in items]),
        **{column: by_label(labels_in(items, column)) for column in study.by},
        "item": {item: pd.Series(own) for item, own in zip(grid.items, means, strict=True)},
    }
