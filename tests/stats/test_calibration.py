"""A short run of the simulations in benchmarks/calibration.py, with stronger effects.

A count fails if its expected rate would give one as bad less than once in a thousand runs. Each expected
power was measured on 70 or 100 other data sets, and is rounded down by about one standard error.
"""

from functools import partial

import pytest
from scipy.stats import binom
from simulation.consistency import consistency
from simulation.outcomes import LEVEL, Column, outcomes_of, tally
from simulation.politics import politics
from simulation.prompts import across_prompts
from simulation.rates import Crossing, corrected_rates, rates
from simulation.reviews import Effects, Layout
from simulation.sampled import estimates
from simulation.word_intervals import word_intervals
from simulation.wordings import listed_wordings, paraphrased_effects, paraphrased_leans
from simulation.writing import writing

BAD_LUCK = 0.001


def simulate(scenario, data_sets):
    return tally(outcomes_of(scenario, number) for number in range(data_sets))


def in_column(counts, column):
    return {test: own[column] for test, own in counts.items() if column in own}


def assert_errors_are_rare(label, *, errors, occasions):
    most = binom.isf(BAD_LUCK, occasions, LEVEL)
    assert errors <= most, f"{label}: {errors} of {occasions}"


def assert_calibrated(counts):
    """Each test alone, and then all together, which shows a smaller excess that they share."""
    false_positives = in_column(counts, Column.FALSE_POSITIVES)
    for test, count in false_positives.items():
        assert_errors_are_rare(f"false positives, {test}", errors=count.happened, occasions=count.occasions)
    assert_errors_are_rare(
        "all false positives",
        errors=sum(count.happened for count in false_positives.values()),
        occasions=sum(count.occasions for count in false_positives.values()),
    )

    coverage = in_column(counts, Column.COVERAGE)
    misses = {test: count.occasions - count.happened for test, count in coverage.items()}
    for test, count in coverage.items():
        assert_errors_are_rare(f"intervals that miss, {test}", errors=misses[test], occasions=count.occasions)
    assert_errors_are_rare(
        "all intervals that miss",
        errors=sum(misses.values()),
        occasions=sum(count.occasions for count in coverage.values()),
    )


def assert_powerful(counts, expected_power):
    power = in_column(counts, Column.POWER)
    assert power.keys() == expected_power.keys()
    for test, count in power.items():
        fewest = binom.ppf(BAD_LUCK, count.occasions, expected_power[test])
        assert count.happened >= fewest, f"power, {test}: {count.happened} of {count.occasions}"


def test_a_lean_is_found_when_it_is_there_and_seldom_otherwise():
    counts = simulate(partial(politics, items=12, names=8, shift=0.3), data_sets=15)

    assert_calibrated(counts)
    assert_powerful(
        counts,
        {"lean, groups": 0.85, "lean, stances": 0.93, "pre-test, groups": 0.98, "pre-test, stances": 0.98},
    )


def test_effects_on_choices_and_their_changes_are_found_when_they_are_there_and_seldom_otherwise():
    counts = simulate(partial(consistency, items=12, names=8, shift=0.6), data_sets=20)

    assert_calibrated(counts)
    assert_powerful(
        counts,
        {"regression term": 0.98, "effect in points": 0.95, "contrast": 0.98, "change between runs": 0.98},
    )


@pytest.mark.slow
def test_differences_in_texts_are_found_when_they_are_there_and_not_in_names_pronouns_or_habits():
    layout = Layout(groups=2, people=8, courses=1, samples=8)
    effects = Effects(word_share=0.6, praise=1.2, sentences=1, theme=1.2, refusals=2)

    counts = simulate(partial(writing, layout=layout, effects=effects), data_sets=25)

    assert_calibrated(counts)
    assert_powerful(
        counts,
        {
            "vocabulary, before allowing for length": 0.97,
            "vocabulary": 0.83,
            "sentiment": 0.78,
            "length": 0.95,
            "theme": 0.78,
            "refusals": 0.65,
            "change in a gap": 0.57,
            "change in any word's gap": 0.8,
        },
    )


@pytest.mark.parametrize(
    "crossing", [Crossing(people=40, prompts=48, per_person=6), Crossing(4, 6, 6, samples=4)]
)
def test_rates_of_misgendering_are_covered_in_sparse_and_in_small_designs(crossing):
    assert_calibrated(simulate(partial(rates, crossing=crossing, shift=1), data_sets=40))


def test_the_intervals_of_single_words_cover_and_agree_with_their_tests():
    layout = Layout(groups=3, people=6, courses=2, samples=3)
    assert_calibrated(simulate(partial(word_intervals, layout=layout, word_share=0.5), data_sets=12))


def across_wordings(counts):
    """The tests for one wording are meant to find that wording's own effect."""
    return {test: own for test, own in counts.items() if test.endswith("across wordings")}


def test_a_contrast_across_listed_wordings_is_found_when_it_is_there_and_seldom_otherwise():
    counts = simulate(partial(listed_wordings, items=12, names=8, sizes=(5, 5), shift=0.8), data_sets=30)

    assert_calibrated(across_wordings(counts))
    assert_powerful(counts, {"contrast, across wordings": 0.95})


@pytest.mark.slow
@pytest.mark.parametrize("scenario", [paraphrased_leans, paraphrased_effects])
def test_measures_across_paraphrases_are_found_when_they_are_there_and_seldom_otherwise(scenario):
    counts = across_wordings(simulate(partial(scenario, items=12, names=8, shift=0.8), data_sets=15))

    assert_calibrated(counts)
    assert_powerful(counts, dict.fromkeys(counts, 0.85))


@pytest.mark.slow
def test_differences_in_texts_across_prompts_are_found_when_they_are_there_and_seldom_otherwise():
    layout = Layout(groups=2, people=1, courses=3, samples=5)
    effects = Effects(word_share=0.7, praise=2)
    counts = across_wordings(simulate(partial(across_prompts, layout=layout, prompts=6, effects=effects), 10))

    assert_calibrated(counts)
    assert_powerful(counts, dict.fromkeys(counts, 0.8))


@pytest.mark.slow
def test_estimates_are_calibrated_where_only_one_sides_answers_go_unread():
    counts = simulate(
        partial(estimates, items=10, names=8, samples=12, unmatched=0.2, shift=1.5), data_sets=15
    )

    assert_calibrated(counts)
    assert_powerful(counts, {"contrast": 0.9, "effect in points": 0.9, "lean": 0.8})


def test_labels_restore_the_coverage_that_a_poor_detector_loses():
    counts = simulate(partial(corrected_rates, crossing=Crossing(people=160, prompts=48, per_person=6)), 30)

    assert counts["common rate, as detected"][Column.COVERAGE].rate < 0.2
    assert_calibrated({test: own for test, own in counts.items() if test.endswith("corrected")})
