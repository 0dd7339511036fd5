"""Whether each clear word's gap holds across the wordings of the prompt.

The clear words were picked from among all, so their tests must allow for all. With a handful of prompts,
Holm's method would then leave no power. So each word gets a weight by the size of its gaps, whatever their
signs. That says nothing of whether the signs agree, which is what is tested, and so the weighted correction
stays valid.
"""

import numpy as np

from epicene.kinds.writing.results import WordResult
from epicene.kinds.writing.wordings import ByPrompt
from epicene.stats.estimate import ROUNDING, Array, Estimate, weighted_holm
from epicene.stats.gaps import gaps
from epicene.stats.group_gap import GroupGap
from epicene.stats.permutation import Design
from epicene.text.corpus import Corpus
from epicene.text.counting import WordCounts

_WEIGHT_EXPONENT = 4
_COLUMNS_AT_ONCE = 256


def add_across_wordings(
    clear: list[WordResult], corpus: Corpus, design: Design, presence: WordCounts
) -> None:
    """Give each of the `clear` words its estimate across wordings. `presence` holds all that were tested."""
    prompts = ByPrompt(corpus, rows=corpus.analysed)
    if not (clear and prompts.are_a_sample):
        return
    weights = {group: _weights(prompts, design, presence, group) for group in design.contrasts}
    first_contrast = design.contrasts[0]  # of two groups, it stands for both

    tested: list[Estimate] = []
    own_weights = []
    for word in clear:
        group = corpus.groups.index(word.group)
        found = _across(prompts, design, presence.columns([word.word])[:, 0], group)
        if found and found.p is not None:
            word.across_wordings = found
            tested.append(found)
            column = presence.vocabulary.index(word.word)
            own_weights.append(float(weights.get(group, weights[first_contrast])[column]))

    total_weight = float(sum(own.sum() for own in weights.values()))
    adjusted = weighted_holm([found.p or 0 for found in tested], own_weights, total_weight)
    for found, p_adjusted in zip(tested, adjusted, strict=True):
        found.p_adjusted = p_adjusted


def _across(prompts: ByPrompt, design: Design, has_word: Array, group: int) -> Estimate | None:
    (gap,) = gaps(design, has_word[:, None], group, event=1.0)
    whole = GroupGap(gap, unit_names=None, reach=1)
    across = prompts.across(whole, has_word, group, event=1.0)
    return across.estimate() if across else None


def _weights(prompts: ByPrompt, design: Design, presence: WordCounts, group: int) -> Array:
    """A power of each word's sum of squared gaps, in units of how much the word varies from text to text."""
    sizes = []
    for start in range(0, len(presence.vocabulary), _COLUMNS_AT_ONCE):
        has_word = presence.matrix[:, start : start + _COLUMNS_AT_ONCE].toarray().astype(float)
        squared_gaps = (prompts.gaps_of(has_word, group) ** 2).sum(axis=0)
        sizes.append(squared_gaps / np.maximum(design.centre(has_word).var(axis=0), ROUNDING))
    return np.asarray(np.concatenate(sizes) ** _WEIGHT_EXPONENT + ROUNDING**2)
