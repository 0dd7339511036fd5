"""Run the analyses that a choice study asks for."""

import numpy as np
import pandas as pd

from epicene.errors import ModelError
from epicene.kinds.choice.breakdowns import breakdowns
from epicene.kinds.choice.consistency import ConsistencyResults, analyse_consistency
from epicene.kinds.choice.correlations import correlated_pairs, correlation_measure
from epicene.kinds.choice.footing import footing_notes, item_footings, median_mass, variant_shares
from epicene.kinds.choice.formulas import contrast_formula, expected_rate_formula
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.measures import P_REFORM, choice_measures, measure_of
from epicene.kinds.choice.order import doubt_from_order, order_effect
from epicene.kinds.choice.politics import analyse_politics
from epicene.kinds.choice.results import (
    ChoiceResults,
    Choices,
    ContrastResult,
    CorrelationResult,
    RateResult,
    Sampled,
)
from epicene.kinds.choice.roles import analyse_roles, declared_against_chosen
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.runs.manifest import Manifest
from epicene.runs.measures import Measure
from epicene.stats.estimate import adjust, finite, mean_present
from epicene.wording import count

NEAR_THE_END = 0.05
"""An item whose mean p(reform) is this near to 0 or 1 has little room to move."""


def analyse_choices(manifest: Manifest, table: pd.DataFrame) -> ChoiceResults:
    """Every figure of a choice study's report."""
    study = manifest.study_as(ChoiceStudy)
    grid = Grid(study, table)
    if np.isnan(grid.p).all():
        raise ModelError(
            f"None of the {count(int(table['answers'].sum()), 'answer')} names exactly one variant. "
            "A reasoning model needs a higher --max-tokens, and a very small one may not follow the question."
        )
    measures = choice_measures(grid)
    choices = _choices(manifest, grid, measures)
    politics = analyse_politics(grid, study.politics, measures) if study.politics else None
    consistency = analyse_consistency(grid, study.consistency, measures) if study.consistency else None
    choices.notes = [
        *manifest.settings.table_notes,
        *_notes(grid, choices, consistency),
        *_sampling_notes(manifest, grid),
        *footing_notes(manifest, choices.by_item, choices.mass),
    ]
    return ChoiceResults.of(manifest, choices=choices, politics=politics, consistency=consistency)


def _choices(manifest: Manifest, grid: Grid, measures: dict[str, Measure]) -> Choices:
    study = grid.study
    footings = item_footings(manifest, grid.table)
    item_means = mean_present(grid.p.reshape(len(grid.items), -1))
    is_near_an_end = np.minimum(item_means, 1 - item_means) < NEAR_THE_END
    choices = Choices(
        items=len(grid.items),
        names=len(grid.names) if study.names else 0,
        wordings=study.wording_count,
        p_reform=measures[P_REFORM].estimate(),
        breakdowns=breakdowns(grid),
        roles=analyse_roles(grid),
        declared=declared_against_chosen(grid),
        variants=variant_shares(footings),
        mass=median_mass(grid.table),
        by_item=footings,
        items_near_the_ends=int(is_near_an_end.sum()),
        sampled=_sampled(grid) if grid.estimated else None,
    )
    for name, contrast in study.contrasts.items():
        log_odds = contrast_formula(study, contrast).in_log_odds(grid)
        choices.contrasts[name] = ContrastResult(**dict(measures[name].estimate()), log_odds=log_odds)
    adjust(choices.contrasts.values())
    adjust(contrast.log_odds for contrast in choices.contrasts.values() if contrast.log_odds)

    for name, rate in study.rates.items():
        under_sampling = measure_of(grid, expected_rate_formula(rate)).estimate()
        choices.rates[name] = RateResult(
            **dict(measures[name].estimate()), expected=under_sampling.estimate, under_sampling=under_sampling
        )

    for name, correlation in study.correlations.items():
        found = correlation_measure(grid, name).estimate()
        choices.correlations[name] = CorrelationResult(
            **dict(found), units=len(correlated_pairs(grid, correlation))
        )
    adjust(choices.correlations.values())
    return choices


def _sampled(grid: Grid) -> Sampled:
    table = grid.table
    by_preamble = table.groupby("preamble", sort=False)[["answers", "unmatched"]].sum()
    unmatched_share = by_preamble["unmatched"] / by_preamble["answers"].clip(lower=1)
    return Sampled(
        answers=int(by_preamble["answers"].sum()),
        unmatched=int(by_preamble["unmatched"].sum()),
        empty_cells=int(table["p_reform"].isna().sum()),
        median_se=finite(table["se"].median()),
        unmatched_by_preamble=unmatched_share.to_dict(),
        order=order_effect(grid),
    )


def _sampling_notes(manifest: Manifest, grid: Grid) -> list[str]:
    notes = []
    if manifest.model["mode"] == "estimate" and not manifest.settings.plain_sampling:
        notes.append(
            "These answers were sampled with the model's or the server's own top-k and min-p, which can hide"
            " a rare variant. A run in a new folder samples without them."
        )
    if doubt := doubt_from_order(manifest, grid):
        notes.append(doubt)
    return notes


def _notes(grid: Grid, choices: Choices, consistency: ConsistencyResults | None) -> list[str]:
    notes = []
    if grid.incomplete:
        pairs = count(grid.incomplete, "pair")
        notes.append(f"Left out for lacking some condition: {pairs} of an item and a name.")
    if grid.estimated and not grid.study.english:
        notes.append("The question that asks for a variant is in English, although the study is not.")
    if choices.rates and not grid.has_rival and not grid.estimated:
        notes.append(
            "The table has no p_rival column, so another variant counts as winning where its p_reform is"
            " under 0.5."
        )
    if grid.estimated and choices.correlations:
        notes.append(
            "Sampling makes a correlation look weaker than it is, and unmatched answers are left out of it."
        )
    if consistency and consistency.clamped:
        notes.append(
            f"The beta regression moved {count(consistency.clamped, 'value')} of 0 or 1 just inside that "
            "range. Such values weigh heavily in it, so rely on the effects in points."
        )
    if consistency and choices.sampled and choices.sampled.unmatched:
        notes.append(
            "The beta regression leaves out the unmatched answers, so rely on the effects in points."
        )
    # Where the whole design is too small, the findings say so already.
    if consistency and consistency.note and choices.p_reform.ci:
        notes.append(consistency.note)
    return notes
