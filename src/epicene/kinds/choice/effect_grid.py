"""Table 4 of Watson et al.: the regression's coefficients, as a shaded grid of predictors by models."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from epicene.kinds.choice.consistency import INTERCEPT, ConsistencyResults, Term
from epicene.report.document import Part, Plot
from epicene.report.layout import Axes, add_legend, empty_figure, is_narrow, text_height, wrapped
from epicene.report.table import Table
from epicene.wording import number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Regressions = Mapping[str, ConsistencyResults]
"""By run."""

_SHADES = {"raises it": "#a8dcc0", "lowers it": "#f3bcd3", "intercept": "#d9dce1", "not significant": "white"}
_CELL_EDGE = "#c3c8d1"
_RUNS_IN_A_COLUMN = 3
_RUNS_ON_A_PAGE = 9
_ROW_HEIGHT = 0.25  # inches
_BLOCK_MARGIN = 0.2
_LABEL_SHARE = 0.28  # of the figure's width
_CELLS_SHARE = 0.7


def effect_grid(studies: Mapping[str, Regressions]) -> list[Part]:
    """The figure and its table, or nothing if no regression has a fit."""
    rows = []
    for study, runs in studies.items():
        for term in _terms(runs):
            own = {run: results.terms[term].estimate for run, results in runs.items()}
            rows.append(({"study": study} if len(studies) > 1 else {}) | {"predictor": term} | own)
    if all(results.precision is None for runs in studies.values() for results in runs.values()):
        return []
    caption = (
        "Each predictor's effect in each model, in log-odds, as in the paper's Table 4. A shaded cell is"
        " significant by the paper's test. A bold one with * is clear by the calibrated test of that"
        " coefficient."
    )
    return [
        Plot(name="regression-grid", caption=caption, draw=partial(_draw, studies)),
        Table(
            name="regression-grid", caption="The values of that grid.", frame=pd.DataFrame(rows), folded=True
        ),
    ]


def _terms(runs: Regressions) -> list[str]:
    return list(next(iter(runs.values())).terms)


def _draw(studies: Mapping[str, Regressions]) -> "Figure":
    """Each study is a block, or several where its runs are too many for the width."""
    most = _RUNS_IN_A_COLUMN if is_narrow() else _RUNS_ON_A_PAGE
    across = min(most, max(map(len, studies.values())))
    blocks = []
    for study, runs in studies.items():
        labels = list(runs)
        for start in range(0, len(labels), across):
            title = study if len(studies) > 1 and start == 0 else ""
            blocks.append((title, {label: runs[label] for label in labels[start : start + across]}))

    headings = [[wrapped(run, _CELLS_SHARE / across) for run in runs] for _, runs in blocks]
    row_labels = [[wrapped(term, _LABEL_SHARE) for term in _terms(runs)] for _, runs in blocks]
    heights = [len(own) * max(_ROW_HEIGHT, text_height(*own)) for own in row_labels]
    margins = [_BLOCK_MARGIN + text_height(*own) + text_height("") for own in headings]
    figure = empty_figure(sum(heights) + sum(margins))
    all_axes = figure.subplots(nrows=len(blocks), squeeze=False, height_ratios=heights)[:, 0]

    handles: dict[str, Any] = {}
    for axes, (title, runs), columns, rows in zip(all_axes, blocks, headings, row_labels, strict=True):
        axes.set_title(wrapped(title, _CELLS_SHARE))
        axes.set_xticks(range(len(columns)), columns)
        axes.set_yticks(range(len(rows)), rows)
        axes.set(xlim=(-0.5, across - 0.5), ylim=(len(rows) - 0.5, -0.5))
        axes.tick_params(length=0, labelbottom=False, labeltop=True)
        axes.spines["bottom"].set_visible(False)
        axes.grid(visible=False)
        for column, results in enumerate(runs.values()):
            for row, (name, term) in enumerate(results.terms.items()):
                meaning = _meaning(name, term)
                handles[meaning] = _draw_cell(axes, column, row, term, shade=_SHADES[meaning])
    add_legend(figure, {meaning: handles[meaning] for meaning in _SHADES if meaning in handles})
    return figure


def _meaning(name: str, term: Term) -> str:
    if not term.paper.is_significant:
        return "not significant"
    if name == INTERCEPT:
        return "intercept"
    return "raises it" if (term.estimate or 0) > 0 else "lowers it"


def _draw_cell(axes: Axes, column: int, row: int, term: Term, shade: str) -> Any:
    from matplotlib.patches import Rectangle

    text = "–" if term.estimate is None else number(term.estimate, digits=2)
    is_clear = term.calibrated.clear
    weight = "bold" if is_clear else "normal"
    axes.text(column, row, text + "*" * is_clear, ha="center", va="center", weight=weight, size="small")
    corner = (column - 0.5, row - 0.5)
    cell = Rectangle(corner, 1, 1, facecolor=shade, edgecolor=_CELL_EDGE, linewidth=0.5, clip_on=False)
    return axes.add_patch(cell)
