"""The figures that only a choice study has."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from epicene.kinds.choice.politics import PoliticsResults
from epicene.kinds.choice.schema import Politics
from epicene.report.plots import COLOURS, GREY, INK, add_legend, figure_with_rows, series_style, short_label
from epicene.stats.estimate import Estimate
from epicene.wording import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_Style = dict[str, Any]  # matplotlib's keyword arguments

_HATCHES_BY_POLE = (("//", "xx"), ("..", "oo"))  # a pole's contrasts take turns
_ANCHOR_STYLE: _Style = {"color": INK, "marker": "*", "markersize": 12}
_LEAN_ROW_HEIGHT = 0.42
_LEAN_LINE_WIDTH = 2.2
_SCATTER_INCHES = (7, 4.2)


def bars(shares: Mapping[str, Estimate], axis_label: str, politics: Politics | None = None) -> "Figure":
    """Shares with their intervals. With `politics`, a preamble's bar has the colour of its pole."""
    figure, (axes,) = figure_with_rows(list(shares), axis_label)
    set_of = _set_of_each_preamble(politics) if politics else {}
    set_styles = _set_styles(politics) if politics else {}
    plain_style: _Style = {"color": GREY if politics else COLOURS[0]}

    handles = {}
    for row, (label, share) in enumerate(shares.items()):
        set_name = set_of.get(label, "")
        style = set_styles.get(set_name, plain_style)
        bar = axes.barh(row, 100 * (share.estimate or 0), height=0.7, alpha=0.7, edgecolor="white", **style)
        if set_name:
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


def _set_styles(politics: Politics) -> dict[str, _Style]:
    styles = {}
    for contrast, set_names in enumerate(politics.contrasts.values()):
        for pole, set_name in enumerate(set_names):
            hatches = _HATCHES_BY_POLE[pole]
            styles[set_name] = {"color": COLOURS[pole], "hatch": hatches[contrast % len(hatches)]}
    return styles


def lean(runs: Mapping[str, PoliticsResults], politics: Politics) -> "Figure":
    """Figure 3 of Watson et al.: each set's mean, and a line to the pole that the anchor leans towards."""
    from matplotlib.lines import Line2D

    figure, panels = figure_with_rows(
        list(runs),
        axis_label="mean p(reform), %",
        row_height=_LEAN_ROW_HEIGHT,
        panels=len(politics.contrasts),
    )
    styles = [series_style(0), series_style(1), _ANCHOR_STYLE]  # both poles, and then the anchor
    names = [*politics.poles, politics.anchor]
    handles = {name: Line2D([], [], linestyle="", **style) for name, style in zip(names, styles, strict=True)}

    for axes, (contrast, pole_sets) in zip(panels, politics.contrasts.items(), strict=True):
        axes.set_title(short_label(contrast), loc="left")
        axes.margins(x=0.12)
        for row, results in enumerate(runs.values()):
            means = [100 * (results.means[name] or 0) for name in (*pole_sets, politics.anchor)]
            anchor_mean = means[-1]
            found = results.leans[contrast]
            lines = {
                "lean by the paper's test": (found.paper.verdict, ":"),
                "lean by the calibrated test": (
                    "" if found.calibrated.changed_by else found.calibrated.verdict,
                    "-",
                ),
            }
            for name, (verdict, dashes) in lines.items():
                if verdict not in politics.poles:
                    continue
                pole = politics.poles.index(verdict)
                ends = [anchor_mean, means[pole]]
                axes.plot(ends, [row, row], dashes, color=styles[pole]["color"], linewidth=_LEAN_LINE_WIDTH)
                (handles[name],) = axes.plot([], [], dashes, color=GREY, linewidth=_LEAN_LINE_WIDTH)
            for mean, style in zip(means, styles, strict=True):
                axes.plot(mean, row, **{"markersize": 7, **style})
    add_legend(figure, handles)
    return figure


def scatter(pairs: pd.DataFrame, x_label: str, y_label: str) -> "Figure":
    """A point for each row, with `x` across and the share `y` upwards."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=_SCATTER_INCHES, layout="constrained")
    axes = figure.subplots()
    axes.plot(pairs["x"], 100 * pairs["y"], linestyle="", alpha=0.7, **series_style(0))
    axes.grid(axis="both")
    axes.set_xlabel(printable(x_label))
    axes.set_ylabel(printable(y_label))
    return figure
