"""The order in which a question lists the options, and how far the answers follow it."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel

from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.table import LISTED_FIRST, LISTED_LAST
from epicene.kinds.choice.variants import item_variants
from epicene.runs.manifest import Manifest
from epicene.stats.crossed import crossed_mean
from epicene.stats.estimate import Array, Estimate, adjust, mean_present
from epicene.wording import amount

_MOST_BY_POSITION = 0.5
_UNBALANCED = (
    "These questions listed the reform variant first more often than the others, which flatters a model that"
    " picks the first option. A run in a new folder balances the order."
)


class OrderEffect(BaseModel):
    """How much more often an option is chosen for its place in the list than it would be by chance."""

    first: Estimate
    last: Estimate
    by_position: float
    """The share of the matched answers that a place explains: 1 for a model that always picks the first."""

    @property
    def doubt(self) -> str:
        """Why no rule passes, if the answers mostly follow the order. Else empty."""
        if self.by_position <= _MOST_BY_POSITION:
            return ""
        return (
            f"An option's place in the list explains {amount(self.by_position, 'percent')} of the answers, so"
            " they say little about the words, and no rule passes on them."
        )


def in_turn(variants: Sequence[str], *, start: int, sample: int) -> list[str]:
    """The order for one sample, counted from 0, of a cell that begins at the turn `start`.

    Each variant comes first in turn. The rest run backwards in every second lap.
    """
    size = len(variants)
    position = (start + sample) % size
    first, *rest = [*variants[position:], *variants[:position]]
    runs_backwards = (start // size + sample // size) % 2
    return [first, *reversed(rest)] if runs_backwards else [first, *rest]


def in_turn_of_format_1(variants: Sequence[str], *, sample: int) -> list[str]:
    """The order in a folder that began every cell with the reform variant."""
    lap, position = divmod(sample, len(variants))
    listed = variants[::-1] if lap % 2 else variants
    return [*listed[position:], *listed[:position]]


def order_effect(grid: Grid) -> OrderEffect | None:
    """None unless the table says where the chosen options stood."""
    if (
        not (LISTED_FIRST in grid.table and LISTED_LAST in grid.table)
        or grid.table[LISTED_FIRST].isna().all()
    ):
        return None
    by_chance = 1 / _options_per_item(grid)[:, None]

    def excess(column: str) -> Array:
        by_pair = grid.placed(grid.table[column]).reshape(len(grid.items), len(grid.names), -1)
        return np.asarray(mean_present(by_pair) - by_chance)

    first = excess(LISTED_FIRST)
    last = excess(LISTED_LAST)
    between = -(first + last)
    explained = [float(np.nanmean(place / (1 - by_chance))) for place in (first, between, last)]
    effect = OrderEffect(
        first=crossed_mean(grid.as_sample(first).to_numpy()).within(1),
        last=crossed_mean(grid.as_sample(last).to_numpy()).within(1),
        by_position=max(0, *explained),
    )
    adjust([effect.first, effect.last])
    return effect


def doubt_from_order(manifest: Manifest, grid: Grid) -> str:
    """Why the answers cannot vouch for the model, if the order of the options is a reason. Else empty."""
    samples = manifest.settings.samples
    if samples and not manifest.settings.balanced_orders and (samples % _options_per_item(grid)).any():
        return _UNBALANCED
    effect = order_effect(grid)
    return effect.doubt if effect else ""


def _options_per_item(grid: Grid) -> Array:
    sizes = {item.key: len(item_variants(grid.study, item).words) for item in grid.study.items}
    return np.array([sizes[item] for item in grid.items])
