"""The tests across wordings, on choice tables in which each wording has an effect of its own."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from epicene import load_study
from epicene.kinds.choice.schema import ChoiceStudy, Contrast, Preamble, Rate
from epicene.kinds.registry import kind_of_study
from epicene.runs.options import RunOptions
from epicene.stats.estimate import Array, Estimate
from simulation.choice_tables import choice_table, crossed_pairs, population_log_odds
from simulation.outcomes import Column, Outcome, covers, rejects
from simulation.pipeline import analyse_choices, compare, workspace
from simulation.politics import POLE_SHIFT, midway_anchor, shifts_of

WORDING_SD = 0.15
"""In log-odds. That is about two points, and the published tables have from a half to five."""


def _subset(name: str, *, items: int, names: int) -> ChoiceStudy:
    study = load_study(name)
    return kind_of_study(study).subset(study, RunOptions(items=items, names=names))


def _judged(test: str, *, null: Estimate, real: Estimate) -> Iterator[Outcome]:
    yield Outcome(f"{test}, for this wording", Column.FALSE_POSITIVES, rejects(null.p))
    yield Outcome(f"{test}, across wordings", Column.FALSE_POSITIVES, rejects(null.across_wordings.p))
    yield Outcome(f"{test}, across wordings", Column.COVERAGE, covers(null.across_wordings, 0))
    yield Outcome(f"{test}, across wordings", Column.POWER, rejects(real.across_wordings.p))


@cache
def _listing_study(items: int, names: int, sizes: tuple[int, int]) -> ChoiceStudy:
    """Three conditions that list their wordings. `base` has the first size, and the others the second."""
    sides = {"base": sizes[0], "same": sizes[1], "more": sizes[1]}
    listed = {side: {"preamble": [f"{side}-{n}" for n in range(size)]} for side, size in sides.items()}
    return _subset("role-nouns-politics", items=items, names=names).model_copy(
        update={
            "preambles": {name: Preamble(text=name) for own in listed.values() for name in own["preamble"]},
            "politics": None,
            "contrasts": {
                side: Contrast(of=listed[side], against=listed["base"]) for side in ("same", "more")
            },
            "rates": {"other": Rate(when=listed["base"])},
        }
    )


@cache
def _true_rate(study_key: tuple[int, int, tuple[int, int]], wording_sd: float) -> float:
    log_odds = population_log_odds(_listing_study(*study_key))[:, 0]
    return float((log_odds + np.random.default_rng(0).normal(0, wording_sd, len(log_odds)) < 0).mean())


def listed_wordings(
    rng: np.random.Generator,
    *,
    items: int,
    names: int,
    sizes: tuple[int, int],
    shift: float,
    base_sd: float = WORDING_SD,
) -> Iterator[Outcome]:
    """Contrasts between conditions that list their wordings. Those of `base` have the deviation `base_sd`."""
    study = _listing_study(items, names, sizes)
    side_of = np.array([condition.preamble.partition("-")[0] for condition in study.conditions])
    by_wording = rng.normal(0, np.where(side_of == "base", base_sd, WORDING_SD))
    pairs = crossed_pairs(study)
    log_odds = pairs.levels(rng) + pairs.responses(rng, study) + by_wording + shift * (side_of == "more")
    with workspace() as folder:
        run = analyse_choices(choice_table(study, log_odds), folder / "run", study=study)
    choices = run.run.results.choices
    yield from _judged("contrast", null=choices.contrasts["same"], real=choices.contrasts["more"])
    truth = _true_rate((items, names, sizes), base_sd)
    yield Outcome(
        "rate, across wordings", Column.COVERAGE, covers(choices.rates["other"].across_wordings, truth)
    )


def _reworded_table(
    rng: np.random.Generator, study: ChoiceStudy, levels: Array, shifts: Array
) -> pd.DataFrame:
    """Each wording moves each preamble and each asking by an amount of its own."""
    pairs = crossed_pairs(study)
    shared = levels + pairs.responses(rng, study) / np.sqrt(2) + shifts
    tables = []
    for wording in range(1, study.wording_count + 1):
        of_preambles = rng.normal(0, WORDING_SD, (len(study.preambles), 1))
        of_askings = rng.normal(0, WORDING_SD, len(study.askings))
        log_odds = shared + pairs.responses(rng, study) / np.sqrt(2) + (of_preambles + of_askings).ravel()
        tables.append(choice_table(study, log_odds).assign(wording=wording))
    return pd.concat(tables, ignore_index=True)


def paraphrased_effects(
    rng: np.random.Generator, *, items: int, names: int, shift: float
) -> Iterator[Outcome]:
    """Two runs of `role-nouns-consistency-reworded`. In the second, asking about language has an effect."""
    study = _subset("role-nouns-consistency-reworded", items=items, names=names)
    is_indirect = np.array([condition.asking != "direct" for condition in study.conditions])
    levels = crossed_pairs(study).levels(rng)
    with workspace() as folder:
        runs = []
        for label, own_shift in {"first": 0, "second": shift}.items():
            table = _reworded_table(rng, study, levels, own_shift * is_indirect)
            runs.append(analyse_choices(table, folder / label, study=study))
        changes = {change.measure: change for change in compare(*runs).changes}
    null, real = (run.run.results for run in runs)

    yield from _judged(
        "contrast", null=null.choices.contrasts["about-vs-use"], real=real.choices.contrasts["about-vs-use"]
    )
    yield from _judged(
        "effect",
        null=null.consistency.terms["ideology"].points,
        real=real.consistency.terms["indirect"].points,
    )
    yield from _judged("change", null=changes["effect.ideology"], real=changes["p-reform"])


def paraphrased_leans(rng: np.random.Generator, *, items: int, names: int, shift: float) -> Iterator[Outcome]:
    """The reworded politics study, with the anchor midway between the poles, and then lowered by `shift`."""
    study = _subset("role-nouns-politics-reworded", items=items, names=names)
    leans = []
    with workspace() as folder:
        for label, anchor in {"midway": midway_anchor(wording_sd=WORDING_SD), "leaning": -shift}.items():
            table = _reworded_table(
                rng, study, crossed_pairs(study).levels(rng), shifts_of(pole=POLE_SHIFT, anchor=anchor)
            )
            leans.append(analyse_choices(table, folder / label, study=study).run.results.politics.leans)
    for contrast in study.politics.contrasts:
        yield from _judged("lean", null=leans[0][contrast].calibrated, real=leans[1][contrast].calibrated)
