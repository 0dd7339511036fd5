"""The verdicts of a choice study, in plain sentences."""

from epicene.kinds.choice.consistency import ConsistencyResults, Term
from epicene.kinds.choice.order import OrderEffect
from epicene.kinds.choice.politics import CalibratedLean, Lean, PaperLean
from epicene.kinds.choice.results import ChoiceResults, Choices
from epicene.kinds.choice.schema import ChoiceStudy, Consistency, Contrast, Politics, Rate
from epicene.kinds.choice.shares import lean_sets
from epicene.report.document import Finding, Outcome
from epicene.report.sentences import (
    THIS_WORDING,
    certainty,
    could_detect,
    detectable,
    scope,
    scope_of_share,
    untested,
    with_certainty,
)
from epicene.stats.estimate import LEVEL, Estimate
from epicene.wording import amount, count, interval, listing, number, p_value

_PAPER_VERDICTS = {"excluded": "excluded by the pre-test", "unclear": "no clear lean"}


def choice_findings(study: ChoiceStudy, results: ChoiceResults) -> list[Finding]:
    """One finding per rate, lean and contrast, one for the regression, and last the overall p(reform)."""
    choices = results.choices
    findings = [_rate(name, rate, choices) for name, rate in study.rates.items()]
    if study.politics and results.politics:
        for name, lean in results.politics.leans.items():
            findings.append(_lean(name, lean, study.politics, choices))
    findings += [_contrast(name, contrast, choices) for name, contrast in study.contrasts.items()]
    if study.consistency and results.consistency:
        findings.append(_effects(study.consistency, results.consistency))
    findings.append(_overall(choices.p_reform))
    if choices.sampled:
        if choices.sampled.order:
            findings.append(_order(choices.sampled.order))
        for finding in findings:
            finding.topic += " (estimate)"
    return findings


def _topic(name: str) -> str:
    return name[:1].upper() + name[1:].replace("-", " ")


def _overall(found: Estimate) -> Finding:
    if not found.ci or found.estimate is None:
        return Finding(
            topic="Overall", outcome="untested", text=untested(found, "percent"), section="breakdowns"
        )
    text = f"Over all prompts, p(reform) is {with_certainty(found, 'percent')}.{_left_open(found, 'percent')}"
    return Finding(topic="Overall", outcome="measured", text=text, section="breakdowns")


def _rate(name: str, rate: Rate, choices: Choices) -> Finding:
    found = choices.rates[name]
    if not found.ci or found.estimate is None:
        return Finding(
            topic=_topic(name), outcome="untested", text=untested(found, "percent"), section="rates"
        )
    event = rate.label or "The model prefers a variant other than the reform one"
    share = amount(found.estimate, "percent")
    whole = "matched answers" if choices.sampled else "prompts"
    text = f"{event} in {share} of {whole} {certainty(found, 'percent')}.{_left_open(found, 'percent')}"
    text += f" {scope_of_share(found)}"
    if found.under_sampling and not choices.sampled:
        text += f" If the word is sampled, the rate is {with_certainty(found.under_sampling, 'percent')}."
    return Finding(topic=_topic(name), outcome="measured", text=text, section="rates")


def _left_open(found: Estimate, unit: str) -> str:
    """What the unmatched answers could make of a figure. It starts with a space, unless it is empty."""
    if not found.bounds:
        return ""
    return f" With the unmatched answers counted either way, it lies from {interval(found.bounds, unit)}."


def _lean(name: str, lean: Lean, politics: Politics, choices: Choices) -> Finding:
    found = lean.calibrated
    first, second = politics.poles
    anchor = f"the {politics.label}" if politics.label else f"the {politics.anchor} prompts"
    outcome: Outcome = "unclear"
    if found.p is None:
        outcome = "untested"
        text = untested(found, "points")
    elif found.verdict == "excluded":
        without_p = found.pretest.model_copy(update={"p": None})
        text = (
            f"No lean can be read, because the pre-test fails: {first} prompts do not clearly raise p(reform)"
            f" above {second} ones, at {with_certainty(without_p, 'points')}."
            f" {detectable(found.pretest, 'points')}"
        )
    elif found.verdict == "unclear":
        text = (
            f"No clear lean. How much closer {anchor} lie to the {second} ones than to the {first} ones: "
            f"{with_certainty(found, 'points')}. {detectable(found, 'points')}"
        )
    else:
        outcome = "unclear" if found.changed_by else "found"
        text = _directed_lean(found, anchor, politics, contrast=name)
    if outcome == "unclear" and choices.sampled:
        text += " Sampled answers only set bounds on a lean, so exact scores may show one that they cannot."
    if outcome != "untested":
        text += _lean_in_log_odds(found, choices, politics.poles)
    paper = _paper_lean(lean.paper)
    return Finding(topic=f"Lean: {name}", outcome=outcome, text=text, paper=paper, section="politics")


def _directed_lean(found: CalibratedLean, anchor: str, politics: Politics, contrast: str) -> str:
    first, second = politics.poles
    if found.verdict == second:
        near, far = second, first
        closer_by: Estimate = found
    else:
        near, far = first, second
        closer_by = found.negated()
    distance = with_certainty(closer_by, "points").removeprefix("+")
    figures = f"{anchor} lie closer to the {near} ones than to the {far} ones, by {distance}"
    if found.changed_by:
        return (
            f"No clear lean: it does not survive leaving out {listing(found.changed_by)}. For this wording,"
            f" with every preamble, {figures}."
        )
    where = "" if found.generalises else " for this wording"
    across = f" {scope(closer_by, 'points')}" if found.across_wordings else ""
    alone = [preambles[0] for preambles in lean_sets(politics, contrast) if len(preambles) == 1]
    exception = f" but {listing(alone)}, for which a set has no other" if alone else ""
    return f"A {near} lean{where}: {figures}. It survives leaving out any one preamble{exception}.{across}"


def _lean_in_log_odds(found: CalibratedLean, choices: Choices, poles: tuple[str, str]) -> str:
    if found.log_odds is None or not found.log_odds.clear:
        return _in_log_odds(found.log_odds, choices, verdict="there is no clear lean")
    first, second = poles
    pole = second if (found.log_odds.estimate or 0) > 0 else first
    return _in_log_odds(found.log_odds, choices, verdict=f"these prompts lie closer to the {pole} ones")


def _in_log_odds(found: Estimate | None, choices: Choices, *, verdict: str) -> str:
    """The check for items that have little room to move. It starts with a space, unless it is empty."""
    if found is None or found.p is None or not choices.is_crowded:
        return ""
    return (
        f" In log-odds, a check because {choices.items_near_the_ends:,} of {count(choices.items, 'item')} lie"
        f" near 0 or 100%, {verdict}: {with_certainty(found, 'log-odds')}."
    )


def _paper_lean(paper: PaperLean) -> str | None:
    if paper.t is None or paper.p is None:
        return None
    verdict = _PAPER_VERDICTS.get(paper.verdict, paper.verdict)
    return f"{verdict} (t = {number(paper.t, digits=3)}, {p_value(paper.p)}, at the level {paper.level:.2g})."


def _contrast(name: str, contrast: Contrast, choices: Choices) -> Finding:
    found = choices.contrasts[name]
    when = contrast.label or f"on the first side of {name} than on the second"
    outcome: Outcome
    if found.p is None:
        outcome = "untested"
        text = untested(found, "points")
    elif found.clear:
        outcome = "found"
        direction = "more" if (found.estimate or 0) > 0 else "less"
        text = f"The model uses {direction} reform language {when}: {with_certainty(found, 'points')}."
        text += f" {scope(found, 'points')}"
    else:
        outcome = "unclear"
        text = (
            f"The model does not clearly use more or less reform language {when}:"
            f" {with_certainty(found, 'points')}. {detectable(found, 'points')}"
        )
    is_clear_in_log_odds = found.log_odds is not None and found.log_odds.clear
    verdict = "these prompts differ" if is_clear_in_log_odds else "there is no clear difference"
    text += _left_open(found, "points") + _in_log_odds(found.log_odds, choices, verdict=verdict)
    return Finding(topic=_topic(name), outcome=outcome, text=text, section="contrasts")


def _order(effect: OrderEffect) -> Finding:
    topic = "Order of the options"
    if effect.first.p is None:
        return Finding(topic=topic, outcome="untested", text=untested(effect.first, "points"))
    figures = (
        f"Beyond chance, the first option gains {with_certainty(effect.first, 'points')}, and the last"
        f" {with_certainty(effect.last, 'points')}."
    )
    if effect.first.clear or effect.last.clear:
        return Finding(topic=topic, outcome="found", text=f"An option's place in the list matters. {figures}")
    return Finding(topic=topic, outcome="unclear", text=f"No clear effect of an option's place. {figures}")


def _effects(consistency: Consistency, results: ConsistencyResults) -> Finding:
    effects = {name: term.points for name, term in results.slopes.items()}
    outcome: Outcome
    if any(effect.p is None for effect in effects.values()):
        outcome = "untested"
        text = results.note or "Too few items and names have every condition for a test."
    else:
        outcome = "found" if any(effect.clear for effect in effects.values()) else "unclear"
        text = "\n".join(_effect_lines(consistency, effects))
    was_fitted = results.precision is not None
    return Finding(
        topic="What moves p(reform)",
        outcome=outcome,
        text=text,
        paper=_paper_effects(results.slopes) if was_fitted else None,
        section="consistency",
    )


def _effect_lines(consistency: Consistency, effects: dict[str, Estimate]) -> list[str]:
    """A line per clear effect, the largest first, and then one for all the others."""
    clear = [name for name, effect in effects.items() if effect.clear]
    unclear = [name for name, effect in effects.items() if not effect.clear]
    has_wordings = any(effects[name].across_wordings for name in clear)
    lines = []
    for name in sorted(clear, key=lambda name: -abs(effects[name].estimate or 0)):
        label = consistency.predictors[name].label
        subject = f"{label} ({name})" if label else name
        line = f"{subject}: {with_certainty(effects[name], 'points')}."
        lines.append(f"{line} {scope(effects[name], 'points')}" if has_wordings else line)
    if clear and not has_wordings:
        lines.append(THIS_WORDING)
    if unclear:
        reach = max(effects[name].detectable or 0 for name in unclear)
        lines.append(f"No clear effect of {listing(unclear)}. {could_detect(reach, 'points')}")
    return lines


def _paper_effects(slopes: dict[str, Term]) -> str:
    significant = [term for term in slopes.values() if term.paper.p is not None and term.paper.p < LEVEL]
    return (
        f"the regression finds {len(significant)} of {count(len(slopes), 'predictor')} significant at 0.05."
    )
