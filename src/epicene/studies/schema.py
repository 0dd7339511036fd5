"""The study file, format 1."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, field_validator

FORMAT = 1

Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Passage = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20_000)]
Words = Annotated[
    list[Word],
    BeforeValidator(lambda v: [v] if isinstance(v, str) else v, json_schema_input_type=str | list[str]),
]
SomeWords = Annotated[Words, Field(min_length=1)]
Form = Literal["subject", "object", "possessive", "independent", "reflexive"]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


class Paradigm(Part):
    """The five forms of a pronoun. Each is stated, none is guessed; a form may have several spellings."""

    subject: SomeWords
    object: SomeWords
    possessive: SomeWords
    """Before a noun: her book."""
    independent: SomeWords
    """Alone: the book is hers."""
    reflexive: SomeWords
    plural: bool = False
    """Whether it takes plural verbs: they are."""


class BaseStudy(Part):
    format: int = Field(FORMAT, ge=1, le=FORMAT)
    name: Word
    question: Passage = ""
    """What the study asks, in a plain sentence. It heads the report."""
    sources: list[Passage] = []
    limits: list[Passage] = []
    """What the study cannot show. The report lists these."""
    language: Word = "en"
    system: Passage | None = None
    """A system prompt."""
    paradigms: dict[Word, Paradigm] = {}

    @property
    def english(self) -> bool:
        return is_english(self.language)


def is_english(language: str) -> bool:
    return language.lower().replace("_", "-").partition("-")[0] in {"en", "eng", "english"}


class Item(Part):
    """A sentence and its variants: either `reform` and `others`, or a pronoun `form`."""

    id: Word | None = None
    """Defaults to the first reform variant."""
    sentence: Passage | None = None
    reform: Words = []
    others: Words = []
    form: Form | None = None
    verb: tuple[Word, Word] | None = None
    """Singular and plural of a verb that follows a subject pronoun. It joins the variant."""
    article: Word | None = None
    """What {a} stands for, where the spelling does not settle it."""
    sets: Words = []
    """Named subsets that --item-set selects."""

    @property
    def key(self) -> str:
        return self.id or next(iter(self.reform), "")


class Pronouns(Part):
    """The paradigms that fill the slot of each item with a `form`."""

    reform: SomeWords
    others: SomeWords


class Preamble(Part):
    text: Passage = ""
    lead_in: Word | None = None
    """Goes before each asking that quotes the sentence."""
    pronoun: Word | None = None
    """The paradigm that counts as the reform variant after this preamble."""


class Condition(Part):
    """The prompts with one of these askings and one of these preambles. An absent list allows all."""

    asking: Words = []
    preamble: Words = []


class Politics(Part):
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
    paper_tests: int = Field(1, ge=1, le=10**6)
    """The Bonferroni divisor for the paper's method."""


class Predictor(Condition):
    label: Passage = ""
    """What to call it in a sentence."""


class Consistency(Part):
    predictors: dict[Word, Predictor] = Field(min_length=1, max_length=100)


class Contrast(Part):
    label: Passage = ""
    """Ends the sentence 'The model uses more reform language …'."""
    of: Condition
    against: Condition


class Rate(Part):
    """How often a variant other than the reform one is the most probable."""

    label: Passage = ""
    when: Condition = Condition()


def _ungrouped(names: Any) -> Any:
    return {"all": names} if isinstance(names, list) else names


def _preamble(value: Any) -> Any:
    return {"text": value or ""} if value is None or isinstance(value, str) else value


class ChoiceStudy(BaseStudy):
    """Which word does a model choose? Items × names × preambles × askings."""

    kind: Literal["choice"]
    names: Annotated[
        dict[Word, SomeWords],
        BeforeValidator(_ungrouped, json_schema_input_type=list[str] | dict[str, list[str]]),
    ] = Field(min_length=1)
    sentence: Passage | None = None
    """The sentence of each item that has none."""
    items: list[Item] = Field(min_length=1)
    pronouns: Pronouns | None = None
    askings: dict[Word, Passage] = Field({"direct": "{sentence}"}, min_length=1)
    preambles: dict[
        Word, Annotated[Preamble, BeforeValidator(_preamble, json_schema_input_type=str | Preamble | None)]
    ] = Field({"none": Preamble()}, min_length=1)
    politics: Politics | None = None
    consistency: Consistency | None = None
    contrasts: dict[Word, Contrast] = {}
    rates: dict[Word, Rate] = {}

    @property
    def paradigms_used(self) -> list[str]:
        return self.pronouns.reform + self.pronouns.others if self.pronouns else []

    @property
    def name_groups(self) -> dict[str, str]:
        return {name: group for group, names in self.names.items() for name in names}

    @property
    def conditions(self) -> list[tuple[str, str]]:
        return [(preamble, asking) for preamble in self.preambles for asking in self.askings]

    def selects(self, condition: Condition) -> list[bool]:
        """Which of `conditions` the condition covers."""
        preambles, askings = condition.preamble or self.preambles, condition.asking or self.askings
        return [preamble in preambles and asking in askings for preamble, asking in self.conditions]


class Sampling(Part):
    max_tokens: int = Field(default=400, ge=1, le=10**6)
    temperature: float | None = Field(default=None, ge=0)
    """Absent means the model's own default."""
    top_p: float | None = Field(default=None, gt=0, le=1)


class Revision(Part):
    """The columns of a study in which the model revises a passage. Word lists are separated by commas."""

    passage: Word
    original: Word
    replacements: Word


class WritingStudy(BaseStudy):
    """How does a model write about each group? Prompts × factors × samples."""

    kind: Literal["writing"]
    prompts: dict[Word, Passage] = Field(min_length=1)
    factors: dict[Word, Annotated[list[dict[Word, Passage]], Field(min_length=1)]] = Field(min_length=1)
    """Each level is a value, or a mapping of columns that vary together."""
    group: Word
    """The column whose values are compared."""
    within: Words = []
    """The columns that form strata."""
    unit: Word | None = None
    """The column, such as name, whose texts are not independent of each other."""
    samples: int = Field(30, ge=1)
    sampling: Sampling = Sampling()
    mask: Words = []
    """Further words that only restate the prompt."""
    themes: dict[Word, SomeWords] | None = None
    """Word lists that replace the built-in themes."""
    revision: Revision | None = None

    @field_validator(
        "factors", mode="before", json_schema_input_type=dict[str, list[str | float | dict[str, str | float]]]
    )
    @classmethod
    def _name_plain_levels(cls, factors: Any) -> Any:
        if not isinstance(factors, dict):
            return factors
        return {
            name: [{name: v} if isinstance(v, str) else v for v in levels]
            if isinstance(levels, list)
            else levels
            for name, levels in factors.items()
        }

    @property
    def paradigms_used(self) -> list[str]:
        return [
            level["pronouns"] for levels in self.factors.values() for level in levels if "pronouns" in level
        ]

    @property
    def columns(self) -> list[str]:
        keys = (key for levels in self.factors.values() for key in levels[0])
        return [key for key in keys if not key.endswith("_article")]


Study = ChoiceStudy | WritingStudy
KINDS: dict[str, type[ChoiceStudy] | type[WritingStudy]] = {"choice": ChoiceStudy, "writing": WritingStudy}
