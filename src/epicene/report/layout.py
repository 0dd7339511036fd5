"""The parts that figures share. Each fits the width that is being drawn, and colour is never the only cue."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len

from epicene.wording import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Axes = Any
Style = dict[str, Any]
"""matplotlib's keyword arguments."""

# The palette of Okabe and Ito, which stays distinct without colour vision.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "osD^vPX<>ph"  # their number and that of the colours share no factor, so no pair recurs early
INK = "#1c2330"
GREY = "#7b8494"
_STRIPE = "#f3f4f6"

# Sizes in inches.
ROW_HEIGHT = 0.27
_WIDEST_COLUMN = 4
_PANEL_MARGIN = 0.45
_FIGURE_MARGIN = 0.1

# Sizes in multiples of the font size.
_CHARACTER_WIDTH = 0.62
_LINE_HEIGHT = 1.25
_LEGEND_ROW_HEIGHT = 1.75
_LEGEND_HANDLE_WIDTH = 3.6

# Shares of the figure's width.
_ROW_LABEL_SHARE = 0.36
_AXIS_LABEL_SHARE = 0.55
_LEGEND_SHARE = 0.78

_MOST_LINES = 6
_MOST_LEGEND_COLUMNS = 4


def figure_width() -> float:
    """The width that is being drawn, in inches."""
    import matplotlib

    return float(matplotlib.rcParams["figure.figsize"][0])


def is_narrow() -> bool:
    """Whether the figure is for a column, or for a phone."""
    return figure_width() <= _WIDEST_COLUMN


def _font_size() -> float:
    """In inches."""
    import matplotlib

    return float(matplotlib.rcParams["font.size"]) / 72


def text_height(*texts: str) -> float:
    """That of the tallest of these texts, in inches."""
    lines = max((text.count("\n") + 1 for text in texts), default=1)
    return lines * _LINE_HEIGHT * _font_size()


def wrapped(label: str, share: float) -> str:
    """A label, in lines that fit this share of the figure's width. A very long one loses its middle."""
    text = " ".join(printable(label).split())
    cells = share * figure_width() / (_CHARACTER_WIDTH * _font_size())
    cells_per_character = max(1, cell_len(text) / max(1, len(text)))  # a Chinese character takes two
    lines = textwrap.wrap(text, width=max(1, int(cells / cells_per_character)))
    if len(lines) > _MOST_LINES:
        lines = [*lines[: _MOST_LINES - 3], "…", *lines[-2:]]
    return "\n".join(lines)


def axis_title(label: str, panels_across: int = 1) -> str:
    """A label that fits above or below a panel."""
    return wrapped(label, _AXIS_LABEL_SHARE / panels_across).replace("\n%", " %")


def empty_figure(height: float) -> "Figure":
    """A figure of the width that is being drawn."""
    from matplotlib.figure import Figure

    return Figure(figsize=(figure_width(), height + _FIGURE_MARGIN), layout="constrained")


def figure_with_rows(
    labels: Sequence[str],
    axis_label: str,
    row_height: float = ROW_HEIGHT,
    titles: Sequence[str] = ("",),
    across: int = 1,
) -> tuple["Figure", list[Axes]]:
    """An empty figure with a row for each label, from the top down.

    Args:
        labels: The names of the rows. The first is drawn at y = 0, the next at y = 1.
        axis_label: What the horizontal axis shows.
        row_height: The least that a row needs, in inches.
        titles: One for each panel. Every panel has all the rows.
        across: How many panels stand side by side. Their number must be a multiple of it.

    Returns:
        The figure, and matplotlib's axes for each panel, in reading order.
    """
    row_labels = [wrapped(label, _ROW_LABEL_SHARE / math.sqrt(across)) for label in labels]
    titles = [axis_title(title, across) for title in titles]
    axis_label = axis_title(axis_label, across)
    row_height = max(row_height, text_height(*row_labels) + _font_size() / 2)
    panel_height = _PANEL_MARGIN + text_height(*titles) + row_height * len(labels)
    down = len(titles) // across

    figure = empty_figure(down * panel_height + text_height(axis_label))
    panels = list(figure.subplots(nrows=down, ncols=across, squeeze=False).flat)
    for number, (axes, title) in enumerate(zip(panels, titles, strict=True)):
        axes.set_title(title)
        axes.set_yticks(range(len(labels)), row_labels)
        axes.tick_params(labelleft=number % across == 0)
        axes.set_ylim(bottom=len(labels) - 0.5, top=-0.5)
    for axes in panels[-across:]:
        axes.set_xlabel(axis_label)
    for row, label in enumerate(panels[0].get_yticklabels()):
        label.set_gid(f"row-{row}")  # by which the page finds a word, to make it open its uses
    return figure, panels


def stripe_rows(axes: Axes) -> None:
    """Shade every other row, so that the eye can tell which row a marker is in."""
    for row in range(0, len(axes.get_yticks()), 2):
        axes.axhspan(row - 0.5, row + 0.5, color=_STRIPE, linewidth=0, zorder=0)


def add_row_notes(axes: Axes, notes: Sequence[str]) -> None:
    """Write a few words to the right of each row, where no marker can hide them."""
    for row, note in enumerate(notes):
        place = {"xy": (1, row), "xycoords": ("axes fraction", "data"), "xytext": (4, 0)}
        axes.annotate(note, **place, textcoords="offset points", va="center", fontsize="small")


def add_legend(figure: "Figure", handles: Mapping[str, Any]) -> None:
    """Name each of matplotlib's handles above the figure, in reading order, unless there is only one."""
    if len(handles) <= 1:
        return
    entries = [(handle, wrapped(name, _LEGEND_SHARE)) for name, handle in handles.items()]
    longest = max(cell_len(line) for _, name in entries for line in name.split("\n"))
    entry_width = (_LEGEND_HANDLE_WIDTH + _CHARACTER_WIDTH * longest) * _font_size()
    columns = max(1, min(int(figure_width() / entry_width), _MOST_LEGEND_COLUMNS))

    # matplotlib fills one column after another.
    by_column = [entries[column::columns] for column in range(columns)]
    in_order = [entry for column in by_column for entry in column]
    figure.legend(*zip(*in_order, strict=True), loc="outside upper center", ncols=columns)

    spacing = (_LEGEND_ROW_HEIGHT - _LINE_HEIGHT) * _font_size()
    heights = [sum(text_height(name) + spacing for _, name in column) for column in by_column]
    figure.set_figheight(figure.get_figheight() + max(heights))


def series_style(number: int) -> Style:
    """The colour and marker of a series. The first 77 pairs all differ."""
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}
