"""Where a text's sentences end."""

import regex

from epicene.text.lexicon import word_lists

_END = regex.compile(
    r"""
      (?<=(?P<last>[\p{L}\p{N}]*+)) (?P<mark>[.!?…]++) ["'”’)\]]*+ (?=\s++(?!\p{Ll}))
    | [。！？]
    | \n (?![ \t]*+\p{Ll})  # a line that goes on in lower case was only wrapped
    """,  # noqa: RUF001
    regex.VERBOSE,
)
_ABBREVIATIONS = {
    "st",
    "jr",
    "sr",
    "vs",
    "inc",
    "ltd",
    "co",
    "mt",
    "ph",
    "rev",
    "lt",
    "col",
    "gen",
    "sgt",
    "capt",
}
_LONGEST_SHORT_TITLE = 4
_WHOLE_TITLES = {"dean", "miss", "sir"}
_FEWEST_WORDS = 3


def sentences(text: str) -> list[str]:
    """A text's sentences, each on one line. Scraps such as "Sincerely," are left out, unless they are all."""
    pieces = []
    start = 0
    for end in _END.finditer(text):
        if not (end["mark"] == "." and _is_abbreviation(end["last"].lower())):
            pieces.append(text[start : end.end()])
            start = end.end()
    pieces.append(text[start:])
    with_words = [" ".join(piece.split()) for piece in pieces if regex.search(r"\p{L}", piece)]
    return [piece for piece in with_words if not _is_scrap(piece)] or with_words


def _is_abbreviation(word: str) -> bool:
    is_initial = len(word) == 1 and word.isalpha()
    is_short_title = len(word) <= _LONGEST_SHORT_TITLE and word in word_lists().titles - _WHOLE_TITLES
    return is_initial or is_short_title or word in _ABBREVIATIONS


def _is_scrap(piece: str) -> bool:
    """It does not end as a sentence does, and has few words but names."""
    if regex.search(r"[\p{Sentence_Terminal}…][\"'”’)\]]*$", piece):
        return False
    return len(regex.findall(r"\b\p{Ll}+|\p{Lo}", piece)) < _FEWEST_WORDS
