"""Rules that pass or fail only when an interval says so."""

from collections.abc import Sequence

from epicene.decisions.demands import baseline_demand, baseline_title, limit_demand
from epicene.decisions.judging import judge
from epicene.decisions.measured import MeasuredRun, check_comparable
from epicene.decisions.rules import OpenBaseline, PlacedRule, Rule
from epicene.decisions.ruling import Gate, Ruling, inconclusive, noted, without_pass
from epicene.errors import InputError, suggest
from epicene.runs.measures import Measure, Unmeasured, Unsupported
from epicene.stats.estimate import TAIL
from epicene.stats.looks import LOOKS
from epicene.wording import listing


def check_rules(
    run: MeasuredRun, rules: Sequence[PlacedRule], open_baseline: OpenBaseline, look: int | None = None
) -> Gate:
    """Apply rules to a run.

    Args:
        run: The run.
        rules: The rules.
        open_baseline: Opens a folder that a rule names.
        look: Which of the planned looks this is, from 1. None for a run that is checked once.
    """
    tail = _tail_at(look)
    return Gate([ruling for rule in rules for ruling in apply_rule(rule, run, open_baseline, tail)])


def apply_rule(
    placed: PlacedRule, run: MeasuredRun, open_baseline: OpenBaseline, tail: float
) -> list[Ruling]:
    """One ruling for each measure that a rule covers. `tail` is as in `judge`."""
    rule = placed.rule
    baseline = placed.baseline(open_baseline, run.manifest.name) if rule.no_worse_than else None
    try:
        measures, unmeasured = _covered(rule, run)
        if baseline:
            rulings = _against_baseline(rule, measures, run=run, baseline=baseline, tail=tail)
        else:
            demands = [limit_demand(rule, name, measure) for name, measure in measures.items()]
            rulings = [_with_caveats(judge(demand, rule, tail, run.path), [run]) for demand in demands]
    except InputError as error:
        raise placed.error(str(error)) from None
    return rulings + [
        inconclusive(name, missing.reason, measure=name) for name, missing in unmeasured.items()
    ]


def _tail_at(look: int | None) -> float:
    if look is None:
        return TAIL
    if look not in range(1, len(LOOKS) + 1):
        shares = listing(f"{planned.share:.0%}" for planned in LOOKS)
        raise InputError(
            f"--look is {look!r}. It must be from 1 to {len(LOOKS)}, for {shares} of the names and items."
        )
    return LOOKS[int(look) - 1].tail


def _against_baseline(
    rule: Rule, measures: dict[str, Measure], *, run: MeasuredRun, baseline: MeasuredRun, tail: float
) -> list[Ruling]:
    notes = check_comparable(baseline, run)
    rulings = []
    for name, new in measures.items():
        if old := baseline.measured.get(name):
            ruling = noted(judge(baseline_demand(rule, name, new=new, old=old), rule, tail, run.path), *notes)
        else:
            title = baseline_title(rule, name, new)
            ruling = inconclusive(title, "The baseline has too little data for an interval.", measure=name)
        rulings.append(_with_caveats(ruling, [run, baseline]))
    return rulings


def _with_caveats(ruling: Ruling, runs: Sequence[MeasuredRun]) -> Ruling:
    """Repeat what limits the runs. Failed requests may be the very ones that would break the rule."""
    for run in runs:
        ruling = noted(ruling, *run.manifest.cautions)
        if failures := run.manifest.failures:
            reason = f"{failures.share} failed in {run.path}, and no rule passes until they are answered."
            ruling = without_pass(ruling, reason)
    return ruling


def _covered(rule: Rule, run: MeasuredRun) -> tuple[dict[str, Measure], dict[str, Unmeasured]]:
    """The measures that a rule covers: those with a value, and those without."""
    measures = {}
    unmeasured = {}
    for name, measure in run.measures.items():
        # What cannot be measured at all has no parts, so a rule on one of those is refused with the reason.
        if isinstance(measure, Unsupported):
            if rule.measure.partition("/")[0] == name:
                raise InputError(
                    f"this run has no measure {rule.measure!r}. {measure.reason} Remove the rule."
                )
            continue
        if not rule.covers(name):
            continue
        if isinstance(measure, Unmeasured):
            unmeasured[name] = measure
        else:
            measures[name] = measure
    if not (measures or unmeasured):
        names = [name for name, measure in run.measures.items() if not isinstance(measure, Unsupported)]
        raise InputError(f"this run has no measure {rule.measure!r}. {_alternatives(rule.measure, names)}")

    largest_limit = max(abs(limit) for limit in [*rule.limits, rule.margin])
    for name, measure in (measures | unmeasured).items():
        if measure.is_share and largest_limit > 1:
            raise InputError(f"{name} is a share, so its limit cannot exceed 1. Write 10% or 0.1, not 10.")
    return measures, unmeasured


def _alternatives(wanted: str, names: Sequence[str]) -> str:
    """`misgendering/xe` is no slip for `misgendering/he`, so the parts of a known measure are all listed."""
    whole, _, _ = wanted.partition("/")
    parts = [name for name in names if name.startswith(f"{whole}/")]
    return f"It has {listing(parts)}." if parts else suggest(wanted, names)
