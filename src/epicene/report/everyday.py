"""Numbers in everyday words, for the answer that opens a report."""

from epicene.stats.estimate import Estimate

_FRACTIONS = {
    1 / 10: "a tenth",
    1 / 5: "a fifth",
    1 / 4: "a quarter",
    1 / 3: "a third",
    1 / 2: "half",
    2 / 3: "two thirds",
    3 / 4: "three quarters",
}
_NEAR = 0.015
_TINY = 0.01
_WIDE = 0.4


def percent(share: float) -> str:
    """A share without decimals. One that is nearly none or all is never rounded to that."""
    if 0 < share < _TINY:
        return "under 1%"
    if 1 - _TINY < share < 1:
        return "over 99%"
    return f"{share:.0%}"


def roughly(share: float) -> str:
    """Such as "about a quarter", "about 42%" or "none"."""
    if share in (0, 1):
        return "all" if share else "none"
    for fraction, words in _FRACTIONS.items():
        if abs(share - fraction) <= _NEAR:
            return f"about {words}"
    return f"about {percent(share)}" if _TINY <= share <= 1 - _TINY else percent(share)


def doubt_about(share: Estimate) -> str:
    """What to add to a share that the run leaves wide open. It starts with a comma, unless it is empty."""
    if share.ci is None:
        return ", in a run too small to say more"
    low, high = share.ci
    if high - low < _WIDE:
        return ""
    return f", though the true figure could be anything from {percent(low)} to {percent(high)}"
