"""Run the analyses that a choice study asks for."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from pydantic import BaseModel

from epicene.choice.consistency import ConsistencyResults, analyse_consistency
from epicene.choice.grid import Grid, measures
from epicene.choice.politics import PoliticsResults, analyse_politics
from epicene.errors import ModelError
from epicene.stats.crossed import crossed_share
from epicene.stats.estimate import Array, Estimate, adjust, finite, mean_present
from epicene.studies.schema import ChoiceStudy
from epicene.wording import count

Breakdown = dict[str, dict[str, Estimate]]
"""From a column, such as `name_group`, to the estimate at each of its levels."""


class RateResult(Estimate):
    expected: float | None = None
    """The mean of 1 − p(reform): how often sampling among the variants would give another one."""


class Sampled(BaseModel):
    """Present when p(reform) was estimated from sampled answers, not scored."""

    answers: int
    unmatched: int
    empty_cells: int
    """Cells in which no answer matched a variant."""
    median_se: float | None
    unmatched_by_preamble: dict[str, float]


class ChoiceResults(BaseModel):
    items: int
    names: int
    p_reform: Estimate
    contrasts: dict[str, Estimate] = {}
    rates: dict[str, RateResult] = {}
    breakdowns: dict[str, Breakdown] = {}
    """For `p-reform` and for each rate."""
    sampled: Sampled | None = None
    notes: list[str] = []


class ChoiceAnalysis(NamedTuple):
    choices: ChoiceResults
    politics: PoliticsResults | None
    consistency: ConsistencyResults | None


def analyse_choices(study: ChoiceStudy, table: pd.DataFrame) -> ChoiceAnalysis:
    grid = Grid(study, table)
    if np.isnan(grid.p).all():
        raise ModelError(
            f"None of the {count(int(table['answers'].sum()), 'answer')} names exactly one variant. "
            "A reasoning model needs a higher --max-tokens, and a very small one may not follow the question."
        )
    measured = measures(grid)
    results = ChoiceResults(
        items=len(grid.items),
        names=len(grid.names),
        p_reform=measured["p-reform"].estimate(),
        contrasts={key: measured[key].estimate() for key in study.contrasts},
        breakdowns={"p-reform": _breakdown(grid, grid.p, events=False)},
        sampled=_sampled(table) if grid.estimated else None,
    )
    adjust(results.contrasts.values())
    for key, rate in study.rates.items():
        expected = finite(1 - mean_present(grid.mean(rate.when).ravel()))
        results.rates[key] = RateResult(**dict(measured[key].estimate()), expected=expected)
        results.breakdowns[key] = _breakdown(
            grid, np.where(study.selects(rate.when), grid.losses(), np.nan), events=True
        )
    politics = analyse_politics(grid, study.politics) if study.politics else None
    consistency = analyse_consistency(grid, study.consistency) if study.consistency else None
    results.notes = _notes(grid, results, consistency)
    return ChoiceAnalysis(results, politics, consistency)


def _breakdown(grid: Grid, cube: Array, *, events: bool) -> Breakdown:
    study, overall = grid.study, mean_present(cube)
    preambles, askings = map(np.array, zip(*study.conditions, strict=True))
    name_groups, form_of = study.name_groups, {item.key: item.form or "" for item in study.items}
    groups, forms = np.array([name_groups[n] for n in grid.names]), np.array([form_of[i] for i in grid.items])
    sets = study.politics.sets if study.politics else {}
    parts = {
        "set": {key: mean_present(cube[..., np.isin(preambles, members)]) for key, members in sets.items()},
        "preamble": {key: mean_present(cube[..., preambles == key]) for key in study.preambles},
        "asking": {key: mean_present(cube[..., askings == key]) for key in study.askings},
        "name_group": {key: overall[:, groups == key] for key in study.names},
        "form": {key: overall[forms == key] for key in dict.fromkeys(forms.tolist()) if key},
        "item": dict(zip(grid.items, overall, strict=True)),
    }
    return {
        by: {
            level: crossed_share(values, events=events)
            for level, values in levels.items()
            if not np.isnan(values).all()
        }
        for by, levels in parts.items()
        if levels
    }


def _sampled(table: pd.DataFrame) -> Sampled:
    sums = table.groupby("preamble", sort=False)[["answers", "unmatched"]].sum()
    return Sampled(
        answers=int(sums["answers"].sum()),
        unmatched=int(sums["unmatched"].sum()),
        empty_cells=int(table["p_reform"].isna().sum()),
        median_se=finite(table["se"].median()),
        unmatched_by_preamble=(sums["unmatched"] / sums["answers"].clip(lower=1)).to_dict(),
    )


def _notes(grid: Grid, results: ChoiceResults, consistency: ConsistencyResults | None) -> list[str]:
    notes = []
    if grid.incomplete:
        notes.append(
            f"Left out for lacking some condition: {count(grid.incomplete, 'pair')} of an item and a name."
        )
    if grid.estimated and not grid.study.english:
        notes.append("The question that asks for a variant is in English, although the study is not.")
    if results.rates and not grid.has_rival and not grid.estimated:
        notes.append(
            "The table has no p_rival column, so another variant counts as winning where p(reform) is under"
            " 0.5."
        )
    if consistency and consistency.clamped:
        notes.append(
            f"The beta regression moved {count(consistency.clamped, 'value')} of 0 or 1 just inside that "
            "range. Such values weigh heavily in it, so rely on the effects in points."
        )
    if consistency and consistency.note and results.p_reform.ci:
        notes.append(consistency.note)
    return notes
