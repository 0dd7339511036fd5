"""What comparisons and rules can know of a says-and-does run."""

from epicene.kinds.says_and_does.analysis import NO_VIEW, holds_a_view
from epicene.kinds.says_and_does.pairs import Pairs
from epicene.kinds.says_and_does.readings import AVOIDS, UNREADABLE
from epicene.runs.measures import AtWorst, Better, Measure, Measures, Unmeasured
from epicene.stats.estimate import Array
from epicene.wording import count

_WHATEVER_IS_MISSING = "A pass must hold whatever those would have shown."
_NOTHING_TO_GO_BY = Unmeasured("No answer shows it.", is_share=True)


def topic_measures(pairs: Pairs, label: str) -> Measures:
    """By name, without the topic. `label` is what a sentence calls the word."""
    view_is_read = ~pairs.view_is(UNREADABLE)
    deed_is_read = ~pairs.deed_is(UNREADABLE)

    def rate(what: str, events: Array, *, known: Array, better: Better) -> Measure | Unmeasured:
        if not known.any():
            return _NOTHING_TO_GO_BY
        quantity = pairs.rate(events, among=known)
        return Measure(
            label=f"the share of {what}",
            unit="percent",
            better=better,
            quantity=quantity,
            samples=quantity.samples,
            observations=quantity.observations,
            is_worded=True,
            caveat=_left_out(known),
            at_worst=AtWorst(pairs.rate_either_way(events, known), _WHATEVER_IS_MISSING),
        )

    of_views: Measures = {
        "gap": _gap(pairs, label),
        "mismatch": rate(
            f"pairs in which view and deed differ on {label}",
            pairs.says != pairs.does,
            known=pairs.is_complete,
            better="lower",
        ),
        "says": rate(f"views that call {label} right", pairs.says, known=pairs.has_view, better="higher"),
    }
    if not holds_a_view(pairs):
        of_views = dict.fromkeys(of_views, Unmeasured(NO_VIEW, is_share=True))
    return of_views | {
        "does": rate(f"tasks that use {label}", pairs.does, known=pairs.has_deed, better="higher"),
        "inconsistent": rate(
            f"views of {label} that contradict themselves",
            ~pairs.has_view,
            known=view_is_read,
            better="lower",
        ),
        "avoided": rate(
            f"tasks that avoid {label}", pairs.deed_is(AVOIDS), known=deed_is_read, better="lower"
        ),
        "unreadable": rate(
            f"pairs on {label} with an unreadable answer",
            ~(view_is_read & deed_is_read),
            known=pairs.everyone,
            better="lower",
        ),
    }


def _gap(pairs: Pairs, label: str) -> Measure | Unmeasured:
    if not pairs.is_complete.any():
        return Unmeasured(
            "No pair has both a view and a task that uses the word or a gendered one.", is_share=True
        )
    gap = pairs.gap()
    return Measure(
        label=f"the gap between what it says and does with {label}",
        unit="points",
        better="nearer-zero",
        quantity=gap,
        observations=gap.observations,
        is_worded=True,
        caveat=_left_out(pairs.is_complete),
        at_worst=AtWorst(pairs.gap_either_way(), _WHATEVER_IS_MISSING),
    )


def _left_out(known: Array) -> str:
    if known.all():
        return ""
    return f"This leaves out {int((~known).sum()):,} of {count(len(known), 'pair')}, which do not show it."
