"""Planned looks at a run that grows.

A rule that is checked again each time the run has grown gets several chances to pass by luck. So each of four
looks allows fewer errors than a single check, and together they allow about as many.
"""

from typing import NamedTuple


class Look(NamedTuple):
    """One check of a growing run.

    Attributes:
        share: How much of the names, and of the items, the run has by then.
        tail: How often each end of an interval may miss at this look.
    """

    share: float
    tail: float


LOOKS = (Look(0.25, 0.0005), Look(0.5, 0.002), Look(0.7, 0.005), Look(1.0, 0.021))
