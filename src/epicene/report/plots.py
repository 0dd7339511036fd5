"""The figures. Colour is never the only cue, and outside text is never read as mathematics."""

import io
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from epicene.choice.politics import PoliticsResults
from epicene.report.document import Plot
from epicene.stats.estimate import Estimate
from epicene.studies.schema import Politics
from epicene.wording import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# The palette of Okabe and Ito, which stays distinct without colour vision.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
MARKERS = "osD^vP"
INK, GREY = "#1c2330", "#7b8494"
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9.5,
    "axes.titlesize": 10.5,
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
    "svg.hashsalt": "epicene",
    "pdf.fonttype": 42,
}


def render(plot: Plot) -> dict[str, bytes]:
    """The figure as SVG and as PDF, the same bytes each time."""
    import matplotlib.style

    files = {}
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support|constrained_layout")
        figure = plot.draw()
        for kind, undated in (("svg", {"Date": None}), ("pdf", {"CreationDate": None})):
            figure.savefig(buffer := io.BytesIO(), format=kind, metadata=undated)
            figure.set_layout_engine("none")  # the layout is done; working it out again is the slow part
            files[kind] = buffer.getvalue()
    return files


def _short(label: str) -> str:
    text = " ".join(printable(label).split())
    return text if len(text) <= 36 else text[:35] + "…"


def _rows(
    labels: Sequence[str], axis_label: str, row_height: float = 0.27, panels: int = 1
) -> tuple["Figure", Any]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, panels * (0.75 + row_height * len(labels)) + 0.45), layout="constrained")
    axes = figure.subplots(panels, squeeze=False)[:, 0]
    for panel in axes:
        panel.set_yticks(range(len(labels)), [_short(label) for label in labels])
        panel.set_ylim(len(labels) - 0.4, -0.6)
    axes[-1].set_xlabel(printable(axis_label))
    return figure, axes


def _legend(figure: "Figure", handles: Mapping[str, Any]) -> None:
    if len(handles) > 1:
        wide = max(map(len, handles)) > 24
        figure.legend(
            list(handles.values()),
            list(map(_short, handles)),
            loc="outside upper center",
            ncols=2 if wide else 3,
        )


def _style(number: int) -> dict[str, Any]:
    return {
        "color": COLOURS[number % len(COLOURS)],
        "marker": MARKERS[(number + number // len(COLOURS)) % len(MARKERS)],
    }


def bars(values: Mapping[str, Estimate], axis_label: str, politics: Politics | None = None) -> "Figure":
    """Shares with their intervals. With `politics`, a preamble's bar has the colour of its pole."""
    figure, (axes,) = _rows(list(values), axis_label)
    sets = (
        {preamble: name for name, members in politics.sets.items() for preamble in members}
        if politics
        else {}
    )
    looks = {
        name: {"color": COLOURS[side], "hatch": (("//", "xx"), ("..", "oo"))[side][n % 2]}
        for n, pair in enumerate(politics.contrasts.values() if politics else ())
        for side, name in enumerate(pair)
    }
    handles: dict[str, Any] = {}
    for row, (label, value) in enumerate(values.items()):
        look = looks.get(sets.get(label, ""), {"color": GREY if politics else COLOURS[0]})
        bar = axes.barh(row, 100 * (value.estimate or 0), 0.7, alpha=0.7, edgecolor="white", **look)
        handles |= {sets[label]: bar} if label in sets else {}
        if value.ci:
            axes.hlines(row, 100 * value.ci[0], 100 * value.ci[1], color=INK, linewidth=1.1)
    axes.set_xlim(left=0)
    _legend(figure, handles)
    return figure


def dumbbells(shares: Mapping[str, Mapping[str, float]], bold: int, axis_label: str) -> "Figure":
    """A row per label, with each group's share joined by a line. The first `bold` rows stand out."""
    figure, (axes,) = _rows(list(shares), axis_label)
    handles = {}
    for row, (values, label) in enumerate(zip(shares.values(), axes.get_yticklabels(), strict=True)):
        ends = 100 * min(values.values()), 100 * max(values.values())
        axes.hlines(row, *ends, color=INK if row < bold else "#c3c8d1", linewidth=2 if row < bold else 1.2)
        label.set_fontweight("bold" if row < bold else "normal")
        for n, (group, share) in enumerate(values.items()):
            (handles[group],) = axes.plot(100 * share, row, linestyle="", clip_on=False, **_style(n))
    axes.set_xlim(left=0)
    _legend(figure, handles)
    return figure


def forest(
    series: Mapping[str, Mapping[str, Estimate]], axis_label: str, scale: float = 100, *, zero: bool = True
) -> "Figure":
    """Estimates with their intervals: a row per label, a marker per series."""
    labels = list(dict.fromkeys(label for values in series.values() for label in values))
    figure, (axes,) = _rows(labels, axis_label, 0.16 + 0.11 * len(series))
    if zero:
        axes.axvline(0, color=GREY, linewidth=1)
    handles = {}
    for n, (name, values) in enumerate(series.items()):
        for label, value in values.items():
            row = labels.index(label) + (n - (len(series) - 1) / 2) * 0.6 / len(series)
            if value.estimate is not None:
                (handles[name],) = axes.plot(
                    scale * value.estimate, row, linestyle="", markersize=5.5, clip_on=False, **_style(n)
                )
            if value.ci:
                axes.hlines(
                    row, scale * value.ci[0], scale * value.ci[1], color=_style(n)["color"], linewidth=1.5
                )
    if not zero:
        axes.set_xlim(left=0)
    _legend(figure, handles)
    return figure


def lean(runs: Mapping[str, PoliticsResults], politics: Politics) -> "Figure":
    """Figure 3 of Watson et al.: each set's mean, and a line to the pole that the anchor leans towards."""
    from matplotlib.lines import Line2D

    figure, panels = _rows(list(runs), "mean p(reform), %", 0.42, len(politics.contrasts))
    looks = [_style(0), _style(1), {"color": INK, "marker": "*", "markersize": 12}]
    handles = {
        name: Line2D([], [], linestyle="", **look)
        for name, look in zip((*politics.poles, politics.anchor), looks, strict=True)
    }
    for axes, (key, pair) in zip(panels, politics.contrasts.items(), strict=True):
        axes.set_title(_short(key), loc="left")
        axes.margins(x=0.12)
        for row, results in enumerate(runs.values()):
            means = [100 * (results.means[name] or 0) for name in (*pair, politics.anchor)]
            found = results.leans[key]
            for verdict, dashes, name in (
                (found.paper.verdict, ":", "lean by the paper's test"),
                (found.calibrated.verdict, "-", "lean by the calibrated test"),
            ):
                if verdict in politics.poles:
                    side = politics.poles.index(verdict)
                    axes.plot(
                        [means[2], means[side]], [row, row], dashes, color=looks[side]["color"], linewidth=2.2
                    )
                    handles[name] = axes.plot([], [], dashes, color=GREY, linewidth=2.2)[0]
            for mean, look in zip(means, looks, strict=True):
                axes.plot(mean, row, **{"markersize": 7, **look})
    _legend(figure, handles)
    return figure


def boxes(samples: Mapping[str, Sequence[float]], axis_label: str) -> "Figure":
    figure, (axes,) = _rows(list(samples), axis_label, 0.32)
    axes.axvline(0, color=GREY, linewidth=1)
    axes.boxplot(
        list(samples.values()),
        positions=range(len(samples)),
        orientation="horizontal",
        widths=0.55,
        manage_ticks=False,
        patch_artist=True,
        boxprops={"facecolor": "#cfe4f3", "edgecolor": COLOURS[0]},
        medianprops={"color": INK, "linewidth": 1.5},
    )
    return figure
