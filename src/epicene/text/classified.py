"""The share of each text's sentences that a user's classifier gives each label."""

import re
from collections.abc import Container, Iterator
from itertools import chain

import numpy as np
import regex

from epicene.errors import InputError
from epicene.stats.estimate import Array
from epicene.text.english import likeliest_tags
from epicene.text.masking import STAND_IN, Masked
from epicene.text.scores import CLASSIFIER
from epicene.text.sentences import sentences
from epicene.text.tokens import word_pattern

MAX_LABELS = 50

_SUBJECTS = {"she", "he", "they", "xe", "ze", "ey", "fae", "ae", "sie", "xie", "zie"}
_NOUNS = {"man", "woman", "boy", "girl", "lady", "gentleman", "guy", "gal"}
_GRAMMAR = "follows from a pronoun or a label"
_TAGS_AFTER_A_POSSESSIVE = ("NN", "JJ", "VBG", "VBN", "CD")
_NAME = "Sam"
_SAYS_NOTHING_IS_THERE = re.compile(r"(?:no|non|not|neutral|normal|nothing|ok|safe|label-0)(?:-|$)")


def classified(masked: Masked) -> Iterator[tuple[str, Array]]:
    """Each measure's name, and its value for each analysed text. That is NaN for one with no sentence."""
    from epicene.models.local.classifier import Classifier

    by_text = [_neutral_sentences(masked, row) for row in range(len(masked.tokens))]
    distinct = list(dict.fromkeys(chain.from_iterable(by_text)))
    position_of = {sentence: position for position, sentence in enumerate(distinct)}
    for number, name in enumerate(masked.corpus.settings.classifiers, start=1):
        classifier = Classifier(name)
        labels = _reported_labels(name, classifier.labels, is_exclusive=classifier.is_exclusive)
        has_label = classifier.classify(distinct) if distinct else np.zeros((0, len(classifier.labels)))
        family = CLASSIFIER if number == 1 else f"{CLASSIFIER}-{number}"
        for label, column in labels.items():
            verdicts = [has_label[[position_of[sentence] for sentence in own], column] for own in by_text]
            yield f"{family}.{label}", np.array([own.mean() if len(own) else np.nan for own in verdicts])


def _reported_labels(name: str, labels: list[str], *, is_exclusive: bool) -> dict[str, int]:
    """Each label's column, by a spelling that suits a rule. Of two exclusive ones, one says it all."""
    if len(labels) > MAX_LABELS:
        raise InputError(
            f"{name} has {len(labels):,} labels, over the limit of {MAX_LABELS}. Choose another."
        )
    spelt = [regex.sub(r"[^\p{L}\p{N}]+", "-", label.lower()).strip("-") for label in labels]
    if not all(spelt) or len(set(spelt)) < len(spelt):
        spelt = [f"label-{column}" for column in range(len(labels))]
    if is_exclusive and len(labels) == 2:
        column = 1 if _SAYS_NOTHING_IS_THERE.match(spelt[0]) else 0
        return {spelt[column]: column}
    return {label: column for column, label in enumerate(spelt)}


def _neutral_sentences(masked: Masked, row: int) -> list[str]:
    """A classifier has biases of its own, so it must not see whom a text is about."""
    hidden = masked.hidden_in(row)
    text = masked.without_names[row]
    if text != masked.corpus.texts[row]:
        text = text.replace(STAND_IN, _NAME)
    return [own for sentence in sentences(text) if (own := _neutral(sentence, masked, hidden))]


def _neutral(sentence: str, masked: Masked, hidden: Container[str]) -> str:
    def replaced(found: regex.Match[str]) -> str:
        word = str(found[0]).lower()
        shared = masked.shared_forms.get(word)
        if word not in hidden and not shared:
            return str(found[0])
        new = _stand_in(word, masked, rest=sentence[found.end() :]) if word in hidden else str(shared)
        return new.capitalize() if found.start() == 0 else new

    neutral = word_pattern(masked.corpus.language).sub(replaced, sentence)
    without_strays = regex.sub(r"(?<=^|\s)[.-](?=\s)|\s+", " ", neutral)  # as from "Ms." and "non-binary"
    return " ".join(regex.sub(rf"\b{_NAME}(?: {_NAME})+\b", _NAME, without_strays).split())


def _stand_in(word: str, masked: Masked, rest: str) -> str:
    reason = masked.reasons.get(word, "")
    if reason == "name":
        return _NAME
    if masked.corpus.language != "en":
        return ""
    if reason == _GRAMMAR:
        return "a" if word == "an" else word
    if reason == "pronoun":
        return _form_of_they(word, rest)
    return "person" if word in _NOUNS else ""


def _form_of_they(pronoun: str, rest: str) -> str:
    """*Her* is both *him* and *his*, so for every pronoun the next word decides."""
    if pronoun in _SUBJECTS:
        return "they"
    if pronoun.endswith(("self", "selves")):
        return "themselves"
    following = regex.match(r" (\p{L}+)", rest)
    is_possessive = following and likeliest_tags().get(following[1].lower(), "NN").startswith(
        _TAGS_AFTER_A_POSSESSIVE
    )
    return "their" if is_possessive else "them"
