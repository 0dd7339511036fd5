"""Which of several runs is highest."""

from collections.abc import Mapping

from epicene.decisions.compare import Compared
from epicene.report.everyday import percent
from epicene.runs.measures import Measure
from epicene.stats.estimate import LEVEL, ROUNDING
from epicene.studies.grammar import capitalise
from epicene.wording import amount, listing

_WIDEST_BOUNDS = 0.1
_MOST_NAMED = 3


def is_left_open(bounds: tuple[float, float]) -> bool:
    """Whether so many answers are unread that a share has no single figure."""
    least, most = bounds
    return most - least > _WIDEST_BOUNDS


def ranking_sentences(compared: Compared) -> list[str]:
    """For the measure that the study is about, after its first rate if that is another one."""
    runs = dict(zip(compared.comparison.runs, (run.measured for run in compared.runs), strict=True))
    baseline, *_ = runs.values()
    shared = [
        name
        for name, measure in baseline.items()
        if measure.is_compared and all(name in own for own in runs.values())
    ]
    rates = [name for name in shared if baseline[name].unit == "percent"]
    sentences = [
        _ranking(compared, name, {label: own[name] for label, own in runs.items()})
        for name in dict.fromkeys([*rates[:1], *shared[:1]])
    ]
    return list(filter(None, sentences))


def _ranking(compared: Compared, name: str, runs: Mapping[str, Measure]) -> str:
    """A gap is ranked by its size, whichever way it points."""
    measure, *_ = runs.values()
    is_gap = measure.better == "nearer-zero"
    values = {label: abs(own) if is_gap else own for label, own in _known_values(runs).items()}
    order = sorted(values, key=lambda label: -values[label])
    if len(order) < 2 or values[order[0]] - values[order[-1]] < ROUNDING:
        return ""

    def tied_with(label: str) -> list[str]:
        return [other for other in order if abs(values[other] - values[label]) < ROUNDING]

    def shown(label: str) -> str:
        value = percent(values[label]) if measure.unit == "percent" else amount(values[label], measure.unit)
        return f"{listing(tied_with(label), most=_MOST_NAMED)} ({value})"

    highest, lowest = order[0], order[-1]
    second = order[len(tied_with(highest))]
    most, least = ("largest", "smallest") if is_gap else ("highest", "lowest")
    text = f"{capitalise(measure.label)} is {most} for {shown(highest)} and {least} for {shown(lowest)}"
    if not _is_clearly_above(compared, name, {highest: runs[highest], second: runs[second]}):
        doubt = f"{highest} is not clearly above {shown(second)}"
        text += f", but {'chance can explain that' if len(order) == 2 else doubt}"
    if unknown := [label for label in runs if label not in values]:
        text += f"; for {listing(unknown, most=_MOST_NAMED)}, too few answers show it"
    return f"{text}."


def _known_values(runs: Mapping[str, Measure]) -> dict[str, float]:
    """Each run's value over what all the runs have, unless its answers leave that open."""
    values = {}
    for label, own in runs.items():
        quantity = own.quantity
        for other in runs.values():
            quantity = quantity.shared_with(other.quantity)
        found = quantity.estimate()
        shows_nothing = own.at_worst is not None and own.at_worst.quantity.estimate().estimate is None
        is_open = own.unit == "percent" and found.bounds is not None and is_left_open(found.bounds)
        if found.estimate is not None and not (shows_nothing or is_open):
            values[label] = found.estimate
    return values


def _is_clearly_above(compared: Compared, name: str, pair: Mapping[str, Measure]) -> bool:
    """Against the baseline, by the report's own test. Another pair allows for as many tests as that does."""
    comparison = compared.comparison
    first, second = pair.values()
    ours = first.quantity.shared_with(second.quantity)
    theirs = second.quantity.shared_with(first.quantity)
    if first.better == "nearer-zero" and not ours.plus(theirs, sign=1).clear:
        return False  # they may be of one size, on opposite sides of zero
    if comparison.baseline in pair:
        return any(own.clear for own in comparison.changes if own.measure == name and own.run in pair)
    p = ours.plus(theirs, sign=-1).p
    return p is not None and p * len(comparison.changes) < LEVEL
