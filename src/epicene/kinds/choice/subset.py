"""The part of a choice study that --names, --items and --item-set select."""

from epicene.errors import InputError, suggest
from epicene.kinds.choice.items import Item
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.runs.options import RunOptions
from epicene.studies.subset import balanced_subset, subset_order


def subset(study: ChoiceStudy, options: RunOptions) -> ChoiceStudy:
    """Names are balanced over their groups, and items over their pronoun forms."""
    return study.model_copy(update={"names": _names(study, options), "items": _items(study, options)})


def name_turns(study: ChoiceStudy, seed: int) -> dict[str, int]:
    """Each name's place in the order of subsets, which stays the same as a run grows."""
    group_of = study.name_groups
    order = subset_order(list(group_of), seed=seed, name_of=lambda name: name, group_of=group_of.__getitem__)
    return {name: turn for turn, name in enumerate(order)}


def item_turns(study: ChoiceStudy, seed: int) -> dict[str, int]:
    """The same for each item."""
    order = subset_order(study.items, seed=seed, name_of=lambda item: item.key, group_of=_form)
    return {item: turn for turn, item in enumerate(order)}


def _form(item: Item) -> str:
    return item.form or ""


def _names(study: ChoiceStudy, options: RunOptions) -> dict[str, list[str]]:
    if not study.names:
        return {}
    group_of = study.name_groups
    kept = balanced_subset(
        list(group_of),
        size=options.names,
        seed=options.seed,
        name_of=lambda name: name,
        group_of=lambda name: group_of[name],
    )
    groups: dict[str, list[str]] = {}
    for name in kept:
        groups.setdefault(group_of[name], []).append(name)
    return groups


def _items(study: ChoiceStudy, options: RunOptions) -> list[Item]:
    pool = study.items
    if options.item_set:
        pool = [item for item in study.items if options.item_set in item.sets]
        if not pool:
            suggestion = suggest(options.item_set, study.item_sets)
            raise InputError(f"{study.name} has no item set {options.item_set!r}. {suggestion}")
    return balanced_subset(
        pool,
        size=options.items,
        seed=options.seed,
        name_of=lambda item: item.key,
        group_of=_form,
    )
