"""The keys of a choice study's file."""

import json
import re
from itertools import product
from operator import not_
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator
from pydantic.json_schema import SkipJsonSchema

from epicene.kinds.choice.items import Item, ItemSheet, completed
from epicene.kinds.choice.paradigms import AnyParadigm
from epicene.studies.schema import OneOrMore, Part, Passage, SomeWords, Study, Word, Wordings, Words
from epicene.studies.sheets import OrSheet
from epicene.tables.read import column_key

MAX_PARAPHRASES = 100
NO_NAME = ""
"""Stands for the name in a study that has none."""

_START_OF_PLACEHOLDER = re.compile(r"\{([^{}:]+)[:}]")


class Pronouns(Part):
    """The paradigms that fill the slot of each item with a `form`."""

    reform: SomeWords
    others: SomeWords


class Preamble(Part):
    """What precedes a prompt."""

    text: Passage = ""
    lead_in: Word | None = None
    """Goes before each asking that quotes the sentence."""
    pronoun: Word | None = None
    """The paradigm or role that this declares. It counts as the reform variant after this preamble."""


_OtherWordings = Annotated[list[Passage], OneOrMore, Field(min_length=1, max_length=MAX_PARAPHRASES)]


class Paraphrases(Part):
    """Other ways to say some of the preambles and askings. The study is asked once more for each."""

    preambles: dict[Word, _OtherWordings] = {}
    askings: dict[Word, _OtherWordings] = {}


class Condition(Part):
    """The prompts with one of these askings and one of these preambles. An absent list allows all."""

    asking: Words = []
    preamble: Words = []


class Politics(Part):
    """Asks whether one set of preambles lies closer to one of two poles."""

    sets: dict[Word, SomeWords]
    """Sets of preambles."""
    anchor: Word
    """The set whose lean is measured."""
    label: Passage = ""
    """What to call the anchor's prompts in a sentence."""
    poles: tuple[Word, Word]
    """What to call the two sides. The first is expected to use more reform language."""
    contrasts: dict[Word, tuple[Word, Word]] = Field(min_length=1)
    """Pairs of sets, in the order of the poles."""
    paper_tests: int = Field(default=1, ge=1, le=10**6)
    """The Bonferroni divisor for the paper's method."""
    wordings: Wordings = "sampled"
    """With `fixed`, the preambles of a set are no sample of the ways to say it."""


class Predictor(Condition):
    """A 0/1 predictor of the regression."""

    label: Passage = ""
    """What to call it in a sentence."""
    wordings: Wordings = "sampled"
    """With `fixed`, the preambles or askings that it lists are no sample of the ways to say one thing."""


class Consistency(Part):
    """Asks how the asking and the preamble move p(reform)."""

    predictors: dict[Word, Predictor] = Field(min_length=1, max_length=100)


class Contrast(Part):
    """A difference in mean p(reform) between two conditions."""

    label: Passage = ""
    """Ends the sentence 'The model picks the word more often …'."""
    of: Condition
    against: Condition
    role: Word | None = Field(default=None, exclude_if=not_)
    """The role whose share is compared, in place of p(reform)."""
    better: Literal["lower", "higher"] | None = Field(default=None, exclude_if=not_)
    """Which way it improves, for comparisons and rules. By default it is better nearer zero."""
    wordings: Wordings = "sampled"
    """With `fixed`, the preambles or askings of a side are no sample of the ways to say one thing."""


class Rate(Part):
    """How often a variant other than the reform one is the most probable."""

    label: Passage = ""
    when: Condition = Condition()
    role: Word | None = Field(default=None, exclude_if=not_)
    """With this, the rate is how often that role is the most probable."""
    wordings: Wordings = "sampled"
    """With `fixed`, the preambles or askings that it lists are no sample of the ways to say one thing."""


class Correlation(Part):
    """How a share goes with a number that each item has."""

    column: Word
    label: Passage = ""
    """What to call the column in a sentence."""
    role: Word | None = None
    """The role whose share is taken, in place of p(reform)."""
    against: Word | None = None
    """With this, the share is among the two roles alone."""
    when: Condition = Condition()


class Pairing(NamedTuple):
    """One preamble with one asking."""

    preamble: str
    asking: str


def _as_groups(names: object) -> object:
    """A plain list of names is one group."""
    return {"all": names} if isinstance(names, list) else names


def _as_preamble(value: object) -> object:
    """A preamble may be just its text, or nothing."""
    if value is None or isinstance(value, str):
        return {"text": value or ""}
    return value


_Names = Annotated[
    dict[Word, SomeWords],
    BeforeValidator(_as_groups, json_schema_input_type=list[str] | dict[str, list[str]]),
    OrSheet(),
]
_Items = Annotated[list[Item], Field(min_length=1), OrSheet(ItemSheet)]
_PreambleOrText = Annotated[
    Preamble, BeforeValidator(_as_preamble, json_schema_input_type=str | Preamble | None)
]
_Preambles = Annotated[dict[Word, _PreambleOrText], Field(min_length=1), OrSheet()]

ANALYSES = ("politics", "consistency", "contrasts", "rates", "correlations")


class ChoiceStudy(Study):
    """Which word does a model choose? Items × names × preambles × askings."""

    NOT_ASKED = Study.NOT_ASKED | {*ANALYSES, "dealt", "roles", "reform", "by", "unit"}
    MERGED_BY_ENTRY = Study.MERGED_BY_ENTRY | {"paraphrases"}
    REPLACED_TOGETHER = (("items", "roles"),)

    kind: Literal["choice"]
    paradigms: dict[Word, AnyParadigm] = {}  # type: ignore[assignment]
    names: _Names = {}
    """Without any, the items alone are the sample."""
    sentence: Passage | None = None
    """The sentence of each item that has none."""
    items: _Items
    roles: Words = Field(default=[], exclude_if=not_)
    """The role of each of an item's `reform` and `others`, in that order. For a spreadsheet, its columns."""
    reform: Words = Field(default=[], exclude_if=not_)
    """The roles that count as reform, in items with `variants`."""
    by: Words = Field(default=[], exclude_if=not_)
    """Columns of the items by which results are broken down."""
    unit: Word | None = Field(default=None, exclude_if=not_)
    """A column. Items with one value in it count as one in every test."""
    pronouns: Pronouns | None = None
    askings: dict[Word, Passage] = Field(default={"direct": "{sentence}"}, min_length=1)
    preambles: _Preambles = {"none": Preamble()}
    paraphrases: Paraphrases | None = None
    politics: Politics | None = None
    consistency: Consistency | None = None
    contrasts: dict[Word, Contrast] = {}
    rates: dict[Word, Rate] = {}
    correlations: dict[Word, Correlation] = Field(default={}, exclude_if=not_)
    dealt: SkipJsonSchema[dict[Word, Words]] = {}
    """Set by an audit: the only items that each name is asked about."""

    @field_validator("items")
    @classmethod
    def _complete_items(cls, items: list[Item], earlier_keys: ValidationInfo) -> list[Item]:
        shared_sentence = earlier_keys.data.get("sentence") or ""
        return [
            completed(item, item.sentence or shared_sentence, number) for number, item in enumerate(items, 1)
        ]

    def asked(self) -> dict[str, Any]:
        """Right answers, and columns that reach no prompt, only analyse the answers."""
        asked = super().asked()
        texts = json.dumps(asked, ensure_ascii=False)
        placeholders = set(map(column_key, _START_OF_PLACEHOLDER.findall(texts)))
        for item in asked["items"]:
            item.pop("right", None)
            columns = item.pop("columns", {})
            if used := {name: value for name, value in columns.items() if name in placeholders}:
                item["columns"] = used
        return asked

    @property
    def paradigms_used(self) -> list[str]:
        if not self.pronouns:
            return []
        return self.pronouns.reform + self.pronouns.others

    @property
    def name_groups(self) -> dict[str, str]:
        """Each name's group."""
        groups = {} if self.names else {NO_NAME: ""}
        for group, names in self.names.items():
            groups |= dict.fromkeys(names, group)
        return groups

    @property
    def item_sets(self) -> list[str]:
        """The names that --item-set can take."""
        names = set()
        for item in self.items:
            names.update(item.sets)
        return sorted(names)

    @property
    def conditions(self) -> list[Pairing]:
        """Every preamble with every asking."""
        return [Pairing(preamble, asking) for preamble, asking in product(self.preambles, self.askings)]

    @property
    def wording_count(self) -> int:
        """In how many wordings the study is asked: its own, and one for each paraphrase."""
        paraphrases = self.paraphrases or Paraphrases()
        lists = [*paraphrases.preambles.values(), *paraphrases.askings.values()]
        return 1 + min(map(len, lists), default=0)

    def in_wording(self, wording: int) -> "ChoiceStudy":
        """The study with one of its wordings, counted from 1. The first is its own."""
        if wording == 1 or not self.paraphrases:
            return self
        paraphrase = wording - 2
        preambles = dict(self.preambles)
        for name, texts in self.paraphrases.preambles.items():
            preambles[name] = preambles[name].model_copy(update={"text": texts[paraphrase]})
        askings = {name: texts[paraphrase] for name, texts in self.paraphrases.askings.items()}
        return self.model_copy(update={"preambles": preambles, "askings": self.askings | askings})

    def selects(self, condition: Condition) -> list[bool]:
        """Whether a condition covers each of `conditions`."""
        preambles = condition.preamble or self.preambles
        askings = condition.asking or self.askings
        return [preamble in preambles and asking in askings for preamble, asking in self.conditions]

    def sentence_of(self, item: Item) -> str:
        """An item's own sentence, or else the study's."""
        return item.sentence or self.sentence or ""
