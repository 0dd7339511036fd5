"""What a rule demands of one measure: to keep a fixed limit, or to keep up with a baseline."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from epicene.decisions.rules import Rule
from epicene.decisions.ruling import Allowed
from epicene.errors import InputError
from epicene.runs.measures import Better, Measure
from epicene.stats.estimate import Coverage, Estimate
from epicene.stats.measure import Quantity
from epicene.wording import amount, unit_of_change

View = Callable[[Measure], Quantity]
"""Picks one of a measure's quantities, such as the one across wordings."""


@dataclass(frozen=True, kw_only=True)
class Demand:
    """One rule on one measure.

    Attributes:
        title: The rule in words.
        name: The measure's.
        measures: The run's measure, and then the baseline's if there is one.
        allowed: The values that pass.
        unit: Their unit.
        opening: The words before the value, in a sentence.
        estimate: Gives the value, from one quantity of each of the `measures`.
    """

    title: str
    name: str
    measures: list[Measure]
    allowed: Allowed
    unit: str
    opening: str
    estimate: Callable[[View, Coverage], Estimate]


def limit_demand(rule: Rule, name: str, measure: Measure) -> Demand:
    """For a rule with `below`, `above` or `within`."""
    (limit,) = rule.limits
    shown = amount(limit, measure.unit)
    if rule.within is not None:
        title = f"{name} within ±{shown}"
        allowed = Allowed(least=-limit, most=limit)
    elif rule.below is not None:
        title = f"{name} below {shown}"
        allowed = Allowed(most=limit)
    else:
        title = f"{name} above {shown}"
        allowed = Allowed(least=limit)
    return Demand(
        title=title,
        name=name,
        measures=[measure],
        allowed=allowed,
        unit=measure.unit,
        opening="Measured",
        estimate=lambda view, coverage: view(measure).estimate(coverage),
    )


def baseline_title(rule: Rule, name: str, measure: Measure) -> str:
    """A rule with `no_worse_than`, in words."""
    title = f"{name} no worse than {rule.no_worse_than}"
    if rule.margin:
        title += f" by over {amount(rule.margin, unit_of_change(measure.unit))}"
    return title


def baseline_demand(rule: Rule, name: str, *, new: Measure, old: Measure) -> Demand:
    """For a rule with `no_worse_than`."""
    better = rule.better or new.better
    if better is None:
        raise InputError(f"say which way {name} improves, with 'better: higher' or 'better: lower'.")

    def worsening(view: View, coverage: Coverage) -> Estimate:
        found = _worsening(view(new), view(old), better, coverage)
        return found.within(1) if new.is_share and better == "nearer-zero" else found

    return Demand(
        title=baseline_title(rule, name, new),
        name=name,
        measures=[new, old],
        allowed=Allowed(most=rule.margin),
        unit=unit_of_change(new.unit),
        opening="Worse by",
        estimate=worsening,
    )


def _worsening(new: Quantity, old: Quantity, better: Better, coverage: Coverage) -> Estimate:
    change = new.plus(old, -1, coverage)
    if better == "lower":
        return change
    if better == "higher":
        return change.negated()
    return _growth_in_size(difference=change, total=new.plus(old, 1, coverage))


def _growth_in_size(difference: Estimate, total: Estimate) -> Estimate:
    """|new| − |old|. It is a function of new − old and new + old, so their intervals' corners bound it."""

    def growth(new_less_old: float, new_plus_old: float) -> float:
        twice_new = new_plus_old + new_less_old
        twice_old = new_plus_old - new_less_old
        return (abs(twice_new) - abs(twice_old)) / 2

    if difference.estimate is None or total.estimate is None or not (difference.ci and total.ci):
        return Estimate(estimate=None, note=difference.note)
    corners = [growth(*corner) for corner in product(difference.ci, total.ci)]
    return Estimate(estimate=growth(difference.estimate, total.estimate), ci=(min(corners), max(corners)))
