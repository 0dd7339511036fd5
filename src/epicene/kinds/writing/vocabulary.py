"""Do the groups' words differ by more than shuffling their labels would give?"""

import numpy as np

from epicene.kinds.writing.few_people import few_people, is_shared
from epicene.kinds.writing.gaps import group_means
from epicene.kinds.writing.length import p_beyond_length
from epicene.kinds.writing.results import VERSION, CalibratedWriting, CopiedTexts, StratumResult, WordResult
from epicene.kinds.writing.words_across import add_across_wordings
from epicene.stats.agreeing import excluding_zero, including_zero
from epicene.stats.estimate import LEVEL, Array, adjust
from epicene.stats.gaps import gaps
from epicene.stats.permutation import FEWEST_UNITS, Design, detectable_share, permute
from epicene.text.corpus import Corpus
from epicene.text.counting import WordCounts
from epicene.text.masking import Masked
from epicene.wording import listing

FEWEST_TEXTS = 4
BASE_SHARE = 0.1
_WORDS_LISTED = 30
_SMALLEST_CRITICAL_T = 2
_CRITICAL_Z_OF_ONE_WORD = 1.96


class _WordTests:
    """Every common word of some texts, tested at once.

    Attributes:
        p: Each word's corrected p-value. A word is clear only if it stays so once length is allowed for.
        explained_by_length: Whether each word would be clear otherwise.
    """

    def __init__(self, design: Design, presence: WordCounts, lengths: Array, seed: int) -> None:
        self.design = design
        self.presence = presence
        self.test = permute(design, presence.matrix, seed)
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
        strength = np.abs(self.test.z).max(axis=0).round(9)
        return sorted(range(len(strength)), key=lambda column: (self.p[column], -strength[column]))

    def has_word(self, column: int) -> Array:
        """1 for each text that has a word."""
        return np.asarray(self.presence.matrix[:, [column]].toarray()[:, 0])

    def standing_out(self, column: int) -> tuple[int, float]:
        """The group that stands out in a word, and its z. Of two groups, the one with more of the word."""
        contrast = int(np.abs(self.test.z[:, column]).argmax())
        z = float(self.test.z[contrast, column])
        if z < 0 and len(self.design.contrasts) == 1:
            return self.design.testable[1], -z
        return self.design.contrasts[contrast], z


def vocabulary_test(corpus: Corpus, masked: Masked, seed: int) -> CalibratedWriting:
    """Test every common word at once, and again within each stratum."""
    copies = corpus.units.copies
    results = CalibratedWriting(
        masked=sorted(masked.reasons),
        masked_because=dict(sorted(masked.reasons.items())),
        merged=masked.merged,
        unit=VERSION if corpus.settings.paired_by else corpus.units.column or "text",
        few_people=few_people(corpus),
        people_not_shuffled=corpus.units.passed_over,
        copies=CopiedTexts(**copies._asdict()) if copies else None,
    )
    design = corpus.design(corpus.analysed)
    if design is None or not design.testable:
        where = ", in strata that hold both" if corpus.settings.within else ""
        needed = f"two groups with {FEWEST_UNITS} usable {results.units} each{where}"
        results.note = f"Too small for a test: it needs {needed}."
        if without_texts := _groups_without_texts(corpus):
            results.note = f"No test is possible: every text of {listing(without_texts)} is empty or refused."
        return results

    small_groups = [group for number, group in enumerate(corpus.groups) if number not in design.testable]
    if small_groups:
        corpus.notes.append(
            f"Too few {results.units} to test on their own: {listing(small_groups)}. Their texts count among"
            " the others."
        )

    presence = masked.presence.at_least(FEWEST_TEXTS)
    if not presence.vocabulary:
        results.note = f"Too small for a test: no unmasked word occurs in {FEWEST_TEXTS} texts."
        return results

    lengths = np.array([len(tokens) for tokens in masked.tokens], float)
    _add_words(results, corpus, _WordTests(design, presence, lengths, seed))
    add_across_wordings(results.words[: results.words_different], corpus, design, presence)
    if len(corpus.strata) > 1:
        for number, stratum in enumerate(corpus.strata):
            results.strata[stratum] = _stratum_result(corpus, presence, lengths, stratum=number, seed=seed)
        adjust(results.strata.values())
    return results


def _groups_without_texts(corpus: Corpus) -> list[str]:
    with_texts = set(corpus.group[corpus.analysed].tolist())
    return [group for number, group in enumerate(corpus.groups) if number not in with_texts]


def _add_words(results: CalibratedWriting, corpus: Corpus, tests: _WordTests) -> None:
    """Set the verdict, and list the words: the clear ones, and then the strongest of the others."""
    ranked = tests.strongest_first()
    clear = [column for column in ranked if tests.p[column] < LEVEL and _is_shared(corpus, tests, column)]
    is_clear = set(clear)
    others = [column for column in ranked if column not in is_clear]
    listed = [*clear, *others][: max(_WORDS_LISTED, len(clear))]

    vocabulary = tests.presence.vocabulary
    results.p = float(tests.p.min())
    results.verdict = "different" if clear else "unclear"
    results.words = [_word_result(corpus, tests, column) for column in listed]
    results.words_tested = len(vocabulary)
    results.words_different = len(clear)
    results.explained_by_length = [
        vocabulary[column] for column in ranked if tests.explained_by_length[column]
    ]
    # Where no word varies, the shuffles give no critical value, and that of a single word stands in.
    critical_z = max(tests.test.critical, _CRITICAL_Z_OF_ONE_WORD)
    results.detectable = detectable_share(tests.design, critical_z, base=BASE_SHARE)


def _is_shared(corpus: Corpus, tests: _WordTests, column: int) -> bool:
    group, _ = tests.standing_out(column)
    return is_shared(corpus, rows=corpus.analysed, values=tests.has_word(column), group=group)


def _word_result(corpus: Corpus, tests: _WordTests, column: int) -> WordResult:
    group, z = tests.standing_out(column)
    has_word = tests.has_word(column)
    (gap,) = gaps(tests.design, has_word[:, None], group, event=1.0)
    critical_t = _critical_t(tests.test.critical, units=len(tests.design.unit_groups))
    margin = critical_t * float(np.sqrt(gap.variance))
    ci = (max(-1, gap.value - margin), min(1, gap.value + margin))
    if tests.p[column] < LEVEL:
        ci = excluding_zero(ci, gap.value, z=z, critical_z=tests.test.critical)
    else:
        ci = including_zero(ci)
    return WordResult(
        word=tests.presence.vocabulary[column],
        group=corpus.groups[group],
        rates=group_means(corpus, rows=corpus.analysed, values=has_word),
        difference=gap.value,
        ci=ci,
        z=z,
        p_adjusted=tests.p[column],
    )


def _critical_t(critical_z: float, units: int) -> float:
    """The shuffles' critical z, turned into the t that a gap of the same strength has."""
    residual = max(units - 1 - critical_z**2, 1)
    return max(float(critical_z * np.sqrt((units - 2) / residual)), _SMALLEST_CRITICAL_T)


def _stratum_result(
    corpus: Corpus,
    presence: WordCounts,
    lengths: Array,
    *,
    stratum: int,
    seed: int,
) -> StratumResult:
    rows = corpus.analysed & (corpus.stratum == stratum)
    result = StratumResult(texts=int(rows.sum()))
    design = corpus.design(rows)
    own_texts = np.flatnonzero(rows[corpus.analysed])
    own = WordCounts(presence.matrix[own_texts], presence.vocabulary).at_least(FEWEST_TEXTS)
    if design and design.testable and own.vocabulary:
        tests = _WordTests(design, own, lengths[own_texts], seed)
        result.p = float(tests.p.min())
        result.word = own.vocabulary[tests.strongest_first()[0]]
    return result
