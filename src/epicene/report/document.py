"""What a report says, apart from how it is shown."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from operator import not_
from typing import TYPE_CHECKING, Literal, NamedTuple

import pandas as pd
from pydantic import BaseModel, Field

from epicene.stats.estimate import Estimate
from epicene.wording import amount, number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

OWN_UNIT = "unit"
"""A format that takes each row's unit from its `unit` column."""

Outcome = Literal["found", "unclear", "untested", "measured", "pass", "fail", "inconclusive"]
Mark = Literal["wrong", "right", "unclear", "aside"]
Row = Mapping[str, object]
Evidence = Mapping[str, object]
"""The prompts or texts that the page's script shows, as plain JSON."""

_HEADINGS = {
    "low": "95% low",
    "high": "95% high",
    "p_reform": "p(reform)",
    "across_low": "low across wordings",
    "across_high": "high across wordings",
    "across_p": "p across wordings",
}
_SMALLEST_P = 0.001


class Quote(BaseModel):
    """A line of what a model wrote, around the word that matters, if one does."""

    heading: str
    before: str
    marked: str
    after: str


class Finding(BaseModel):
    """A verdict in plain words."""

    topic: str
    outcome: Outcome
    text: str
    paper: str | None = None
    """What the paper's own method says."""
    section: str = ""
    """The part of the report with the evidence."""
    link: str = Field(default="", exclude_if=not_)
    """Another page with the evidence, as an address relative to this one."""
    quotes: list[Quote] = Field(default=[], exclude_if=not_)


class Cell(NamedTuple):
    """A table's cell, as it is shown and as it is sorted."""

    text: str
    value: object


@dataclass
class Table:
    """A table of a report.

    Attributes:
        name: The name of its files.
        caption: A sentence that says what it holds.
        frame: The raw values, which the CSV keeps.
        formats: The unit of some columns, such as `percent`.
        link: The column, `word` or `item`, whose cells open their evidence.
        folded: Whether the page shows only the caption at first.
    """

    name: str
    caption: str
    frame: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)
    link: str | None = None
    folded: bool = False

    @property
    def header(self) -> list[str]:
        """Each column's heading."""
        return [self._heading(column) for column in self.frame.columns]

    @property
    def numeric(self) -> list[bool]:
        """Whether each column holds numbers."""
        return [pd.api.types.is_numeric_dtype(self.frame[column]) for column in self.frame.columns]

    def rows(self) -> list[list[Cell]]:
        """The cells, row by row."""
        return [self._cells(row) for row in self.frame.to_dict("records")]

    def _heading(self, column: str) -> str:
        if column in _HEADINGS:
            return _HEADINGS[column]
        words = column.replace("_", " ")
        return f"{words} (points)" if self.formats.get(column) == "points" else words

    def _cells(self, row: Row) -> list[Cell]:
        return [Cell(self._text(row, column), value) for column, value in row.items()]

    def _text(self, row: Row, column: str) -> str:
        value = row[column]
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return "–"
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int):
            return f"{value:,}"
        if not isinstance(value, float):
            return str(value)

        unit = self.formats.get(column)
        if unit == OWN_UNIT:
            unit = str(row["unit"])
        if unit:
            return amount(value, unit, bare=True)
        holds_p_values = "p" in str(column).split("_")
        if holds_p_values and value < _SMALLEST_P:
            return f"< {_SMALLEST_P}"
        return number(value, digits=3)


@dataclass
class Plot:
    """A figure of a report. `draw` is called only when its files are written."""

    name: str
    caption: str
    draw: Callable[[], "Figure"]


class Piece(NamedTuple):
    """A stretch of a text, and how it is marked."""

    text: str
    mark: Mark | None


@dataclass
class MarkedText:
    """A whole text, under a heading that says whom it is about."""

    heading: str
    prompt: str
    pieces: list[Piece]


def marked_word(text: str, word: str) -> list[Piece]:
    """A text with each use of a word marked, in any letter case. With no word, nothing is."""
    pieces = re.split(rf"\b({re.escape(word)})\b", text, flags=re.IGNORECASE) if word else [text]
    return [Piece(piece, "wrong" if position % 2 else None) for position, piece in enumerate(pieces)]


@dataclass
class MarkedTexts:
    """Whole texts with some of their words marked.

    Attributes:
        name: Tells it from the page's other lists.
        caption: A sentence that says which texts these are.
        legend: What each mark means.
        texts: Gives the texts. It is called only when the page is written.
        folded: Whether the page shows only the caption at first.
    """

    name: str
    caption: str
    legend: Mapping[Mark, str]
    texts: Callable[[], list[MarkedText]]
    folded: bool = False


Part = Table | Plot | MarkedTexts


@dataclass
class Section:
    """A part of a report. A finding's `section` links to its `id`."""

    id: str
    title: str
    parts: list[Part]
    text: str = ""


@dataclass
class Document:
    """A whole report. Empty tables are left out, and so are sections with nothing else.

    Attributes:
        title: The study's name.
        subject: The model, and the size of the run.
        question: What the report answers, in a plain sentence.
        findings: The verdicts.
        sections: The evidence for them.
        primer: The terms that a newcomer needs for the findings.
        warnings: Limits of this run that a reader must see.
        limits: What the method cannot show.
        methods: A paragraph that a paper could quote.
        sources: Credit for the stimuli.
        facts: How the run was made.
        evidence: Gives the prompts or texts. It is called only when the page is written.
    """

    title: str
    subject: str
    question: str
    findings: list[Finding]
    sections: list[Section]
    primer: str = ""
    warnings: list[str] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    methods: str = ""
    sources: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    evidence: Callable[[], Evidence] = dict

    def __post_init__(self) -> None:
        self._drop_what_is_empty()

    def insert_section(self, position: int, section: Section) -> None:
        """Add a section to a document that has been made."""
        self.sections.insert(position, section)
        self._drop_what_is_empty()

    def _drop_what_is_empty(self) -> None:
        for section in self.sections:
            section.parts = [part for part in section.parts if not _is_empty(part)]
        self.sections = [section for section in self.sections if section.parts]

    @property
    def tables(self) -> list[Table]:
        """The tables of all sections."""
        return [part for part in self._parts() if isinstance(part, Table)]

    @property
    def plots(self) -> list[Plot]:
        """The figures of all sections."""
        return [part for part in self._parts() if isinstance(part, Plot)]

    def _parts(self) -> Iterable[Part]:
        for section in self.sections:
            yield from section.parts


def _is_empty(part: Part) -> bool:
    return isinstance(part, Table) and part.frame.empty


def estimate_columns(estimate: Estimate, name: str = "estimate") -> dict[str, float | None]:
    """An estimate and its interval, as the columns `name`, `low` and `high`."""
    low, high = estimate.ci or (None, None)
    return {name: estimate.estimate, "low": low, "high": high}


def across_columns(across: Estimate | None) -> dict[str, float | None]:
    """The interval and the corrected p-value of an estimate across wordings, as far as there are any."""
    if across is None or across.ci is None:
        return {}
    low, high = across.ci
    test = {} if across.p_adjusted is None else {"across_p": across.p_adjusted}
    return {"across_low": low, "across_high": high, **test}


def in_unit(unit: str, *columns: str) -> dict[str, str]:
    """The formats of a table in which these columns, and the ends of the interval, have one unit."""
    return dict.fromkeys([*columns, "low", "high", "across_low", "across_high"], unit)


def frame_of_runs(rows: Iterable[Row], runs: int) -> pd.DataFrame:
    """A frame whose `run` column is kept only where there are several runs."""
    frame = pd.DataFrame(list(rows))
    if runs > 1:
        return frame
    return frame.drop(columns="run", errors="ignore")
