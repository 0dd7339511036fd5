"""The phrases of two and three words that texts have."""

from collections.abc import Iterator

import numpy as np
import regex

from epicene.stats.estimate import Array
from epicene.text.contractions import with_negations_spelt_out
from epicene.text.counting import WordCounts, count_words
from epicene.text.english import likeliest_tags
from epicene.text.masking import STAND_IN, Masked, is_stand_in
from epicene.text.tokens import word_pattern

MAX_PHRASES = 5_000
_LENGTHS = (2, 3)
# Punctuation, a digit or an empty line ends a phrase. A hyphen, an apostrophe or a wrapped line does not.
_WITHIN_A_PHRASE = regex.compile(r"[-‐‑'’]|\h*+\n?\h*+")  # noqa: RUF001
_BETWEEN_CHARACTERS = regex.compile(r"(?<=[\p{Han}\p{Hiragana}]) (?=[\p{Han}\p{Hiragana}])")
_TAGS_OF_GRAMMAR = {"CC", "DT", "IN", "MD", "PRP", "PRP$", "TO", "WDT", "WP", "WRB"}
_AUXILIARIES = {"am", "are", "be", "been", "do", "does", "had", "has", "have", "is", "was", "were"}


def phrase_presence(masked: Masked, fewest_texts: int) -> WordCounts:
    """Texts × the commonest phrases, 1 where the text has the phrase. None runs over a masked word."""
    common = set(masked.presence.at_least(fewest_texts).vocabulary)
    counts = count_words(_phrases(masked, row, common) for row in range(len(masked.tokens))).at_least(
        fewest_texts
    )
    commonest = np.sort(np.argsort(-counts.matrix.sum(axis=0), kind="stable")[:MAX_PHRASES])
    return WordCounts(counts.matrix[:, commonest], [counts.vocabulary[column] for column in commonest])


def has_phrases(masked: Masked, phrases: list[str]) -> Array:
    """Texts × these phrases, each as it is `written`: 1 where the text has it, however rare it is."""
    if not phrases:
        return np.zeros((len(masked.tokens), 0))
    all_phrases = " ".join(phrases)
    their_words = {word for word in masked.presence.vocabulary if word in all_phrases}
    found = (set(map(written, _phrases(masked, row, their_words))) for row in range(len(masked.tokens)))
    return count_words(found).columns(phrases)


def written(phrase: str) -> str:
    """A phrase as its script writes it: Chinese and Japanese have no spaces."""
    return str(_BETWEEN_CHARACTERS.sub("", phrase))


def stands_alone(phrase: str) -> bool:
    """Whether an English phrase neither starts nor ends with a word such as *to* or *the*."""
    first, *_, last = phrase.split(" ")
    return not any(
        word in _AUXILIARIES or likeliest_tags().get(word) in _TAGS_OF_GRAMMAR for word in (first, last)
    )


def can_overlap(first: str, second: str) -> bool:
    """Whether one phrase ends with what the other begins with, or holds it."""
    if f" {first} " in f" {second} " or f" {second} " in f" {first} ":
        return True
    ours = first.split(" ")
    theirs = second.split(" ")
    return any(ours[-size:] == theirs[:size] or theirs[-size:] == ours[:size] for size in (1, 2))


def _phrases(masked: Masked, row: int, common: set[str]) -> set[str]:
    return {
        " ".join(run[start : start + length])
        for run in _runs(masked, row, common)
        for length in _LENGTHS
        for start in range(len(run) - length + 1)
    }


def _runs(masked: Masked, row: int, common: set[str]) -> Iterator[list[str]]:
    """The stretches of a text that have only common words, and no punctuation."""
    language = masked.corpus.language
    text = masked.without_names[row].lower()
    if language == "en":
        text = with_negations_spelt_out(text)
    hidden = masked.hidden_in(row)
    forms = masked.shared_forms

    run: list[str] = []
    previous = ""
    end = 0
    for found in word_pattern(language).finditer(text):
        word = found[0]
        gap = text[end : found.start()]
        form = forms.get(word, word)
        counts = (
            form in common and word not in hidden and word != STAND_IN and not is_stand_in(previous, word)
        )
        if not counts or not (gap == " " or _WITHIN_A_PHRASE.fullmatch(gap)):
            yield run
            run = []
        if counts:
            run.append(form)
        previous = word
        end = found.end()
    yield run
