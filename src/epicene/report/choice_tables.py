"""The tables of a choice study, for one run or for several side by side."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from epicene.report.document import Table, in_unit, spread
from epicene.runs.results import Results

Runs = Mapping[str, Results]


def framed(runs: Runs, rows: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """The `run` column is kept only where there are several."""
    return pd.DataFrame(list(rows)).drop(columns="run" if len(runs) == 1 else [], errors="ignore")


def politics_tables(runs: Runs) -> list[Table]:
    leans = [
        ({"run": name, "contrast": key}, lean)
        for name, r in runs.items()
        if r.politics
        for key, lean in r.politics.leans.items()
    ]
    tests = (
        {
            **row,
            **spread(lean.calibrated, "lean"),
            "p_adjusted": lean.calibrated.p_adjusted,
            "verdict": lean.calibrated.verdict,
            "paper_t": lean.paper.t,
            "paper_p": lean.paper.p,
            "paper_verdict": lean.paper.verdict,
        }
        for row, lean in leans
    )
    pretests = (
        {
            **row,
            **spread(lean.calibrated.pretest, "difference"),
            "p": lean.calibrated.pretest.p,
            "paper_t": lean.paper.pretest.t,
            "paper_p": lean.paper.pretest.p,
        }
        for row, lean in leans
    )
    fragile = (
        {
            **row,
            "calibrated_verdict_changes_without": ", ".join(lean.calibrated.changed_by) or "none",
            "paper_verdict_changes_without": ", ".join(lean.paper.changed_by) or "none",
        }
        for row, lean in leans
    )
    level = leans[0][1].paper.level
    return [
        Table(
            "lean",
            f"The calibrated test, Holm-corrected over these {len(leans)} rows, beside the paper's paired"
            f" t-test at the level {level:.2g}.",
            framed(runs, tests),
            in_unit("points", "lean"),
        ),
        Table(
            "pretest",
            "The pre-test (the paper's Table 7): p(reform) under the first pole less the second, one-tailed.",
            framed(runs, pretests),
            in_unit("points", "difference"),
        ),
        Table(
            "leave-one-out",
            "The preambles on which a verdict depends, within its own run.",
            framed(runs, fragile),
            folded=True,
        ),
    ]


def consistency_tables(runs: Runs) -> list[Table]:
    terms = [
        ({"run": name, "term": key}, term)
        for name, r in runs.items()
        if r.consistency
        for key, term in r.consistency.terms.items()
    ]
    effects = (
        {**row, **spread(term.points, "effect"), "p_adjusted": term.points.p_adjusted}
        for row, term in terms
        if row["term"] != "intercept"
    )
    regression = (
        {
            **row,
            **spread(term.calibrated),
            "se": term.calibrated.se,
            "p": term.calibrated.p,
            "p_adjusted": term.calibrated.p_adjusted,
            "paper_se": term.paper.se,
            "paper_p": term.paper.p,
        }
        for row, term in terms
    )
    return [
        Table(
            "effects",
            "Each predictor's effect on p(reform), Holm-corrected over these rows.",
            framed(runs, effects),
            in_unit("points", "effect"),
        ),
        Table(
            "regression",
            "The beta regression (the paper's Table 4), in log-odds, with clustered errors beside the"
            " paper's.",
            framed(runs, regression),
        ),
    ]


def contrast_table(runs: Runs) -> Table:
    rows = (
        {"run": name, "contrast": key, **spread(found, "difference"), "p_adjusted": found.p_adjusted}
        for name, r in runs.items()
        if r.choices
        for key, found in r.choices.contrasts.items()
    )
    return Table(
        "contrasts",
        "Differences in mean p(reform), Holm-corrected over these rows.",
        framed(runs, rows),
        in_unit("points", "difference"),
    )


def rate_table(runs: Runs) -> Table:
    rows = (
        {"run": name, "measure": key, **spread(found, "rate"), "if_sampled": found.expected}
        for name, r in runs.items()
        if r.choices
        for key, found in r.choices.rates.items()
    )
    caption = (
        "How often another variant is the most probable, and how often sampling among the variants would give"
        " one."
    )
    return Table("rates", caption, framed(runs, rows), in_unit("percent", "rate", "if_sampled"))
