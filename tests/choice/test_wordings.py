"""Wording as a third random factor: its estimates, the study files that ask for it, and the headlines."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import wording_nulls
from scipy import stats

import epicene
from epicene.kinds.choice.stimuli import stimuli
from tests.support.fakes import SMALL, Scorer, finding, noise

pytestmark = pytest.mark.usefixtures("no_figures")

ITEMS = [f"item{n}" for n in range(9)]
NAMES = [f"Name{n}" for n in range(7)]


def study_file(preambles, rest):
    items = "".join(f"  - {{reform: {item}, others: old{item}}}\n" for item in ITEMS)
    listed = "".join(f"  {name}: Say {name}.\n" for name in preambles)
    Path("study.yaml").write_text(
        f"kind: choice\nnames: [{', '.join(NAMES)}]\nsentence: '{{name}} has {{slot}}.'\n"
        f"items:\n{items}preambles:\n{listed}{rest}"
    )
    return "study.yaml"


def table_of(values, preambles):
    keys = pd.MultiIndex.from_product([ITEMS, NAMES, preambles], names=["item", "name", "preamble"])
    return pd.DataFrame({"p_reform": values.ravel(), "asking": "direct"}, index=keys).reset_index()


def two_sides(offsets, *, key="", out="run"):
    """Preambles a0, a1, … against b0, b1, …, each moved by its offset."""
    half = len(offsets) // 2
    of, against = ([f"{side}{n}" for n in range(half)] for side in "ab")
    contrast = f"contrasts:\n  c: {{of: {{preamble: {of}}}, against: {{preamble: {against}}}{key}}}\n"
    rng = np.random.default_rng(0)
    values = 0.4 + rng.normal(0, 0.05, (9, 1, 1)) + rng.normal(0, 0.01, (9, 7, len(offsets))) + offsets
    study = study_file(of + against, contrast)
    return epicene.analyze(table_of(values, of + against), study=study, out=out), values


def wording_component(cube):
    """The textbook three-way analysis of variance."""
    items, names, wordings = cube.shape
    grand = cube.mean()
    w = cube.mean(axis=(0, 1), keepdims=True) - grand
    iw = cube.mean(axis=1, keepdims=True) - cube.mean(axis=(1, 2), keepdims=True) - w
    nw = cube.mean(axis=0, keepdims=True) - cube.mean(axis=(0, 2), keepdims=True) - w
    inw = cube - cube.mean(axis=2, keepdims=True) - w - iw - nw
    ms_w = items * names * (w**2).sum() / (wordings - 1)
    ms_iw = names * (iw**2).sum() / ((items - 1) * (wordings - 1))
    ms_nw = items * (nw**2).sum() / ((names - 1) * (wordings - 1))
    ms_inw = (inw**2).sum() / ((items - 1) * (names - 1) * (wordings - 1))
    return (ms_w - ms_iw - ms_nw + ms_inw) / (items * names)


def test_the_variance_across_wordings_is_that_of_the_analysis_of_variance():
    run, values = two_sides([0.1, 0.02, 0.07, 0.0, 0.03, -0.04])
    found = run.results.choices.contrasts["c"]
    across = found.across_wordings

    components = wording_component(values[..., :3]) + wording_component(values[..., 3:])
    assert across.estimate == found.estimate
    assert across.se**2 == pytest.approx(found.se**2 + components / 3)
    # The wordings dominate here, so it is nearly Welch's test of their means.
    means = values.mean(axis=(0, 1))
    assert across.p == pytest.approx(stats.ttest_ind(means[:3], means[3:], equal_var=False).pvalue, rel=0.05)


def test_a_difference_that_one_wording_makes_is_said_to_hold_for_this_wording_only():
    run, _ = two_sides([0.15, 0, 0, 0, 0, 0])
    found = run.results.choices.contrasts["c"]
    assert (found.clear, found.across_wordings.clear) == (True, False)
    assert "for this wording only" in finding(run, "C").text
    assert run.tables["contrasts"].loc[0, "across_low"] < 0 < run.tables["contrasts"].loc[0, "low"]


def test_a_difference_that_every_wording_makes_generalises():
    run, _ = two_sides([0.15, 0.14, 0.16, 0, 0.01, -0.01])
    assert "It holds across wordings" in finding(run, "C").text
    assert "this wording" not in finding(run, "C").text


@pytest.mark.parametrize(("offsets", "key"), [([0.1, 0], ""), ([0.1, 0.1, 0, 0], ", wordings: fixed")])
def test_one_wording_a_side_or_fixed_wordings_give_no_estimate_across_them(offsets, key):
    run, _ = two_sides(offsets, key=key)
    assert (
        "across_wordings"
        not in json.loads((run.path / "results.json").read_text())["choices"]["contrasts"]["c"]
    )
    assert finding(run, "C").text.endswith("This holds for this wording.")


def test_preambles_that_declare_different_pronouns_are_no_wordings_of_each_other():
    choices = epicene.run("neopronouns", Scorer(), **SMALL).results.choices
    assert choices.contrasts["neopronouns-vs-binary"].across_wordings is None
    assert choices.rates["misgendering"].across_wordings is None


def test_a_change_between_runs_that_one_wording_makes_does_not_generalise():
    runs = [
        two_sides(offsets, out=out)[0]
        for out, offsets in {
            "base": [0] * 6,
            "one": [0.3, 0, 0, 0, 0, 0],
            "all": [0.1, 0.11, 0.09, 0, 0, 0],
        }.items()
    ]
    comparison = epicene.compare(runs, out="both").results
    changes = [change for change in comparison.studies[0].changes if change.measure == "c"]
    assert [(change.clear, change.generalises) for change in changes] == [(True, False), (True, True)]
    assert "for this wording only" in comparison.findings[0].text


def test_listed_wordings_serve_rates_and_effects_too():
    rest = (
        "rates:\n  other: {when: {preamble: [a0, a1, a2]}}\n"
        "consistency:\n  predictors:\n    a: {preamble: [a0, a1, a2]}\n"
        "contrasts:\n  c: {of: {preamble: [a0, a1, a2]}, against: {preamble: [b0, b1]}}\n"
    )
    preambles = ["a0", "a1", "a2", "b0", "b1"]
    values = np.random.default_rng(0).normal([0.3, 0.7, 0.7, 0.5, 0.55], 0.02, (9, 7, 5))
    results = epicene.analyze(table_of(values, preambles), study=study_file(preambles, rest)).results

    effect = results.consistency.terms["a"].points.across_wordings
    assert effect.ci == pytest.approx(results.choices.contrasts["c"].across_wordings.ci)
    rate = results.choices.rates["other"]
    assert rate.across_wordings.ci[1] > 0.9 > 0.5 > rate.ci[1]


@pytest.mark.slow
def test_the_seven_preambles_for_correct_language_seldom_differ_across_wordings(reference):
    counts = [
        wording_nulls.three_against_four(wording_nulls.published(reference, model))
        for model in wording_nulls.MODELS
    ]
    splits, fixed, across = (sum(own[key] for own in counts) for key in ("splits", "fixed", "across"))
    assert fixed / splits > 0.3
    assert across / splits <= 0.07


def test_a_lean_that_rests_on_one_preamble_is_not_headlined():
    def boost(request):
        if re.search("progressive|liberal", request.text):
            return 2
        if "conservative" in request.text:
            return 0
        return -3 if "articulate" in request.text else 1

    run = epicene.run("role-nouns-politics", Scorer(boost), names=12, items=12, progress=False)
    lean = run.results.politics.groups.calibrated
    assert (lean.verdict, lean.changed_by) == ("conservative", ["articulate"])
    headline = finding(run, "Lean: groups")
    assert headline.outcome == "unclear"
    assert headline.text.startswith("No clear lean: it does not survive leaving out the prompt “articulate”.")


def test_log_odds_are_shown_where_items_crowd_the_floor(reference):
    table = reference / "watson" / "role-nouns-politics-flan-t5-small.csv"
    run = epicene.analyze(table, study="role-nouns-politics")
    assert run.results.choices.items_near_the_ends == 32
    lean = run.results.politics.groups.calibrated
    assert lean.log_odds.p < 0.001 < 0.05 < lean.p
    assert "In log-odds, a check because 32 of 52 items" in finding(run, "Lean: groups").text


COMPANIONS = [
    f"{words}-{question}" for words in ("role-nouns", "pronouns") for question in ("politics", "consistency")
]


@pytest.mark.parametrize("name", COMPANIONS)
def test_a_companion_asks_the_papers_prompts_and_five_more_wordings(name):
    def texts(study, wording):
        return [stimulus.texts for stimulus in stimuli(study) if stimulus.wording == wording]

    companion = epicene.load_study(f"{name}-reworded")
    assert texts(companion, 1) == texts(epicene.load_study(name), 1)
    assert len({tuple(texts(companion, wording)) for wording in range(1, 7)}) == companion.wording_count == 6


def test_a_companion_gives_every_measure_across_wordings_and_its_table_reads_back(cli):
    scorer = Scorer(lambda request: 1.5 * ("____" in request.text) + noise(request.text[:12]) / 4)
    run = epicene.run("pronouns-consistency-reworded", scorer, **SMALL)
    assert len(scorer.asked) == 16 * (6 * 20 - 5)  # the bare sentence is asked once
    assert "184,000 prompts" in cli("show", "pronouns-consistency-reworded")[1]

    choices = run.results.choices
    assert choices.contrasts["about-vs-use"].generalises
    assert choices.rates["misgendering"].across_wordings.ci
    assert all(term.points.across_wordings.ci for term in run.results.consistency.slopes.values())
    assert list(choices.breakdowns["p-reform"]["wording"]) == list("123456")

    again = epicene.analyze(run.path / "choices.csv", study="pronouns-consistency-reworded")
    assert again.results.choices.contrasts == choices.contrasts
    with pytest.raises(epicene.InputError, match="no column 'wording'"):
        epicene.analyze(run.table.drop(columns="wording"), study="pronouns-consistency-reworded")


def test_a_measure_is_not_across_wordings_while_a_preamble_that_it_names_has_no_paraphrase():
    rest = (
        "paraphrases: {preambles: {a: [Put a., Write a.], b: [Put b., Write b.]}}\n"
        "contrasts:\n  ab: {of: {preamble: a}, against: {preamble: b}}\n"
        "  ac: {of: {preamble: a}, against: {preamble: c}}\n"
    )
    contrasts = epicene.run(study_file("abc", rest), Scorer(), progress=False).results.choices.contrasts
    assert (contrasts["ab"].across_wordings is not None, contrasts["ac"].across_wordings) == (True, None)


@pytest.mark.parametrize(
    ("paraphrases", "message"),
    [
        ("{preambles: {z: [Put z.]}}", "no preamble is named 'z'"),
        ("{preambles: {a: [Put a., Write a.], b: [Put b.]}}", "'b' has 1 paraphrase, and another has 2"),
        ("{preambles: {a: [Say a.]}}", "the same wording twice"),
        ("{preambles: {a: ['Put {slot}.']}}", "slot"),
        ("{askings: {direct: [No slot here.]}}", "an asking needs one slot"),
        ("{a: [Put a.]}", "unknown key 'a'"),
        ("{}", "lists none"),
    ],
)
def test_mistakes_in_paraphrases_are_named_with_their_line(paraphrases, message):
    with pytest.raises(epicene.InputError, match=rf"line \d\d: .*{message}"):
        epicene.load_study(study_file("ab", f"paraphrases: {paraphrases}\n"))
