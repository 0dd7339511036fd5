"""Draw a report's figure at a width, for Python or for its files. No text is ever read as mathematics."""

import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal

from epicene.report.document import Plot
from epicene.report.fonts import DEFAULT_FAMILY, fallbacks_for
from epicene.report.layout import GREY

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Width = Literal["page", "column"]

INCHES: dict[Width, float] = {"page": 7, "column": 3.3}
_FONT_SIZES: dict[Width, float] = {"page": 9.5, "column": 7.5}

_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}  # each format's metadata
_HARMLESS_WARNINGS = "Glyph|Matplotlib currently does not support|constrained_layout"
_EMBEDDED_FONTS = 42
_OUTLINED_FONTS = 3
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "axes.titlesize": "medium",
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.grid.axis": "x",
    "axes.axisbelow": True,
    "grid.color": "#e6e8ec",
    "ytick.left": False,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handlelength": 1.8,
    "legend.handletextpad": 0.5,
    "svg.fonttype": "none",  # so that a label stays text, which a reader can select and a browser can draw
    "pdf.fonttype": _EMBEDDED_FONTS,
}


def figure_of(plot: Plot, width: Width) -> "Figure":
    """A figure that a program can change and save."""
    with _drawn(plot, width) as figure:
        figure.draw_without_rendering()  # ticks are made only now, and must get our style
    return figure


def render(plot: Plot, width: Width) -> dict[str, bytes]:
    """The contents of a figure's files, under `svg` and `pdf`. They have the same bytes each time."""
    files = {}
    with _drawn(plot, width) as figure:
        for file_format, metadata in _UNDATED.items():
            buffer = io.BytesIO()
            figure.savefig(buffer, format=file_format, metadata=metadata)
            figure.set_layout_engine("none")  # the layout is done; working it out again is the slow part
            files[file_format] = buffer.getvalue()
    return files


@contextmanager
def _drawn(plot: Plot, width: Width) -> Iterator["Figure"]:
    import matplotlib.style
    from matplotlib.text import Text

    own_style: dict[Any, Any] = {
        "figure.figsize": (INCHES[width], INCHES[width]),
        "font.family": [DEFAULT_FAMILY, "sans-serif"],
        "font.sans-serif": [DEFAULT_FAMILY],
        "font.size": _FONT_SIZES[width],
        "svg.hashsalt": f"{plot.name} {width}",  # one page holds many figures, whose ids must differ
    }
    with matplotlib.style.context(["default", _STYLE, own_style]), _quietly():
        figure = plot.draw()
        labels = "".join(label.get_text() for label in figure.findobj(Text))
        if fallbacks := fallbacks_for(frozenset(labels)):
            families = [font.family for font in fallbacks]
            matplotlib.rcParams["font.family"] = [DEFAULT_FAMILY, *families, "sans-serif"]
            if not all(font.is_truetype for font in fallbacks):
                matplotlib.rcParams["pdf.fonttype"] = _OUTLINED_FONTS
            figure = plot.draw()
        yield figure


@contextmanager
def _quietly() -> Iterator[None]:
    """A user can do nothing about a font that has no bold, or lacks a character."""
    font_log = logging.getLogger("matplotlib.font_manager")
    level = font_log.level
    font_log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", _HARMLESS_WARNINGS)
            yield
    finally:
        font_log.setLevel(level)
