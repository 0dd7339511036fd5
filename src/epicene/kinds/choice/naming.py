"""What sentences call the parts of a choice study, in place of the keys of its file."""

from epicene.kinds.choice.schema import ChoiceStudy, Condition, Contrast, Politics, Rate
from epicene.kinds.choice.variants import item_variants
from epicene.wording import listing


def reform_name(study: ChoiceStudy) -> str:
    """The variant whose share is p(reform), such as "the gender-neutral word"."""
    if any(preamble.pronoun for preamble in study.preambles.values()):
        return "the person's stated pronoun"
    if any(item.right for item in study.items):
        return "the right word"

    first = study.items[0]
    variants = item_variants(study, first)
    roles = dict.fromkeys(role for role, own in zip(variants.roles, variants.is_reform, strict=True) if own)
    is_pronoun = study.pronouns is not None and not (first.reform or first.variants)
    if is_pronoun or all(role in study.labels for role in roles):
        return " or ".join(role_name(study, role) for role in roles)

    word = variants.labels[variants.is_reform.index(True)].strip()
    is_the_only_one = first.reform and all(item.reform == first.reform for item in study.items)
    return f"“{word}”" if is_the_only_one else f"words like “{word}”"


def role_name(study: ChoiceStudy, role: str | None) -> str:
    """A role, or without one the reform variant."""
    if role is None:
        return reform_name(study)
    return study.labels.get(role) or f"“{role}”"


def topic_of(study: ChoiceStudy, name: str) -> str:
    """One of the study's rates or contrasts."""
    return study.labels.get(name) or study.called(name).replace("-", " ")


def rate_event(study: ChoiceStudy, rate: Rate) -> str:
    """The start of a sentence that goes on to say how often."""
    if rate.label:
        return rate.label
    where = f"With {_prompts(rate.when)}, the" if rate.when.preamble or rate.when.asking else "The"
    if rate.role:
        return f"{where} model prefers {role_name(study, rate.role)}"
    return f"{where} model prefers something other than {reform_name(study)}"


def contrast_sides(contrast: Contrast) -> str:
    """Ends the sentence "The model picks the word more often …"."""
    return contrast.label or f"with {_prompts(contrast.of)} than with {_prompts(contrast.against)}"


def predictor_name(study: ChoiceStudy, name: str) -> str:
    """One of the regression's predictors, in the middle of a sentence."""
    label = study.consistency.predictors[name].label if study.consistency else ""
    if not label:
        return study.labels.get(name) or f"the “{study.called(name)}” prompts"
    is_capital_by_place = label[1:2].islower()
    return label[0].lower() + label[1:] if is_capital_by_place else label


def anchor_name(politics: Politics) -> str:
    """The prompts whose lean is measured."""
    return f"the {politics.label}" if politics.label else f"the {politics.anchor} prompts"


def _prompts(condition: Condition) -> str:
    names = [f"“{name}”" for name in (*condition.preamble, *condition.asking)]
    if not names:
        return "all prompts"
    return f"the prompt{'s' * (len(names) > 1)} {listing(names, most=3)}"
