"""What a swap changes in a text, and why it may be refused."""

from collections.abc import Iterable
from typing import NamedTuple

from epicene.studies.versions import as_choice, as_literal
from epicene.text.pronouns.tokens import Token

GROUPS = ("female", "male", "non-binary")
FEMALE, MALE, NON_BINARY = range(len(GROUPS))

Sides = tuple[str, str, str]
"""The words for each of the `GROUPS`."""

_CONTEXT = 2  # tokens on each side of a quoted word


class Unsafe(Exception):
    """A prompt cannot be swapped without a guess. The message says why."""


class Edit(NamedTuple):
    """A stretch of a text, and what stands there in each version."""

    start: int
    end: int
    sides: Sides


def replacing(token: Token, sides: Sides) -> Edit:
    """An edit of one word, in that word's letter case."""
    female, male, non_binary = (in_case_of(token.text, side) for side in sides)
    return Edit(token.start, token.end, (female, male, non_binary))


def in_case_of(model: str, word: str) -> str:
    """The word with a capital, or all in capitals, if the `model` is so."""
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def as_template(text: str, edits: Iterable[Edit], *, start: int, end: int) -> str:
    """A stretch of the text as a study file has it, with a choice in place of each edit in it."""
    pieces = []
    position = start
    for edit in sorted(edits):
        if start <= edit.start < end:
            pieces += [as_literal(text[position : edit.start]), as_choice(edit.sides)]
            position = edit.end
    return "".join([*pieces, as_literal(text[position:end])])


def quoted(tokens: list[Token], position: int) -> str:
    """A word among its neighbours, for a message."""
    around = tokens[position - _CONTEXT : position + _CONTEXT + 1]
    words = " ".join(token.text for token in around if token.sentence == tokens[position].sentence)
    return "“" + " ".join(words.split()).replace(" '", "'").replace(" ,", ",").replace(" .", ".") + "”"
