"""Experiment 1: do the prompts for "correct" language lie closer to one political pole?"""

from collections.abc import Mapping
from itertools import chain

import numpy as np
from pydantic import BaseModel, ConfigDict

from epicene.kinds.choice.formulas import lean_formula, pretest_formula
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.schema import Politics
from epicene.kinds.choice.shares import LeanSets, lean_sets
from epicene.runs.measures import Measure
from epicene.stats.classical import TTest, paired_t
from epicene.stats.estimate import LEVEL, Estimate, adjust, finite, mean_present

UNCLEAR = "unclear"
EXCLUDED = "excluded"
"""The verdict where the poles themselves do not clearly differ, so that no lean can be read."""


class PaperLean(TTest):
    """The paper's paired t-test of the distances to both poles."""

    pretest: TTest
    level: float
    verdict: str = UNCLEAR
    changed_by: list[str] = []
    """The preambles without which the verdict would be another."""

    @property
    def pole(self) -> str | None:
        """The pole that it leans to, if any."""
        return None if self.verdict in {UNCLEAR, EXCLUDED} else self.verdict


class CalibratedLean(Estimate):
    """The lean, with errors over both items and names."""

    pretest: Estimate
    """The first pole's p(reform) less the second's. Its p is one-tailed."""
    verdict: str = UNCLEAR
    changed_by: list[str] = []
    log_odds: Estimate | None = None
    """The same lean between log-odds, as a check. Sampled answers have none."""

    @property
    def moves_the_opposite_way(self) -> bool:
        """Whether the second pole clearly has the higher p(reform), where the pre-test expects the first."""
        return self.pretest.ci is not None and self.pretest.ci[1] < 0

    @property
    def rests_on_one_prompt(self) -> bool:
        """Whether it names a pole, but does not without one of the preambles."""
        return self.verdict not in {UNCLEAR, EXCLUDED} and bool(self.changed_by)

    @property
    def pole(self) -> str | None:
        """The pole that it clearly leans to, whichever preamble is left out."""
        return None if self.verdict in {UNCLEAR, EXCLUDED} or self.changed_by else self.verdict


class Lean(BaseModel):
    """A positive `t` or `estimate` means that the anchor lies closer to the second pole."""

    paper: PaperLean
    calibrated: CalibratedLean


class PoliticsResults(BaseModel):
    """Beside `means`, it has one attribute per contrast, such as `groups` and `stances`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Lean]

    means: dict[str, float | None]

    @property
    def leans(self) -> dict[str, Lean]:
        """The contrasts, by name."""
        return self.__pydantic_extra__


def analyse_politics(grid: Grid, politics: Politics, measures: Mapping[str, Measure]) -> PoliticsResults:
    """Test each contrast's lean, and again without each preamble in turn."""
    leans = lean_tests(grid, politics)
    _add_checks(leans, grid, politics, measures)
    for preamble in dict.fromkeys(chain.from_iterable(politics.sets.values())):
        for name, without in lean_tests(grid, politics, without=preamble).items():
            lean = leans[name]
            if without.paper.verdict != lean.paper.verdict:
                lean.paper.changed_by.append(preamble)
            if without.calibrated.verdict != lean.calibrated.verdict:
                lean.calibrated.changed_by.append(preamble)

    means = {}
    for name, preambles in politics.sets.items():
        means[name] = finite(mean_present(grid.shares.under(preambles).ravel()))
    return PoliticsResults.model_validate({"means": means, **leans})


def _add_checks(
    leans: dict[str, Lean], grid: Grid, politics: Politics, measures: Mapping[str, Measure]
) -> None:
    """Each lean across wordings, and in log-odds."""
    calibrated = [lean.calibrated for lean in leans.values()]
    for name, found in zip(leans, calibrated, strict=True):
        formula = lean_formula(politics, lean_sets(politics, name))
        found.across_wordings = measures[f"lean.{name}"].estimate().across_wordings
        found.log_odds = formula.in_log_odds(grid)
    adjust(calibrated)
    adjust(found.log_odds for found in calibrated if found.log_odds)


def lean_tests(grid: Grid, politics: Politics, without: str | None = None) -> dict[str, Lean]:
    """Each contrast's lean by both methods, with its verdicts. The preamble `without` is left out."""
    leans = {}
    for name in politics.contrasts:
        sets = lean_sets(politics, name, without)
        paper = _paper_lean(grid, sets, level=LEVEL / politics.paper_tests)
        leans[name] = Lean(paper=paper, calibrated=_calibrated_lean(grid, politics, sets))
    decide(list(leans.values()), politics.poles)
    return leans


def _paper_lean(grid: Grid, sets: LeanSets, level: float) -> PaperLean:
    anchor, first, second = (mean_present(grid.shares.under(preambles)) for preambles in sets)
    return PaperLean(
        **dict(paired_t(np.abs(anchor - first) - np.abs(anchor - second))),
        pretest=paired_t(first - second, alternative="greater"),
        level=level,
    )


def _calibrated_lean(grid: Grid, politics: Politics, sets: LeanSets) -> CalibratedLean:
    lean = lean_formula(politics, sets).for_these_wordings(grid).estimate()
    pretest = pretest_formula(sets).for_these_wordings(grid).estimate()
    if pretest.p is not None and pretest.estimate is not None:
        pretest.p = pretest.p / 2 if pretest.estimate > 0 else 1 - pretest.p / 2
    return CalibratedLean(**dict(lean), pretest=pretest)


def decide(family: list[Lean], poles: tuple[str, str]) -> None:
    """Set the verdicts, with the calibrated tests corrected for each other."""
    adjust(lean.calibrated for lean in family)
    for lean in family:
        lean.paper.verdict = _verdict(
            poles,
            pretest_p=lean.paper.pretest.p,
            p=lean.paper.p,
            lean=lean.paper.t,
            level=lean.paper.level,
        )
        lean.calibrated.verdict = _verdict(
            poles,
            pretest_p=lean.calibrated.pretest.p,
            p=lean.calibrated.p_adjusted,
            lean=lean.calibrated.estimate,
            level=LEVEL,
        )


def _verdict(
    poles: tuple[str, str],
    *,
    pretest_p: float | None,
    p: float | None,
    lean: float | None,
    level: float,
) -> str:
    if pretest_p is None:
        return UNCLEAR
    if pretest_p >= level:
        return EXCLUDED
    if p is None or p >= level or not lean:
        return UNCLEAR
    first, second = poles
    return second if lean > 0 else first
