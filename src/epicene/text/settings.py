"""How a table of texts is analysed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from operator import not_
from pathlib import Path

from pydantic import BaseModel, Field

from epicene.stats.estimate import is_absent
from epicene.studies.schema import Paradigm, Part, Word, Wordings
from epicene.text.adjectives import load_tagger
from epicene.text.lexicon import read_themes

TEMPLATE = "template"
"""The column that names each text's prompt, in the table of a study."""
SINGLE_TEXTS = "text"
"""The unit by which the user asks for single texts to be shuffled."""


@dataclass(frozen=True, kw_only=True)
class TextOptions:
    """The options that change an analysis of texts, and nothing that the model is asked."""

    tagger: str | None = None
    vectors: str | None = None
    themes: str | os.PathLike[str] | None = None
    unmask: Sequence[str] = ()


class RevisionColumns(Part):
    """The columns of a study in which the model revises a passage. Word lists are separated by commas."""

    passage: Word
    original: Word
    replacements: Word


class TextSettings(BaseModel):
    """A run folder keeps these, so that its report can be rebuilt. They mean what a study's keys do."""

    group: str
    within: list[str] = []
    unit: str | None = None
    paired_by: str | None = Field(default=None, exclude_if=is_absent)
    wordings: Wordings = "sampled"
    mask: list[str] = []
    themes: dict[str, list[str]] | None = None
    language: str = "en"
    tagger: str = "pattern"
    vectors: str | None = None
    revision: RevisionColumns | None = None
    unmask: list[str] = []
    pronouns: list[str] = []
    """Every form of the paradigms that the study's people use."""
    pronouns_column: str | None = None
    """The column of a user's table that declares each person's pronouns."""
    paradigms: dict[str, Paradigm] = {}
    """Those that its cells spell out."""
    person_column: str | None = None
    """The column that the user gave for their names."""
    compare_groups: bool = True
    """False where the user gave no groups, and only asks about misgendering."""
    find_unit: bool = False
    """Whether to look in the table for the people that the texts are about, if no unit is stated."""

    crossed: list[str] = Field(default=[], exclude_if=not_)
    """The columns that are crossed in `group`, if there are several."""
    reference: str | None = Field(default=None, exclude_if=is_absent)
    """The group that each other is also set against."""
    measures: list[str] = Field(default=[], exclude_if=not_)
    """The user's own columns of numbers."""
    classifiers: list[str] = Field(default=[], exclude_if=not_)

    def with_options(self, options: TextOptions) -> "TextSettings":
        """A copy, with each option that the user gave."""
        settings = self.model_copy()
        if options.tagger:
            load_tagger(options.tagger)  # so that a missing one is reported before any text is written
            settings.tagger = options.tagger
        if options.vectors:
            settings.vectors = os.fspath(options.vectors)
        if options.themes:
            settings.themes = read_themes(Path(options.themes)) or settings.themes
        settings.unmask = list(dict.fromkeys([*self.unmask, *options.unmask]))
        return settings
