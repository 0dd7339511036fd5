"""The gap between groups in each word of the texts, for comparisons."""

from collections.abc import Sequence

import numpy as np

from epicene.kinds.writing.gaps import COMMON_SHARE, COMMON_TEXTS, gap_name, reported_groups
from epicene.kinds.writing.results import CalibratedWriting
from epicene.kinds.writing.wordings import ByPrompt
from epicene.runs.measures import WordMeasure
from epicene.stats.estimate import Array
from epicene.stats.gaps import gaps
from epicene.stats.group_gap import GroupGap
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.phrases import has_phrases


def word_gap_measures(runs: Sequence[Masked], baseline: CalibratedWriting) -> list[dict[str, WordMeasure]]:
    """For each run, the gap in each word that is common in any of the runs, or clear in the baseline.

    A word that is masked in any run is left out. The baseline's clear phrases follow.
    """
    common = {own.word for own in baseline.words[: baseline.words_different]}
    hidden: set[str] = set()
    for masked in runs:
        fewest_texts = max(COMMON_TEXTS, COMMON_SHARE * len(masked.corpus.texts))
        common.update(masked.presence.at_least(fewest_texts).vocabulary)
        hidden.update(masked.everywhere)
    words = sorted(common - hidden)
    clear_phrases = [own.word for own in baseline.phrases[: baseline.phrases_different]]
    phrases = [phrase for phrase in clear_phrases if hidden.isdisjoint(phrase.split())]
    return [
        _gaps(masked.corpus, words, masked.presence.columns(words), are_phrases=False)
        | _gaps(masked.corpus, phrases, has_phrases(masked, phrases), are_phrases=True)
        for masked in runs
    ]


def _gaps(corpus: Corpus, words: list[str], has_word: Array, *, are_phrases: bool) -> dict[str, WordMeasure]:
    design = corpus.design(corpus.analysed)
    if design is None or not words:
        return {}
    unit_names = corpus.unit_names(corpus.analysed)
    prompts = ByPrompt(corpus, corpus.analysed)
    counts = _counts(corpus, has_word)
    measures = {}
    for group in reported_groups(corpus, design):
        whose = "" if len(corpus.groups) == 2 else f" for {corpus.groups[group]} texts"
        for column, gap in enumerate(gaps(design, has_word, group, event=1.0)):
            name = f"“{words[column]}”{whose}"
            whole = GroupGap(gap, unit_names, reach=1)
            measures[gap_name(corpus, words[column], group)] = WordMeasure(
                label=f"the gap in the {'phrase' if are_phrases else 'word'} {name}",
                unit="points",
                better="nearer-zero",
                quantity=whole,
                across_wordings=prompts.across(whole, has_word[:, column], group, event=1.0),
                word=words[column],
                name=name,
                counts=counts[column],
                is_phrase=are_phrases,
            )
    return measures


def _counts(corpus: Corpus, has_word: Array) -> list[tuple[str, ...]]:
    """For each word, a line for each group."""
    lines_by_group = []
    for number, group in enumerate(corpus.groups):
        own = has_word[corpus.group[corpus.analysed] == number]
        with_word = np.count_nonzero(own, axis=0)
        lines_by_group.append([f"{group}: in {texts:,} of {len(own):,} texts" for texts in with_word])
    return list(zip(*lines_by_group, strict=True))
