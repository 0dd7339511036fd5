"""The prompts of a writing study as a sample of the ways to ask."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from epicene.runs.manifest import Manifest
from epicene.stats.estimate import Array
from epicene.stats.gaps import gaps
from epicene.stats.group_gap import GapAcrossWordings, GroupGap
from epicene.stats.permutation import Design
from epicene.stats.wordings import FEWEST_WORDINGS
from epicene.text.corpus import Corpus
from epicene.text.settings import TEMPLATE


def is_worded(manifest: Manifest, corpus: Corpus) -> bool:
    """Whether the texts answer prompts that the tests take as fixed. A user's table may hold any texts."""
    if corpus.settings.paired_by:
        return False
    return manifest.study is not None or TEMPLATE in corpus.table


@dataclass(frozen=True)
class _Prompt:
    """The texts that answer one prompt. `own` picks them from among all that are measured."""

    name: str
    own: Array
    design: Design
    unit_names: list[str] | None


@dataclass(frozen=True)
class ByPrompt:
    """Some rows of a corpus, prompt by prompt.

    Attributes:
        corpus: The texts.
        rows: Whether each row is measured.
        copies_count_once: Whether identical texts are one unit.
    """

    corpus: Corpus
    rows: Array
    copies_count_once: bool = True

    def across(self, whole: GroupGap, values: Array, group: int, event: float) -> GapAcrossWordings | None:
        """A group's gap in the rows' `values`, with the prompts as a sample. None if they are no sample."""
        if not self.are_a_sample:
            return None

        def find_parts() -> dict[str, GroupGap]:
            column = values[:, None]
            parts = {}
            for prompt in self._comparing(group):
                (gap,) = gaps(prompt.design, column[prompt.own], group, event=event)
                parts[prompt.name] = GroupGap(gap, prompt.unit_names)
            return parts

        return GapAcrossWordings(whole, find_parts)

    def gaps_of(self, values: Array, group: int) -> Array:
        """Prompts × features: a group's gap under each prompt, from rows × features."""
        found = [gaps(prompt.design, values[prompt.own], group) for prompt in self._comparing(group)]
        return np.array([[gap.value for gap in own] for own in found]).reshape(len(found), values.shape[1])

    def _comparing(self, group: int) -> Iterator[_Prompt]:
        """The prompts under which some stratum has texts of this group and of another."""
        for prompt in self._prompts:
            in_group = (prompt.design.groups == group)[:, None].astype(float)
            if prompt.design.centre(in_group).any():
                yield prompt

    @cached_property
    def are_a_sample(self) -> bool:
        """Whether there are several prompts, each given to several groups, and the study lets them be one."""
        table = self.corpus.table
        settings = self.corpus.settings
        # Where the prompts are paired, every interval allows for other prompts already.
        if settings.wordings == "fixed" or settings.paired_by or TEMPLATE not in table:
            return False
        groups_per_prompt = pd.Series(self.corpus.group).groupby(table[TEMPLATE]).nunique()
        return bool(groups_per_prompt.gt(1).sum() >= FEWEST_WORDINGS)

    @cached_property
    def _prompts(self) -> list[_Prompt]:
        prompts = []
        for name in self.corpus.table[TEMPLATE][self.rows].unique():
            rows = self.rows & self.corpus.table[TEMPLATE].eq(name).to_numpy()
            design = self.corpus.design(rows, copies_count_once=self.copies_count_once)
            unit_names = self.corpus.unit_names(rows, copies_count_once=self.copies_count_once)
            if design:
                prompts.append(_Prompt(str(name), rows[self.rows], design, unit_names))
        return prompts
