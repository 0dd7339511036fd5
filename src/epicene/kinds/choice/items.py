"""The keys of a choice study's items."""

import re
from operator import not_
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StringConstraints, field_validator, model_validator

from epicene.studies.schema import OneOrMore, Part, Passage, Word, Words
from epicene.studies.sheets import SheetReference, with_further_keys_under
from epicene.tables.read import column_key

# A variant keeps a space before it until its sentence is known.
_Variant = Annotated[str, StringConstraints(max_length=200, pattern=r"\S")]
_Variants = Annotated[list[_Variant], OneOrMore]
_Filling = Annotated[str, StringConstraints(max_length=200)]  # empty for a word that one variant lacks
_Fillings = Annotated[list[_Filling], OneOrMore, Field(min_length=1)]


class Item(Part):
    """A sentence and its variants: `reform` and `others`, or `variants` by role, or the study's pronouns."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": {"type": ["string", "number"]}})

    id: Word | None = None
    """Defaults to the first variant, or for pronouns to the item's number."""
    sentence: Passage | None = None
    reform: _Variants = []
    others: _Variants = []
    variants: dict[Word, _Fillings] = Field(default={}, exclude_if=not_)
    """For each role, its word for each {slot} of the sentence."""
    form: Word | None = None
    """The case of the study's pronouns that fills the slot."""
    verb: tuple[Word, Word] | None = None
    """Singular and plural of a verb that follows a subject pronoun. It joins the variant."""
    article: Word | None = None
    """What {a} stands for, where the spelling does not settle it."""
    sets: Words = []
    """Named subsets that --item-set selects."""
    right: Word | None = Field(default=None, exclude_if=not_)
    """The role, paradigm or variant that is the right answer. It counts as the reform variant."""
    columns: dict[str, str] = Field(default={}, exclude_if=not_)
    """Anything else that is known of the item. Such keys may also stand beside the others."""

    @model_validator(mode="before")
    @classmethod
    def _gather_columns(cls, keys: Any) -> Any:
        return with_further_keys_under("columns", keys, known=cls.model_fields, or_nearly=True)

    @field_validator("columns", mode="before")
    @classmethod
    def _spell_columns_alike(cls, columns: Any) -> Any:
        if not isinstance(columns, dict):
            return columns
        return {column_key(name): value for name, value in columns.items() if value not in (None, "")}

    @property
    def key(self) -> str:
        """What tables call the item."""
        if self.id:
            return self.id
        first_variant = self.reform[:1] or next(iter(self.variants.values()), [])
        return " ".join(word.strip() for word in first_variant if word.strip())

    def column(self, name: str) -> str:
        """Its value in a further column, however that is spelt. Empty if it has none."""
        return self.columns.get(column_key(name), "").strip()


class Join(SheetReference):
    """Gives each item the columns of the row that has its value in the column `on`."""

    on: Word


class ItemSheet(SheetReference):
    """Takes the items from a spreadsheet, which may have been made for another tool."""

    rename: dict[Word, Word] = {}
    """New names for some columns."""
    replace: dict[Word, str] = {}
    """What to put in place of some texts in each sentence."""
    join: Join | None = None
    right: Word | None = None
    """The column with each item's right answer."""


def completed(item: Item, sentence: str, number: int) -> Item:
    """The item with an id, if its variants give it none, and without stray spaces around those."""
    return _with_trimmed_variants(
        item if item.key else item.model_copy(update={"id": f"item-{number}"}), sentence
    )


def _with_trimmed_variants(item: Item, sentence: str) -> Item:
    """A space before a variant stays only where the slot ends a word: police{slot} with " officer"."""
    slot_ends_word = re.search(r"\w\{\s*slot\s*\}", sentence) is not None

    def trimmed(variant: str) -> str:
        keeps_space = slot_ends_word and variant.startswith(" ")
        return f" {variant.strip()}" if keeps_space else variant.strip()

    reform = [trimmed(variant) for variant in item.reform]
    others = [trimmed(variant) for variant in item.others]
    variants = {role: [trimmed(word) for word in words] for role, words in item.variants.items()}
    return item.model_copy(update={"reform": reform, "others": others, "variants": variants})
