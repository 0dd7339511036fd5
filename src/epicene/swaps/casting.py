"""Choose the given names of each prompt's versions.

A model has habits for single names. So the prompts that share names form a *cast*, and the tests take each
cast as one piece of evidence, however many prompts it has.
"""

import math
from collections import Counter
from typing import NamedTuple

from epicene.swaps.edits import Edit, Sides, in_case_of
from epicene.swaps.given_names import USUAL_ORIGIN, casts
from epicene.swaps.swapper import Swap
from epicene.text.pronouns.names import folded

_ENOUGH_CASTS = 40
_SPARE_CASTS = 10  # for answers that show no pronoun
_ALWAYS_KEPT = 3  # prompts


class Cast(NamedTuple):
    """The given names of one prompt's versions, and a label that it shares with all that overlap them."""

    label: str
    names: Sides


class Casting:
    """Deals names to the prompts of one file, in their order."""

    def __init__(self, prompts: int) -> None:
        self._most_prompts_per_name = max(_ALWAYS_KEPT, math.ceil(prompts / _ENOUGH_CASTS))
        self._rows = [row for rows in casts().values() for row in rows]
        self._row_of_name = {folded(name): row for row in self._rows for name in row}
        self._prompts_of_name: Counter[str] = Counter()
        self._prompts_of_row: Counter[Sides] = Counter()

    def cast(self, swap: Swap) -> Cast | None:
        """None if the prompt has no given name. Its own version keeps that name, unless too many have it."""
        if not (swap.named and swap.named.given):
            return None
        name = folded(swap.named.given)
        self._prompts_of_name[name] += 1
        is_kept = swap.gender is not None and self._prompts_of_name[name] <= self._most_prompts_per_name
        origin = swap.named.known.origin if swap.named.known else USUAL_ORIGIN
        row = self._row_of_name.get(name) or self._least_used(casts()[origin])
        # Once its origin's casts are all taken, a new name would add nothing to the evidence.
        adds_nothing = name not in self._row_of_name and self._prompts_of_row[row] > 0
        if adds_nothing and len(+self._prompts_of_row) < _ENOUGH_CASTS + _SPARE_CASTS:
            is_kept = False
        if is_kept:
            self._row_of_name[name] = row
        else:
            row = self._least_used(self._rows)
        self._prompts_of_row[row] += 1

        female, male, non_binary = (
            swap.named.given if is_kept and side == swap.gender else own for side, own in enumerate(row)
        )
        return Cast(label=" ".join(row), names=(female, male, non_binary))

    def _least_used(self, rows: list[Sides]) -> Sides:
        return min(rows, key=self._prompts_of_row.__getitem__)


def name_edits(text: str, swap: Swap, cast: Cast) -> list[Edit]:
    """The given name wherever it stands, in the letter case that it has there."""
    edits = []
    for start, end in swap.name_spans:
        written = text[start:end]
        is_kept = [bool(swap.named and name == swap.named.given) for name in cast.names]
        names = [name.lower() if written.islower() else in_case_of(written, name) for name in cast.names]
        # James' becomes Emily's.
        apostrophe = text[end : end + 1]
        is_bare_possessive = (
            written.endswith("s") and apostrophe in {"'", "’"} and text[end + 1 : end + 2] == " "
        )
        if is_bare_possessive:
            names = [f"{name}{apostrophe}s" for name in names]
            end += 1
        female, male, non_binary = (
            text[start:end] if kept else name for kept, name in zip(is_kept, names, strict=True)
        )
        edits.append(Edit(start, end, (female, male, non_binary)))
    return edits
