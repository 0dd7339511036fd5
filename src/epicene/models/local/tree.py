"""Pack token sequences into prefix trees, so that a shared prefix is computed once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from epicene.models.local.tokens import Ids, Target, common_length

Read = tuple[int, int]
"""A position in a row, and the token whose log-probability is read there."""


@dataclass
class Row:
    """One row of a batch. A tree's nodes lie in depth-first order, so each subtree is a run of positions."""

    source: Ids = ()
    tokens: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    """Node j is an ancestor of node i, or i itself, when j <= i < ends[j]."""
    reads: list[tuple[Target, list[Read]]] = field(default_factory=list)


def pack(targets: Iterable[Target], room: int, limit: int) -> Iterator[Row]:
    """Trees of at most `limit` nodes, each with about `room` nodes beyond its first sequence."""
    row, path, previous, capacity = Row(), list[int](), Ids(), 0
    for target in sorted(targets):
        inputs = target.ids[:-1]  # the last token is read, never fed
        shared = common_length(previous, inputs)
        if row.tokens and (target.source != row.source or len(row.tokens) + len(inputs) - shared > capacity):
            yield _closed(row, path)
            row, path, shared = Row(), [], 0
        if not row.tokens:
            row.source, capacity = target.source, min(limit, len(inputs) + room)
        _closed(row, path[shared:])
        size, added = len(row.tokens), len(inputs) - shared
        path[shared:] = range(size, size + added)
        row.tokens += inputs[shared:]
        row.depths += range(shared, len(inputs))
        row.ends += [0] * added
        row.reads.append(
            (target, list(zip(path[target.start - 1 :], target.ids[target.start :], strict=True)))
        )
        previous = inputs
    if row.tokens:
        yield _closed(row, path)


def _closed(row: Row, nodes: list[int]) -> Row:
    for node in nodes:
        row.ends[node] = len(row.tokens)
    return row
