"""The pronouns of a choice study, whose cases may be those of any language."""

from operator import not_
from typing import Annotated, Any, get_args

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from epicene.studies.grammar import PRONOUN_FORMS
from epicene.studies.schema import MAX_WORD, Form, OneOrMore, Paradigm, SomeWords, Word
from epicene.studies.sheets import with_further_keys_under

ENGLISH_CASES: tuple[str, ...] = get_args(Form)
_FEWEST_ENGLISH_CASES = 3

_Spelling = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_WORD)]
_Spellings = Annotated[list[_Spelling], OneOrMore, Field(min_length=1)]


class AnyParadigm(Paradigm):
    """A pronoun in each of its cases. With cases of its own, it needs none of the five English ones."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": {"type": ["string", "array"]}})

    subject: SomeWords = Field(default=[], exclude_if=not_)
    object: SomeWords = Field(default=[], exclude_if=not_)
    possessive: SomeWords = Field(default=[], exclude_if=not_)
    """Before a noun: her book."""
    independent: SomeWords = Field(default=[], exclude_if=not_)
    """Alone: the book is hers."""
    reflexive: SomeWords = Field(default=[], exclude_if=not_)
    cases: dict[Word, _Spellings] = Field(default={}, exclude_if=not_)
    """Any others, such as a dative. They may also stand beside the five. An ending may be empty."""

    @model_validator(mode="before")
    @classmethod
    def _gather_cases(cls, keys: Any) -> Any:
        """Beside English cases, a key that is nearly one is a misspelling. Elsewhere *sujet* is a case."""
        is_english = isinstance(keys, dict) and len(keys.keys() & ENGLISH_CASES) >= _FEWEST_ENGLISH_CASES
        return with_further_keys_under("cases", keys, known=cls.model_fields, or_nearly=is_english)

    @model_validator(mode="after")
    def _check_english_cases(self) -> "AnyParadigm":
        missing = [case for case in ENGLISH_CASES if not getattr(self, case)]
        if missing and not self.cases:
            raise ValueError(f"the key {missing[0]!r} is missing. Add it, or name your language's own cases")
        return self

    @property
    def by_case(self) -> dict[str, list[str]]:
        """The spellings of each case that it has."""
        english = {case: getattr(self, case) for case in ENGLISH_CASES if getattr(self, case)}
        return english | self.cases

    def in_case(self, case: str) -> list[str]:
        """The spellings of one case, which may be called by its form of *they*. Empty if it has none."""
        return self.by_case.get(case) or self.by_case.get(PRONOUN_FORMS.get(case, ""), [])
