"""The tables and the figure of a comparison's changes."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from epicene.decisions.compare import Change, Compared
from epicene.decisions.standing import Standing, could_miss_its_end, standings
from epicene.report import plots
from epicene.report.document import Plot, Section
from epicene.report.table import (
    OWN_CHANGE,
    OWN_UNIT,
    Row,
    Table,
    across_columns,
    estimate_columns,
    in_unit,
    part_shown,
)
from epicene.wording import unit_of_change

_FORMATS = in_unit(OWN_CHANGE, "change") | dict.fromkeys(["baseline", "value"], OWN_UNIT)


def change_section(compared: Compared) -> Section:
    """The baseline's findings before and after, and then every change."""
    comparison = compared.comparison
    runs = standings(compared)
    followed = Table(
        name="follow-up",
        caption="Each clear finding of the baseline, before and after.",
        frame=pd.DataFrame(_follow_up_row(own, change) for own in runs for change in own.followed),
        formats=_FORMATS,
    )
    clear_first = sorted(comparison.changes, key=lambda change: not change.clear)
    changes = Table(
        name="changes",
        caption="Each change, Holm-corrected over this table. A measure has the name that rules use.",
        frame=_frame(clear_first, column="measure"),
        formats=_FORMATS,
    )
    word_changes = Table(
        name="word-changes",
        caption="The largest changes in a word's gap, Holm-corrected over all common words.",
        frame=_frame(comparison.word_changes, column="word"),
        formats=_FORMATS,
        link="word",
        folded=True,
        part=part_shown(len(comparison.word_changes), comparison.word_changes_tested, "change"),
    )
    text = (
        f"Each run less {comparison.baseline}. The test is of the change itself: two runs with different"
        f" verdicts need not differ. {compared.side_by_side.sign}"
    )
    return Section(
        id="changes",
        title="Changes from the baseline",
        text=text.strip(),
        parts=[*_change_plots(runs), followed, changes, word_changes],
    )


def _change_plots(runs: Sequence[Standing]) -> list[Plot]:
    """Changes can share an axis only where all are in points."""
    units = {unit_of_change(change.unit) for own in runs for change in own.measures}
    if units != {"points"}:
        return []
    by_run = {own.label: {own.measure_of(change).label: change for change in own.measures} for own in runs}
    plot = Plot(
        name="changes",
        caption="Paired differences from the baseline, with 95% intervals.",
        draw=partial(plots.forest, by_run, axis_label="change, points"),
    )
    return [plot]


def _follow_up_row(standing: Standing, change: Change) -> Row:
    unclear = "too small to tell" if could_miss_its_end(change) else "no clear change"
    return {
        "run": change.run,
        "finding": standing.measure_of(change).label,
        "direction": change.direction or unclear,
        "verdict": change.verdict,
        "clear_in_this_run": standing.is_still_clear(change),
        **_figures(change),
    }


def _frame(changes: Sequence[Change], column: str) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "run": change.run,
            column: change.measure,
            **_figures(change),
            **across_columns(change.across_wordings),
            "direction": change.direction,
            "verdict": change.verdict,
        }
        for change in changes
    )


def _figures(change: Change) -> Row:
    return {
        "unit": change.unit,
        "baseline": change.baseline,
        "value": change.value,
        **estimate_columns(change, "change"),
        "p_adjusted": change.p_adjusted,
    }
