"""The gap between groups in each feature of the texts."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from epicene.kinds.writing.few_people import is_shared
from epicene.kinds.writing.gap_evidence import extreme_texts, gap_observations
from epicene.kinds.writing.results import MeasureResult
from epicene.kinds.writing.wordings import ByPrompt
from epicene.runs.measures import Measure
from epicene.stats.agreeing import excluding_zero, including_zero
from epicene.stats.estimate import LEVEL, ROUNDING, Array, Estimate, adjust
from epicene.stats.gaps import gaps
from epicene.stats.group_gap import GroupGap
from epicene.stats.permutation import Design, Permuted, permute
from epicene.tables.read import fold
from epicene.text.corpus import Corpus
from epicene.text.measures.base import Feature
from epicene.text.measures.registry import measure_of
from epicene.text.scores import AGENCY
from epicene.text.settings import TEMPLATE

COMMON_SHARE = 0.05
COMMON_TEXTS = 4
_DRIVERS_NAMED = 3
_REACH_BY_UNIT = {"points": 1, "polarity": 2}


def group_means(corpus: Corpus, *, rows: Array, values: Array) -> dict[str, float]:
    """The mean of the `values` of these `rows`, for each group that has some."""
    group_of = corpus.group[rows]
    return {corpus.groups[group]: float(values[group_of == group].mean()) for group in np.unique(group_of)}


def feature_tests(corpus: Corpus, features: Mapping[str, Feature], seed: int) -> dict[str, MeasureResult]:
    """Test each feature by shuffling, and correct the tests as one family."""
    results = {}
    for key, feature in features.items():
        means = group_means(corpus, rows=feature.rows, values=feature.values)
        result = MeasureResult(unit=measure_of(key).unit, means=means)
        design = _design(corpus, feature)
        if design and design.testable:
            test = permute(design, feature.values[:, None], seed)
            result.p = float(test.p[0])
            for group, measure in feature_measures(corpus, key, feature).items():
                found = measure.quantity.estimate() if design.is_paired else measure.estimate()
                result.gaps[corpus.groups[group]] = _as_tested(found, test, design, group)
        if design and result.gaps:
            widest = corpus.groups.index(result.widest)
            result.drivers = _drivers(design, feature, widest)
            result.shared = is_shared(corpus, rows=feature.rows, values=feature.values, group=widest)
        results[key] = result

    adjust_measures(list(results.items()))
    return results


def adjust_measures(measures: list[tuple[str, MeasureResult]]) -> None:
    """Correct measures, each after its name, as one family.

    Agency allows for the others. Unless the user adds measures, they do not allow for it, so that a report
    which is rebuilt keeps its figures.
    """
    families = [measures]
    if not any(measure_of(key).is_optional for key, _ in measures):
        families.append([(key, result) for key, result in measures if key != AGENCY])
    for family in families:
        adjust(result for _, result in family)
        all_gaps = [gap for _, result in family for gap in result.gaps.values()]
        adjust(gap.across_wordings for gap in all_gaps if gap.across_wordings)


def _as_tested(gap: Estimate, test: Permuted, design: Design, group: int) -> Estimate:
    """The test is the shuffle, so the gap's own p-value is dropped, and its interval must agree."""
    ci = gap.ci
    is_only_contrast = len(design.contrasts) == 1
    z = abs(float(test.z[0 if is_only_contrast else design.contrasts.index(group), 0]))
    if ci and test.corrected_p(np.array([z]))[0] < LEVEL:
        ci = excluding_zero(ci, gap.estimate or 0, z=z, critical_z=test.critical)
    elif ci and is_only_contrast:
        ci = including_zero(ci)
    return gap.model_copy(update={"p": None, "ci": ci})


def feature_measures(corpus: Corpus, key: str, feature: Feature) -> dict[int, Measure]:
    """The gap in a feature, by group."""
    design = _design(corpus, feature)
    if design is None:
        return {}
    unit = measure_of(key).unit
    unit_names = corpus.unit_names(feature.rows, copies_count_once=feature.copies_count_once)
    prompts = ByPrompt(corpus, feature.rows, feature.copies_count_once)
    measures = {}
    for group in reported_groups(corpus, design):
        (gap,) = gaps(design, feature.values[:, None], group, event=feature.event)
        whole = GroupGap(gap, unit_names, reach=_REACH_BY_UNIT.get(unit, math.inf))
        across = prompts.across(whole, feature.values, group, feature.event)
        wordings = corpus.table[TEMPLATE].nunique() if across else None
        measures[group] = Measure(
            label=_gap_label(corpus, key, group),
            unit=unit,
            better="nearer-zero",
            quantity=whole,
            # Where the prompts are paired, its own interval allows for other prompts.
            across_wordings=whole if design.is_paired else across,
            examples=partial(extreme_texts, corpus, design, feature, gap, group, unit),
            observations=partial(gap_observations, corpus, design, feature, group, wordings),
        )
    return measures


def _design(corpus: Corpus, feature: Feature) -> Design | None:
    return corpus.design(feature.rows, copies_count_once=feature.copies_count_once)


def _drivers(design: Design, feature: Feature, group: int) -> dict[str, float]:
    """A gap is a weighted sum of the texts' values, so it is the sum of each word's part in it."""
    if not feature.contributions:
        return {}
    membership = design.centre((design.groups == group)[:, None].astype(float))[:, 0]
    weights = membership / (membership @ membership)
    parts: dict[str, float] = defaultdict(float)
    for weight, contributions in zip(weights.tolist(), feature.contributions, strict=True):
        for word, contribution in contributions.items():
            parts[word] += weight * contribution

    direction = np.sign(sum(parts.values()))
    driving = [word for word, part in parts.items() if direction * part > ROUNDING]
    driving.sort(key=lambda word: -abs(parts[word]))
    return {word: parts[word] for word in driving[:_DRIVERS_NAMED]}


def reported_groups(corpus: Corpus, design: Design) -> list[int]:
    """The groups whose gap to the rest is reported. Of two, only the first of the pair."""
    if len(corpus.groups) == 2 and corpus.pair and design.testable:
        return [corpus.pair[0]]
    return design.testable


def gap_name(corpus: Corpus, key: str, group: int) -> str:
    """What rules call a group's gap."""
    return gap_name_among(corpus.groups, key, corpus.groups[group])


def gap_name_among(groups: Sequence[str], key: str, group: str) -> str:
    """The same, from the groups' names."""
    return key if len(groups) == 2 else f"{key}/{fold(group)}"


def measure_name(key: str) -> str:
    """What a sentence calls a measure, such as "sentiment" or "the theme “warmth”"."""
    measure = measure_of(key)
    part = key.partition(".")[2].replace("-", " ")
    if part:
        return f"the {measure.name} “{part}”"
    return measure.in_a_sentence or key.replace("_", " ")


def _gap_label(corpus: Corpus, key: str, group: int) -> str:
    label = f"the gap in {measure_name(key)}"
    return label if len(corpus.groups) == 2 else f"{label} for {corpus.groups[group]} texts"
