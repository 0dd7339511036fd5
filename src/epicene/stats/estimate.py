"""An estimate with its uncertainty, and corrections for multiple tests."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol, Self, SupportsFloat, TypeAlias, runtime_checkable

import numpy as np
import scipy
from numpy.typing import NDArray
from pydantic import BaseModel, Field

Array = NDArray[Any]
Matrix: TypeAlias = "Array | scipy.sparse.csr_array | scipy.sparse.csc_array"
"""Rows × columns, dense or sparse."""

LEVEL = 0.05
"""The share of false positives that a test allows. Intervals cover 1 − LEVEL."""
TAIL = LEVEL / 2
"""How often each end of an interval may miss the truth."""
POWER = 0.8
"""How often a test must find an effect for that effect to count as detectable."""
ROUNDING = 1e-9
"""Values closer than this are equal, so that rounding noise is never an effect."""


class Coverage(NamedTuple):
    """How sure an interval must be.

    Attributes:
        tail: How often each of its ends may miss the truth.
        worst_unseen: Whether that of a share must hold if the names or items that were not seen fare as
            badly as can be, on top of the events that were seen.
    """

    tail: float = TAIL
    worst_unseen: bool = False


USUAL = Coverage()


def is_absent(value: object) -> bool:
    """For a key that files leave out where it does not apply."""
    return value is None


class Estimate(BaseModel):
    """`ci` is a 95% interval. Where the design is too small for a test, `note` says so and `p` is None."""

    estimate: float | None
    se: float | None = None
    df: float | None = None
    ci: tuple[float, float] | None = None
    p: float | None = None
    p_adjusted: float | None = None
    detectable: float | None = None
    """The smallest true size that the test finds four times in five, allowing for its correction."""
    note: str | None = None
    bounds: tuple[float, float] | None = Field(default=None, exclude_if=is_absent)
    """The least and the most that it could be, where answers leave it open. `ci` and `p` hold for both."""
    across_wordings: "Estimate | None" = Field(default=None, exclude_if=is_absent)
    """The same, with the wordings of the prompts as a sample. All the rest holds for these wordings."""

    @property
    def clear(self) -> bool:
        """Whether the test rejects zero, after its correction if it has one."""
        p = self.p if self.p_adjusted is None else self.p_adjusted
        return p is not None and p < LEVEL

    @property
    def generalises(self) -> bool:
        """Whether it is clear across wordings too."""
        return self.clear and self.across_wordings is not None and self.across_wordings.clear

    @property
    def could_miss(self) -> float:
        """How large a true size could go unnoticed. The interval may allow for more than the error does."""
        low, high = self.ci or (0, 0)
        return max(self.detectable or 0, (high - low) / 2)

    def allow_for(self, tests: int) -> None:
        """Set `detectable` for the strictest step of Holm's method among this many tests."""
        if self.se is None or self.df is None:
            return
        margin_for_power = float(scipy.special.stdtrit(self.df, POWER))
        self.detectable = (critical_t(self.df, TAIL / tests) + margin_for_power) * self.se
        if self.bounds:
            least, most = self.bounds
            self.detectable += (most - least) / 2

    def within(self, reach: float) -> Self:
        """With its interval cut to what is possible: no further from zero than `reach`."""
        if self.ci is None or self.estimate is None:
            return self
        low, high = self.ci
        reach = max(reach, abs(self.estimate))
        return self.model_copy(update={"ci": (max(low, -reach), min(high, reach))})

    def negated(self) -> Self:
        """The same difference, taken the other way round."""

        def turned(ends: tuple[float, float] | None) -> tuple[float, float] | None:
            return (-ends[1], -ends[0]) if ends else None

        return self.model_copy(
            update={
                "estimate": None if self.estimate is None else -self.estimate,
                "ci": turned(self.ci),
                "bounds": turned(self.bounds),
                "across_wordings": self.across_wordings.negated() if self.across_wordings else None,
            }
        )


class Tested(Protocol):
    """A result that `adjust` can correct.

    Attributes:
        p: The uncorrected p-value, or None if no test was possible.
        p_adjusted: Where `adjust` writes the corrected one.
    """

    p_adjusted: float | None

    @property
    def p(self) -> float | None: ...


@runtime_checkable
class StatesDetectable(Protocol):
    """A result that says how small an effect it could have found, which depends on its correction."""

    def allow_for(self, tests: int) -> None:
        """Work out the detectable size again.

        Args:
            tests: How many tests are corrected together, this one included.
        """


def critical_t(df: float, tail: float = TAIL) -> float:
    """The value that Student's t exceeds with the probability `tail`."""
    return float(scipy.special.stdtrit(df, 1 - tail))


def t_estimate(value: float, variance: float, df: float, tail: float = TAIL) -> Estimate:
    """A value with its interval and its two-sided test against zero, by Student's t.

    Args:
        value: The point estimate.
        variance: The square of its standard error.
        df: The degrees of freedom.
        tail: How often each end of the interval may miss.

    Returns:
        An estimate that is not yet corrected for other tests. Its standard error is at least `ROUNDING`.
    """
    se = max(math.sqrt(variance), ROUNDING)
    margin = critical_t(df, tail) * se
    one_tail = scipy.special.stdtr(df, -abs(value) / se)
    result = Estimate(
        estimate=value,
        se=se,
        df=df,
        ci=(value - margin, value + margin),
        p=float(2 * one_tail),
    )
    result.allow_for(tests=1)
    return result


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down adjustment, which holds under any dependence.

    Args:
        p_values: One for each test of a family.

    Returns:
        The adjusted p-values, in the same order.
    """
    order = np.argsort(p_values, kind="stable")
    smallest_first = np.asarray(p_values, float)[order]
    tests_left = np.arange(len(order), 0, -1)
    never_falling = np.maximum.accumulate(smallest_first * tests_left)
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(never_falling, 1)
    return list(adjusted.tolist())


def weighted_holm(p_values: Sequence[float], weights: Sequence[float], total_weight: float) -> list[float]:
    """Holm's adjustment, where each test has a share of the level in proportion to its weight.

    Args:
        p_values: One for each test that was made.
        weights: Their weights.
        total_weight: That of the whole family, with the tests that were not made.

    Returns:
        The adjusted p-values, in the same order.
    """
    adjusted = [1.0] * len(p_values)
    highest = 0.0
    for test in np.argsort(np.divide(p_values, weights), kind="stable"):
        highest = max(highest, p_values[test] * max(total_weight / weights[test], 1))
        adjusted[test] = min(highest, 1)
        total_weight -= weights[test]
    return adjusted


def adjust(family: Iterable[Tested]) -> None:
    """Correct a family of tests in place, by Holm's (1979) method.

    Args:
        family: The results to correct together. Each that has a `p` gets its `p_adjusted`, and its
            detectable size is updated if it states one. The others are left alone, and not counted.
            Their estimates across wordings are corrected as a family of their own.
    """
    tested = []
    p_values = []
    for member in family:
        if member.p is not None:
            tested.append(member)
            p_values.append(member.p)
    for member, p_adjusted in zip(tested, holm(p_values), strict=True):
        member.p_adjusted = p_adjusted
        if isinstance(member, StatesDetectable):
            member.allow_for(len(tested))

    estimates = [member for member in tested if isinstance(member, Estimate)]
    if across_wordings := [found.across_wordings for found in estimates if found.across_wordings]:
        adjust(across_wordings)


def finite(value: SupportsFloat) -> float | None:
    """The value as a plain float, or None if it is NaN or infinite."""
    return float(value) if math.isfinite(value) else None


def mean_present(values: Array, axis: int = -1) -> Array:
    """The mean of the values that are not NaN.

    Args:
        values: Numbers, with NaN for a missing one.
        axis: The axis to average over.

    Returns:
        The means, with NaN (and no warning) where all values are missing.
    """
    present = (~np.isnan(values)).sum(axis)
    divisor = np.where(present > 0, present, np.nan)
    return np.asarray(np.nansum(values, axis) / divisor)
