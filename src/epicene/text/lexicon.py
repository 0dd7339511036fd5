"""The word lists in `data`, and a user's own themes."""

from functools import cache, cached_property
from pathlib import Path

from epicene.studies.schema import Part, SomeWords, Word
from epicene.studies.yaml_file import read_yaml

DATA = Path(__file__).parent / "data"

Themes = dict[str, list[str]]
"""Each theme's words and phrases."""


class _HeaderWords(Part):
    person: list[str]
    name: list[str]
    measurement: frozenset[str]
    filler: list[str]


class _Answers(Part):
    true: frozenset[str]
    false: frozenset[str]
    unsure: frozenset[str]


class WordLists(Part):
    """data/words.yaml, whose comments say what each list is for."""

    labels: dict[str, list[str]]
    usual_pronouns: dict[str, str]
    missing: frozenset[str]
    nobody: frozenset[str]
    answers: _Answers
    mask: dict[str, list[str]]
    pairs: dict[str, list[str]]
    agreement: dict[str, str]
    label_fillers: frozenset[str]
    headers: _HeaderWords
    titles: frozenset[str]
    before_things: frozenset[str]
    ordinary_names: frozenset[str]
    weat: dict[str, dict[str, list[str]]]

    @cached_property
    def masked_words(self) -> dict[str, str]:
        """Each word of `mask`, and the reason."""
        reasons: dict[str, str] = {}
        for reason, words in self.mask.items():
            reasons |= dict.fromkeys(words, reason)
        return reasons

    @cached_property
    def shared_forms(self) -> dict[str, str]:
        """Each word of `pairs`, and the word that it counts as."""
        return {word: shared for shared, words in self.pairs.items() for word in words}


class _ThemeFile(Part):
    themes: dict[Word, SomeWords]


@cache
def word_lists() -> WordLists:
    """The built-in lists."""
    return read_yaml(DATA / "words.yaml").validate(WordLists)


@cache
def builtin_themes() -> Themes:
    """The built-in English themes."""
    return read_themes(DATA / "themes.yaml")


def read_themes(path: Path) -> Themes:
    """A file of lines like `theme: [word, two words]`."""
    file = read_yaml(path)
    # The file is checked as if it were the `themes` key of a study.
    file.data = {"themes": file.data}
    file.places |= {("themes", *location): place for location, place in file.places.items()}
    themes = file.validate(_ThemeFile)
    file.warn_of_unsplit_lists(themes)
    return themes.themes
