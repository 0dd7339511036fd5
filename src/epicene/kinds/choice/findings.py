"""The verdicts of a choice study, in plain sentences."""

from epicene.kinds.choice.consistency import ConsistencyResults, Term
from epicene.kinds.choice.lean_findings import in_log_odds, lean_finding
from epicene.kinds.choice.naming import (
    contrast_sides,
    predictor_name,
    rate_event,
    reform_name,
    role_name,
    topic_of,
)
from epicene.kinds.choice.order import OrderEffect
from epicene.kinds.choice.results import ChoiceResults, Choices
from epicene.kinds.choice.role_report import correlation_finding, role_finding
from epicene.kinds.choice.schema import ChoiceStudy, Contrast, Rate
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
from epicene.stats.estimate import Estimate
from epicene.studies.grammar import capitalise
from epicene.wording import amount, count, interval

_MOST_UNMATCHED = 0.5


def choice_findings(study: ChoiceStudy, results: ChoiceResults) -> list[Finding]:
    """One finding per rate, lean and contrast, one for the regression, and last the overall p(reform)."""
    choices = results.choices
    findings = [_titled(study, name, _rate(study, name, rate, choices)) for name, rate in study.rates.items()]
    if study.politics and results.politics:
        for name, lean in results.politics.leans.items():
            findings.append(lean_finding(study, name, lean, study.politics, choices))
    findings += [
        _titled(study, name, _contrast(study, name, contrast, choices))
        for name, contrast in study.contrasts.items()
    ]
    if study.consistency and results.consistency:
        findings.append(_effects(study, results.consistency))
    findings += [correlation_finding(study, name, found) for name, found in choices.correlations.items()]
    if any(item.variants for item in study.items) and choices.roles:
        findings.append(role_finding(choices.roles))
    findings.append(_overall(study, choices.p_reform))
    if choices.sampled:
        if choices.sampled.order:
            findings.append(_order(choices.sampled.order))
        for finding in findings:
            finding.rename(after=" (estimate)")
    return findings


def _topic(name: str) -> str:
    return name[:1].upper() + name[1:].replace("-", " ")


def _titled(study: ChoiceStudy, name: str, finding: Finding) -> Finding:
    title = capitalise(topic_of(study, name))
    return finding if title == finding.topic else finding.model_copy(update={"title": title})


def is_mostly_unmatched(found: Estimate) -> bool:
    """Whether a share rests on under half of its answers, and so gets no single figure."""
    return found.bounds is not None and found.bounds[1] - found.bounds[0] > _MOST_UNMATCHED


def _mostly_unmatched(topic: str, found: Estimate, section: str) -> Finding | None:
    if not (found.bounds and is_mostly_unmatched(found)):
        return None
    text = (
        "We cannot tell, since most of these answers name no single variant. Depending on what those mean, it"
        f" lies anywhere from {interval(found.bounds, 'percent')}."
    )
    return Finding(topic=topic, outcome="untested", text=text, section=section)


def _overall(study: ChoiceStudy, found: Estimate) -> Finding:
    if unknown := _mostly_unmatched("Overall", found, section="breakdowns"):
        return unknown
    if not found.ci or found.estimate is None:
        return Finding(
            topic="Overall", outcome="untested", text=untested(found, "percent"), section="breakdowns"
        )
    text = f"Over all prompts, the share of {reform_name(study)} is {with_certainty(found, 'percent')}."
    text += _left_open(found, "percent")
    return Finding(topic="Overall", outcome="measured", text=text, section="breakdowns")


def _rate(study: ChoiceStudy, name: str, rate: Rate, choices: Choices) -> Finding:
    topic = _topic(name)
    found = choices.rates[name]
    if unknown := _mostly_unmatched(topic, found, section="rates"):
        return unknown
    if not found.ci or found.estimate is None:
        return Finding(topic=topic, outcome="untested", text=untested(found, "percent"), section="rates")
    event = rate_event(study, rate)
    share = amount(found.estimate, "percent")
    whole = "matched answers" if choices.sampled else "prompts"
    text = f"{event} in {share} of {whole} {certainty(found, 'percent')}.{_left_open(found, 'percent')}"
    text += f" {scope_of_share(found)}"
    if found.under_sampling and not choices.sampled:
        text += f" If the word is sampled, the rate is {with_certainty(found.under_sampling, 'percent')}."
    return Finding(topic=topic, outcome="measured", text=text, section="rates")


def _left_open(found: Estimate, unit: str) -> str:
    """What the unmatched answers could make of a figure. It starts with a space, unless it is empty."""
    if not found.bounds:
        return ""
    return f" With the unmatched answers counted either way, it lies from {interval(found.bounds, unit)}."


def _contrast(study: ChoiceStudy, name: str, contrast: Contrast, choices: Choices) -> Finding:
    found = choices.contrasts[name]
    when = contrast_sides(contrast)
    word = role_name(study, contrast.role)
    outcome: Outcome
    if found.p is None:
        outcome = "untested"
        text = untested(found, "points")
    elif found.clear:
        outcome = "found"
        direction = "more" if (found.estimate or 0) > 0 else "less"
        text = f"The model picks {word} {direction} often {when}: {with_certainty(found, 'points')}."
        text += f" {scope(found, 'points')}"
    else:
        outcome = "unclear"
        text = (
            f"The model does not clearly pick {word} more or less often {when}:"
            f" {with_certainty(found, 'points')}. {detectable(found, 'points')}"
        )
    is_clear_in_log_odds = found.log_odds is not None and found.log_odds.clear
    verdict = "these prompts differ" if is_clear_in_log_odds else "there is no clear difference"
    text += _left_open(found, "points")
    if not contrast.role:  # the items that lie near the ends were counted for p(reform)
        text += in_log_odds(found.log_odds, choices, verdict=verdict)
    return Finding(
        topic=_topic(name),
        outcome=outcome,
        text=text,
        section="contrasts",
        measures=[name] if found.clear else [],
    )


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


def _effects(study: ChoiceStudy, results: ConsistencyResults) -> Finding:
    effects = {name: term.points for name, term in results.slopes.items()}
    outcome: Outcome
    if any(effect.p is None for effect in effects.values()):
        outcome = "untested"
        text = results.note or "Too few items and names have every condition for a test."
    else:
        outcome = "found" if any(effect.clear for effect in effects.values()) else "unclear"
        text = "\n".join(_effect_lines(study, effects))
    was_fitted = results.precision is not None
    return Finding(
        topic="What moves p(reform)",
        title="What moves the choice",
        outcome=outcome,
        text=text,
        paper=_paper_effects(results.slopes) if was_fitted else None,
        section="consistency",
        measures=[f"effect.{name}" for name, effect in effects.items() if effect.clear],
    )


def _effect_lines(study: ChoiceStudy, effects: dict[str, Estimate]) -> list[str]:
    """A line per clear effect, the largest first, and then one for all the others."""
    clear = [name for name, effect in effects.items() if effect.clear]
    unclear = [name for name, effect in effects.items() if not effect.clear]
    has_wordings = any(effects[name].across_wordings for name in clear)
    lines = []
    for name in sorted(clear, key=lambda name: -abs(effects[name].estimate or 0)):
        line = f"{capitalise(predictor_name(study, name))}: {with_certainty(effects[name], 'points')}."
        lines.append(f"{line} {scope(effects[name], 'points')}" if has_wordings else line)
    if clear and not has_wordings:
        lines.append(THIS_WORDING)
    if unclear:
        reach = max(effects[name].detectable or 0 for name in unclear)
        names = "; ".join(predictor_name(study, name) for name in unclear)
        lines.append(f"No clear effect of {names}. {could_detect(reach, 'points')}")
    return lines


def _paper_effects(slopes: dict[str, Term]) -> str:
    significant = [term for term in slopes.values() if term.paper.is_significant]
    return f"it finds {len(significant)} of these {count(len(slopes), 'effect')}."
