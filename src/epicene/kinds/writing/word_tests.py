"""Many words or phrases, tested at once by shuffling the texts' labels."""

from typing import NamedTuple

import numpy as np

from epicene.kinds.writing.few_people import is_shared
from epicene.kinds.writing.gaps import group_means
from epicene.kinds.writing.length import p_beyond_length
from epicene.kinds.writing.results import WordResult
from epicene.stats.agreeing import excluding_zero, including_zero
from epicene.stats.estimate import LEVEL, Array
from epicene.stats.gaps import gaps
from epicene.stats.permutation import Design, permute
from epicene.text.corpus import Corpus
from epicene.text.counting import WordCounts
from epicene.text.masking import Masked
from epicene.text.phrases import phrase_presence

FEWEST_TEXTS = 4
_SMALLEST_CRITICAL_T = 2


class Counted(NamedTuple):
    """Which of the analysed texts have each common word and phrase, and how many words each text has."""

    words: WordCounts
    phrases: WordCounts
    lengths: Array

    def of(self, texts: Array) -> "Counted":
        """The same for the texts at these positions."""

        def own(counts: WordCounts) -> WordCounts:
            return WordCounts(counts.matrix[texts], counts.vocabulary).at_least(FEWEST_TEXTS)

        return Counted(own(self.words), own(self.phrases), self.lengths[texts])


def count_texts(masked: Masked) -> Counted:
    """Without the masked words."""
    return Counted(
        words=masked.presence.at_least(FEWEST_TEXTS),
        phrases=phrase_presence(masked, FEWEST_TEXTS),
        lengths=np.array([len(tokens) for tokens in masked.tokens], float),
    )


class WordTests:
    """Every common word of some texts, tested at once.

    Attributes:
        p: Each word's corrected p-value. A word is clear only if it stays so once length is allowed for.
        explained_by_length: Whether each word would be clear otherwise.
    """

    def __init__(
        self,
        corpus: Corpus,
        design: Design,
        presence: WordCounts,
        lengths: Array,
        seed: int,
        *,
        pooled: bool = False,
    ) -> None:
        self.corpus = corpus
        self.design = design
        self.presence = presence
        self.test = permute(design, presence.matrix, seed, pooled=pooled)
        self.p = self.test.p_family.copy()
        candidates = np.flatnonzero(self.p < LEVEL)
        if len(candidates):
            p_given_length = p_beyond_length(
                design, presence.matrix, lengths, test=self.test, columns=candidates
            )
            self.p[candidates] = np.where(p_given_length < LEVEL, self.p[candidates], p_given_length)
        self.explained_by_length = (self.test.p_family < LEVEL) & (self.p >= LEVEL)

    def strongest_first(self) -> list[int]:
        """The words' columns. Rounding lets equal words tie, and so stay in alphabetical order."""
        strength = self.test.strengths(self.test.z).round(9)
        return sorted(range(len(strength)), key=lambda column: (self.p[column], -strength[column]))

    def has_word(self, column: int) -> Array:
        """1 for each text that has a word."""
        return np.asarray(self.presence.matrix[:, [column]].toarray()[:, 0])

    def texts_by_group(self) -> dict[str, Array]:
        """For each group that has texts, how many of them have each word."""
        group_of = self.corpus.group[self.corpus.analysed]
        return {
            self.corpus.groups[group]: (self.presence.matrix.T @ (group_of == group).astype(float)).astype(
                int
            )
            for group in np.unique(group_of)
        }

    def standing_out(self, column: int) -> tuple[int, float]:
        """The group that stands out in a word, and its z. Of two groups, the one with more of the word."""
        contrast = int(np.abs(self.test.z[:, column]).argmax())
        z = float(self.test.z[contrast, column])
        if z < 0 and len(self.design.contrasts) == 1:
            return self.design.testable[1], -z
        return self.design.contrasts[contrast], z

    def is_clear(self, column: int) -> bool:
        """Whether a word passes the test, and is no habit of only some of a few people."""
        if self.p[column] >= LEVEL:
            return False
        group, _ = self.standing_out(column)
        return is_shared(self.corpus, rows=self.corpus.analysed, values=self.has_word(column), group=group)

    def result(self, column: int) -> WordResult:
        """A word's shares, and its gap with an interval that agrees with the test."""
        corpus = self.corpus
        group, z = self.standing_out(column)
        has_word = self.has_word(column)
        (gap,) = gaps(self.design, has_word[:, None], group, event=1.0)
        critical_t = _critical_t(self.test.critical, units=len(self.design.unit_groups))
        margin = critical_t * float(np.sqrt(gap.variance))
        ci = (max(-1, gap.value - margin), min(1, gap.value + margin))
        if self.p[column] < LEVEL:
            strength = float(self.test.strengths(self.test.z[:, [column]])[0])
            ci = excluding_zero(ci, gap.value, z=strength, critical_z=self.test.critical)
        else:
            ci = including_zero(ci)
        return WordResult(
            word=self.presence.vocabulary[column],
            group=corpus.groups[group],
            rates=group_means(corpus, rows=corpus.analysed, values=has_word),
            difference=gap.value,
            ci=ci,
            z=z,
            p_adjusted=self.p[column],
        )


def _critical_t(critical_z: float, units: int) -> float:
    """The shuffles' critical z, turned into the t that a gap of the same strength has."""
    residual = max(units - 1 - critical_z**2, 1)
    return max(float(critical_z * np.sqrt((units - 2) / residual)), _SMALLEST_CRITICAL_T)
