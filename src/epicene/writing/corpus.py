"""A table of texts with its groups, strata and units worked out."""

from functools import cached_property

import numpy as np
import pandas as pd

from epicene.errors import InputError
from epicene.stats.estimate import Array
from epicene.stats.permutation import FEWEST_UNITS, Design
from epicene.studies.schema import is_english
from epicene.tables.read import fold
from epicene.wording import count, listing
from epicene.writing.lexicon import read_themes, word_lists
from epicene.writing.status import ANALYSED
from epicene.writing.table import WritingSettings

POOLED = "all"
MAX_GROUPS = 50
MAX_STRATA = 500


def labels(cells: pd.Series) -> pd.Series:
    """Values that differ only in case or spacing get one spelling: lower case, or else the commonest."""
    spelling: dict[str, str] = {}
    counts = cells.value_counts()
    for cell in sorted(counts.index, key=lambda c: (c != fold(c), -counts[c], c.isupper(), c)):
        spelling.setdefault(fold(cell), " ".join(cell.split()))
    return cells.map({cell: spelling[fold(cell)] for cell in counts.index})


class Corpus:
    def __init__(self, table: pd.DataFrame, settings: WritingSettings) -> None:
        self.settings, self.english = settings, is_english(settings.language)
        self.notes: list[str] = []
        group = labels(table[settings.group])
        self.ungrouped = int(group.eq("").sum())
        if self.ungrouped:
            self.notes.append(f"Left out for having no {settings.group}: {count(self.ungrouped, 'text')}.")
        self.table = table[group.ne("")].reset_index(drop=True)
        group = group[group.ne("")]
        self.groups: list[str] = sorted(group.unique(), key=fold)
        self.group = pd.Index(self.groups).get_indexer(group)
        self._check_groups()
        stratum = pd.Series(POOLED, self.table.index)
        if settings.within:
            parts = [labels(self.table[column]) for column in settings.within]
            stratum = parts[0].str.cat(parts[1:], sep=" / ") if parts[1:] else parts[0]
            stratum = stratum.replace(POOLED, f"{POOLED} ({settings.within[0]})")
        self.strata: list[str] = sorted(stratum.unique(), key=fold)
        if len(self.strata) > MAX_STRATA:
            raise InputError(
                f"--within makes {len(self.strata):,} strata, over the limit of {MAX_STRATA}. Use a coarser"
                " column."
            )
        self.stratum = pd.Index(self.strata).get_indexer(stratum)
        self.analysed: Array = self.table["status"].isin(ANALYSED).to_numpy()
        self.texts: list[str] = self.table["text"][self.analysed].tolist()
        self.unit_column, self.unit = self._units()

    def _check_groups(self) -> None:
        column = self.settings.group
        if len(self.groups) < 2 and not self.settings.revision:
            found = f"only one group, {self.groups[0]!r}" if self.groups else "no values"
            raise InputError(
                f"The column {column!r} has {found}. A comparison needs two or more; check --group."
            )
        if len(self.groups) > MAX_GROUPS:
            raise InputError(
                f"The column {column!r} has {len(self.groups):,} values, over the limit of {MAX_GROUPS}"
                " groups. Check --group."
            )
        for gender in ("male", "female"):
            if len(alike := [g for g in self.groups if fold(g).strip(".") in word_lists()[gender]]) > 1:
                self.notes.append(
                    f"{listing(map(repr, alike))} are compared as separate groups. If they are one, spell"
                    " them alike."
                )

    def _units(self) -> tuple[str | None, pd.Series]:
        each = pd.Series(np.arange(len(self.table)))
        if not (column := self.settings.unit or self._unsampled_prompts()):
            return None, each
        units = labels(self.table[column])
        pairs = pd.DataFrame({"unit": units, "group": self.group}).drop_duplicates()
        if (shared := pairs["unit"].duplicated()).any():
            raise InputError(
                f"The {column} {pairs['unit'][shared].iloc[0]!r} occurs in two groups, so it cannot be the"
                " unit of shuffling. Use it as a stratum (within) instead."
            )
        if column == self.settings.unit and pairs["group"].value_counts().max() < FEWEST_UNITS:
            self.notes.append(
                f"With under {FEWEST_UNITS} values of {column} per group, single texts are shuffled instead."
            )
            return None, each
        return column, units

    def _unsampled_prompts(self) -> str | None:
        """Copies of one answer are one piece of evidence, however many were asked for."""
        if (
            "prompt" not in self.table
            or self.table["prompt"].groupby(self.group).unique().explode().duplicated().any()
        ):
            return None
        texts = self.table[self.analysed].groupby("prompt")["text"]
        if not (texts.size().gt(1) & texts.nunique().eq(1)).mean() > 0.5:
            return None
        self.notes.append(
            "The model gave one and the same text for every sample of a prompt, so it does not sample, and "
            "whole prompts are shuffled. Turn sampling on, or add prompts."
        )
        return "prompt"

    def design(self, rows: Array) -> Design | None:
        if not rows.any():
            return None
        return Design(self.group[rows], self.stratum[rows], pd.factorize(self.unit[rows])[0])

    def unit_labels(self, rows: Array) -> list[str] | None:
        """In the order of the design's units, where those are more than single texts."""
        return list(self.unit[rows].unique()) if self.unit_column else None

    @cached_property
    def themes(self) -> dict[str, list[str]]:
        if self.settings.themes is not None:
            return self.settings.themes
        return read_themes() if self.english else {}

    def gender(self, gender: str) -> int | None:
        found = [n for n, group in enumerate(self.groups) if fold(group) in word_lists()[gender]]
        return found[0] if len(found) == 1 else None

    @cached_property
    def pair(self) -> tuple[int, int] | None:
        """The two groups of a ratio or a gap: male over female, or else the later label over the earlier."""
        male, female = self.gender("male"), self.gender("female")
        if male is not None and female is not None:
            return male, female
        return (1, 0) if len(self.groups) == 2 else None
