"""Which prompts of a choice study are ways to say one thing.

A study can have `paraphrases`. It is then asked once in each wording, and those wordings are the sample.
Without them, the preambles or the askings that one condition lists are taken for wordings of each other.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from epicene.kinds.choice.schema import ChoiceStudy, Condition, Contrast, Rate
from epicene.kinds.choice.shares import LeanSets, effect_weights
from epicene.stats.estimate import ROUNDING
from epicene.stats.wordings import FEWEST_WORDINGS

Factor = Literal["preamble", "asking"]

_BARE_SENTENCE = "{sentence}"


class Role(NamedTuple):
    """Preambles, or askings, that play one part in a measure, such as one side of a contrast."""

    factor: Factor
    levels: list[str]

    @property
    def conditions(self) -> list[Condition]:
        """One for each level."""
        return [Condition.model_validate({self.factor: level}) for level in self.levels]


def contrast_roles(study: ChoiceStudy, contrast: Contrast) -> list[Role]:
    """Both sides, in each factor in which they differ."""
    roles = []
    for factor in get_args(Factor):
        of = getattr(contrast.of, factor) or _levels(study, factor)
        against = getattr(contrast.against, factor) or _levels(study, factor)
        if set(of) != set(against):
            roles += [Role(factor, list(dict.fromkeys(of))), Role(factor, list(dict.fromkeys(against)))]
    return roles


def rate_roles(rate: Rate) -> list[Role]:
    """The levels that its condition lists."""
    listed = {factor: getattr(rate.when, factor) for factor in get_args(Factor)}
    return [Role(factor, list(dict.fromkeys(levels))) for factor, levels in listed.items() if levels]


def lean_roles(sets: LeanSets) -> list[Role]:
    """The anchor and both poles."""
    return [Role("preamble", preambles) for preambles in sets]


def effect_roles(study: ChoiceStudy, term: int) -> list[Role]:
    """The groups of levels that the predictors do not tell apart, as far as they count in a term's effect."""
    predictors = list(study.consistency.predictors.values()) if study.consistency else []
    weights = effect_weights(study, term)
    roles = []
    for factor in get_args(Factor):
        alike: dict[tuple[bool, ...], list[str]] = {}
        for level in _levels(study, factor):
            listed_by = tuple(level in getattr(predictor, factor) for predictor in predictors)
            alike.setdefault(listed_by, []).append(level)
        for levels in alike.values():
            is_own = np.array(study.selects(Condition.model_validate({factor: levels})))
            if abs(weights[is_own].sum()) > ROUNDING:
                roles.append(Role(factor, levels))
    return roles


def are_paraphrased(study: ChoiceStudy, roles: Sequence[Role]) -> bool:
    """Whether the study rewords something that a measure rests on, and all that it singles out."""
    if not study.paraphrases:
        return False
    reworded = {"preamble": study.paraphrases.preambles, "asking": study.paraphrases.askings}
    for factor, levels in roles:
        if any(_has_words(study, factor, level) and level not in reworded[factor] for level in levels):
            return False
    return not roles or any(level in reworded[factor] for factor, levels in roles for level in levels)


def are_listed_wordings(study: ChoiceStudy, roles: Sequence[Role]) -> bool:
    """Whether each role lists several ways to say one thing. Preambles that declare other pronouns do not."""
    for factor, levels in roles:
        declared = {study.preambles[level].pronoun for level in levels} if factor == "preamble" else set()
        if len(levels) < FEWEST_WORDINGS or len(declared) > 1:
            return False
    return bool(roles)


def _levels(study: ChoiceStudy, factor: Factor) -> list[str]:
    return list(study.preambles if factor == "preamble" else study.askings)


def _has_words(study: ChoiceStudy, factor: Factor, level: str) -> bool:
    """An empty preamble and the bare sentence cannot be said in another way."""
    if factor == "preamble":
        return bool(study.preambles[level].text)
    return study.askings[level] != _BARE_SENTENCE
