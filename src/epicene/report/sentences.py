"""Phrases that the findings of every kind of report share."""

from epicene.stats.estimate import Estimate
from epicene.wording import amount, interval, p_value

NOT_PROOF = (
    '"No clear difference" does not show that there is none, and no result here shows that a model is fair: '
    "these are controlled prompts, not real use."
)
THIS_WORDING = "This holds for this wording."
PARTIAL_EVIDENCE = "This page holds only some of them; the run's table has all."

_SMALLEST_P = 0.001


def stated(value: float, unit: str, *, bare: bool = False) -> str:
    """A value in its unit. Anything but a percentage is a difference, and shows its sign."""
    return amount(value, unit, signed=unit != "percent", bare=bare)


def certainty(found: Estimate, unit: str) -> str:
    """The interval and the p-value of an estimate, in parentheses."""
    parts = []
    if found.ci:
        parts.append(f"95% interval {interval(found.ci, unit)}")
    if found.p is not None:
        p = found.p if found.p_adjusted is None else found.p_adjusted
        correction_shows = p != found.p and p >= _SMALLEST_P
        parts.append(f"{p_value(p)} after correction" if correction_shows else p_value(p))
    return f"({'; '.join(parts)})"


def with_certainty(found: Estimate, unit: str) -> str:
    """An estimate in full, such as "+2.0 points (95% interval +1.0 to +3.0; p = 0.002)"."""
    return f"{stated(found.estimate or 0, unit)} {certainty(found, unit)}"


def scope(found: Estimate, unit: str) -> str:
    """What to say after a clear verdict: whether it holds for other wordings of the prompts too."""
    across = found.across_wordings
    if across is None or across.ci is None:
        return THIS_WORDING
    if found.generalises:
        return f"It holds across wordings {certainty(across, unit)}."
    return f"That is shown for this wording only: across wordings it is not clear {certainty(across, unit)}."


def scope_of_share(found: Estimate) -> str:
    """What to say after a rate, which has no verdict: how far it may lie for other wordings."""
    across = found.across_wordings
    if across is None or across.ci is None:
        return THIS_WORDING
    return f"Across wordings, the interval is {interval(across.ci, 'percent')}."


def could_detect(size: float, unit: str) -> str:
    """The smallest effect that a run would probably have found. No share can move by over 100 points."""
    if unit == "points" and size > 1:
        return "This run is so small that even a very large difference could have been missed."
    return f"This run could have detected about {amount(size, unit)}."


def detectable(found: Estimate, unit: str) -> str:
    """What to say after an unclear verdict: how large an effect the run could have found."""
    reach = could_detect(found.could_miss, unit)
    excludes_zero = found.ci is not None and found.ci[0] * found.ci[1] > 0
    if excludes_zero:
        return f"Among this many tests, chance often gives one such interval. {reach}"
    return reach


def untested(found: Estimate, unit: str) -> str:
    """What to say of an estimate that has no interval: its value, and the reason."""
    if found.estimate is None:
        return found.note or "No answer tells it."
    return f"Measured {stated(found.estimate, unit)}. {found.note}"
