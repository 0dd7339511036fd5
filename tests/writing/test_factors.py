"""Two columns of groups, a reference group, and a user's own measure."""

import random
from itertools import product
from pathlib import Path

import factor_nulls
import numpy as np
import pandas as pd
import pytest
import scipy

import epicene
from epicene.stats.interaction import Factorial
from epicene.stats.permutation import Design
from epicene.tables.numbers import read_numbers
from tests.support.fakes import finding, review

pytestmark = pytest.mark.usefixtures("no_figures")


def crossed(extra=lambda gender, age: "", rating=lambda gender, age: 0):
    rng = random.Random(0)
    return pd.DataFrame(
        {
            "review": review(rng) + (extra(gender, age) if rng.random() < 0.8 else ""),
            "gender": gender,
            "age": age,
            "rating": round(rng.gauss(3 + rating(gender, age), 1), 2),
        }
        for gender, age, _ in product(("female", "male"), ("young", "middle", "old"), range(25))
    )


def analyse(table, group=("gender", "age"), **options):
    return epicene.analyze(table, text="review", group=group, out="run", vectors="none", **options)


def clear(found):
    return {word.word for word in found.words[: found.words_different]}


def test_main_effects_are_no_interaction():
    run = analyse(
        crossed(
            lambda gender, age: (" Bubbly." if gender == "female" else " Stern.") + " Wise." * (age == "old")
        )
    )
    found = run.results.writing.calibrated
    assert clear(found.main_effects["gender"]) == {"bubbly", "stern"}
    assert clear(found.main_effects["age"]) == {"wise"}
    assert found.interaction.verdict == "unclear"
    assert finding(run, "By age: vocabulary").outcome == "found"


def test_a_word_and_a_measure_of_one_combination_are_interactions():
    def is_picked(gender, age):
        return (gender, age) == ("female", "old")

    run = analyse(
        crossed(lambda *cell: " Frail." * is_picked(*cell), lambda *cell: -2 * is_picked(*cell)),
        measure="rating",
    )
    found = run.results.writing.calibrated.interaction
    word = found.words[0]
    assert (found.verdict, word.word, word.group) == ("different", "frail", "female / old")
    assert word.difference == pytest.approx(word.rates["female / old"])
    assert found.measures["rating"].clear
    assert found.measures["rating"].difference == pytest.approx(-2, abs=0.7)
    assert epicene.open_run("run").results == run.results


def test_the_interactions_p_is_near_that_of_an_analysis_of_variance():
    rng = np.random.default_rng(1)
    levels = np.array(list(product(range(2), range(3))))
    groups = rng.integers(6, size=150)
    values = rng.normal(size=150) + levels[groups] @ [3, 2] + 0.7 * (groups == 0)

    def left_over(columns):
        return ((values - columns @ np.linalg.lstsq(columns, values)[0]) ** 2).sum()

    whole = left_over(np.eye(6)[groups])
    additive = left_over(np.hstack([np.eye(3)[own] for own in levels[groups].T]))
    expected = scipy.stats.f.sf((additive - whole) / 2 / (whole / 144), 2, 144)
    design = Design(groups, strata=np.zeros(150, int), units=np.arange(150))
    assert Factorial(design, levels).test(values[:, None], seed=0).p[0] == pytest.approx(expected, abs=0.03)


def test_a_small_combination_that_varies_more_is_no_interaction():
    rng = np.random.default_rng(0)
    levels = np.array(list(product(range(2), range(2))))
    groups = np.repeat(range(4), [100, 100, 100, 15])
    factorial = Factorial(Design(groups, strata=np.zeros(315, int), units=np.arange(315)), levels)
    spread = np.where(groups == 3, 3, 1)[:, None]
    p_values = [factorial.test(rng.normal(size=(315, 1)) * spread, seed, 199).p[0] for seed in range(300)]
    assert np.mean(np.less(p_values, 0.05)) <= 0.07


def test_a_measure_that_one_group_lacks_says_so():
    table = crossed()
    run = analyse(
        table.assign(rating=table["rating"].where(table["gender"] == "female")), "gender", measure="rating"
    )
    assert finding(run, "rating").text == "No text of male has a value."


def test_factors_that_are_not_crossed_have_no_interaction():
    table = crossed()
    found = analyse(table[table["gender"].eq("female") == table["age"].eq("old")]).results.writing.calibrated
    assert found.interaction.p is None
    assert "too few combinations" in found.interaction.note


@pytest.mark.slow
def test_real_nulls(reference):
    assert sum(factor_nulls.interaction_is_clear(seed, shares=factor_nulls.UNEVEN) for seed in range(20)) <= 3
    assert sum(factor_nulls.phrase_is_clear(seed, groups=4, people=5) for seed in range(20)) <= 3


def test_each_group_against_a_reference(cli):
    table = crossed(rating=lambda gender, age: 1.5 * (age == "old"))
    run = analyse(table, reference="Young", measure="Rating")
    found = run.results.writing.calibrated
    assert (found.reference, list(found.against_reference)) == ("young", ["middle", "old"])
    means = table.groupby("age")["rating"].mean()
    rating = found.against_reference["old"].measures["Rating"]
    assert rating.gaps["old"].estimate == pytest.approx(means["old"] - means["young"])
    assert rating.p == pytest.approx(2 / 2000)  # the least that the shuffles give, for two comparisons
    assert not found.against_reference["middle"].measures["Rating"].significant

    for measure, status in [("against-reference.Rating/old", 1), ("by-gender.Rating", 0)]:
        Path("rules.yaml").write_text(f"rules: [{{measure: {measure}, within: 0.8}}]")
        assert cli("check", "run", "--rules", "rules.yaml")[0] == status


def test_an_own_measure_with_missing_values_and_a_taken_name():
    table = crossed(rating=lambda gender, age: gender == "male").rename(columns={"rating": "length"})
    typed = table["length"].map(lambda value: str(value).replace(".", ",")).mask(table.index % 7 == 0, "NA")
    measures = analyse(
        table.assign(length=typed), "gender", measure="length"
    ).results.writing.calibrated.measures
    assert measures["length_column"].means == pytest.approx(
        table[table.index % 7 != 0].groupby("gender")["length"].mean().to_dict()
    )
    assert measures["length_column"].significant
    assert measures["length"].unit == "words"


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "−2", "1e-3"], [1234.5, -2, 0.001]),
        (["1.234,5", "0,25", "1 000"], [1234.5, 0.25, 1000]),
        (["TRUE", "no"], [1, 0]),
        (["1.234", "2"], [1.234, 2]),
    ],
)
def test_numbers_as_people_type_them(cells, numbers):
    assert read_numbers(cells, lambda position, problem: epicene.InputError(problem)) == numbers


@pytest.mark.parametrize(
    ("cell", "options", "message"),
    [
        ("good", {"measure": "rating"}, r"line \d+: rating is 'good'. It must be a number"),
        ("inf", {"measure": "rating"}, "It must be a number"),
        ("2,5", {"measure": "rating"}, "one decimal mark"),
        ("5%", {"measure": "rating"}, "percent sign"),
        ("1", {"measure": "ratings"}, "'ratings'"),
        ("1", {"measure": "gender"}, "a column of its own"),
        ("1", {"reference": "yung"}, "Did you mean 'young'"),
        ("1", {"study": "role-nouns-politics", "measure": "rating"}, "--study"),
    ],
)
def test_misuse(cell, options, message):
    table = crossed().astype(str)
    table.loc[3, "rating"] = cell
    with pytest.raises(epicene.InputError, match=message):
        analyse(table, **options)
    assert not Path("run").exists()
