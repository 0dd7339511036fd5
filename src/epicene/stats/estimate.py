"""An estimate with its uncertainty, and corrections for multiple tests."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy import special

Array = NDArray[Any]

LEVEL = 0.05
POWER = 0.8
_ROUNDING = 1e-9  # no standard error is smaller, so that rounding noise is never an effect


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

    @property
    def clear(self) -> bool:
        p = self.p if self.p_adjusted is None else self.p_adjusted
        return p is not None and p < LEVEL

    def allow_for(self, tests: int) -> None:
        """Set `detectable` for the strictest step of Holm's method among this many tests."""
        if self.se is not None and self.df is not None:
            self.detectable = float(special.stdtrit(self.df, [1 - LEVEL / 2 / tests, POWER]).sum()) * self.se


def t_estimate(value: float, variance: float, df: float) -> Estimate:
    se = max(math.sqrt(variance), _ROUNDING)
    critical = float(special.stdtrit(df, 1 - LEVEL / 2))
    found = Estimate(
        estimate=value,
        se=se,
        df=df,
        ci=(value - critical * se, value + critical * se),
        p=float(2 * special.stdtr(df, -abs(value) / se)),
    )
    found.allow_for(1)
    return found


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down adjustment, which holds under any dependence."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.asarray(p_values, float)[order] * np.arange(len(order), 0, -1))
    return list(np.minimum(adjusted, 1).tolist())


def adjust(family: Iterable[Any]) -> None:
    """Set `p_adjusted` on every member that has a `p`."""
    tested = [member for member in family if member.p is not None]
    for member, p in zip(tested, holm([member.p for member in tested]), strict=True):
        member.p_adjusted = p
        if hasattr(member, "allow_for"):
            member.allow_for(len(tested))


def finite(value: Any) -> float | None:
    return float(value) if math.isfinite(value) else None


def mean_present(values: Array, axis: int = -1) -> Array:
    """The mean of the values that are not NaN, and NaN where there are none."""
    present = (~np.isnan(values)).sum(axis)
    return np.asarray(np.nansum(values, axis) / np.where(present, present, np.nan))
