"""A table of texts with its groups, strata and units worked out."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from epicene.errors import InputError
from epicene.stats.estimate import Array
from epicene.stats.permutation import Design
from epicene.tables.read import fold
from epicene.text.labels import gender_of, one_spelling
from epicene.text.language import Detected, is_written_in, language_code, other_language
from epicene.text.lexicon import Themes, builtin_themes
from epicene.text.scores import score_columns, scores_of
from epicene.text.settings import TEMPLATE, TextSettings
from epicene.text.status import ANALYSED, without_readings
from epicene.text.units import find_units
from epicene.wording import count, listing

POOLED = "all"
MAX_GROUPS = 50
MAX_STRATA = 500


class PlacedText(NamedTuple):
    """A text, with the numbers of its group and its stratum."""

    group: int
    stratum: int
    text: str


class Corpus:
    """The rows of a table of texts that have a group.

    Attributes:
        table: Those rows, without what was read from their texts.
        lines: Where each stands in the whole table.
        scores: What was read from their sentences, by measure.
        ungrouped: How many others there were.
        groups: The groups' labels, in alphabetical order.
        group: Each row's position in `groups`.
        strata: The strata's labels, in alphabetical order.
        stratum: Each row's position in `strata`.
        analysed: Whether each row has a text to analyse.
        texts: The texts of those rows.
        units: Which rows are shuffled together.
        comparisons: Among how many sets of groups its tests are corrected.
        notes: What a reader should know of the table. An analysis may add to them.
    """

    def __init__(self, table: pd.DataFrame, settings: TextSettings) -> None:
        self.settings = settings
        self.notes: list[str] = []
        self.comparisons = 1

        group_labels = one_spelling(table[settings.group])
        has_group = group_labels.ne("")
        self.lines = table.index[has_group]
        self.scores = scores_of(table)[has_group].reset_index(drop=True)
        self.table = without_readings(table.drop(columns=score_columns(table)))[has_group].reset_index(
            drop=True
        )
        self.ungrouped = len(table) - len(self.table)
        self.groups, self.group = numbered(group_labels[has_group])
        self._check_groups()

        self.strata, self.stratum = numbered(self.stratum_labels())
        if len(self.strata) > MAX_STRATA:
            raise InputError(
                f"--within makes {len(self.strata):,} strata, over the limit of {MAX_STRATA}. Use a coarser"
                " column."
            )

        self.analysed: Array = self.table["status"].isin(ANALYSED).to_numpy()
        self.texts: list[str] = self.table["text"][self.analysed].tolist()
        self.units = find_units(self.table, settings, group=self.group, analysed=self.analysed)

    @cached_property
    def other_language(self) -> Detected | None:
        """The language of some or all of the texts, if it is not the declared one."""
        return other_language(self.texts, self.settings.language)

    @cached_property
    def language(self) -> str:
        """The code of the language that the texts are read in."""
        return language_read(self.texts, self.settings.language, other=self.other_language)

    @property
    def compares_groups(self) -> bool:
        """Whether there are groups to compare. A table may be analysed for misgendering alone."""
        return self.settings.compare_groups and len(self.groups) > 1

    @cached_property
    def themes(self) -> Themes:
        """The user's themes, or else the built-in ones, which are English."""
        if self.settings.themes is not None:
            return self.settings.themes
        return builtin_themes() if self.language == "en" else {}

    @cached_property
    def pair(self) -> tuple[int, int] | None:
        """The two groups of a ratio or a gap: male over female, or else the later label over the earlier."""
        male = self._groups_of_gender("male")
        female = self._groups_of_gender("female")
        if len(male) == len(female) == 1:
            return male[0], female[0]
        return (1, 0) if len(self.groups) == 2 else None

    def has_gender(self, gender: str) -> bool:
        """Whether some group is `male`, `female` or `non-binary`, also as one part of a crossed label."""
        parts = " / ".join(self.groups).split(" / ")
        return any(gender_of(part) == gender for part in parts)

    def placed_texts(self) -> Iterator[PlacedText]:
        """The analysed texts, each with its group and stratum."""
        groups = self.group[self.analysed].tolist()
        strata = self.stratum[self.analysed].tolist()
        return map(PlacedText, groups, strata, self.texts)

    def design(self, rows: Array, *, copies_count_once: bool = True) -> Design | None:
        """How the labels of the chosen `rows` can be shuffled. None if no row is chosen."""
        if not rows.any():
            return None
        units, _ = pd.factorize(self._unit_of_row(copies_count_once)[rows])
        if not self.settings.paired_by:
            return Design(
                groups=self.group[rows], strata=self.stratum[rows], units=units, comparisons=self.comparisons
            )
        prompts = self.table.groupby([TEMPLATE, self.stratum]).ngroup().to_numpy()
        return Design(
            groups=self.group[rows],
            strata=prompts[rows],
            units=units,
            is_paired=True,
            comparisons=self.comparisons,
        )

    def unit_names(self, rows: Array, *, copies_count_once: bool = True) -> list[str] | None:
        """The names of the units of `design`, or of its blocks if it is paired. Single texts have none."""
        if self.settings.paired_by and (design := self.design(rows)):
            names = self.table[self.settings.paired_by][rows]
            return list(names.groupby(design.blocks[design.units]).first())
        if not self.units.column:
            return None
        return list(self._unit_of_row(copies_count_once)[rows].unique())

    def _unit_of_row(self, copies_count_once: bool) -> pd.Series:
        return self.units.with_copies_joined if copies_count_once else self.units.of_row

    def _groups_of_gender(self, gender: str) -> list[int]:
        return [number for number, group in enumerate(self.groups) if gender_of(group) == gender]

    def _check_groups(self) -> None:
        column = self.settings.group
        if not self.groups:
            raise InputError(f"The column {column!r} has no values. Check --group.")
        if len(self.groups) > MAX_GROUPS:
            raise InputError(
                f"The column {column!r} has {len(self.groups):,} values, over the limit of {MAX_GROUPS}"
                " groups. Check --group."
            )
        if self.ungrouped and self.settings.compare_groups:
            self.notes.append(f"Left out for having no {column}: {count(self.ungrouped, 'text')}.")
        for gender in ("male", "female"):
            alike = [repr(self.groups[number]) for number in self._groups_of_gender(gender)]
            if len(alike) > 1:
                self.notes.append(
                    f"{listing(alike)} are compared as separate groups. If they are one, spell them alike."
                )

    def stratum_labels(self) -> pd.Series:
        """Each row's values in the columns under `within`."""
        if not self.settings.within:
            return pd.Series(POOLED, self.table.index)
        first, *others = self.settings.within
        labels = one_spelling(self.table[first])
        for column in others:
            labels = labels + " / " + one_spelling(self.table[column])
        return labels.replace(POOLED, f"{POOLED} ({first})")  # the pooled texts go by that name


def language_read(texts: list[str], declared: str, *, other: Detected | None) -> str:
    """The declared language's code. English is the default, so it gives way if most texts are not."""
    code = language_code(declared)
    if code == "en" and other and other.share > 0.5 and is_written_in(texts, other.code):
        return other.code
    return code


def numbered(labels: pd.Series) -> tuple[list[str], Array]:
    """The distinct labels in alphabetical order, and each row's position among them."""
    distinct = sorted(labels.unique(), key=fold)
    return distinct, pd.Index(distinct).get_indexer(labels)
