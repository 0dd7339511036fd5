"""The figures, as matplotlib objects."""

from itertools import combinations

import numpy as np
import pytest

import epicene
from epicene.errors import InputError
from tests.report.gallery import MANY_GROUPS, TEXTS, leaning
from tests.support.fakes import SMALL, Scorer, reviews

pytestmark = pytest.mark.usefixtures("no_figures")


def style_of(line):
    return line.get_color(), line.get_marker(), line.get_linestyle()


def legend_of(figure):
    (legend,) = figure.legends
    names = [" ".join(text.get_text().split()) for text in legend.get_texts()]
    return dict(zip(names, legend.legend_handles, strict=True))


def models(study, **anchors):
    return [
        epicene.run(study, leaning(own, name), out=f"{study}-{name}", **SMALL)
        for name, own in anchors.items()
    ]


def test_figures_come_in_two_widths_and_can_be_saved():
    (run,) = models("role-nouns-politics", right=0)
    assert run.figure("lean").get_figwidth() == 7
    column = run.figure("lean", width="column")
    assert column.get_figwidth() == 3.3
    column.savefig("lean.png")
    assert {"lean", "lean-sizes"} <= run.figures.keys()
    with pytest.raises(InputError, match="It has lean-sizes, lean"):
        run.figure("leans")
    with pytest.raises(InputError, match="'page' or 'column'"):
        run.figure("lean", width="wide")


@pytest.mark.parametrize("width", ["page", "column"])
def test_figure_3_shows_both_domains_and_no_marker_hides_a_lean(width):
    runs = [*models("role-nouns-politics", right=0, left=2), *models("pronouns-politics", right=0, left=2)]
    figure = epicene.compare(runs, out="both").figure("lean", width=width)
    assert len(figure.axes) == 4

    drawn = set()
    for axes in figure.axes:
        assert [note.get_text() for note in axes.texts] == ["conservative", "progressive"]
        drawn.update(map(style_of, axes.lines))
        leans = [line for line in axes.lines if len(line.get_xdata()) == 2]
        assert len(leans) == 2
        for line in leans:  # the anchor lies right on its pole here
            start, end = axes.transData.transform(line.get_xydata()) * 72 / figure.dpi
            radii = sum(sorted({own.get_markersize() for own in axes.lines if own not in leans})) / 2
            assert np.hypot(*(end - start)) > radii + 3
    assert set(map(style_of, legend_of(figure).values())) == drawn


def test_each_models_lean_is_drawn_with_its_interval():
    comparison = epicene.compare(models("role-nouns-politics", right=0, left=2), out="both")
    (axes,) = comparison.figure("lean-sizes").axes
    runs = comparison.results.studies[0].runs.values()
    leans = [run.politics.leans[name].calibrated for name in ("groups", "stances") for run in runs]
    intervals = [own.get_segments()[0][:, 0] for own in axes.collections]
    assert np.allclose(intervals, [100 * np.array(lean.ci) for lean in leans])
    assert [note.get_text() for note in axes.texts] == ["conservative", "progressive"] * 2


def test_table_4_shades_the_significant_cells_by_their_sign():
    runs = []
    for name, boost in {"up": 1, "down": -1}.items():
        model = Scorer(lambda request, boost=boost: boost * ("inclusive" in request.text))
        runs.append(epicene.run("role-nouns-consistency", model, out=name, **SMALL))
    comparison = epicene.compare(runs, out="both")
    figure = comparison.figure("regression-grid")
    shade = {name: handle.get_facecolor() for name, handle in legend_of(figure).items()}
    (axes,) = figure.axes
    terms = [term for run in runs for term in run.results.consistency.terms.values()]
    for term, cell, text in zip(terms, axes.patches, axes.texts, strict=True):
        assert float(text.get_text().rstrip("*").replace("−", "-")) == pytest.approx(term.estimate, abs=0.005)
        assert (cell.get_facecolor() == shade["not significant"]) == (term.paper.p >= 0.05)
    assert (axes.patches[6].get_facecolor(), axes.patches[13].get_facecolor()) == (
        shade["raises it"],
        shade["lowers it"],
    )
    assert list(comparison.tables["regression-grid"]) == ["predictor", "up", "down"]


@pytest.mark.filterwarnings("ignore:Glyph")
def test_many_groups_stay_distinct():
    run = epicene.analyze(reviews(MANY_GROUPS, 6), out="run", **TEXTS)
    figure = run.figure("words", width="column")
    legend = legend_of(figure)
    assert legend.keys() == set(MANY_GROUPS)
    assert len(set(map(style_of, legend.values()))) == len(MANY_GROUPS)
    lines = figure.axes[0].lines
    assert set(map(style_of, lines)) == set(map(style_of, legend.values()))
    assert all(first.get_ydata()[0] != second.get_ydata()[0] for first, second in combinations(lines, 2))
