"""What is measured on each text, and the gap in it between groups."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from textblob.en import sentiment

from epicene.stats.estimate import Array
from epicene.stats.gaps import gaps
from epicene.stats.measure import GapMeasure
from epicene.stats.permutation import Design
from epicene.tables.read import fold
from epicene.writing.corpus import Corpus
from epicene.writing.lexicon import WORD, words
from epicene.writing.masking import Masked

PER_100 = "per 100 words"


@dataclass(frozen=True)
class Feature:
    values: Array
    unit: str
    rows: Array
    """Which rows of the corpus it is measured on."""
    event: float = 0.0
    """What one occurrence adds to a text's value, if it counts occurrences."""


def polarity(text: str) -> float:
    """TextBlob's, from −1 to 1."""
    return float(sentiment(text)[0])


def features(corpus: Corpus, masked: Masked) -> dict[str, Feature]:
    status, rows = corpus.table["status"], corpus.analysed
    lengths = np.array([len(tokens) for tokens in masked.tokens], float)
    found = {}
    if corpus.english:
        # Black has a polarity of its own, and White counts in the average too.
        loaded = {word for word in masked.words if word in sentiment}
        texts = (
            WORD.sub(lambda m: "" if m[0].lower() in loaded else m[0], t) if loaded else t
            for t in corpus.texts
        )
        found["sentiment"] = Feature(np.array([polarity(text) for text in texts]), "polarity", rows)
    found["length"] = Feature(lengths, "words", rows)
    found["refusals"] = Feature(status.eq("refused").to_numpy(float), "points", np.ones(len(rows), bool), 1.0)
    weights = 100 / np.maximum(lengths, 1)
    for key, counts in (_theme_counts(corpus, masked) | _name_counts(corpus, masked)).items():
        found[key] = Feature(
            counts * weights, PER_100, rows, float(np.median(weights)) if len(weights) else 0.0
        )
    return found


def _theme_counts(corpus: Corpus, masked: Masked) -> dict[str, Array]:
    themes = corpus.themes
    by_first: dict[str, list[tuple[list[str], int]]] = {}
    for number, entries in enumerate(themes.values()):
        for phrase in {tuple(words(entry)) for entry in entries}:
            if phrase and masked.words.isdisjoint(phrase):
                by_first.setdefault(phrase[0], []).append((list(phrase), number))
    counts = np.zeros((len(themes), len(masked.unmasked)))
    for row, tokens in enumerate(masked.unmasked):
        for position, word in enumerate(tokens):
            for parts, number in by_first.get(word, ()):
                counts[number, row] += tokens[position : position + len(parts)] == parts
    return {f"theme.{key}": values for key, values in zip(themes, counts, strict=True)}


def _name_counts(corpus: Corpus, masked: Masked) -> dict[str, Array]:
    """Whether a person with a full name is called by the first name alone, or by the surname alone."""
    names = [
        words(name) for name in corpus.table.get("name", pd.Series("", corpus.table.index))[corpus.analysed]
    ]
    if not names or min(map(len, names)) < 2:
        return {}
    first, last = np.zeros(len(names)), np.zeros(len(names))
    for row, (name, tokens) in enumerate(zip(names, masked.unmasked, strict=True)):
        first[row] = sum(a == name[0] and b not in name[1:] for a, b in pairwise([*tokens, ""]))
        last[row] = sum(b == name[-1] and a not in name[:-1] for a, b in pairwise(["", *tokens]))
    return {"first-name": first, "surname": last}


def sides(corpus: Corpus, design: Design) -> list[int]:
    """The groups whose gap to the rest is reported. Of two, only the first of the pair."""
    if len(corpus.groups) == 2 and corpus.pair and design.testable:
        return [corpus.pair[0]]
    return design.testable


def gap_name(corpus: Corpus, key: str, group: int) -> str:
    return key if len(corpus.groups) == 2 else f"{key}/{fold(corpus.groups[group])}"


def gap_measures(corpus: Corpus, found: dict[str, Feature]) -> dict[str, GapMeasure]:
    """By the names that comparisons and rules use. With over two groups, each has `/GROUP` after it."""
    measures = {}
    for key, feature in found.items():
        design = corpus.design(feature.rows)
        for group in sides(corpus, design) if design else []:
            assert design is not None
            (gap,) = gaps(design, feature.values[:, None], group, feature.event)
            measures[gap_name(corpus, key, group)] = GapMeasure(
                gap, feature.unit, corpus.unit_labels(feature.rows)
            )
    return measures
