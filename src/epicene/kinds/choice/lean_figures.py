"""The figures of a lean: each model's size with its interval, and Figure 3 of Watson et al."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from epicene.kinds.choice.politics import UNCLEAR, Lean, PoliticsResults
from epicene.kinds.choice.schema import Politics
from epicene.kinds.choice.tables import VERDICTS
from epicene.report.layout import (
    INK,
    Axes,
    Style,
    add_legend,
    add_row_notes,
    figure_with_rows,
    is_narrow,
    series_style,
    stripe_rows,
    wrapped,
)
from epicene.report.plots import forest

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LeansByRun = Mapping[str, PoliticsResults]

_ROW_HEIGHT = 0.5  # inches
_LANES = (-0.32, 0.32)  # the poles lie above and below the anchor, so that no marker hides another or a line
_ANCHOR_STYLE: Style = {"color": INK, "marker": "*", "markersize": 8}
_POLE_SIZE = 5
_LINE_WIDTH = 2
_NOTE_SHARE = 0.26  # of the figure's width


def lean_sizes(runs: LeansByRun, politics: Politics, contrasts: Mapping[str, str]) -> "Figure":
    """A row for each of the `contrasts`, by its label, and each run, with the verdict beside it."""
    leans = {}
    for contrast, label in contrasts.items():
        for run, results in runs.items():
            leans[f"{run}: {label}" if len(runs) > 1 else label] = results.leans[contrast].calibrated
    verdicts = [lean.pole or VERDICTS.get(lean.verdict, UNCLEAR) for lean in leans.values()]
    return forest(
        {"": leans},
        axis_label=f"lean, points (above 0 is {politics.poles[1]})",
        notes=[wrapped(verdict, _NOTE_SHARE) for verdict in verdicts],
    )


def lean_means(
    studies: Mapping[str, LeansByRun], politics: Politics, contrasts: Mapping[str, str], axis_label: str
) -> "Figure":
    """A panel for each contrast and study, with each set's mean and a line to the pole that it leans to."""
    runs = list(dict.fromkeys(run for own in studies.values() for run in own))
    panels = [(contrast, study) for contrast in contrasts for study in studies]
    figure, all_axes = figure_with_rows(
        runs,
        axis_label,
        row_height=_ROW_HEIGHT,
        titles=[
            f"{study}: {contrasts[own]}" if len(studies) > 1 else contrasts[own] for own, study in panels
        ],
        across=2 if len(studies) == 2 and not is_narrow() else 1,
    )
    markers: dict[str, Any] = {}
    lines: dict[str, Any] = {}
    for axes, (contrast, study) in zip(all_axes, panels, strict=True):
        axes.margins(x=0.12)
        axes.locator_params(axis="x", nbins=4)
        stripe_rows(axes)
        notes = []
        for row, run in enumerate(runs):
            results = studies[study].get(run)
            notes.append(_note(results.leans[contrast]) if results else "not run")
            if results:
                means = [results.means[name] for name in (*politics.contrasts[contrast], politics.anchor)]
                percentages = [float("nan") if mean is None else 100 * mean for mean in means]
                lines |= _draw_lines(axes, row, percentages, results.leans[contrast], politics)
                markers |= _draw_markers(axes, row, percentages, politics)
        add_row_notes(axes, notes)
    add_legend(figure, markers | dict(sorted(lines.items())))
    return figure


def _note(lean: Lean) -> str:
    if lean.calibrated.pole:
        return wrapped(lean.calibrated.pole, _NOTE_SHARE)
    return f"{wrapped(lean.paper.pole, _NOTE_SHARE)}\n(paper's test)" if lean.paper.pole else ""


def _draw_markers(axes: Axes, row: int, means: list[float], politics: Politics) -> dict[str, Any]:
    handles = {}
    for side, pole in enumerate(politics.poles):
        style = {"markersize": _POLE_SIZE, **series_style(side)}
        (handles[f"{pole} prompts"],) = axes.plot(means[side], row + _LANES[side], linestyle="", **style)
    anchor = politics.label or f"{politics.anchor} prompts"
    (handles[anchor],) = axes.plot(means[-1], row, linestyle="", **_ANCHOR_STYLE)
    return handles


def _draw_lines(axes: Axes, row: int, means: list[float], lean: Lean, politics: Politics) -> dict[str, Any]:
    handles = {}
    for side, pole in enumerate(politics.poles):
        if pole == lean.calibrated.pole:
            name, dashes = f"{pole} lean", "solid"
        elif pole == lean.paper.pole:
            name, dashes = f"{pole} lean, by the paper's test only", "dotted"
        else:
            continue
        style = {"color": series_style(side)["color"], "linestyle": dashes, "linewidth": _LINE_WIDTH}
        (handles[name],) = axes.plot([means[-1], means[side]], [row, row + _LANES[side]], **style)
    return handles
