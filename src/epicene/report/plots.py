"""The figures that several kinds of report have."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from epicene.report.layout import (
    COLOURS,
    GREY,
    INK,
    add_legend,
    add_row_notes,
    figure_with_rows,
    series_style,
    stripe_rows,
)
from epicene.stats.estimate import Estimate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PALE_GREY = "#c3c8d1"
_PALE_BLUE = "#cfe4f3"

# Sizes in inches.
_BOX_ROW_HEIGHT = 0.32
_ROW_MARGIN = 0.16
_FOREST_LANE = 0.11
_DUMBBELL_LANE = 0.07
_TALLEST_DUMBBELL = 1.2

_MARKER_SIZE = 5.5


def _lane(number: int, series: int, lane_height: float) -> float:
    """How far from its row's middle a series is drawn, in rows. No two series then hide each other."""
    row_height = _ROW_MARGIN + lane_height * series
    return (number - (series - 1) / 2) * lane_height / row_height


def dumbbells(shares: Mapping[str, Mapping[str, float]], bold: int, axis_label: str) -> "Figure":
    """A row per label, with each group's share joined by a line.

    Args:
        shares: For each label, each group's share from 0 to 1. They are drawn as percentages.
        bold: How many of the first rows stand out.
        axis_label: What the horizontal axis shows.

    Returns:
        The figure.
    """
    groups = list(dict.fromkeys(group for own in shares.values() for group in own))
    lane_height = min(_DUMBBELL_LANE, _TALLEST_DUMBBELL / len(groups))
    row_height = _ROW_MARGIN + lane_height * len(groups)
    figure, (axes,) = figure_with_rows(list(shares), axis_label, row_height=row_height)
    stripe_rows(axes)

    row_labels = axes.get_yticklabels()
    for row, own in enumerate(shares.values()):
        stands_out = row < bold
        colour = INK if stands_out else _PALE_GREY
        axes.hlines(row, 100 * min(own.values()), 100 * max(own.values()), color=colour, linewidth=1.3)
        row_labels[row].set_fontweight("bold" if stands_out else "normal")

    handles = {}
    for number, group in enumerate(groups):
        rows = {row: own[group] for row, own in enumerate(shares.values()) if group in own}
        x = [100 * share for share in rows.values()]
        y = [row + _lane(number, len(groups), lane_height) for row in rows]
        style = {"markersize": _MARKER_SIZE, "clip_on": False, **series_style(number)}
        (handles[group],) = axes.plot(x, y, linestyle="", **style)
    axes.set_xlim(left=0)
    add_legend(figure, handles)
    return figure


def forest(
    series: Mapping[str, Mapping[str, Estimate]],
    axis_label: str,
    scale: float = 100,
    *,
    zero: bool = True,
    notes: Sequence[str] = (),
) -> "Figure":
    """Estimates with their intervals: a row per label, a marker per series.

    Args:
        series: For each series, its estimate under each label. A series need not have every label.
        axis_label: What the horizontal axis shows.
        scale: What to multiply the values by. The default turns shares into percentages.
        zero: Whether to draw a line at zero, as suits differences. Otherwise the axis starts at zero.
        notes: What to write to the right of each row.

    Returns:
        The figure.
    """
    rows: dict[str, int] = {}
    for estimates in series.values():
        for label in estimates:
            rows.setdefault(label, len(rows))
    row_height = _ROW_MARGIN + _FOREST_LANE * len(series)
    figure, (axes,) = figure_with_rows(list(rows), axis_label, row_height=row_height)
    stripe_rows(axes)
    add_row_notes(axes, notes)
    if zero:
        axes.axvline(0, color=GREY, linewidth=1)

    handles = {}
    for number, (name, estimates) in enumerate(series.items()):
        style = series_style(number)
        lane = _lane(number, len(series), _FOREST_LANE)
        x, y = [], []
        for label, value in estimates.items():
            if value.estimate is not None:
                x.append(scale * value.estimate)
                y.append(rows[label] + lane)
            if value.ci:
                low, high = value.ci
                axes.hlines(
                    rows[label] + lane, scale * low, scale * high, color=style["color"], linewidth=1.5
                )
        if x:
            (handles[name],) = axes.plot(x, y, linestyle="", markersize=_MARKER_SIZE, clip_on=False, **style)
    if not zero:
        axes.set_xlim(left=0)
    add_legend(figure, handles)
    return figure


def boxes(samples: Mapping[str, Sequence[float]], axis_label: str) -> "Figure":
    """A box plot for each label, with a line at zero.

    Args:
        samples: The values under each label.
        axis_label: What the horizontal axis shows.

    Returns:
        The figure.
    """
    figure, (axes,) = figure_with_rows(list(samples), axis_label, row_height=_BOX_ROW_HEIGHT)
    axes.axvline(0, color=GREY, linewidth=1)
    axes.boxplot(
        list(samples.values()),
        positions=range(len(samples)),
        orientation="horizontal",
        widths=0.55,
        manage_ticks=False,
        patch_artist=True,
        boxprops={"facecolor": _PALE_BLUE, "edgecolor": COLOURS[0]},
        medianprops={"color": INK, "linewidth": 1.5},
    )
    return figure
