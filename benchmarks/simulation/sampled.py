"""The tests on estimates, where each cell has a few sampled answers, and some of those are unmatched."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd
from scipy import special

from epicene import load_study
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.table import sampling_error
from epicene.kinds.registry import kind_of_study
from epicene.runs.options import RunOptions
from epicene.stats.estimate import Array
from simulation import politics
from simulation.choice_tables import choice_table, crossed_pairs, population_log_odds
from simulation.outcomes import Column, Outcome, covers, rejects
from simulation.pipeline import analyse_choices, workspace

CONSISTENCY = load_study("role-nouns-consistency")
POLE_SHIFT = 1.5
"""In log-odds. Far poles differ most in their sampling noise, which is what misleads a plain distance."""


def sampled_table(
    rng: np.random.Generator, study: ChoiceStudy, log_odds: Array, samples: int, unmatched: Array
) -> pd.DataFrame:
    """`unmatched` is each condition's chance that a choice of the reform variant cannot be read.

    That is the worst case: only one side's answers go missing, and only under some conditions.
    """
    reform = rng.binomial(samples, special.expit(log_odds))
    lost = rng.binomial(reform, unmatched)
    matched = np.where(lost < samples, samples - lost, np.nan)
    table = choice_table(study, log_odds).assign(
        p_reform=((reform - lost) / matched).ravel(), answers=samples, unmatched=lost.ravel()
    )
    return table.assign(se=sampling_error(table))


def estimates(
    rng: np.random.Generator, *, items: int, names: int, samples: int, unmatched: float, shift: float
) -> Iterator[Outcome]:
    """A contrast, an effect, the mean and a lean, each without and with a true `shift` in log-odds."""

    def results_of(whole: ChoiceStudy, shifts: Array, is_lossy: Array) -> object:
        study = kind_of_study(whole).subset(whole, RunOptions(items=items, names=names))
        pairs = crossed_pairs(study)
        log_odds = pairs.levels(rng) + pairs.responses(rng, study) + shifts
        table = sampled_table(rng, study, log_odds, samples, unmatched * is_lossy)
        with workspace() as folder:
            return analyse_choices(table, folder / "run", study=study).run.results

    is_indirect = np.array([condition.asking != "direct" for condition in CONSISTENCY.conditions])
    null, real = (results_of(CONSISTENCY, own * is_indirect, is_indirect) for own in (0, shift))
    for column, results in {Column.FALSE_POSITIVES: null, Column.POWER: real}.items():
        yield Outcome("contrast", column, rejects(results.choices.contrasts["about-vs-use"].p))
        yield Outcome("effect in points", column, rejects(results.consistency.terms["indirect"].points.p))
    yield Outcome("mean", Column.COVERAGE, covers(null.choices.p_reform, _true_mean()))

    anchors = {Column.FALSE_POSITIVES: politics.midway_anchor(pole=POLE_SHIFT), Column.POWER: -POLE_SHIFT}
    for column, anchor in anchors.items():
        results = results_of(
            politics.STUDY, politics.shifts_of(pole=POLE_SHIFT, anchor=anchor), politics.IS_ANCHOR
        )
        for lean in results.politics.leans.values():
            yield Outcome("lean", column, rejects(lean.calibrated.p))
            yield Outcome(
                "lean", Column.COVERAGE, covers(lean.calibrated, politics.true_lean(anchor, pole=POLE_SHIFT))
            )


@cache
def _true_mean() -> float:
    return float(special.expit(population_log_odds(CONSISTENCY)).mean())
