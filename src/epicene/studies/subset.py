"""Seeded, balanced subsets, for a quick look at a study."""

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

Entry = TypeVar("Entry")


def part_of(whole: int, share: float, *, fewest: int) -> int:
    """A share of a number, rounded up. It is not under `fewest`, unless the whole is."""
    return min(whole, max(fewest, math.ceil(round(whole * share, 9))))


def balanced_subset(
    pool: Sequence[Entry],
    *,
    size: int | None,
    seed: int,
    name_of: Callable[[Entry], str],
    group_of: Callable[[Entry], str],
) -> list[Entry]:
    """Take entries from each group in turn. With one seed, a larger subset holds every smaller one.

    Args:
        pool: The entries to choose from.
        size: How many to keep. None keeps all.
        seed: Decides the order within each group.
        name_of: An entry's unique name.
        group_of: An entry's group.

    Returns:
        The chosen entries, in the pool's order.
    """
    kept = set(subset_order(pool, seed=seed, name_of=name_of, group_of=group_of)[:size])
    return [entry for entry in pool if name_of(entry) in kept]


def subset_order(
    pool: Sequence[Entry],
    *,
    seed: int,
    name_of: Callable[[Entry], str],
    group_of: Callable[[Entry], str],
) -> list[str]:
    """The entries' names, in the order in which subsets take them. A subset keeps that order."""

    def lot(entry: Entry) -> bytes:
        return hashlib.sha256(f"{seed} {name_of(entry)}".encode()).digest()

    taken_from: Counter[str] = Counter()
    turn_of: dict[str, int] = {}
    for entry in sorted(pool, key=lot):
        turn_of[name_of(entry)] = taken_from[group_of(entry)]
        taken_from[group_of(entry)] += 1

    return sorted(turn_of, key=lambda name: turn_of[name])
