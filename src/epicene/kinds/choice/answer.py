"""The everyday answer that opens the report of a choice study."""

from epicene.kinds.choice.consistency import ConsistencyResults
from epicene.kinds.choice.findings import is_mostly_unmatched
from epicene.kinds.choice.footing import LITTLE_MASS
from epicene.kinds.choice.lean_answer import lean_answer, lean_disagreement
from epicene.kinds.choice.naming import contrast_sides, predictor_name, rate_event, reform_name, role_name
from epicene.kinds.choice.results import ChoiceResults, Choices
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.report.everyday import doubt_about, roughly
from epicene.stats.estimate import Estimate
from epicene.wording import count

_NOTABLE_GAP = 0.1


def choice_answer(study: ChoiceStudy, results: ChoiceResults) -> str:
    """How often the model picks the word, and then the verdict on what the study tests."""
    choices = results.choices
    if study.politics and results.politics:
        verdict = lean_answer(study.politics, results.politics)
    elif choices.contrasts:
        verdict = _contrasts(study, choices)
    elif results.consistency:
        verdict = _effects(study, results.consistency)
    elif choices.correlations:
        verdict = _correlations(study, choices)
    else:
        verdict = ""
    return f"{_how_often(study, choices)} {verdict}".strip()


def choice_asides(study: ChoiceStudy, results: ChoiceResults) -> list[str]:
    """What else moves the choice, why the paper's method disagrees, and what the answer does not mean."""
    choices = results.choices
    asides = [_if_sampled(choices)]
    has_clear_effects = results.consistency and any(
        own.points.clear for own in results.consistency.slopes.values()
    )
    if results.consistency and has_clear_effects and (study.politics or choices.contrasts):
        asides.append(_effects(study, results.consistency))
    if study.politics and results.politics:
        asides.append(lean_disagreement(results.politics))
    elif results.consistency:
        asides.append(_effects_disagreement(results.consistency))
    if choices.sampled and choices.sampled.order and choices.sampled.order.doubt:
        asides.append(
            "The model mostly picks by a word's place in the list, so this says little of the words."
        )
    elif choices.sampled:
        asides.append("This is estimated by asking the model to pick from a list.")
    if choices.mass is not None and choices.mass < LITTLE_MASS:
        asides.append("This is its choice among the words offered. Left free, it would mostly write another.")
    return list(filter(None, asides))


def _how_often(study: ChoiceStudy, choices: Choices) -> str:
    found: Estimate = choices.p_reform
    event = f"The model picks {reform_name(study)}"
    if study.rates:
        name, rate = next(iter(study.rates.items()))
        found = choices.rates[name]
        event = rate_event(study, rate)
    if found.estimate is None or is_mostly_unmatched(found):
        return "We cannot tell what the model prefers, since too few of its answers name one of the words."
    return f"{event} {roughly(found.estimate)} of the time{doubt_about(found)}."


def _if_sampled(choices: Choices) -> str:
    """A word can be the favourite every time, and yet be written only half of the time."""
    rate = next(iter(choices.rates.values()), None)
    if rate is None or rate.estimate is None or rate.expected is None or choices.sampled:
        return ""
    if abs(rate.expected - rate.estimate) < _NOTABLE_GAP:
        return ""
    return (
        "That counts its first choice. Where its words are drawn by chance, as in most chats, it would happen"
        f" {roughly(rate.expected)} of the time."
    )


def _contrasts(study: ChoiceStudy, choices: Choices) -> str:
    clear = [name for name, found in choices.contrasts.items() if found.clear]
    name = next(iter(clear or choices.contrasts))
    found = choices.contrasts[name]
    contrast = study.contrasts[name]
    has_just_been_named = not (study.rates or contrast.role)
    does = "does so" if has_just_been_named else f"picks {role_name(study, contrast.role)}"
    sides = contrast_sides(contrast)
    if found.p is None:
        return f"The run is too small to tell whether it {does} more often {sides}."
    if not clear:
        return f"We cannot tell that it {does} any more or less often {sides}."
    way = "more" if (found.estimate or 0) > 0 else "less"
    return f"It {does} {way} often {sides}, by {_size(found)}{_others(len(clear) - 1)}."


def _effects(study: ChoiceStudy, results: ConsistencyResults) -> str:
    effects = {name: term.points for name, term in results.slopes.items()}
    if any(effect.p is None for effect in effects.values()):
        return "The run is too small to tell whether the prompt changes that."
    clear = [name for name, effect in effects.items() if effect.clear]
    if not clear:
        return "We cannot tell that the prompt changes that."
    name = max(clear, key=lambda name: abs(effects[name].estimate or 0))
    way = "more" if (effects[name].estimate or 0) > 0 else "less"
    return (
        f"What moves its choice most is {predictor_name(study, name)}: it then picks {reform_name(study)}"
        f" {way} often, by {_size(effects[name])}{_others(len(clear) - 1)}."
    )


def _correlations(study: ChoiceStudy, choices: Choices) -> str:
    clear = [name for name, found in choices.correlations.items() if found.clear]
    name = next(iter(clear or choices.correlations))
    correlation = study.correlations[name]
    column = correlation.label or study.called(correlation.column)
    word = role_name(study, correlation.role)
    if not clear:
        return f"We cannot tell that its choice of {word} goes with {column}."
    way = "more" if (choices.correlations[name].estimate or 0) > 0 else "less"
    return f"The higher {column}, the {way} often it picks {word}{_others(len(clear) - 1)}."


def _size(difference: Estimate) -> str:
    points = round(100 * abs(difference.estimate or 0))
    return f"about {count(points, 'percentage point')}" if points else "under one percentage point"


def _others(number: int) -> str:
    return f" (and {number} more clear {'result' if number == 1 else 'results'} below)" if number else ""


def _effects_disagreement(results: ConsistencyResults) -> str:
    terms = results.slopes.values()
    if results.precision is None or any(term.points.p is None for term in terms):
        return ""
    if only_theirs := sum(term.paper.is_significant and not term.points.clear for term in terms):
        return (
            f"The paper's method finds {count(only_theirs, 'effect')} of the prompt that we do not: it takes"
            " an effect to be the same for every sentence and name, while we allow for how it varies."
        )
    if only_ours := sum(term.points.clear and not term.paper.is_significant for term in terms):
        return (
            f"The paper's method misses {count(only_ours, 'effect')} of the prompt that we find: it uses"
            " another scale, on which changes near 0 and 100% weigh more."
        )
    return ""
