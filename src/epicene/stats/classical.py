"""The papers' own tests. Each gives None where it is undefined."""

import warnings
from typing import Literal

import numpy as np
from pydantic import BaseModel
from scipy import stats

from epicene.stats.estimate import Array, finite


class TTest(BaseModel):
    t: float | None = None
    df: int | None = None
    p: float | None = None


class Shapiro(BaseModel):
    w: float | None = None
    p: float | None = None


class Anova(BaseModel):
    f: float | None = None
    p: float | None = None


def _varies(values: Array) -> bool:
    return len(values) > 1 and bool(np.ptp(values) > 1e-12)


def paired_t(differences: Array, alternative: Literal["two-sided", "greater"] = "two-sided") -> TTest:
    values = differences[~np.isnan(differences)]
    if not _varies(values):
        return TTest()
    result = stats.ttest_1samp(values, 0, alternative=alternative)
    return TTest(t=finite(result.statistic), df=len(values) - 1, p=finite(result.pvalue))


def independent_t(first: Array, second: Array) -> TTest:
    """Student's test, with a pooled variance."""
    if min(len(first), len(second)) < 2 or not (_varies(first) or _varies(second)):
        return TTest()
    with warnings.catch_warnings(action="ignore"):  # one constant sample is fine
        result = stats.ttest_ind(first, second)
    return TTest(t=finite(result.statistic), df=int(result.df), p=finite(result.pvalue))


def shapiro(values: Array) -> Shapiro:
    if len(values) < 3 or not _varies(values):
        return Shapiro()
    result = stats.shapiro(values)
    return Shapiro(w=finite(result.statistic), p=finite(result.pvalue))


def anova(samples: list[Array]) -> Anova:
    if min(map(len, samples)) < 2 or not any(map(_varies, samples)):
        return Anova()
    result = stats.f_oneway(*samples)
    return Anova(f=finite(result.statistic), p=finite(result.pvalue))
