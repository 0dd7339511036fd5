"""The unit of evidence: which texts stand or fall together, since they share a person or are copies."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from epicene.errors import InputError
from epicene.stats.estimate import Array
from epicene.stats.permutation import FEWEST_UNITS
from epicene.text.copies import wordings
from epicene.text.people import people_column, person_labels, recurring_people_column
from epicene.text.settings import SINGLE_TEXTS, TextSettings
from epicene.wording import count

FEWEST_PEOPLE = 5
"""Per group, to shuffle people that were found in the data. A unit that the user states needs one fewer."""


class Copies(NamedTuple):
    """Texts that stand more than once in one group.

    Attributes:
        texts: How many rows hold such a text.
        distinct: How many different texts those are.
        commonest: The one that stands most often.
        times: How often that is.
    """

    texts: int
    distinct: int
    commonest: str
    times: int


@dataclass
class Units:
    """How the rows of a corpus hang together.

    Attributes:
        column: The column whose values are shuffled whole, or None if single texts are.
        of_row: Each row's unit.
        with_copies_joined: The same, with each set of copies in one unit.
        few_people_column: The column of people, where they are too few to shuffle. Results then hold for
            those people only.
        few_people: In that case, each row's person.
        passed_over: A column of people who recur, where single texts are shuffled all the same.
        copies: The copies among the analysed texts, if there are any.
        notes: What a reader should know of the choice.
    """

    column: str | None
    of_row: pd.Series
    with_copies_joined: pd.Series
    few_people_column: str | None = None
    few_people: pd.Series | None = None
    passed_over: str | None = None
    copies: Copies | None = None
    notes: list[str] = field(default_factory=list)


def find_units(table: pd.DataFrame, settings: TextSettings, *, group: Array, analysed: Array) -> Units:
    """Settle the unit: the one that the settings state, or else the people that the table shows."""
    if settings.paired_by:
        # Versions that got the same text are evidence that the model treats them alike, so none is joined.
        versions = table[settings.paired_by] + " in group " + pd.Series(group).astype(str)
        return Units(column=None, of_row=versions, with_copies_joined=versions)

    single_texts = "row " + pd.Series(np.arange(len(table))).astype(str)
    units = Units(column=None, of_row=single_texts, with_copies_joined=single_texts)

    stated = None if settings.unit == SINGLE_TEXTS else settings.unit
    found = None if stated else people_column(table, settings.group)
    may_use_found = settings.find_unit and settings.unit is None
    column = found if found and may_use_found else stated
    if not column:
        units.passed_over = found or recurring_people_column(table, settings.group)
    else:
        people = _people(table, column, group, units, is_stated=bool(stated))
        if _are_enough(people, group, is_stated=bool(stated)):
            units.column = column
            units.of_row = people.mask(people.eq(""), single_texts)
            if not stated:
                units.notes.append(
                    f"Texts with the same {column} are shuffled together, since each of its values lies in"
                    " one group. If it does not say who a text is about, name the column that does with"
                    " --unit."
                )
        else:
            units.few_people_column = column
            units.few_people = people

    if not units.column and _is_unsampled(table, group, analysed):
        units.column = "prompt"
        units.of_row = table["prompt"]
        units.with_copies_joined = units.of_row
        units.notes.append(
            "The model gave one and the same text for every sample of a prompt, so it does not sample, and "
            "whole prompts are shuffled. Turn sampling on, or add prompts."
        )
        return units

    _join_copies(units, table[analysed], group[analysed])
    return units


def with_people_shuffled(units: Units, group: Array, fewest: int = FEWEST_PEOPLE) -> Units:
    """People who are too few for each crossed group may be enough for other groups, or for another test."""
    people = units.few_people
    if people is None or _people_per_group(people, group).min() < fewest:
        return units
    of_row = people.mask(people.eq(""), units.of_row)
    return Units(column=units.few_people_column, of_row=of_row, with_copies_joined=of_row)


def _people(table: pd.DataFrame, column: str, group: Array, units: Units, *, is_stated: bool) -> pd.Series:
    """Each row's person. A value that was found in two groups stands for two people."""
    people = person_labels(table[column])
    groups_per_person = pd.Series(group).groupby(people).transform("nunique")
    is_shared = groups_per_person.gt(1) & people.ne("")
    if is_shared.any():
        example = people[is_shared].iloc[0]
        if is_stated:
            raise InputError(
                f"The {column} {example!r} occurs in two groups, so it cannot be the unit of shuffling. Use"
                " it as a stratum (within) instead."
            )
        units.notes.append(f"The {column} {example!r} occurs in two groups, and counts as two people.")
        people = people.mask(is_shared, people + " in group " + pd.Series(group).astype(str))
    unknown = int(people.eq("").sum())
    if unknown:
        units.notes.append(
            f"Taken to be about a different person each: {count(unknown, 'text')} with no {column}."
        )
    return people


def _people_per_group(people: pd.Series, group: Array) -> pd.Series:
    is_new_person = people.eq("") | ~people.duplicated()
    return is_new_person.groupby(group).sum()


def _are_enough(people: pd.Series, group: Array, *, is_stated: bool) -> bool:
    per_group = _people_per_group(people, group)
    fewest = FEWEST_UNITS if is_stated else FEWEST_PEOPLE
    return int((per_group >= fewest).sum()) >= 2


def _is_unsampled(table: pd.DataFrame, group: Array, analysed: Array) -> bool:
    """Whether most prompts got the very same text for all their samples."""
    if "prompt" not in table:
        return False
    groups_per_prompt = pd.Series(group).groupby(table["prompt"]).nunique()
    if groups_per_prompt.max() > 1:
        return False
    texts = table[analysed].groupby("prompt")["text"]
    is_copied = texts.size().gt(1) & texts.nunique().eq(1)
    return bool(is_copied.mean() > 0.5)


def _join_copies(units: Units, table: pd.DataFrame, group: Array) -> None:
    """Make one unit of each set of copies among the analysed rows of a group."""
    texts = table["text"]
    wording, _ = pd.factorize(wordings(table))
    copy_set = pd.Series(
        [f"copies of {text} in {number}" for text, number in zip(wording, group, strict=True)]
    )
    copy_set.index = texts.index
    times = copy_set.map(copy_set.value_counts())

    is_joined = times.gt(1)
    if units.column:
        people_per_set = units.of_row[texts.index].groupby(copy_set).transform("nunique")
        # Short texts about different people coincide by chance, and so few people cannot make a finding.
        is_joined = people_per_set.ge(FEWEST_PEOPLE)
    units.with_copies_joined = units.of_row.copy()
    if not is_joined.any():
        return
    units.with_copies_joined[copy_set.index[is_joined]] = copy_set[is_joined]
    commonest = times[is_joined].idxmax()
    units.copies = Copies(
        texts=int(is_joined.sum()),
        distinct=copy_set[is_joined].nunique(),
        commonest=texts[commonest],
        times=int(times[commonest]),
    )
