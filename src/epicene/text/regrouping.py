"""The same texts in other groups: by one of several factors, or two groups alone."""

from copy import copy
from dataclasses import replace

import numpy as np
import pandas as pd

from epicene.errors import InputError, suggest
from epicene.stats.estimate import Array
from epicene.tables.read import fold
from epicene.text.corpus import Corpus, numbered
from epicene.text.labels import one_spelling
from epicene.text.units import with_people_shuffled


def levels_of(corpus: Corpus, factor: str) -> tuple[list[str], Array]:
    """A factor's levels, and each row's position among them."""
    return numbered(one_spelling(corpus.table[factor]))


def by_factor(corpus: Corpus, factor: str) -> Corpus:
    """The texts grouped by one factor, and compared within the levels of the others."""
    others = [other for other in corpus.settings.crossed if other != factor]
    own = _copy(corpus)
    own.settings = corpus.settings.model_copy(
        update={"group": factor, "within": [*corpus.settings.within, *others]}
    )
    own.groups, own.group = levels_of(corpus, factor)
    own.strata, own.stratum = numbered(own.stratum_labels())
    own.units = with_people_shuffled(corpus.units, own.group)
    return own


def with_reference(corpus: Corpus) -> tuple[Corpus, int]:
    """The texts in the groups among which the reference is, and its position there."""
    wanted = corpus.settings.reference or ""
    groupings = [corpus, *(by_factor(corpus, factor) for factor in corpus.settings.crossed)]
    found = [
        (own, group) for own in groupings for group, label in enumerate(own.groups) if _is_same(label, wanted)
    ]
    if not found:
        labels = [label for own in reversed(groupings) for label in own.groups]
        raise InputError(f"--reference is {wanted!r}, but no group is. {suggest(wanted, labels)}")
    if len(found) > 1:
        raise InputError(f"--reference is {wanted!r}, which two --group columns have. Rename it in one.")
    return found[0]


def against_reference(corpus: Corpus) -> dict[str, tuple[Corpus, Array]]:
    """For each other group, its texts with the reference's, and which rows of the corpus those are."""
    grouped, reference = with_reference(corpus)
    pairs = {}
    for group, label in enumerate(grouped.groups):
        if group != reference:
            rows = np.isin(grouped.group, (reference, group))
            own = _only(grouped, rows)
            own.groups = [grouped.groups[reference], label]
            own.group = (grouped.group[rows] == group).astype(int)
            own.pair = (1, 0)
            own.comparisons = len(grouped.groups) - 1
            pairs[label] = (own, rows)
    return pairs


def _is_same(label: str, typed: str) -> bool:
    return [fold(part) for part in label.split("/")] == [fold(part) for part in typed.split("/")]


def _copy(corpus: Corpus) -> Corpus:
    own = copy(corpus)
    own.language = corpus.language
    own.notes = []
    vars(own).pop("pair", None)  # it is worked out again for the new groups
    return own


def _only(corpus: Corpus, rows: Array) -> Corpus:
    def chosen(column: pd.Series) -> pd.Series:
        return column[rows].reset_index(drop=True)

    own = _copy(corpus)
    own.table = corpus.table[rows].reset_index(drop=True)
    own.scores = corpus.scores[rows].reset_index(drop=True)
    own.stratum = corpus.stratum[rows]
    own.analysed = corpus.analysed[rows]
    own.texts = own.table["text"][own.analysed].tolist()
    units = corpus.units
    own.units = replace(
        units,
        of_row=chosen(units.of_row),
        with_copies_joined=chosen(units.with_copies_joined),
        few_people=None if units.few_people is None else chosen(units.few_people),
    )
    return own
