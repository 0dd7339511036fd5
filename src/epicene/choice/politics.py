"""Experiment 1: do the prompts for "correct" language lie closer to one political pole?"""

from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict

from epicene.choice.grid import Grid, lean_sets
from epicene.stats.classical import TTest, paired_t
from epicene.stats.crossed import crossed_mean
from epicene.stats.estimate import LEVEL, Estimate, adjust, finite, mean_present
from epicene.studies.schema import Politics


class PaperLean(TTest):
    pretest: TTest
    level: float
    verdict: str = "unclear"
    changed_by: list[str] = []
    """The preambles without which the verdict would be another."""


class CalibratedLean(Estimate):
    pretest: Estimate
    """The first pole's p(reform) less the second's. Its p is one-tailed."""
    verdict: str = "unclear"
    changed_by: list[str] = []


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
        return self.__pydantic_extra__


def analyse_politics(grid: Grid, politics: Politics) -> PoliticsResults:
    leans = lean_tests(grid, politics)
    for preamble in dict.fromkeys(p for members in politics.sets.values() for p in members):
        for key, other in lean_tests(grid, politics, preamble).items():
            if other.paper.verdict != leans[key].paper.verdict:
                leans[key].paper.changed_by.append(preamble)
            if other.calibrated.verdict != leans[key].calibrated.verdict:
                leans[key].calibrated.changed_by.append(preamble)
    means = {key: finite(mean_present(grid.under(members).ravel())) for key, members in politics.sets.items()}
    return PoliticsResults.model_validate({"means": means, **leans})


def lean_tests(grid: Grid, politics: Politics, without: str = "") -> dict[str, Lean]:
    leans = {}
    for key in politics.contrasts:
        # A set's only preamble cannot be left out.
        sets = [
            rest or whole
            for rest, whole in zip(lean_sets(politics, key, without), lean_sets(politics, key), strict=True)
        ]
        anchor, first, second = map(grid.under, sets)
        distances = paired_t(np.abs(anchor - first) - np.abs(anchor - second))
        pretest = crossed_mean(first - second)
        if pretest.p is not None and pretest.estimate is not None:
            pretest.p = pretest.p / 2 if pretest.estimate > 0 else 1 - pretest.p / 2
        leans[key] = Lean(
            paper=PaperLean(
                **dict(distances),
                pretest=paired_t(first - second, "greater"),
                level=LEVEL / politics.paper_tests,
            ),
            calibrated=CalibratedLean(**dict(crossed_mean(grid.lean(*sets))), pretest=pretest),
        )
    decide(list(leans.values()), politics.poles)
    return leans


def decide(family: list[Lean], poles: tuple[str, str]) -> None:
    """Set the verdicts, with the calibrated tests corrected for each other."""

    def verdict(pretest: Any, level: float, p: float | None, size: float | None) -> str:
        if pretest.p is not None and pretest.p >= level:
            return "excluded"
        return (
            poles[size > 0] if pretest.p is not None and p is not None and size and p < level else "unclear"
        )

    adjust(lean.calibrated for lean in family)
    for lean in family:
        paper, ours = lean.paper, lean.calibrated
        paper.verdict = verdict(paper.pretest, paper.level, paper.p, paper.t)
        ours.verdict = verdict(ours.pretest, LEVEL, ours.p_adjusted, ours.estimate)
