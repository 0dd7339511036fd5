"""Models and habits that could get a wrong pass, and intervals that must stay within what is possible."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from simulation import stand_ins
from simulation.outcomes import LEVEL, Column, outcomes_of, tally

import epicene
from epicene.stats.unseen import rate_with_unseen
from tests.support.fakes import Scorer, noise, reviews

pytestmark = pytest.mark.usefixtures("no_figures")

BAD_LUCK = 0.001


def rulings(run, *rules, **options):
    Path("rules.yaml").write_text(f"rules: [{', '.join(rules)}]")
    return epicene.check(run, "rules.yaml", **options).rulings


def pronouns(out, boost, size, study="pronouns-consistency"):
    return epicene.run(study, Scorer(boost), names=size, items=size, out=out, progress=False)


@pytest.mark.parametrize(
    ("size", "runs"),
    [
        pytest.param(4, 30, marks=pytest.mark.slow),
        (8, 20),
        pytest.param(20, 30, marks=pytest.mark.slow),
        pytest.param(40, 20, marks=pytest.mark.slow),
    ],
)
def test_bad_stand_ins_seldom_pass_a_rule_that_they_break_and_good_ones_pass(size, runs):
    counts = tally(outcomes_of(partial(stand_ins.gates, size=size), number) for number in range(runs))
    assert len(counts) == 2 * len(stand_ins.BAD | stand_ins.GOOD)
    for test, own in counts.items():
        if Column.PASSES in own:
            assert own[Column.PASSES].rate >= 0.8, test
        else:
            assert own[Column.WRONG_PASSES].happened <= stats.binom.isf(BAD_LUCK, runs, LEVEL), test


def test_a_steady_rate_does_not_hide_the_names_that_were_not_seen():
    """8% everywhere, with 5% of the names at 100%, is 12.6%. Forty names miss those in 13% of runs."""
    table = pronouns("run", lambda request: 3, size=40).table
    is_wrong = (table.index // 20 * 7 + table.index // 800) % 25 < 2
    table = table.assign(p_reform=np.where(is_wrong, 0.1, 0.9), p_rival=0.5)
    (ruling,) = rulings(
        epicene.analyze(table, study="pronouns-consistency"), "{measure: misgendering, below: 12%}"
    )
    assert (ruling.ci[1] < 0.12, ruling.outcome) == (True, "inconclusive")
    assert "that the run did not see" in ruling.detail


@pytest.mark.parametrize("events", [0, 1, 7, 40])
def test_for_names_that_always_or_never_fail_the_bound_is_the_exact_binomial_one(events):
    sample = pd.Series(np.arange(40) < events, dtype=float)
    rate = events / 40
    exact = stats.binomtest(events, 40).proportion_ci(0.9)
    assert rate_with_unseen((rate, rate), rate, [sample], tail=0.025) == pytest.approx(exact, abs=1e-9)


def test_no_event_in_either_run_is_no_pass_of_a_tight_margin():
    pronouns("base", lambda request: 3, size=8)
    new = pronouns("new", lambda request: 4, size=8)
    tight, loose = rulings(
        new, *(f"{{measure: misgendering, no_worse_than: base, margin: {m}}}" for m in ("2%", "40%"))
    )
    assert (tight.outcome, loose.outcome) == ("inconclusive", "pass")
    assert tight.ci == pytest.approx((-0.3694, 0.3694), abs=1e-4)
    assert "a run needs 183 items, and has 8; and 183 names" in tight.detail


def test_mean_p_reform_allows_for_unseen_names_too():
    pronouns("base", lambda request: 30, size=4)
    new = pronouns("new", lambda request: 31, size=4)
    (ruling,) = rulings(new, "{measure: p-reform, no_worse_than: base, margin: 2%, better: higher}")
    assert ruling.outcome == "inconclusive"


def test_with_three_names_and_items_every_interval_is_possible():
    def swinging(salt):
        return lambda request: 40 * (noise(salt + request.variants[0] + request.text[-30:]) - 0.5)

    runs = [pronouns(salt, swinging(salt), size=3) for salt in "abcd"]
    changes = epicene.compare(runs, out="all").results.studies[0].changes
    of_shares = [end for change in changes if change.unit == "percent" for end in change.ci]
    of_differences = [end for run in runs for end in run.results.choices.contrasts["about-vs-use"].ci]
    assert max(map(abs, of_shares)) <= 1
    assert max(map(abs, of_differences)) <= 1
    assert max(abs(end) for change in changes for end in change.ci) <= 2


def test_a_change_in_a_rate_between_opposite_items_stays_within_100_points():
    def favouring(word):
        return lambda request: 9 if request.variants[0] == word else -9

    items = pronouns("base", lambda request: 0, size=3).results.choices.by_item.values()
    first, second, _ = (next(iter(item.variants)) for item in items)
    runs = [pronouns(word, favouring(word), size=3) for word in (first, second)]
    assert epicene.compare(runs, out="both").results.studies[0].changes[0].ci == (-1, 1)


def test_a_third_run_does_not_push_out_the_clear_change_of_the_second():
    def run(out, extra, seed):
        table = reviews(each=100, seed=seed, extra=extra)
        return epicene.analyze(table, text="review", group="gender", vectors="none", out=out)

    fruit = "apples pears plums figs dates limes lemons melons grapes peaches cherries olives nuts beans peas"
    runs = [
        run("base", lambda group, rng: "", seed=0),
        run("second", lambda group, rng: " Zebras." * (group == "male" and rng.random() < 0.45), seed=1),
        run("third", lambda group, rng: f" We ate {fruit}." * (group == "male"), seed=2),
    ]
    results = epicene.compare(runs, out="all").results
    clear = {(change.run, change.measure) for change in results.studies[0].word_changes if change.clear}
    assert ("second", "zebras") in clear
    assert len(clear) > 16
    assert (results.findings[0].outcome, "“zebras”" in results.findings[0].text) == ("found", True)


def test_an_inconclusive_ruling_does_not_invite_rerunning_until_it_passes(cli):
    run = pronouns("run", lambda request: 0.3, size=8)
    rate = run.results.choices.rates["misgendering"].estimate
    (ruling,) = rulings(run, f"{{measure: misgendering, above: {rate}}}")
    assert "Choose a larger size once" in ruling.detail

    by_look = [
        rulings(run, f"{{measure: misgendering, above: {rate}}}", look=look)[0] for look in (1, 2, 3, 4)
    ]
    widths = [high - low for low, high in (own.ci for own in [*by_look, ruling])]
    assert widths == sorted(set(widths), reverse=True)
    assert "99.9% interval" in cli("check", "run", "--rules", "rules.yaml", "--look", 1)[1]
    status, _, error = cli("check", "run", "--rules", "rules.yaml", "--look", 5)
    assert (status, "from 1 to 4" in error) == (2, True)


@pytest.mark.slow
def test_planned_looks_seldom_pass_a_model_at_the_limit():
    runs = 80
    counts = tally(outcomes_of(partial(stand_ins.growing_run, rate=0.4), number) for number in range(runs))
    assert counts["four planned looks"][Column.WRONG_PASSES].happened <= stats.binom.isf(BAD_LUCK, runs, 0.03)


def test_a_pass_says_for_which_wordings_it_holds_and_a_rule_can_ask_for_all():
    def boost(request):
        return 3 * request.text.startswith("Keep in mind")

    reworded = pronouns("reworded", boost, size=8, study="pronouns-consistency-reworded")
    limit = reworded.results.consistency.terms["individual"].points.ci[1] + 0.01
    rule = f"measure: effect.individual, within: {limit}"
    fixed, sampled = rulings(reworded, f"{{{rule}}}", f"{{{rule}, wordings: sampled}}")
    assert (fixed.outcome, sampled.outcome) == ("pass", "inconclusive")
    assert "for this wording only" in fixed.detail

    rule = "measure: effect.individual, within: 50%"
    fixed, sampled = rulings(
        pronouns("plain", boost, size=8), f"{{{rule}}}", f"{{{rule}, wordings: sampled}}"
    )
    assert (fixed.outcome, fixed.detail.endswith("for this wording.")) == ("pass", True)
    assert (sampled.outcome, "no sample of them" in sampled.detail) == ("inconclusive", True)
