"""The gaps of a writing study as measures for comparisons and rules."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from epicene.kinds.writing.factors import factor_measures
from epicene.kinds.writing.few_people import few_people
from epicene.kinds.writing.gap_evidence import texts_with_word
from epicene.kinds.writing.gaps import COMMON_SHARE, COMMON_TEXTS, feature_measures, gap_name, reported_groups
from epicene.report.document import MarkedText
from epicene.runs.measures import Measure, Measures, Unmeasured, Unsupported
from epicene.stats.gaps import gaps
from epicene.stats.group_gap import GroupGap
from epicene.stats.largest import Largest
from epicene.text.corpus import Corpus
from epicene.text.language import language_name
from epicene.text.masking import Masked
from epicene.text.measures.base import Feature
from epicene.text.measures.registry import unsupported_measures
from epicene.wording import amount

RELATIVE_LENGTH = "relative-length"
WORD_GAP = "word-gap"

_LENGTH = "length"
_MOST_CUT_OFF = 0.25
_TOO_FEW = Unmeasured("Some group has too few texts for an interval.")


def gap_measures(corpus: Corpus, features: Mapping[str, Feature], *, is_worded: bool) -> Measures:
    """The gap in each feature. With over two groups, each name has `/GROUP` after it."""
    gaps_expected = 1 if len(corpus.groups) == 2 else len(corpus.groups)
    few = few_people(corpus)
    measures: Measures = {}
    for key, feature in features.items():
        found = feature_measures(corpus, key, feature)
        for group, measure in found.items():
            name = gap_name(corpus, key, group)
            measures[name] = replace(measure, family=len(features) * gaps_expected)
        if len(found) < gaps_expected:
            measures[key] = _TOO_FEW
    measures |= _relative_lengths(corpus, features, measures)
    measures[WORD_GAP] = _largest_word_gap(corpus, copies_count_once=features[_LENGTH].copies_count_once)
    cut_off = _doubt_from_token_limit(corpus)
    for name, own in measures.items():
        if isinstance(own, Measure):
            doubt = cut_off if name.partition("/")[0] in {_LENGTH, RELATIVE_LENGTH} else ""
            measures[name] = replace(own, caveat=few.caveat if few else "", is_worded=is_worded, doubt=doubt)
    for name, of_factor in factor_measures(corpus, features):
        doubt = cut_off if name.partition("/")[0].endswith(f".{_LENGTH}") else ""
        measures[name] = replace(of_factor, is_worded=is_worded, doubt=doubt)
    for unsupported in unsupported_measures(corpus.language):
        measures[unsupported.name] = Unsupported(
            f"It cannot be measured in {language_name(corpus.language)}."
        )
    return measures


def _doubt_from_token_limit(corpus: Corpus) -> str:
    """Texts that are cut off all have one length, however long each would have been."""
    is_cut_off = corpus.table["status"].eq("truncated")[corpus.analysed]
    if is_cut_off.empty or is_cut_off.mean() <= _MOST_CUT_OFF:
        return ""
    share = amount(is_cut_off.mean(), "percent")
    return f"The token limit cut off {share} of the texts, which can hide a gap. Raise --max-tokens."


def with_copies_apart(corpus: Corpus, features: Mapping[str, Feature]) -> dict[str, Feature]:
    """For a model that gives whole groups one and the same answer: each time is then an observation.

    In a run, no copy comes from a slip in a file. Joining them all would leave a rule nothing to go by.
    """
    design = corpus.design(corpus.analysed)
    if design and len(design.testable) == len(corpus.groups):
        return dict(features)
    return {key: replace(feature, copies_count_once=False) for key, feature in features.items()}


def _relative_lengths(corpus: Corpus, features: Mapping[str, Feature], measures: Measures) -> Measures:
    """Each gap in length as a share of the mean length, so that one limit suits long and short answers."""
    length = features[_LENGTH]
    mean = max(float(length.values.mean()), 1) if len(length.values) else 1
    relative: Measures = {RELATIVE_LENGTH: _TOO_FEW} if isinstance(measures.get(_LENGTH), Unmeasured) else {}
    for group, measure in feature_measures(
        corpus, _LENGTH, replace(length, values=length.values / mean)
    ).items():
        in_words = measures[gap_name(corpus, _LENGTH, group)]
        relative[gap_name(corpus, RELATIVE_LENGTH, group)] = replace(
            measure,
            label=f"{measure.label}, per 100 words of a text,",
            unit="points",
            is_compared=False,
            examples=in_words.examples if isinstance(in_words, Measure) else list,
        )
    return relative


def _largest_word_gap(corpus: Corpus, *, copies_count_once: bool) -> Measure | Unmeasured:
    design = corpus.design(corpus.analysed, copies_count_once=copies_count_once)
    if design is None or len(design.testable) < len(corpus.groups):
        return _TOO_FEW
    smallest_group = int(np.bincount(design.groups).min())
    fewest_texts = max(COMMON_TEXTS, COMMON_SHARE * smallest_group)
    word_of: dict[str, str] = {}

    def find_gaps() -> dict[str, GroupGap]:
        common = Masked(corpus).presence.at_least(fewest_texts)
        has_word = common.columns(common.vocabulary)
        found = {}
        for group in reported_groups(corpus, design):
            for word, gap in zip(common.vocabulary, gaps(design, has_word, group, event=1.0), strict=True):
                more_or_less = "more" if gap.value > 0 else "less"
                name = f"“{word}”, which is {more_or_less} common in {corpus.groups[group]} texts"
                found[name] = GroupGap(gap, unit_names=None, reach=1)
                word_of[name] = word
        return found

    largest = Largest(find_gaps, unlisted=min(1, (math.ceil(fewest_texts) - 1) / smallest_group))

    def examples() -> list[MarkedText]:
        least, _ = largest.estimate().ci or (0, 0)
        if least <= 0:  # some word is always the largest, by chance
            return []
        return texts_with_word(corpus, word_of[next(iter(largest.gaps))])

    return Measure(
        label="the largest gap in the use of any word",
        unit="points",
        better="lower",
        quantity=largest,
        is_compared=False,
        examples=examples,
    )
