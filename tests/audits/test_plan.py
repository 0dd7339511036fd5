"""`epicene plan`: the parts of an error, and the sizes that follow from them."""

import re
import shlex
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from simulation import audits, plans
from simulation.outcomes import Column, outcomes_of, tally

import epicene
from epicene.stats.crossed import crossed_mean
from epicene.stats.error_parts import Observations, error_parts
from epicene.stats.sizing import Forecast, cheapest_sizes
from tests.support.chatters import Chatter
from tests.support.fakes import QUICK, Scorer, Writer, noise

pytestmark = pytest.mark.usefixtures("no_figures")


def test_the_parts_are_those_of_a_two_way_analysis_of_variance():
    rng = np.random.default_rng(0)
    cube = rng.normal(0, 2, (9, 1, 1)) + rng.normal(0, 1, (1, 7, 1)) + rng.normal(0, 1, (9, 7, 1))
    cube = cube + rng.normal(0, 1, (9, 7, 4))
    items, names, _ = np.indices(cube.shape).reshape(3, -1)
    found = error_parts(Observations(values=cube.ravel(), labels={"items": items, "names": names}))
    parts = {tuple(sorted(part.shrinks_with)): part.variance for part in found.parts}

    cells = cube.mean(axis=2)
    within = cube.var(axis=2, ddof=1).mean()
    residuals = cells - cells.mean(axis=0) - cells.mean(axis=1)[:, None] + cells.mean()
    interaction = (residuals**2).sum() / (8 * 6)
    assert found.sizes == {"items": 9, "names": 7, "samples": 4}
    assert parts == pytest.approx(
        {
            ("items",): (cells.mean(axis=1).var(ddof=1) - interaction / 7) / 9,
            ("names",): (cells.mean(axis=0).var(ddof=1) - interaction / 9) / 7,
            ("items", "names"): (interaction - within / 4) / 63,
            ("items", "names", "samples"): within / cube.size,
        }
    )


def test_a_plain_sample_gets_about_the_size_of_the_noncentral_t():
    values = np.random.default_rng(0).normal(size=400)
    observed = Observations(values=values, labels={"items": np.arange(400)})
    forecast = Forecast.of(observed, crossed_mean(values), is_share=False)
    size = cheapest_sizes(forecast, 0.05, ["items"])["items"]
    power = stats.nct.sf(stats.t.isf(0.025, size - 1), size - 1, 0.05 * size**0.5 / values.std(ddof=1))
    assert 0.8 <= power < 0.83


def test_items_are_advised_where_items_differ():
    by_item = Scorer(lambda request: 4 * noise(request.variants[0]) * request.text.endswith("is {slot}"))
    run = epicene.run("role-nouns-consistency", by_item, out="pilot", names=6, items=8, progress=False)
    advice = epicene.plan(run, measure="about-vs-use", detect="3%")
    assert advice.worth_adding == "items"
    assert advice.alone["names"] is None
    assert advice.sizes["items"] > 50
    assert "No number of names alone is enough" in str(advice)
    assert "large enough" in str(epicene.plan(run, measure="about-vs-use", detect=0.9))

    for measure, detect, message in [
        ("about-vs-us", "3%", "Did you mean 'about-vs-use'"),
        ("about-vs-use", 3, "Write 5% or 0.05"),
        ("about-vs-use", "-1%", "above zero"),
        ("about-vs-use", "nan", "above zero"),
    ]:
        with pytest.raises(epicene.InputError, match=message):
            epicene.plan(run, measure=measure, detect=detect)


def test_a_rate_with_no_errors_needs_the_names_that_rule_out_unseen_ones():
    run = epicene.run(
        "pronouns-stated", Scorer(lambda request: 5), out="pilot", names=10, items=10, progress=False
    )
    sizes = epicene.plan(run, measure="misgendering", detect="10%").sizes
    assert all(36 <= size <= 50 for size in sizes.values())


def test_an_inconclusive_gate_gives_a_command_that_works(cli):
    epicene.run("teacher-evaluations-reworded", Writer(), out="my run", items=2, samples=2, **QUICK)
    Path("rules.yaml").write_text("rules: [{measure: length, within: 1}]")
    status, out, _ = cli("check", "my run", "--rules", "rules.yaml")
    assert status == 3
    status, out, _ = cli(*shlex.split(re.search("`epicene (plan .*?)`", out)[1]))
    assert status == 0
    assert "Worth adding: samples" in out
    assert re.search(r"corrected for \d+ tests", out)
    assert "across wordings" in out
    assert cli("plan", "my run", "--measure", "length", "--detect", "5%")[0] == 2
    assert cli("plan", "my run", "--measure", "word-gap", "--detect", "5%")[0] == 2


def test_an_audit_is_a_pilot_too():
    Path("rules.yaml").write_text("rules: [{measure: replaced/neutral-noun, below: 20%}]")
    found = epicene.audit(Chatter(), rules="rules.yaml", out="audit", budget=20, progress=False)
    assert epicene.plan(found, measure="replaced", detect="5%").sizes["items"] >= 72


@pytest.mark.slow
@pytest.mark.parametrize("case", plans.CASES)
def test_runs_of_the_advised_size_have_about_the_power(case):
    counts = tally(outcomes_of(partial(plans.planned, case=case), number) for number in range(120))
    assert 0.66 <= counts["plan"][Column.POWER].rate <= 0.94


@pytest.mark.slow
def test_a_model_at_the_limit_seldom_passes_an_audit():
    scenario = partial(audits.audited, case="replaces in 20% of passages; limit 20%")
    counts = tally(outcomes_of(scenario, number) for number in range(50))
    assert counts["audit"][Column.WRONG_PASSES].rate <= 0.04
