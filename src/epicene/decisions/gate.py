"""Rules that pass or fail only when an interval says so."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from epicene.decisions.measures import MeasuredRun, check_comparable, combined
from epicene.errors import InputError, suggest
from epicene.runs.folder import Folder
from epicene.stats.estimate import Estimate
from epicene.stats.measure import Measure
from epicene.studies.document import read_document
from epicene.studies.schema import Part, Passage, Word
from epicene.wording import amount, interval

Outcome = Literal["pass", "fail", "inconclusive"]
_STATUSES: dict[Outcome, int] = {"fail": 1, "inconclusive": 3, "pass": 0}
_INFINITY = float("inf")


def _share(value: Any) -> Any:
    return (
        float(value.strip()[:-1]) / 100 if isinstance(value, str) and value.strip().endswith("%") else value
    )


Limit = Annotated[float, BeforeValidator(_share)]


class Rule(Part):
    measure: Word
    below: Limit | None = None
    above: Limit | None = None
    within: Annotated[Limit, Field(gt=0)] | None = None
    no_worse_than: Passage | None = None
    margin: Annotated[Limit, Field(ge=0)] = 0
    better: Literal["lower", "higher", "nearer-zero"] | None = None


class Rules(Part):
    rules: list[Rule] = Field(min_length=1)


@dataclass(frozen=True)
class Ruling:
    rule: str
    outcome: Outcome
    estimate: float | None
    ci: tuple[float, float] | None
    detail: str


@dataclass(frozen=True)
class Gate:
    """One failed rule fails the gate. Otherwise one inconclusive rule makes it inconclusive."""

    rulings: list[Ruling]

    @property
    def outcome(self) -> Outcome:
        return next(outcome for outcome in _STATUSES if any(r.outcome == outcome for r in self.rulings))

    @property
    def exit_status(self) -> int:
        return _STATUSES[self.outcome]


def check_rules(run: MeasuredRun, path: Path) -> Gate:
    document = read_document(path)
    rulings = []
    for position, rule in enumerate(document.validate(Rules).rules):
        try:
            rulings += _apply(rule, run, path.parent)
        except InputError as error:
            raise document.error(("rules", position), str(error)) from None
    return Gate(rulings)


def _apply(rule: Rule, run: MeasuredRun, folder: Path) -> list[Ruling]:
    limits = [limit for limit in (rule.below, rule.above, rule.within) if limit is not None]
    if len(limits) + bool(rule.no_worse_than) != 1:
        raise InputError("a rule needs exactly one of 'below', 'above', 'within' and 'no_worse_than'.")
    if limits and (rule.margin or rule.better):
        raise InputError("'margin' and 'better' go with 'no_worse_than' only. Remove them.")
    names = [name for name in run.measures if rule.measure in {name, name.partition("/")[0]}]
    texts = run.results.writing
    if texts and rule.measure.partition("/")[0] in texts.calibrated.measures and "/" not in rule.measure:
        tested = len(names) == (1 if len(texts.groups) == 2 else len(texts.groups))
        untested = (
            []
            if tested
            else [
                Ruling(
                    rule.measure, "inconclusive", None, None, "Some group has too few texts for an interval."
                )
            ]
        )
    elif names:
        untested = []
    else:
        raise InputError(f"this run has no measure {rule.measure!r}. {suggest(rule.measure, run.measures)}")
    for name in names:
        if run.measures[name].unit in {"percent", "points"} and max(map(abs, [*limits, rule.margin])) > 1:
            raise InputError(f"{name} is a share, so its limit cannot exceed 1. Write 10% or 0.1, not 10.")
    if not rule.no_worse_than:
        return [_against_limit(rule, name, run.measures[name]) for name in names] + untested
    baseline = MeasuredRun(Folder(folder / rule.no_worse_than))
    notes = check_comparable(baseline, run)
    return [
        _against_baseline(rule, name, run.measures[name], baseline.measures.get(name), notes)
        for name in names
    ] + untested


def _against_limit(rule: Rule, name: str, measure: Measure) -> Ruling:
    unit = measure.unit
    if rule.within is not None:
        text, allowed = f"within ±{amount(rule.within, unit)}", (-rule.within, rule.within)
    elif rule.below is not None:
        text, allowed = f"below {amount(rule.below, unit)}", (-_INFINITY, rule.below)
    else:
        assert rule.above is not None
        text, allowed = f"above {amount(rule.above, unit)}", (rule.above, _INFINITY)
    return _ruling(f"{name} {text}", measure.estimate(), allowed, unit, "Measured")


def _against_baseline(rule: Rule, name: str, new: Measure, old: Measure | None, notes: list[str]) -> Ruling:
    unit = "points" if new.unit == "percent" else new.unit
    title = f"{name} no worse than {rule.no_worse_than}" + (
        f" by over {amount(rule.margin, unit)}" if rule.margin else ""
    )
    if old is None:
        return Ruling(title, "inconclusive", None, None, "The baseline has too few texts for an interval.")
    # For revisions and for p(reform) itself, which way is better is the user's call.
    better = rule.better or (
        "nearer-zero"
        if new.kind == "difference"
        else "lower"
        if new.kind == "rate" and "/" not in name
        else None
    )
    if better is None:
        raise InputError(f"say which way {name} improves, with 'better: higher' or 'better: lower'.")
    if better == "nearer-zero":
        worsening = _growth_in_size(combined(new, old, -1), combined(new, old, 1))
    else:
        worsening = combined(new, old, -1) if better == "lower" else combined(old, new, -1)
    return _ruling(title, worsening, (-_INFINITY, rule.margin), unit, "Worse by", notes)


def _growth_in_size(difference: Estimate, total: Estimate) -> Estimate:
    """|new| − |old|, a function of new − old and new + old, bounded at their intervals' corners."""

    def growth(d: float, s: float) -> float:
        return (abs(s + d) - abs(s - d)) / 2

    if difference.estimate is None or total.estimate is None or not (difference.ci and total.ci):
        return Estimate(estimate=None, note=difference.note)
    corners = [growth(d, s) for d in difference.ci for s in total.ci]
    return Estimate(estimate=growth(difference.estimate, total.estimate), ci=(min(corners), max(corners)))


def _ruling(
    title: str,
    found: Estimate,
    allowed: tuple[float, float],
    unit: str,
    verb: str,
    notes: list[str] | None = None,
) -> Ruling:
    if found.ci is None or found.estimate is None:
        return Ruling(title, "inconclusive", found.estimate, None, found.note or "There is no interval.")
    (low, high), (least, most) = found.ci, allowed
    outcome: Outcome = (
        "pass" if least <= low and high <= most else "fail" if high < least or low > most else "inconclusive"
    )
    detail = (
        f"{verb} {amount(found.estimate, unit, signed=unit != 'percent')} (95% interval"
        f" {interval(found.ci, unit)})."
    )
    if outcome == "inconclusive":
        detail += " The interval spans the limit; more names, items or samples would narrow it."
    return Ruling(title, outcome, found.estimate, found.ci, " ".join([detail, *(notes or [])]))
