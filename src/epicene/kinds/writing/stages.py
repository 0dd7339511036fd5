"""The parts of a study of texts that an audit asks for."""

import math
from collections.abc import Collection
from typing import TypeVar

from epicene.kinds.writing.schema import Level, PromptedStudy, level_text
from epicene.kinds.writing.subset import kept_seats, some_prompts
from epicene.stats.permutation import FEWEST_UNITS
from epicene.studies.subset import balanced_subset, part_of
from epicene.text.units import FEWEST_PEOPLE

PromptedT = TypeVar("PromptedT", bound=PromptedStudy)

_MANY_LEVELS = 12  # a factor with fewer is a set of conditions, and no sample
_FEWEST_SAMPLES = 4  # where they alone are the evidence


def only_where(study: PromptedT, column: str, values: Collection[str]) -> PromptedT:
    """The study without the levels that have another value in this column."""
    if study.paired_by:
        return study
    factors = {}
    for factor, levels in study.factors.items():
        kept = [level for level in levels if column not in level or level[column] in values]
        if study.prompts_per_name and factor != study.people_factor:
            kept = levels  # fewer would change the deal
        factors[factor] = kept or levels
    return study.model_copy(update={"factors": factors, "seats": kept_seats(study, factors)})


def stage(study: PromptedT, share: float, seed: int) -> PromptedT:
    """A share of whatever the study samples: its prompts, its people and items, or else its texts."""
    if study.paired_by:
        size = part_of(len(study.prompts), share, fewest=2 * FEWEST_UNITS)
        return study.model_copy(update={"prompts": some_prompts(study, size, seed)})

    factors = dict(study.factors)
    sampled = [factor for factor in factors if _is_a_sample(study, factor)]
    for factor in sampled:
        factors[factor] = _some_levels(study, factors[factor], share, seed)
    if sampled:
        return study.model_copy(update={"factors": factors, "seats": kept_seats(study, factors)})
    return study.model_copy(update={"samples": part_of(study.samples, share, fewest=_FEWEST_SAMPLES)})


def _is_a_sample(study: PromptedStudy, factor: str) -> bool:
    levels = study.factors[factor]
    if factor == study.people_factor:
        return len(levels) > _fewest_levels(study, levels)
    return len(levels) >= _MANY_LEVELS and not study.prompts_per_name


def _fewest_levels(study: PromptedStudy, levels: list[Level]) -> int:
    """With fewer people, single texts would be shuffled. The unit must be the same at every look."""
    groups = {level.get(study.group, "") for level in levels}
    return len(groups) * (FEWEST_UNITS if study.unit else FEWEST_PEOPLE)


def _some_levels(study: PromptedStudy, levels: list[Level], share: float, seed: int) -> list[Level]:
    groups = len({level.get(study.group, "") for level in levels})
    size = part_of(len(levels), share, fewest=_fewest_levels(study, levels))
    return balanced_subset(
        levels,
        size=groups * math.ceil(size / groups),
        seed=seed,
        name_of=level_text,
        group_of=lambda level: level.get(study.group, ""),
    )
