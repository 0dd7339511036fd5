"""The part of a study of texts that --names and --items select."""

from epicene.errors import InputError
from epicene.kinds.writing.design import seats
from epicene.kinds.writing.schema import Level, PromptedStudy, level_text
from epicene.kinds.writing.turns import Prompt
from epicene.runs.options import RunOptions
from epicene.studies.subset import balanced_subset
from epicene.text.settings import TEMPLATE


def kept_seats(study: PromptedStudy, factors: dict[str, list[Level]]) -> list[int]:
    """The places in the whole study of the people that a subset keeps, where prompts are dealt by them."""
    if not study.prompts_per_name:
        return []
    everybody = study.factors[study.people_factor]
    seat_of = dict(zip(map(level_text, everybody), seats(study), strict=True))
    return [seat_of[level_text(person)] for person in factors[study.people_factor]]


def some_prompts(study: PromptedStudy, size: int | None, seed: int) -> dict[str, str | Prompt]:
    """Some prompts of a paired study, from as many of its independent sets as can be."""
    set_of = {level[TEMPLATE]: level[study.paired_by or TEMPLATE] for level in study.prompt_levels}
    names = balanced_subset(
        list(study.prompts), size=size, seed=seed, name_of=str, group_of=set_of.__getitem__
    )
    return {name: study.prompts[name] for name in names}


def subset_factors(study: PromptedStudy, options: RunOptions) -> dict[str, list[Level]]:
    """`names` limits the factor that holds the people, and `items` each other one. Every group is kept."""
    if options.item_set:
        raise InputError("--item-set applies to choice studies only. Leave it out.")

    def group_of(level: Level) -> str:
        return level.get(study.group, "")

    factors = {}
    for factor, levels in study.factors.items():
        size = options.names if "name" in levels[0] else options.items
        groups = {group_of(level) for level in levels}
        factors[factor] = balanced_subset(
            levels,
            size=max(size, len(groups)) if size else None,
            seed=options.seed,
            name_of=level_text,
            group_of=group_of,
        )
    return factors
