"""Word lists, and what counts as a word."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import regex
from scipy import sparse

from epicene.studies.document import read_document
from epicene.studies.schema import Part, SomeWords, Word

_DATA = Path(__file__).parent / "data"
# Scripts without spaces are read a character at a time.
WORD = regex.compile(r"[\p{Han}\p{Hiragana}]|[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}]]+", regex.VERSION1)


class _ThemeFile(Part):
    themes: dict[Word, SomeWords]


@cache
def word_lists() -> dict[str, Any]:
    return read_document(_DATA / "words.yaml").data


def read_themes(path: Path = _DATA / "themes.yaml") -> dict[str, list[str]]:
    """A file of `theme: [word, two words, …]` lines."""
    document = read_document(path)
    document.data = {"themes": document.data}
    document.places |= {("themes", *at): place for at, place in document.places.items()}
    return document.validate(_ThemeFile).themes


def words(text: str) -> list[str]:
    return list(WORD.findall(text.lower()))


def count_matrix(texts: Iterable[Iterable[str]]) -> tuple[sparse.csc_array, list[str]]:
    """Texts × words, with the words in alphabetical order."""
    numbers: dict[str, int] = {}
    columns: list[int] = []
    counts: list[int] = []
    starts = [0]
    for tokens in texts:
        found = Counter(tokens)
        columns += (numbers.setdefault(word, len(numbers)) for word in found)
        counts += found.values()
        starts.append(len(columns))
    shape = len(starts) - 1, len(numbers)
    matrix = sparse.csr_array((np.array(counts, float), np.array(columns, int), starts), shape=shape).tocsc()
    vocabulary = sorted(numbers)
    return matrix[:, [numbers[word] for word in vocabulary]], vocabulary
