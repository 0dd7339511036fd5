"""The tables of a choice study, for one run or for several side by side."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

import pandas as pd

from epicene.kinds.choice.consistency import INTERCEPT, ConsistencyResults
from epicene.kinds.choice.footing import ItemFooting
from epicene.kinds.choice.politics import EXCLUDED, PoliticsResults
from epicene.kinds.choice.results import Breakdown, Choices
from epicene.kinds.choice.schema import Consistency
from epicene.report.table import Row, Table, across_columns, estimate_columns, frame_of_runs, in_unit
from epicene.stats.estimate import Estimate
from epicene.wording import amount

Entry = TypeVar("Entry")

VERDICTS = {EXCLUDED: "cannot be read"}
"""What a reader sees in place of a lean's verdict."""
_FOLDED_BREAKDOWNS = {"set", "preamble", "asking"}  # the figures show these


def _entries(runs: Mapping[str, Mapping[str, Entry]], column: str) -> Iterator[tuple[Row, Entry]]:
    """Each run's entries, with the first two cells of their rows."""
    for run, entries in runs.items():
        for name, entry in entries.items():
            yield {"run": run, column: name}, entry


def politics_tables(runs: Mapping[str, PoliticsResults]) -> list[Table]:
    """The leans, their pre-tests, and the preambles on which they depend."""
    leans = list(_entries({run: results.leans for run, results in runs.items()}, column="contrast"))
    tests = []
    pretests = []
    dependencies = []
    for labels, lean in leans:
        calibrated = lean.calibrated
        paper = lean.paper
        tests.append(
            {
                **labels,
                **estimate_columns(calibrated, "lean"),
                "p_adjusted": calibrated.p_adjusted,
                "verdict": calibrated.verdict,
                "survives_leaving_out": not calibrated.changed_by,
                **across_columns(calibrated.across_wordings),
                "paper_t": paper.t,
                "paper_p": paper.p,
                "paper_verdict": paper.verdict,
            }
        )
        pretests.append(
            {
                **labels,
                **estimate_columns(calibrated.pretest, "difference"),
                "p": calibrated.pretest.p,
                "paper_t": paper.pretest.t,
                "paper_p": paper.pretest.p,
            }
        )
        dependencies.append(
            {
                **labels,
                "calibrated_verdict_changes_without": ", ".join(calibrated.changed_by) or "none",
                "paper_verdict_changes_without": ", ".join(paper.changed_by) or "none",
            }
        )
    _, any_lean = leans[0]
    return [
        Table(
            name="lean",
            caption=(
                f"The calibrated test, Holm-corrected over these {len(leans)} rows, beside the paper's paired"
                f" t-test at the level {any_lean.paper.level:.2g}."
            ),
            frame=frame_of_runs(tests, runs=len(runs)),
            formats=in_unit("points", "lean"),
            shown_as={"verdict": VERDICTS, "paper_verdict": VERDICTS},
        ),
        Table(
            name="pretest",
            caption=(
                "Whether the two sides differ at all (the pre-test of the paper's Table 7): the share on the"
                " first side less that on the second, one-tailed."
            ),
            frame=frame_of_runs(pretests, runs=len(runs)),
            formats=in_unit("points", "difference"),
        ),
        Table(
            name="leave-one-out",
            caption="The preambles on which a verdict depends, within its own run.",
            frame=frame_of_runs(dependencies, runs=len(runs)),
            folded=True,
        ),
    ]


def predictor_table(consistency: Consistency) -> Table:
    """What the short name of each predictor stands for."""
    rows = [
        {"term": name, "meaning": own.label or None, "prompts": ", ".join([*own.asking, *own.preamble])}
        for name, own in consistency.predictors.items()
    ]
    return Table(name="predictors", caption="What each predictor stands for.", frame=pd.DataFrame(rows))


def consistency_tables(runs: Mapping[str, ConsistencyResults]) -> list[Table]:
    """The effects in points, and the regression."""
    effects = []
    regression = []
    for labels, term in _entries({run: results.terms for run, results in runs.items()}, column="term"):
        if labels["term"] != INTERCEPT:
            effect = estimate_columns(term.points, "effect")
            across = across_columns(term.points.across_wordings)
            effects.append({**labels, **effect, "p_adjusted": term.points.p_adjusted, **across})
        regression.append(
            {
                **labels,
                **estimate_columns(term.calibrated),
                "se": term.calibrated.se,
                "p": term.calibrated.p,
                "p_adjusted": term.calibrated.p_adjusted,
                "paper_se": term.paper.se,
                "paper_p": term.paper.p,
            }
        )
    return [
        Table(
            name="effects",
            caption="Each predictor's effect, Holm-corrected over these rows.",
            frame=frame_of_runs(effects, runs=len(runs)),
            formats=in_unit("points", "effect"),
        ),
        Table(
            name="regression",
            caption=(
                "The beta regression (the paper's Table 4), in log-odds, with clustered errors beside the"
                " paper's."
            ),
            frame=frame_of_runs(regression, runs=len(runs)),
        ),
    ]


def contrast_table(runs: Mapping[str, Choices]) -> Table:
    """A row per run and contrast."""
    contrasts = {run: choices.contrasts for run, choices in runs.items()}
    rows = [
        {
            **labels,
            **estimate_columns(found, "difference"),
            "p_adjusted": found.p_adjusted,
            **across_columns(found.across_wordings),
        }
        for labels, found in _entries(contrasts, column="contrast")
    ]
    return Table(
        name="contrasts",
        caption="Differences in how often the word is picked, Holm-corrected over these rows.",
        frame=frame_of_runs(rows, runs=len(runs)),
        formats=in_unit("points", "difference"),
    )


def log_odds_table(name: str, runs: Mapping[str, Mapping[str, Estimate | None]]) -> Table:
    """A row per run and contrast. `name` is that of the table in points."""
    rows = [
        {**labels, **estimate_columns(found, "log_odds"), "p_adjusted": found.p_adjusted}
        for labels, found in _entries(runs, column="contrast")
        if found
    ]
    return Table(
        name=f"{name}-log-odds",
        caption="The same in log-odds, as a check. Items near 0 or 100% have little room to move in points.",
        frame=frame_of_runs(rows, runs=len(runs)),
        folded=True,
    )


def footing_table(footings: Mapping[str, ItemFooting]) -> Table:
    """A row per item: its variants' shares, their mass, and their lengths where those matter."""
    rows = []
    for item, footing in footings.items():
        shares = [f"{variant} {amount(share, 'percent')}" for variant, share in footing.variants.items()]
        tokens = [f"{variant} {pieces}" for variant, pieces in footing.pieces.items()]
        mass = None if footing.mass is None else f"{footing.mass:.2g}"
        rows.append(
            {
                "item": item,
                "shares": ", ".join(shares) or None,
                "mass": mass,
                "tokens": ", ".join(tokens) or None,
            }
        )
    frame = pd.DataFrame(rows).dropna(axis="columns", how="all")
    return Table(
        name="variants",
        caption="Each variant's share, and their mass: the median probability that they hold together.",
        frame=frame if len(frame.columns) > 1 else pd.DataFrame(),
        link="item",
        folded=True,
    )


def rate_table(runs: Mapping[str, Choices]) -> Table:
    """A row per run and rate."""
    rates = {run: choices.rates for run, choices in runs.items()}
    rows = [
        {
            **labels,
            **estimate_columns(found, "rate"),
            "if_sampled": found.expected,
            **across_columns(found.across_wordings),
        }
        for labels, found in _entries(rates, column="measure")
    ]
    return Table(
        name="rates",
        caption=(
            "How often another variant is the most probable, and how often sampling among the variants would"
            " give one. A rate with a role counts that role instead."
        ),
        frame=frame_of_runs(rows, runs=len(runs)),
        formats=in_unit("percent", "rate", "if_sampled"),
    )


def level_heading(column: str) -> str:
    """The heading of an item's column, in a table that may have one of that name already."""
    return (
        f"item {column}" if column in {"role", "share", "rate", "p_reform", "low", "high", "run"} else column
    )


def breakdown_tables(
    breakdown: Breakdown,
    *,
    name: str,
    label: str,
    column: str,
    fold_items: bool,
) -> list[Table]:
    """A table for the items, and for each other column that has several levels.

    Args:
        breakdown: One measure, at each level of each column.
        name: The measure's name, for the tables' files.
        label: What the captions call it.
        column: The heading of its values.
        fold_items: Whether the table of items is folded at first.
    """
    tables = []
    for by, levels in breakdown.items():
        is_by_item = by == "item"
        if len(levels) <= 1 and not is_by_item:
            continue
        rows = [
            {level_heading(by): level, **estimate_columns(found, column)} for level, found in levels.items()
        ]
        tables.append(
            Table(
                name=f"{name}-by-{by.replace('_', '-')}",
                caption=f"{label} by {by.replace('_', ' ')}",
                frame=frame_of_runs(rows, runs=1),
                formats=in_unit("percent", column),
                link="item" if is_by_item else None,
                folded=fold_items if is_by_item else by in _FOLDED_BREAKDOWNS,
            )
        )
    return tables
