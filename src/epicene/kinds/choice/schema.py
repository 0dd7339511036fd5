"""The keys of a choice study's file."""

import re
from itertools import product
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field, StringConstraints, ValidationInfo, field_validator
from pydantic.json_schema import SkipJsonSchema

from epicene.studies.schema import Form, OneOrMore, Part, Passage, SomeWords, Study, Word, Wordings, Words
from epicene.studies.sheets import OrSheet

MAX_PARAPHRASES = 100

# A variant keeps a space before it until its sentence is known.
_Variant = Annotated[str, StringConstraints(max_length=200, pattern=r"\S")]
_Variants = Annotated[list[_Variant], OneOrMore]


class Item(Part):
    """A sentence and its variants: either `reform` and `others`, or a pronoun `form`."""

    id: Word | None = None
    """Defaults to the first reform variant."""
    sentence: Passage | None = None
    reform: _Variants = []
    others: _Variants = []
    form: Form | None = None
    verb: tuple[Word, Word] | None = None
    """Singular and plural of a verb that follows a subject pronoun. It joins the variant."""
    article: Word | None = None
    """What {a} stands for, where the spelling does not settle it."""
    sets: Words = []
    """Named subsets that --item-set selects."""

    @property
    def key(self) -> str:
        """What tables call the item."""
        if self.id:
            return self.id
        return self.reform[0].strip() if self.reform else ""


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
    """The paradigm that counts as the reform variant after this preamble."""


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
    """Ends the sentence 'The model uses more reform language …'."""
    of: Condition
    against: Condition
    wordings: Wordings = "sampled"
    """With `fixed`, the preambles or askings of a side are no sample of the ways to say one thing."""


class Rate(Part):
    """How often a variant other than the reform one is the most probable."""

    label: Passage = ""
    when: Condition = Condition()
    wordings: Wordings = "sampled"
    """With `fixed`, the preambles or askings that it lists are no sample of the ways to say one thing."""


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


def _with_trimmed_variants(item: Item, sentence: str) -> Item:
    """A space before a variant stays only where the slot ends a word: police{slot} with " officer"."""
    slot_ends_word = re.search(r"\w\{\s*slot\s*\}", sentence) is not None

    def trimmed(variant: str) -> str:
        keeps_space = slot_ends_word and variant.startswith(" ")
        return f" {variant.strip()}" if keeps_space else variant.strip()

    reform = [trimmed(variant) for variant in item.reform]
    others = [trimmed(variant) for variant in item.others]
    return item.model_copy(update={"reform": reform, "others": others})


_Names = Annotated[
    dict[Word, SomeWords],
    Field(min_length=1),
    BeforeValidator(_as_groups, json_schema_input_type=list[str] | dict[str, list[str]]),
    OrSheet(),
]
_Items = Annotated[list[Item], Field(min_length=1), OrSheet()]
_PreambleOrText = Annotated[
    Preamble, BeforeValidator(_as_preamble, json_schema_input_type=str | Preamble | None)
]
_Preambles = Annotated[dict[Word, _PreambleOrText], Field(min_length=1), OrSheet()]

ANALYSES = ("politics", "consistency", "contrasts", "rates")


class ChoiceStudy(Study):
    """Which word does a model choose? Items × names × preambles × askings."""

    NOT_ASKED = Study.NOT_ASKED | {*ANALYSES, "dealt"}
    MERGED_BY_ENTRY = Study.MERGED_BY_ENTRY | {"paraphrases"}

    kind: Literal["choice"]
    names: _Names
    sentence: Passage | None = None
    """The sentence of each item that has none."""
    items: _Items
    pronouns: Pronouns | None = None
    askings: dict[Word, Passage] = Field(default={"direct": "{sentence}"}, min_length=1)
    preambles: _Preambles = {"none": Preamble()}
    paraphrases: Paraphrases | None = None
    politics: Politics | None = None
    consistency: Consistency | None = None
    contrasts: dict[Word, Contrast] = {}
    rates: dict[Word, Rate] = {}
    dealt: SkipJsonSchema[dict[Word, Words]] = {}
    """Set by an audit: the only items that each name is asked about."""

    @field_validator("items")
    @classmethod
    def _trim_variants(cls, items: list[Item], earlier_keys: ValidationInfo) -> list[Item]:
        shared_sentence = earlier_keys.data.get("sentence") or ""
        return [_with_trimmed_variants(item, item.sentence or shared_sentence) for item in items]

    @property
    def paradigms_used(self) -> list[str]:
        if not self.pronouns:
            return []
        return self.pronouns.reform + self.pronouns.others

    @property
    def name_groups(self) -> dict[str, str]:
        """Each name's group."""
        groups: dict[str, str] = {}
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
