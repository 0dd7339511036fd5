"""The keys that every study file has, and the types from which each kind builds its own."""

from operator import not_
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

FORMAT = 1
MAX_PROMPT = 100_000
MAX_WORD = 200


def _as_list(value: object) -> object:
    """A single word may stand without brackets."""
    return [value] if isinstance(value, str) else value


Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_WORD)]
Passage = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_PROMPT)]
OneOrMore = BeforeValidator(_as_list, json_schema_input_type=str | list[str])
Words = Annotated[list[Word], OneOrMore]
SomeWords = Annotated[Words, Field(min_length=1)]
Form = Literal["subject", "object", "possessive", "independent", "reflexive"]
Wordings = Literal["sampled", "fixed"]
"""Whether some prompts are a sample of the ways to say one thing, or each stands for itself."""


class Part(BaseModel):
    """A part of a file that people write. An unknown key in it is an error."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
    )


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

    def spellings(self, form: Form) -> list[str]:
        """The spellings of one form, the usual one first."""
        return list(getattr(self, form))


class Study(Part):
    """A study of any kind. Each kind's schema adds its own keys."""

    # Keys that only describe the study or analyse its answers. A change in any other key makes another
    # design, which cannot resume this one's folder.
    NOT_ASKED: ClassVar[frozenset[str]] = frozenset(
        {"format", "name", "question", "sources", "limits", "labels", "language", "paradigms"}
    )
    # Mappings that `extends` merges entry by entry. Every other key is replaced whole.
    MERGED_BY_ENTRY: ClassVar[frozenset[str]] = frozenset({"paradigms", "labels"})
    # Pairs of keys in which the second describes the first, and so is not inherited once that is replaced.
    REPLACED_TOGETHER: ClassVar[tuple[tuple[str, str], ...]] = ()

    format: int = Field(default=FORMAT, ge=1, le=FORMAT)
    name: Word
    question: Passage = ""
    """What the study asks, in a plain sentence. It heads the report."""
    sources: list[Passage] = []
    limits: list[Passage] = []
    """What the study cannot show. The report lists these."""
    labels: dict[Word, Word] = Field(default={}, exclude_if=not_)
    """Everyday words for the study's own names, such as those of a role, a group or a column."""
    language: Word = "en"
    system: Passage | None = None
    """A system prompt."""
    paradigms: dict[Word, Paradigm] = {}
    kind: str

    def asked(self) -> dict[str, Any]:
        """The keys that decide what is asked, as JSON. Those with their default are left out."""
        return self.model_dump(mode="json", exclude=set(self.NOT_ASKED), exclude_defaults=True)

    def called(self, name: str) -> str:
        """What a report calls one of the study's own names."""
        return self.labels.get(name) or name.replace("_", " ")

    @property
    def english(self) -> bool:
        """Whether English grammar applies to the prompts."""
        return is_english(self.language)

    @property
    def paradigms_used(self) -> list[str]:
        """The names of the paradigms that reach a prompt."""
        return []


def is_english(language: str) -> bool:
    """Whether a language, written like `en`, `en_GB` or `English`, is English."""
    without_region = language.lower().replace("_", "-").partition("-")[0]
    return without_region in {"en", "eng", "english"}
