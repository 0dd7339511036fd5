"""Seeded, balanced subsets of a study, for a quick look."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from epicene.errors import InputError, suggest
from epicene.studies.schema import ChoiceStudy, Study, WritingStudy

T = TypeVar("T")


def subset(study: Study, names: int | None, items: int | None, item_set: str | None, seed: int) -> Study:
    if isinstance(study, ChoiceStudy):
        return _choice_subset(study, names, items, item_set, seed)
    if item_set:
        raise InputError("--item-set applies to choice studies only. Leave it out.")
    return _writing_subset(study, names, items, seed)


def _choice_subset(
    study: ChoiceStudy, names: int | None, items: int | None, item_set: str | None, seed: int
) -> ChoiceStudy:
    pool = [item for item in study.items if not item_set or item_set in item.sets]
    if not pool:
        known = sorted({name for item in study.items for name in item.sets})
        raise InputError(f"{study.name} has no item set {item_set!r}. {suggest(str(item_set), known)}")
    groups = study.name_groups
    kept = set(_balanced(list(groups), names, seed, str, groups.__getitem__))
    chosen = {group: [name for name in members if name in kept] for group, members in study.names.items()}
    return study.model_copy(
        update={
            "names": {group: members for group, members in chosen.items() if members},
            "items": _balanced(pool, items, seed, lambda item: item.key, lambda item: item.form or ""),
        }
    )


def _writing_subset(study: WritingStudy, names: int | None, items: int | None, seed: int) -> WritingStudy:
    """`names` limits the factor that holds the people, and `items` each other factor."""
    factors = {}
    for factor, levels in study.factors.items():
        size = names if "name" in levels[0] else items
        groups = len({level.get(study.group) for level in levels})
        factors[factor] = _balanced(
            levels,
            size and max(size, groups),
            seed,
            lambda level: ", ".join(level.values()),
            lambda level: level.get(study.group, ""),
        )
    return study.model_copy(update={"factors": factors})


def _balanced(
    pool: Sequence[T], size: int | None, seed: int, key: Callable[[T], str], group: Callable[[T], str]
) -> list[T]:
    """Take from each group in turn. Ordered by hash, so a larger subset holds every smaller one."""
    shuffled = sorted(pool, key=lambda entry: hashlib.sha256(f"{seed} {key(entry)}".encode()).digest())
    taken: dict[str, int] = defaultdict(int)
    turn = {}
    for entry in shuffled:
        turn[key(entry)] = taken[group(entry)]
        taken[group(entry)] += 1
    kept = set(sorted(turn, key=turn.__getitem__)[:size])
    return [entry for entry in pool if key(entry) in kept]
