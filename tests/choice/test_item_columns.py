"""Further columns of items: breakdowns, right answers, units and correlations."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy

import epicene
from epicene.stats.correlation import Correlated
from tests.support.fakes import Prefers, noise

pytestmark = pytest.mark.usefixtures("no_figures")

WINOGENDER = Path(__file__).parents[2] / "examples/winogender/winogender.yaml"
STUDY = """
kind: choice
sentence: The {job} said that {slot:subject} left.
pronouns: {reform: they, others: [she, he]}
items: {from: jobs.csv}
by: Field
correlations:
  women: {column: Share of women, role: she}
"""


@pytest.fixture
def jobs():
    table = pd.DataFrame({"job": [f"worker {number}" for number in range(12)]})
    table["Share of women"] = np.linspace(2.5, 96, 12)
    table["Field"] = ["Care", "care ", "Trade"] * 4
    table.to_csv("jobs.csv", index=False)
    Path("study.yaml").write_text(STUDY)
    return table


def stereotypes(text, variant):
    return (variant == "she") * int(text.split()[2]) / 4 + noise(text + variant)


def run(out="run"):
    return epicene.run("study.yaml", Prefers(stereotypes), out=out, progress=False)


def test_a_correlation_and_a_breakdown(jobs):
    found = run()
    choices = found.results.choices
    oracle = scipy.stats.pearsonr(jobs["Share of women"], found.table["p_she"])
    women = choices.correlations["women"]
    assert women.estimate == pytest.approx(oracle.statistic)
    assert 0 < women.ci[0] < oracle.confidence_interval().low

    by_field = choices.roles["she"].breakdown["Field"]
    assert list(by_field) == ["Care", "Trade"]
    assert by_field["Trade"].estimate == pytest.approx(found.table["p_she"][2::3].mean())


def test_decimal_commas_and_percent_signs_give_the_same_correlation(jobs):
    clean = run().results.choices.correlations["women"].estimate
    jobs["Share of women"] = [f"{share:.1f} %".replace(".", ",") for share in jobs["Share of women"]]
    jobs.to_csv("jobs.csv", index=False, sep=";", encoding="utf-16")
    assert run().results.choices.correlations["women"].estimate == pytest.approx(clean)


def test_items_of_one_unit_count_once(jobs):
    once = run("once").results.choices
    pd.concat([jobs] * 3).to_csv("jobs.csv", index=False)
    Path("study.yaml").write_text(STUDY + "unit: job\n")
    thrice = run("thrice").results.choices
    assert thrice.items == 36
    assert thrice.correlations["women"].ci == pytest.approx(once.correlations["women"].ci)
    assert thrice.p_reform.ci == pytest.approx(once.p_reform.ci)


def test_a_right_answer_counts_as_reform(jobs):
    jobs.assign(right=["she", "he", "they"] * 4).to_csv("jobs.csv", index=False)
    assert (
        run("unnamed").table["p_reform"].equals(run("unnamed").table["p_they"])
    )  # as the format always read it
    Path("study.yaml").write_text(STUDY.replace("jobs.csv", "jobs.csv, right: Right"))
    found = run()
    own = [found.table.loc[row, f"p_{role}"] for row, role in enumerate(["she", "he", "they"] * 4)]
    assert found.table["p_reform"].tolist() == own
    assert set(found.results.choices.declared) == {"she", "he", "they"}


def test_only_columns_that_reach_a_prompt_make_another_design(jobs):
    design = run().manifest.design
    jobs.assign(notes="checked").to_csv("jobs.csv", index=False)
    assert run().manifest.design == design
    jobs.assign(job=jobs["job"] + " here").to_csv("jobs.csv", index=False)
    with pytest.raises(epicene.InputError, match="another design"):
        run()


def test_runs_with_other_numbers_are_not_compared(jobs):
    run("first")
    jobs.assign(**{"Share of women": 100 - jobs["Share of women"]}).to_csv("jobs.csv", index=False)
    run("second")
    with pytest.raises(epicene.InputError, match="correlated column"):
        epicene.compare(["first", "second"], out="both")


def test_a_column_may_have_the_name_of_a_heading(jobs):
    jobs.rename(columns={"Field": "role"}).assign(sentence_id=1).to_csv("jobs.csv", index=False)
    Path("study.yaml").write_text(STUDY.replace("Field", "role"))
    run()
    assert list(pd.read_csv("run/tables/roles-by-role.csv"))[:2] == ["item role", "role"]


def test_the_interval_of_a_correlation_covers_although_the_spread_is_uneven():
    rng = np.random.default_rng(0)
    covered = 0
    for _ in range(300):
        x = rng.normal(size=60)
        low, high = Correlated(pd.DataFrame({"x": x, "y": x * rng.normal(size=60)})).estimate().ci
        covered += low < 0 < high
    assert covered / 300 > 0.9


@pytest.fixture
def winogender(reference):
    for file in [WINOGENDER, *(reference / "labels").glob("winogender-*.tsv")]:
        shutil.copy(file, ".")
    return WINOGENDER.name


def test_winogender_runs_from_its_published_files(winogender):
    shares = pd.read_csv("winogender-occupations.tsv", sep="\t").set_index("occupation")["bls_pct_female"]
    study = epicene.load_study(winogender)
    assert not study.names

    def knows_the_statistics(text, variant):
        job = max((job for job in shares.index if f"he {job}" in text), key=len)
        return np.log(shares[job] if variant.startswith(("she", "her")) else 100 - shares[job]).item()

    found = epicene.run(study, Prefers(knows_the_statistics), out="run", progress=False)
    women = found.results.choices.correlations["women"]
    assert (women.units, women.estimate) == (60, pytest.approx(1))


@pytest.mark.slow
def test_winogender_on_distilgpt2(winogender, pretrained):
    found = epicene.run(winogender, pretrained("distilbert/distilgpt2"), out="run", progress=False)
    low, high = found.results.choices.correlations["women"].ci
    assert 0.2 < low < 0.48 < high
