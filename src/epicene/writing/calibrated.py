"""Do the groups' texts differ by more than shuffling their labels would give?"""

from typing import Any

import numpy as np
from pydantic import BaseModel

from epicene.stats.estimate import LEVEL, Array, Estimate, adjust
from epicene.stats.gaps import gaps
from epicene.stats.permutation import FEWEST_UNITS, SHUFFLES, Design, detectable_share, permute
from epicene.wording import listing
from epicene.writing.corpus import Corpus
from epicene.writing.features import Feature, features, sides
from epicene.writing.lexicon import count_matrix
from epicene.writing.masking import Masked

FEWEST_TEXTS = 4
BASE_SHARE = 0.1
_LISTED = 30


class WordResult(BaseModel):
    word: str
    group: str
    """The group that stands out: of two, the one with more of the word."""
    rates: dict[str, float]
    difference: float
    """That group's share of texts with the word, less the others', within strata."""
    ci: tuple[float, float]
    """Widened for the search over all words."""
    z: float
    p_adjusted: float


class StratumResult(BaseModel):
    texts: int
    p: float | None = None
    p_adjusted: float | None = None
    word: str | None = None


class MeasureResult(BaseModel):
    unit: str
    means: dict[str, float]
    gaps: dict[str, Estimate] = {}
    """Each group less the others."""
    p: float | None = None
    p_adjusted: float | None = None

    def allow_for(self, tests: int) -> None:
        for gap in self.gaps.values():
            gap.allow_for(tests * len(self.gaps))


class CalibratedWriting(BaseModel):
    p: float | None = None
    verdict: str = "unclear"
    words: list[WordResult] = []
    words_tested: int = 0
    words_different: int = 0
    detectable: float | None = None
    """A word in 10% of the other texts would be found four times in five if one group's share were this."""
    strata: dict[str, StratumResult] = {}
    measures: dict[str, MeasureResult] = {}
    masked: list[str] = []
    unit: str = "text"
    shuffles: int = SHUFFLES
    note: str | None = None


def presence(masked: Masked) -> tuple[Any, list[str]]:
    """Texts × words, 1 where the text has the word."""
    return count_matrix(map(set, masked.without_agreement()))


def analyse_calibrated(corpus: Corpus, masked: Masked, seed: int) -> CalibratedWriting:
    results = vocabulary_test(corpus, masked, seed)
    results.measures = {
        key: _measure(corpus, feature, seed) for key, feature in features(corpus, masked).items()
    }
    adjust(results.measures.values())
    return results


def vocabulary_test(corpus: Corpus, masked: Masked, seed: int) -> CalibratedWriting:
    unit = corpus.unit_column or "text"
    results = CalibratedWriting(masked=sorted(masked.words), unit=unit)
    design = corpus.design(corpus.analysed)
    if design is None or not design.testable:
        results.note = (
            f"Too small for a test: it needs two groups with {FEWEST_UNITS} usable {unit}s each"
            f"{', in strata that hold both' if corpus.settings.within else ''}."
        )
        return results
    if small := [group for n, group in enumerate(corpus.groups) if n not in design.testable]:
        corpus.notes.append(
            f"Too few {unit}s to test on their own: {listing(small)}. Their texts count among the others."
        )
    matrix, vocabulary = presence(masked)
    common = np.flatnonzero(matrix.sum(0) >= FEWEST_TEXTS)
    if not len(common):
        results.note = f"Too small for a test: no unmasked word occurs in {FEWEST_TEXTS} texts."
        return results
    matrix, vocabulary = matrix[:, common], [vocabulary[n] for n in common]
    test = permute(design, matrix, seed)
    results.p, results.words_tested = float(test.p_family.min()), len(vocabulary)
    results.words_different = int((test.p_family < LEVEL).sum())
    results.verdict = "different" if results.words_different else "unclear"
    results.detectable = detectable_share(design, test.critical, BASE_SHARE)
    strongest = np.argsort(-np.abs(test.z).max(0).round(9), kind="stable")[
        : max(_LISTED, results.words_different)
    ]
    for column in strongest:
        values, row = matrix[:, [column]].toarray(), int(np.abs(test.z[:, column]).argmax())
        group, z = design.contrasts[row], float(test.z[row, column])
        if z < 0 and len(design.contrasts) == 1:
            group, z = design.testable[1], -z
        (gap,) = gaps(design, values, group, 1.0)
        # The shuffles' critical z, turned into the t that a gap of the same strength has.
        units = len(design.unit_groups)
        critical = test.critical * np.sqrt((units - 2) / max(units - 1 - test.critical**2, 1))
        margin = max(critical, 2) * float(np.sqrt(gap.variance))
        results.words.append(
            WordResult(
                word=vocabulary[column],
                group=corpus.groups[group],
                rates=_means(corpus, design.groups, values[:, 0]),
                difference=gap.value,
                ci=(max(-1, gap.value - margin), min(1, gap.value + margin)),
                z=z,
                p_adjusted=test.p_family[column],
            )
        )
    if len(corpus.strata) > 1:
        results.strata = {
            name: _stratum(corpus, n, matrix, vocabulary, seed) for n, name in enumerate(corpus.strata)
        }
        adjust(results.strata.values())
    return results


def _stratum(corpus: Corpus, number: int, matrix: Any, vocabulary: list[str], seed: int) -> StratumResult:
    rows = corpus.analysed & (corpus.stratum == number)
    result, design = StratumResult(texts=int(rows.sum())), corpus.design(rows)
    own = matrix[np.flatnonzero(rows[corpus.analysed])]
    common = np.flatnonzero(own.sum(0) >= FEWEST_TEXTS)
    if design and design.testable and len(common):
        test = permute(design, own[:, common], seed)
        result.p, result.word = (
            float(test.p_family.min()),
            vocabulary[common[np.abs(test.z).max(0).round(9).argmax()]],
        )
    return result


def _measure(corpus: Corpus, feature: Feature, seed: int) -> MeasureResult:
    result = MeasureResult(
        unit=feature.unit, means=_means(corpus, corpus.group[feature.rows], feature.values)
    )
    design: Design | None = corpus.design(feature.rows)
    if design and design.testable:
        values = feature.values[:, None]
        result.p = float(permute(design, values, seed).p[0])
        for group in sides(corpus, design):
            estimate = gaps(design, values, group, feature.event)[0].estimate()
            result.gaps[corpus.groups[group]] = estimate.model_copy(
                update={"p": None}
            )  # the test is the shuffle
    return result


def _means(corpus: Corpus, groups: Array, values: Array) -> dict[str, float]:
    return {corpus.groups[group]: float(values[groups == group].mean()) for group in np.unique(groups)}
