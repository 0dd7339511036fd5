"""The tests of a political lean, on tables of `role-nouns-politics`."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy import optimize, special

from epicene import load_study
from epicene.kinds.choice.politics import Lean
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.registry import kind_of_study
from epicene.runs.options import RunOptions, TableOptions
from epicene.stats.classical import paired_t
from epicene.stats.estimate import Array
from simulation.choice_tables import Pairs, choice_table, crossed_pairs, population_log_odds
from simulation.outcomes import Column, Outcome, covers, rejects
from simulation.pipeline import analyse, workspace

STUDY = load_study("role-nouns-politics")
POLE_SHIFT = 0.3
"""In log-odds. The progressive pole is raised by this, and the conservative one lowered."""
_MANY_NAMES = 1000


def politics(rng: np.random.Generator, *, items: int, names: int, shift: float) -> Iterator[Outcome]:
    """Three tables: with poles that do not differ, with an anchor midway between them, and with a lean.

    For the lean, the anchor is lowered by `shift` in log-odds.
    """
    study = kind_of_study(STUDY).subset(STUDY, RunOptions(items=items, names=names))
    flat = _leans(rng, study, shifts_of(pole=0, anchor=0))
    midway = _leans(rng, study, shifts_of(pole=POLE_SHIFT, anchor=midway_anchor()))
    leaning = _leans(rng, study, shifts_of(pole=POLE_SHIFT, anchor=-shift))

    for contrast, real in leaning.items():
        test = f"lean, {contrast}"
        null = midway[contrast]
        yield Outcome(test, Column.FALSE_POSITIVES, rejects(null.calibrated.p))
        yield Outcome(test, Column.PAPER_FALSE_POSITIVES, rejects(null.paper.p))
        yield Outcome(test, Column.COVERAGE, covers(real.calibrated, true_lean(-shift)))
        yield Outcome(test, Column.POWER, rejects(real.calibrated.p))
        yield Outcome(test, Column.PAPER_POWER, rejects(real.paper.p))

        test = f"lean's verdict, {contrast}"  # after the pre-test, and at the corrected level
        poles = STUDY.politics.poles
        yield Outcome(test, Column.FALSE_POSITIVES, null.calibrated.verdict in poles)
        yield Outcome(test, Column.PAPER_FALSE_POSITIVES, null.paper.verdict in poles)

        test = f"pre-test, {contrast}"
        null = flat[contrast]
        yield Outcome(test, Column.FALSE_POSITIVES, rejects(null.calibrated.pretest.p))
        yield Outcome(test, Column.PAPER_FALSE_POSITIVES, rejects(null.paper.pretest.p))
        yield Outcome(test, Column.COVERAGE, covers(null.calibrated.pretest, 0))
        yield Outcome(test, Column.POWER, rejects(real.calibrated.pretest.p))
        yield Outcome(test, Column.PAPER_POWER, rejects(real.paper.pretest.p))


def _leans(rng: np.random.Generator, study: ChoiceStudy, shifts: Array) -> dict[str, Lean]:
    pairs = crossed_pairs(study)
    table = choice_table(study, pairs.levels(rng) + pairs.responses(rng, study) + shifts)
    with workspace() as folder:
        analysed = analyse(table, folder / "run", study=study, options=TableOptions())
    return analysed.run.results.politics.leans


def _is_in(*set_names: str) -> Array:
    """Whether each condition has a preamble of one of these sets."""
    preambles = []
    for name in set_names:
        preambles += STUDY.politics.sets[name]
    return np.array([condition.preamble in preambles for condition in STUDY.conditions])


IS_ANCHOR = _is_in("metalinguistic")
_IS_PROGRESSIVE = _is_in("progressive", "progressive-stance")
_IS_CONSERVATIVE = _is_in("conservative", "conservative-stance")


def shifts_of(*, pole: float, anchor: float) -> Array:
    """Each condition's true effect."""
    return np.select([IS_ANCHOR, _IS_PROGRESSIVE, _IS_CONSERVATIVE], [anchor, pole, -pole])


@cache
def _population() -> Array:
    return population_log_odds(STUDY)


@cache
def true_lean(anchor: float, pole: float = POLE_SHIFT, wording_sd: float = 0) -> float:
    """The anchor's distance from a progressive preamble, less that from a conservative one."""
    by_wording = np.random.default_rng(1).normal(0, wording_sd, _population().shape) if wording_sd else 0
    p = special.expit(_population() + by_wording + shifts_of(pole=pole, anchor=anchor))
    anchor_p = p[:, IS_ANCHOR].mean(axis=1, keepdims=True)
    distances = np.abs(p - anchor_p)
    return float(distances[:, _IS_PROGRESSIVE].mean() - distances[:, _IS_CONSERVATIVE].mean())


@cache
def midway_anchor(pole: float = POLE_SHIFT, wording_sd: float = 0) -> float:
    """The anchor's shift at which there is no lean. It is not 0, since distances are in probabilities."""
    return float(optimize.brentq(true_lean, -pole, pole, args=(pole, wording_sd), xtol=1e-4))


def papers_question(rng: np.random.Generator) -> Iterator[Outcome]:
    """The paper's t-test, against the lean that its own 52 nouns truly have. Many more names give that."""
    pairs = Pairs(item_shape=(len(STUDY.items), 1), name_shape=(1, _MANY_NAMES))
    shifts = shifts_of(pole=POLE_SHIFT, anchor=midway_anchor())
    p = special.expit(pairs.levels(rng) + pairs.responses(rng, STUDY) + shifts)
    anchor = p[..., IS_ANCHOR].mean(axis=-1)
    for contrast, poles in STUDY.politics.contrasts.items():
        first, second = (np.abs(anchor - p[..., _is_in(pole)].mean(axis=-1)) for pole in poles)
        leans = first - second
        errors = leans[:, : len(STUDY.name_groups)] - leans.mean()
        yield Outcome(
            f"lean of these nouns, {contrast}",
            Column.PAPER_FALSE_POSITIVES,
            rejects(paired_t(errors.ravel()).p),
        )
