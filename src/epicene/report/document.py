"""What a report says, apart from how it is shown."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import not_
from typing import TYPE_CHECKING, Literal, NamedTuple

from pydantic import BaseModel, Field

from epicene.report.table import Table
from epicene.report.terms import definitions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Outcome = Literal["found", "unclear", "untested", "measured", "pass", "fail", "inconclusive"]
Judgement = Literal["better", "worse", "mixed", "changed"]
Mark = Literal["wrong", "right", "unclear", "aside"]
Evidence = Mapping[str, object]
"""The prompts or texts that the page's script shows, as plain JSON."""

OUTCOME_LABELS: dict[Outcome, str] = {
    "found": "Clear",
    "unclear": "Unclear",
    "untested": "Not tested",
    "measured": "Measured",
    "pass": "Pass",
    "fail": "Fail",
    "inconclusive": "Cannot tell",
}


class Quote(BaseModel):
    """A line of what a model wrote, around the word that matters, if one does."""

    heading: str
    before: str
    marked: str
    after: str
    whole: str = Field(default="", exclude_if=not_)
    """The name of the report's `MarkedTexts` that hold all of it."""


class Finding(BaseModel):
    """A verdict in plain words."""

    topic: str
    """Programs find it by this, so it stays as it was released."""
    title: str = Field(default="", exclude_if=not_)
    """What a reader sees in its place, if that is something else."""
    outcome: Outcome
    text: str
    paper: str | None = None
    """What the paper's own method says."""
    section: str = ""
    """The part of the report with the evidence."""
    link: str = Field(default="", exclude_if=not_)
    """Another page with the evidence, as an address relative to this one."""
    quotes: list[Quote] = Field(default=[], exclude_if=not_)
    measures: list[str] = Field(default=[], exclude_if=not_)
    """The measures that it finds clear. A comparison follows these up."""
    words: list[str] = Field(default=[], exclude_if=not_)
    """The same for words and phrases, by the names of their gaps."""
    judgement: Judgement | None = Field(default=None, exclude_if=not_)
    """In a comparison, how a run stands against the baseline."""

    @property
    def heading(self) -> str:
        """What a reader sees."""
        return self.title or self.topic

    def rename(self, before: str = "", after: str = "") -> None:
        """Add some words to the topic and the title."""
        self.topic = before + self.topic + after
        self.title = self.title and before + self.title + after

    @property
    def badge(self) -> str:
        """The verdict at a glance."""
        return self.judgement.capitalize() if self.judgement else OUTCOME_LABELS[self.outcome]


@dataclass
class Plot:
    """A figure of a report.

    Attributes:
        name: The name of its files.
        caption: A sentence that says what it shows.
        draw: Makes it from the parts in `report.layout`. It is called once for each width.
        words: The words that its rows stand for, if they do. Each row's label then opens the word's uses.
    """

    name: str
    caption: str
    draw: Callable[[], "Figure"]
    words: Sequence[str] = ()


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
        answer: One or two everyday sentences that answer the question. Several studies get a line each.
        asides: A sentence for each thing without which the answer would mislead.
        primer: What a newcomer must know for the findings, beyond the terms of `report.terms`.
        words: The words that open their uses, where the answer or a finding quotes them.
        links: The reports that this one sums up: each one's address, relative to this, by its label.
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
    answer: str = ""
    asides: list[str] = field(default_factory=list)
    primer: str = ""
    words: Collection[str] = ()
    links: dict[str, str] = field(default_factory=dict)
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
    def whole_answer(self) -> str:
        """The answer with its asides, as results.json has it."""
        return "\n".join([self.answer, *self.asides])

    @property
    def key(self) -> str:
        """How to read the findings: the primer, and each term that they use."""
        texts = [self.subject, self.primer, *self.asides, *self.warnings]
        for finding in self.findings:
            texts += [finding.heading, finding.text, finding.paper or ""]
        return " ".join([self.primer, *definitions([self.answer, *texts])]).strip()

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
