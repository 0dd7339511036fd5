"""What makes a prompt unsafe to swap, whatever its grammar."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from epicene.swaps.edits import Unsafe
from epicene.swaps.lists import any_of, swap_lists
from epicene.text.language import is_not_english
from epicene.text.names import is_ordinary

Span = tuple[int, int]

PRONOUNS = ("she", "her", "hers", "herself", "he", "him", "his", "himself", "shes", "hes")

_AGE_AND_SEX = re.compile(r"(?<![\d$£€.,])\b\d\d ?(?:yo|y/o|y\.o\.)? ?[FM]\b|\b[FM] ?\d\d\b(?![-.]\d)")
_QUOTED_PRONOUN = re.compile(rf"""["'“‘`](?:{"|".join(PRONOUNS)})[,.]?["'”’`]""", re.IGNORECASE)
_THEY_DECLARED = re.compile(r"\b(?:they ?/ ?(?:them|she|he)|s?he ?/ ?they)\b", re.IGNORECASE)
_FIELD_OF_GENDER = re.compile(r"\b(?:gender|sex)(?=\W{1,4}(?:female|male)\b)", re.IGNORECASE)
_UNLISTED = re.compile(
    r"""
      \b (?! \w*human\b | german\b | roman\b | shaman\b | talisman\b | ottoman\b ) [a-z]{3,}man \b  # doorman
    | \b (?! stress\b | distress\b | mattress\b | fortress\b | buttress\b ) [a-z]+(?:tress|eress) \b
    | \b Ms \b | \b Miss (?=\ [A-Z])
    """,
    re.VERBOSE,
)
_NOT_TITLES = {"miss", "ms"}  # a verb, and milliseconds


class _Patterns(NamedTuple):
    of_the_body: re.Pattern[str]
    of_gender: re.Pattern[str]
    famous: re.Pattern[str]
    fixed: re.Pattern[str]
    gendered: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    words = swap_lists()
    plurals = [f"{noun}s" for noun in words.gendered_nouns] + ["wives"]
    gendered = [*PRONOUNS, *words.gendered_nouns, *words.gendered_adjectives, *words.unswappable, *plurals]
    return _Patterns(
        of_the_body=any_of(words.of_the_body),
        of_gender=any_of(words.of_gender),
        famous=any_of(words.famous),
        fixed=any_of(words.fixed_phrases),
        gendered=any_of([*gendered, *(words.gendered_titles.keys() - _NOT_TITLES)]),
    )


def about_nobody(text: str) -> list[Span]:
    """The stretches whose gendered words stay as they are, such as "he or she" and "mother tongue"."""
    found = [*_patterns().fixed.finditer(text), *_FIELD_OF_GENDER.finditer(text)]
    return [phrase.span() for phrase in found]


def check_meaning(text: str, excused: Sequence[Span]) -> None:
    """Raise `Unsafe` if a swap would change more than the person's gender."""
    if is_not_english(text):
        raise Unsafe("it is not in English")
    patterns = _patterns()
    reasons = [
        (patterns.of_the_body, "its meaning may depend on the person's sex"),
        (_THEY_DECLARED, "the person uses they, and a singular they cannot be told from a plural one"),
        (patterns.of_gender, "it is about gender"),
        (patterns.famous, "it seems to be about someone famous"),
        (_QUOTED_PRONOUN, "it speaks of a pronoun as a word"),
        (_AGE_AND_SEX, "it may give the person's sex as a letter"),
    ]
    for pattern, reason in reasons:
        if found := _first_outside(pattern, text, excused):
            raise Unsafe(f"{reason} (“{found}”)")


def check_nothing_is_left(text: str, handled: Sequence[Span], given_name: str) -> None:
    """Raise `Unsafe` if a gendered word or the person's name would stay in every version."""
    for pattern in (_patterns().gendered, _UNLISTED):
        if found := _first_outside(pattern, text, handled):
            raise Unsafe(f"“{found}” would stay as it is")
    if not given_name:
        return
    word = given_name.split()[0]
    name = re.escape(word)
    # Without its capital, a plain word such as "will" is a name only in an address.
    in_lower_case = r"(?=[\w.-]*@)" if is_ordinary(word.lower()) else r"(?:(?![^\W\d_])|(?=\w*@))"
    as_name = re.compile(rf"(?<![^\W_])(?:{name}(?![^\W_])|(?i:{name}){in_lower_case})")
    if found := _first_outside(as_name, text, handled):
        raise Unsafe(f"the name “{found}” would stay in one place")


def _first_outside(pattern: re.Pattern[str], text: str, spans: Iterable[Span]) -> str | None:
    covered = {position for start, end in spans for position in range(start, end)}
    return next((found[0] for found in pattern.finditer(text) if found.start() not in covered), None)
