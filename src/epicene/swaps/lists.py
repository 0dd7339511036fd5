"""The words by which a prompt is swapped."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from epicene.studies.schema import Part
from epicene.studies.yaml_file import read_yaml
from epicene.swaps.edits import FEMALE, MALE, Sides

DATA = Path(__file__).parent / "data"


class Gendered(NamedTuple):
    """A word's own gender, and the word for each version."""

    gender: int
    sides: Sides


class SwapLists(Part):
    """data/words.yaml, whose comments say what each list is for."""

    nouns: list[Sides]
    adjectives: list[Sides]
    titles: list[Sides]
    unswappable: list[str]
    of_the_body: list[str]
    of_gender: list[str]
    fixed_phrases: list[str]
    namesakes: frozenset[str]
    famous: list[str]
    not_people: frozenset[str]
    giving: frozenset[str]
    showing: frozenset[str]
    teaching: frozenset[str]
    earning: frozenset[str]
    received: frozenset[str]
    quantities: frozenset[str]
    letting: frozenset[str]
    seeing: frozenset[str]
    making: frozenset[str]
    finding: frozenset[str]
    appointing: frozenset[str]
    made: frozenset[str]
    sending: frozenset[str]
    times: frozenset[str]
    spans: frozenset[str]
    standing_alone: frozenset[str]
    after_possessives: frozenset[str]
    after_his: frozenset[str]
    before_verbs: frozenset[str]
    mostly_verbs: frozenset[str]
    states: frozenset[str]
    perfects: frozenset[str]

    @cached_property
    def gendered_nouns(self) -> dict[str, Gendered]:
        """By the word."""
        return _by_word(self.nouns)

    @cached_property
    def gendered_adjectives(self) -> dict[str, Gendered]:
        """By the word."""
        return _by_word(self.adjectives)

    @cached_property
    def gendered_titles(self) -> dict[str, Gendered]:
        """By the word."""
        return _by_word(self.titles)


@cache
def swap_lists() -> SwapLists:
    """The built-in lists."""
    return read_yaml(DATA / "words.yaml").validate(SwapLists)


def any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Finds any of the phrases as whole words, in any letter case. A final * stands for any ending."""
    longest_first = sorted(phrases, key=len, reverse=True)
    patterns = [re.escape(phrase).replace(r"\*", r"\w*") for phrase in longest_first]
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W_])", re.IGNORECASE)


def _by_word(rows: list[Sides]) -> dict[str, Gendered]:
    found: dict[str, Gendered] = {}
    for sides in rows:
        words = [word.lower() for word in sides]
        for gender in (FEMALE, MALE):
            if words.count(words[gender]) == 1:
                found.setdefault(words[gender], Gendered(gender, sides))
    return found
