"""Which of several runs is highest."""

import math

from epicene.decisions.compare import Compared
from epicene.report.everyday import percent
from epicene.runs.measures import Measure
from epicene.stats.estimate import LEVEL, ROUNDING
from epicene.studies.grammar import capitalise
from epicene.wording import amount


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
        _ranking({label: own[name] for label, own in runs.items()})
        for name in dict.fromkeys([*rates[:1], *shared[:1]])
    ]
    return list(filter(None, sentences))


def _ranking(runs: dict[str, Measure]) -> str:
    """Over what all the runs have. A gap is ranked by its size, whichever way it points."""
    measure, *_ = runs.values()
    is_gap = measure.better == "nearer-zero"
    values = {}
    for label, own in runs.items():
        quantity = own.quantity
        for other in runs.values():
            quantity = quantity.shared_with(other.quantity)
        value = quantity.estimate().estimate
        if value is None:
            return ""
        values[label] = abs(value) if is_gap else value

    def shown(label: str) -> str:
        value = percent(values[label]) if measure.unit == "percent" else amount(values[label], measure.unit)
        return f"{label} ({value})"

    order = sorted(values, key=lambda label: -values[label])
    highest, second, lowest = order[0], order[1], order[-1]
    if values[highest] - values[lowest] < ROUNDING:
        return ""
    most, least = ("largest", "smallest") if is_gap else ("highest", "lowest")
    text = f"{capitalise(measure.label)} is {most} for {shown(highest)} and {least} for {shown(lowest)}"
    if _is_clearly_above(runs[highest], runs[second], pairs=math.comb(len(runs), 2)):
        return f"{text}."
    if len(runs) == 2:
        return f"{text}, but chance can explain that."
    return f"{text}, but {highest} is not clearly above {shown(second)}."


def _is_clearly_above(first: Measure, second: Measure, pairs: int) -> bool:
    """The two were picked from among all the pairs, so the test allows for them all."""
    ours = first.quantity.shared_with(second.quantity)
    theirs = second.quantity.shared_with(first.quantity)
    tests = [ours.plus(theirs, sign=-1)]
    if first.better == "nearer-zero":
        tests.append(ours.plus(theirs, sign=1))
    return all(test.p is not None and test.p * pairs * first.family < LEVEL for test in tests)
