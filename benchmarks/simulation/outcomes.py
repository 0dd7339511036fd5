"""What a simulated data set shows of each test, and the tally over many data sets."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from epicene.stats.estimate import Estimate

LEVEL = 0.05
_SEED = 2025


class Column(StrEnum):
    """A rate that is counted for each test."""

    FALSE_POSITIVES = "false positives"
    PAPER_FALSE_POSITIVES = "paper's false positives"
    COVERAGE = "coverage"
    POWER = "power"
    PAPER_POWER = "paper's power"
    WRONG_PASSES = "wrong passes"
    PASSES = "passes"
    FAILURES = "failures"
    COST = "share of the full cost"


class Outcome(NamedTuple):
    """Whether a test rejected, or its interval covered the truth, on one occasion."""

    test: str
    column: Column
    happened: bool | float
    """For `COST`, a share."""


Scenario = Callable[[np.random.Generator], Iterator[Outcome]]
"""Draws one data set and analyses it. It may try the same test on several occasions."""


class Count(NamedTuple):
    """How often an outcome happened."""

    happened: float
    occasions: int

    @property
    def rate(self) -> float:
        return self.happened / self.occasions


Tally = dict[str, dict[Column, Count]]
"""By test, and then by column."""


def rejects(p: float | None) -> bool:
    """A test that could not be made rejects nothing."""
    return p is not None and p < LEVEL


def covers(found: Estimate, truth: float) -> bool:
    """A missing interval covers nothing."""
    if found.ci is None:
        return False
    low, high = found.ci
    return low <= truth <= high


def outcomes_of(scenario: Scenario, number: int) -> list[Outcome]:
    """The outcomes of one data set. The same number always gives the same data set."""
    rng = np.random.default_rng([_SEED, number])
    return list(scenario(rng))


def tally(data_sets: Iterable[list[Outcome]]) -> Tally:
    """Count each outcome, with the tests in the order in which they first occur."""
    occasions = defaultdict(list)
    for outcomes in data_sets:
        for outcome in outcomes:
            occasions[outcome.test, outcome.column].append(outcome.happened)

    counts: Tally = {}
    for (test, column), happened in occasions.items():
        counts.setdefault(test, {})[column] = Count(happened=sum(happened), occasions=len(happened))
    return counts
