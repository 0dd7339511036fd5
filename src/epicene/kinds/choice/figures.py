"""The figures that only a choice study has."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import pandas as pd

from epicene.kinds.choice.schema import Politics
from epicene.report.layout import (
    COLOURS,
    GREY,
    INK,
    Style,
    add_legend,
    axis_title,
    empty_figure,
    figure_width,
    figure_with_rows,
    series_style,
    wrapped,
)
from epicene.stats.estimate import Estimate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HATCHES_BY_POLE = (("//", "xx"), ("||", "--"))  # a pole's contrasts take turns
_OTHER_PREAMBLES = "other prompts"
_SCATTER_SHAPE = 0.65  # its height over its width
_Y_LABEL_SHARE = 0.5


def bars(shares: Mapping[str, Estimate], axis_label: str, politics: Politics | None = None) -> "Figure":
    """Shares with their intervals. With `politics`, a preamble's bar has the colour of its pole."""
    figure, (axes,) = figure_with_rows(list(shares), axis_label)
    set_of = _set_of_each_preamble(politics) if politics else {}
    set_styles = _set_styles(politics) if politics else {}
    plain_style: Style = {"color": COLOURS[2] if politics else COLOURS[0]}

    handles = {}
    for row, (label, share) in enumerate(shares.items()):
        set_name = set_of[label] if set_of.get(label) in set_styles else _OTHER_PREAMBLES
        style = set_styles.get(set_name, plain_style)
        bar = axes.barh(row, 100 * (share.estimate or 0), height=0.7, alpha=0.7, edgecolor="white", **style)
        handles[set_name] = bar
        if share.ci:
            low, high = share.ci
            axes.hlines(row, 100 * low, 100 * high, color=INK, linewidth=1.1)
    axes.set_xlim(left=0)
    add_legend(figure, handles)
    return figure


def _set_of_each_preamble(politics: Politics) -> dict[str, str]:
    set_of: dict[str, str] = {}
    for set_name, preambles in politics.sets.items():
        set_of |= dict.fromkeys(preambles, set_name)
    return set_of


def _set_styles(politics: Politics) -> dict[str, Style]:
    styles: dict[str, Style] = {politics.anchor: {"color": GREY}}
    for contrast, set_names in enumerate(politics.contrasts.values()):
        for pole, set_name in enumerate(set_names):
            hatches = _HATCHES_BY_POLE[pole]
            styles[set_name] = {"color": COLOURS[pole], "hatch": hatches[contrast % len(hatches)]}
    return styles


def scatter(pairs: pd.DataFrame, x_label: str, y_label: str) -> "Figure":
    """A point for each row, with `x` across and the share `y` upwards."""
    figure = empty_figure(height=_SCATTER_SHAPE * figure_width())
    axes = figure.subplots()
    axes.plot(pairs["x"], 100 * pairs["y"], linestyle="", alpha=0.7, **series_style(0))
    axes.grid(axis="both")
    axes.set_xlabel(axis_title(x_label))
    axes.set_ylabel(wrapped(y_label, _Y_LABEL_SHARE))
    return figure
