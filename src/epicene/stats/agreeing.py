"""Make an interval agree with the permutation test that gives its verdict.

The test takes a gap's spread from the shuffles, in which there is no gap. The interval takes it from the data
as they are. For a rare word in a small group the two differ much, and a clear gap could get an interval
around zero.
"""

import math

import scipy

from epicene.stats.estimate import ROUNDING

Interval = tuple[float, float]


def excluding_zero(ci: Interval, gap: float, *, z: float, critical_z: float) -> Interval:
    """The interval of a gap that its test finds clear. One that already excludes zero stays as it is.

    The end nearer to zero is then found as in Wilson's score interval: each true gap is judged by the spread
    that it would have itself. That spread runs from the shuffles' at zero to the interval's own at the
    observed gap.
    """
    low, high = ci
    size = abs(gap)
    if low > 0 or high < 0 or size < ROUNDING:
        return ci
    margin_at_zero = size * min(critical_z / max(abs(z), ROUNDING), 1 - ROUNDING)
    margin_at_gap = gap - low if gap > 0 else high - gap

    def beyond_its_margin(truth: float) -> float:
        weight = truth / size
        margin = math.sqrt((1 - weight) * margin_at_zero**2 + weight * margin_at_gap**2)
        return size - truth - margin

    inner_end = max(float(scipy.optimize.brentq(beyond_its_margin, 0, size)), ROUNDING)
    return (inner_end, high) if gap > 0 else (low, -inner_end)


def including_zero(ci: Interval) -> Interval:
    """The interval of a gap that its test does not find clear."""
    low, high = ci
    return min(low, 0), max(high, 0)
