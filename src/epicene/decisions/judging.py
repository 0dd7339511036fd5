"""Decide one demand by its interval, and take back a pass that the evidence does not bear out."""

import math
import shlex
from dataclasses import replace
from pathlib import Path

from epicene.decisions.demands import Demand, View
from epicene.decisions.rules import Rule
from epicene.decisions.ruling import Ruling, inconclusive, noted, without_pass
from epicene.report.sentences import THIS_WORDING, stated
from epicene.runs.measures import Measure
from epicene.stats.crossed import clusters_needed
from epicene.stats.estimate import Coverage, Estimate
from epicene.stats.measure import Quantity
from epicene.wording import interval

_FINEST_SHARE_OF_INTERVAL = 10
_SPANS = "The interval spans the limit."
_KEEP_TO_IT = "Choose a larger size once: growing a run until it passes lets bad models through."
_LEFT_OPEN = (
    "The answers leave it open on which side of the limit it lies, so more names or items will not settle it."
)
_UNSEEN = "A pass must also hold if a few names or items that the run did not see always go wrong."
_NO_SAMPLE_OF_WORDINGS = (
    "The rule asks for a pass across wordings, but this measure has no sample of them. Give the study"
    " paraphrases."
)


def judge(demand: Demand, rule: Rule, tail: float, folder: Path) -> Ruling:
    """The ruling on a demand of the run in `folder`. `tail` is how often each end of an interval may miss."""
    measure = demand.measures[0]
    has_wordings = all(own.across_wordings for own in demand.measures)
    view = _across_wordings if rule.wordings == "sampled" and has_wordings else _as_measured

    found = demand.estimate(view, Coverage(tail))
    if found.ci is None or found.estimate is None:
        reason = found.note or "There is no interval."
        return noted(
            inconclusive(demand.title, reason, measure=demand.name, estimate=found.estimate), measure.caveat
        )

    figures = (
        f"{demand.opening} {stated(found.estimate, demand.unit)}"
        f" ({100 * (1 - 2 * tail):g}% interval {interval(found.ci, demand.unit)})."
    )
    ruling = Ruling(
        rule=demand.title,
        outcome=demand.allowed.decide(found.ci),
        estimate=found.estimate,
        ci=found.ci,
        detail=figures,
        measure=demand.name,
        figures=figures,
    )
    ruling = noted(ruling, found.note or "")
    how_large = _how_large(demand, found, folder)
    if ruling.outcome == "inconclusive":
        ruling = noted(ruling, _why_inconclusive(demand, rule, found, tail, how_large))
    ruling = noted(ruling, measure.caveat)
    ruling = _with_labels(ruling, demand)

    at_worst = Coverage(tail, worst_unseen=True)
    if measure.at_worst:
        ruling = _unless_in_doubt(ruling, demand, _at_worst, at_worst, reason=measure.at_worst.reason)
    if ruling.outcome == "pass":
        ruling = _unless_in_doubt(ruling, demand, view, at_worst, reason=_UNSEEN)
        ruling = ruling if ruling.outcome == "pass" else noted(ruling, how_large)
    for own in demand.measures:
        if own.doubt:
            ruling = without_pass(ruling, own.doubt)

    if rule.wordings == "sampled" and not has_wordings:
        return without_pass(ruling, _NO_SAMPLE_OF_WORDINGS)
    if ruling.outcome == "inconclusive":
        return ruling
    return noted(ruling, _scope(ruling, demand, tail) if has_wordings else _one_wording(measure))


def _as_measured(measure: Measure) -> Quantity:
    return measure.quantity


def _across_wordings(measure: Measure) -> Quantity:
    return measure.across_wordings or measure.quantity


def _at_worst(measure: Measure) -> Quantity:
    return measure.at_worst.quantity if measure.at_worst else measure.quantity


def _why_inconclusive(demand: Demand, rule: Rule, found: Estimate, tail: float, how_large: str) -> str:
    if found.bounds and demand.allowed.decide(found.bounds) == "inconclusive":
        return _LEFT_OPEN
    needs = _sizes_needed(demand.measures[0], limit=rule.below or rule.margin, tail=tail)
    if not needs:
        return f"{_SPANS} {how_large}".strip()
    if rule.no_worse_than:
        return f"{_SPANS} To pass an unchanged model, a run needs {needs}. {how_large}".strip()
    return f"{_SPANS} No run this small can pass. It needs {needs}. {how_large}".strip()


def _how_large(demand: Demand, found: Estimate, folder: Path) -> str:
    """The command that plans a run to tell the estimate from its limit."""
    measure = demand.measures[0]
    if measure.observations is None or found.estimate is None:
        return ""
    limits = [limit for limit in demand.allowed if math.isfinite(limit)]
    distance = min(abs(found.estimate - limit) for limit in limits)
    if found.ci:  # an estimate right at its limit would call for a run without end
        distance = max(distance, (found.ci[1] - found.ci[0]) / _FINEST_SHARE_OF_INTERVAL)
    distance /= math.sqrt(len(demand.measures))  # two runs of that size have twice the variance
    size = f"{float(f'{100 * distance:.2g}'):g}%" if measure.is_share else f"{distance:.2g}"
    command = shlex.join(["epicene", "plan", str(folder), "--measure", demand.name, "--detect", size])
    return f"For the size that would settle it, run `{command}`. {_KEEP_TO_IT}"


def _sizes_needed(measure: Measure, *, limit: float, tail: float) -> str:
    """What is too few for even a faultless model to pass, in words. Empty if nothing is."""
    if not 0 < limit < 1:
        return ""
    needed = clusters_needed(limit, tail)
    too_few = {noun: size for noun, size in measure.samples.items() if size < needed}
    return "; and ".join(f"{needed:,} {noun}, and has {size:,}" for noun, size in too_few.items())


def _with_labels(ruling: Ruling, demand: Demand) -> Ruling:
    """Labels can fail a rule, or take back a ruling that their rate contradicts. They never pass one."""
    measure, *baseline = demand.measures
    if baseline and any(own.corrected for own in demand.measures):
        return noted(ruling, "This compares the detector's rates, and makes no use of your labels.")
    corrected = measure.corrected
    if corrected is None or corrected.estimate is None or corrected.ci is None:
        return ruling

    ruling = noted(
        ruling,
        f"Corrected by your labels, it is {stated(corrected.estimate, demand.unit)} (95% interval"
        f" {interval(corrected.ci, demand.unit)}).",
    )
    if demand.allowed.decide(corrected.ci) == "fail":
        return replace(ruling, outcome="fail")
    by_labels = demand.allowed.decide((corrected.estimate, corrected.estimate))
    if ruling.outcome not in {by_labels, "inconclusive"}:
        return replace(noted(ruling, "That is across the limit."), outcome="inconclusive")
    return ruling


def _unless_in_doubt(
    ruling: Ruling, demand: Demand, view: View, coverage: Coverage, *, reason: str
) -> Ruling:
    """Take back a pass that rests on evidence which the run does not have."""
    if ruling.outcome != "pass":
        return ruling
    worst = demand.estimate(view, coverage)
    if worst.ci is None:
        return without_pass(ruling, reason, "Too few texts are left for a pass.")
    if demand.allowed.decide(worst.ci) == "pass":
        return ruling
    consequence = f"The interval is then {interval(worst.ci, demand.unit)}, which does not pass."
    return without_pass(ruling, reason, consequence)


def _scope(ruling: Ruling, demand: Demand, tail: float) -> str:
    """Whether a pass or a failure would stand with the wordings as a sample."""
    measure = demand.measures[0]
    if measure.across_wordings is measure.quantity:
        return ""  # its own interval treats the prompts as a sample, and its caveat says how far that goes
    across = demand.estimate(_across_wordings, Coverage(tail))
    if demand.allowed.decide(across.ci) == ruling.outcome:
        return "It holds across wordings."
    if across.ci is None:
        return _one_wording(measure)
    ends = interval(across.ci, demand.unit)
    return f"That is shown for this wording only: across wordings, the interval is {ends}."


def _one_wording(measure: Measure) -> str:
    return THIS_WORDING if measure.is_worded else ""
