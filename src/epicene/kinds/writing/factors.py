"""Beyond each group against the rest: each factor's main effect, their interaction, and a reference group."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace

import numpy as np

from epicene.kinds.writing.few_people import few_people, is_shared
from epicene.kinds.writing.gaps import feature_measures, feature_tests, gap_name, group_means
from epicene.kinds.writing.results import CalibratedWriting, Interacting, Interaction
from epicene.kinds.writing.vocabulary import vocabulary_test
from epicene.kinds.writing.word_tests import Counted
from epicene.runs.measures import Measure
from epicene.stats.estimate import LEVEL, Array, adjust
from epicene.stats.interaction import FEWEST_PER_CELL, Factorial, Interactions
from epicene.tables.read import fold
from epicene.text.corpus import Corpus
from epicene.text.measures.base import Feature
from epicene.text.regrouping import against_reference, by_factor, levels_of
from epicene.text.units import with_people_shuffled

Features = Mapping[str, Feature]

_WORDS_LISTED = 15


def add_factors(
    results: CalibratedWriting, corpus: Corpus, counted: Counted, features: Features, seed: int
) -> None:
    """Whichever of these the settings ask for."""

    def tests(own: Corpus, own_counts: Counted, own_features: Features) -> CalibratedWriting:
        found = vocabulary_test(own, own_counts, seed)
        found.measures = feature_tests(own, own_features, seed)
        found.is_worded = results.is_worded
        corpus.notes += own.notes
        return found

    for factor in corpus.settings.crossed:
        results.main_effects[factor] = tests(by_factor(corpus, factor), counted, features)
    if corpus.settings.crossed:
        results.interaction = interaction_test(corpus, counted, features, seed)
    if corpus.settings.reference:
        for group, (pair, rows) in against_reference(corpus).items():
            results.reference = pair.groups[0]
            own_counts = counted.of(np.flatnonzero(rows[corpus.analysed]))
            results.against_reference[group] = tests(pair, own_counts, _of_rows(features, rows))


def factor_measures(corpus: Corpus, features: Features) -> Iterator[tuple[str, Measure]]:
    """For rules and comparisons: `by-FACTOR.MEASURE`, and `against-reference.MEASURE/GROUP`."""
    for factor in corpus.settings.crossed:
        own = by_factor(corpus, factor)
        for key, feature in features.items():
            for group, measure in feature_measures(own, key, feature).items():
                # They follow from the gaps of the crossed groups, which a comparison has already.
                restated = replace(measure, label=f"{measure.label}, by {factor},", is_compared=False)
                yield f"by-{factor}.{gap_name(own, key, group)}", _with_caveat(restated, own)
    if not corpus.settings.reference:
        return
    for label, (pair, rows) in against_reference(corpus).items():
        for key, feature in _of_rows(features, rows).items():
            for measure in feature_measures(pair, key, feature).values():
                named = replace(measure, label=f"{measure.label}, {label} less {pair.groups[0]},")
                yield f"against-reference.{key}/{fold(label)}", _with_caveat(named, pair)


def _with_caveat(measure: Measure, corpus: Corpus) -> Measure:
    few = few_people(corpus)
    return replace(measure, caveat=few.caveat if few else "")


def _of_rows(features: Features, rows: Array) -> dict[str, Feature]:
    own = {}
    for key, feature in features.items():
        is_kept = rows[feature.rows]
        contributions = [parts for parts, kept in zip(feature.contributions, is_kept, strict=False) if kept]
        own[key] = replace(
            feature, rows=feature.rows[rows], values=feature.values[is_kept], contributions=contributions
        )
    return own


def interaction_test(crossed: Corpus, counted: Counted, features: Features, seed: int) -> Interaction:
    """The words as one family, and the measures as another."""
    corpus = copy(crossed)
    corpus.units = with_people_shuffled(crossed.units, crossed.group, fewest=FEWEST_PER_CELL)
    levels = np.zeros((len(corpus.groups), len(corpus.settings.crossed)), int)
    for position, factor in enumerate(corpus.settings.crossed):
        _, levels[corpus.group, position] = levels_of(corpus, factor)

    result = Interaction(few_people=few_people(corpus))
    design = corpus.design(corpus.analysed)
    factorial = Factorial(design, levels) if design and counted.words.vocabulary else None
    if factorial is None or factorial.obstacle:
        result.note = (
            f"No test is possible: {factorial.obstacle if factorial else 'there are too few words'}."
        )
        return result

    found = factorial.test(counted.words.matrix, seed)
    ranked = np.argsort(-found.strength.round(9), kind="stable")
    words = []
    for column in ranked[: max(_WORDS_LISTED, int((found.p < LEVEL).sum()))]:
        has_word = counted.words.matrix[:, [column]].toarray()[:, 0]
        word = _interacting(corpus, found, column, rows=corpus.analysed, values=has_word)
        word.word = counted.words.vocabulary[column]
        word.p_adjusted = float(found.p[column])
        words.append(word)
    result.words = sorted(words, key=lambda word: not word.clear)
    result.p = float(found.p.min())
    result.verdict = "different" if result.words[0].clear else "unclear"

    for key, feature in features.items():
        design = corpus.design(feature.rows, copies_count_once=feature.copies_count_once)
        if design and not (factorial := Factorial(design, levels)).obstacle:
            found = factorial.test(feature.values[:, None], seed)
            result.measures[key] = _interacting(corpus, found, 0, rows=feature.rows, values=feature.values)
            result.measures[key].p = float(found.p[0])
    adjust(result.measures.values())
    return result


def _interacting(
    corpus: Corpus, found: Interactions, column: int, *, rows: Array, values: Array
) -> Interacting:
    group = int(found.cell[column])
    return Interacting(
        group=corpus.groups[group],
        rates=group_means(corpus, rows=rows, values=values),
        difference=found.excess[column],
        shared=is_shared(corpus, rows=rows, values=values, group=group),
    )
