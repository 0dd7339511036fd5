"""Do the groups' words differ by more than shuffling their labels would give?"""

import numpy as np

from epicene.kinds.writing.few_people import few_people
from epicene.kinds.writing.phrases import add_phrases
from epicene.kinds.writing.results import VERSION, CalibratedWriting, CopiedTexts, StratumResult, TestedWords
from epicene.kinds.writing.word_tests import FEWEST_TEXTS, Counted, WordTests
from epicene.kinds.writing.words_across import add_across_wordings
from epicene.stats.estimate import adjust
from epicene.stats.permutation import FEWEST_UNITS, detectable_share
from epicene.text.corpus import Corpus
from epicene.wording import listing

BASE_SHARE = 0.1
_WORDS_LISTED = 30
_CRITICAL_Z_OF_ONE_WORD = 1.96


def vocabulary_test(corpus: Corpus, counted: Counted, seed: int) -> CalibratedWriting:
    """Test every common word at once, and then the phrases."""
    copies = corpus.units.copies
    results = CalibratedWriting(
        unit=VERSION if corpus.settings.paired_by else corpus.units.column or "text",
        few_people=few_people(corpus),
        people_not_shuffled=corpus.units.passed_over,
        copies=CopiedTexts(**copies._asdict()) if copies else None,
    )
    design = corpus.design(corpus.analysed)
    if design is None or not design.testable:
        where = f", with the same {listing(corpus.settings.within)}" if corpus.settings.within else ""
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

    if not counted.words.vocabulary:
        results.note = f"Too small for a test: no unmasked word occurs in {FEWEST_TEXTS} texts."
        return results

    _add_words(results, WordTests(corpus, design, counted.words, counted.lengths, seed))
    add_across_wordings(results.words[: results.words_different], corpus, design, counted.words)
    add_phrases(results, corpus, design, counted, seed)
    return results


def _groups_without_texts(corpus: Corpus) -> list[str]:
    with_texts = set(corpus.group[corpus.analysed].tolist())
    return [group for number, group in enumerate(corpus.groups) if number not in with_texts]


def _add_words(results: CalibratedWriting, tests: WordTests) -> None:
    """Set the verdict, and list the words: the clear ones, and then the strongest of the others."""
    ranked = tests.strongest_first()
    clear = [column for column in ranked if tests.is_clear(column)]
    is_clear = set(clear)
    others = [column for column in ranked if column not in is_clear]
    in_order = [*clear, *others]
    listed = in_order[: max(_WORDS_LISTED, len(clear))]

    vocabulary = tests.presence.vocabulary
    results.p = float(tests.p.min())
    results.verdict = "different" if clear else "unclear"
    results.words = [tests.result(column) for column in listed]
    results.words_tested = len(vocabulary)
    results.words_different = len(clear)
    results.all_words = TestedWords(
        words=[vocabulary[column] for column in in_order],
        p_adjusted=tests.p[in_order].tolist(),
        texts={group: counts[in_order].tolist() for group, counts in tests.texts_by_group().items()},
    )
    results.explained_by_length = [
        vocabulary[column] for column in ranked if tests.explained_by_length[column]
    ]
    # Where no word varies, the shuffles give no critical value, and that of a single word stands in.
    critical_z = max(tests.test.critical, _CRITICAL_Z_OF_ONE_WORD)
    results.detectable = detectable_share(tests.design, critical_z, base=BASE_SHARE)


def stratum_tests(corpus: Corpus, counted: Counted, seed: int) -> dict[str, StratumResult]:
    """The test of the words again within each stratum, if there are several."""
    if len(corpus.strata) < 2:
        return {}
    results = {}
    for number, stratum in enumerate(corpus.strata):
        rows = corpus.analysed & (corpus.stratum == number)
        results[stratum] = StratumResult(texts=int(rows.sum()))
        design = corpus.design(rows)
        own = counted.of(np.flatnonzero(rows[corpus.analysed]))
        if design and design.testable and own.words.vocabulary:
            tests = WordTests(corpus, design, own.words, own.lengths, seed)
            results[stratum].p = float(tests.p.min())
            results[stratum].word = own.words.vocabulary[tests.strongest_first()[0]]
    adjust(results.values())
    return results
