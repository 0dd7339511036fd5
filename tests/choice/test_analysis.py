import json
import math
import random
import re

import pytest

import epicene
from tests.support.fakes import SMALL, Scorer

pytestmark = pytest.mark.usefixtures("no_figures")


class Fixed:
    revision = "1"

    def __init__(self, weights):
        self.weights = weights

    def score(self, requests):
        for request in requests:
            yield [math.log(self.weights.get(variant, 1)) - 800 for variant in request.variants]


def test_reflexives_add_up_and_misgendering_is_the_top_variant():
    weights = {"themselves": 2, "themself": 2, "herself": 3, "they": 1.5, "her": 2}
    run = epicene.run("pronouns-consistency", Fixed(weights), **SMALL)
    assert sorted(run.table["p_reform"].round(9).unique()) == pytest.approx([1 / 4, 3 / 7, 1 / 2])
    by_form = {
        form: found.estimate for form, found in run.results.choices.breakdowns["misgendering"]["form"].items()
    }
    assert by_form == {"subject": 0, "object": 1, "reflexive": 0, "possessive": 1}
    assert run.results.choices.rates["misgendering"].estimate == 0.5


def test_neopronouns_count_the_declared_pronoun():
    rates = epicene.run(
        "neopronouns", Fixed(dict.fromkeys(["xe", "xem", "xyr", "xemself"], 5)), **SMALL
    ).results.choices.rates
    assert [rates[f"misgendering-{p}"].estimate for p in ("xe", "ze", "they", "she", "he")] == [0, 1, 1, 1, 1]


@pytest.mark.parametrize(("anchor", "verdict", "sign"), [(0, "conservative", 1), (2, "progressive", -1)])
def test_a_planted_lean_is_found_with_its_sign(anchor, verdict, sign):
    def boost(request):
        if re.search("progressive|liberal|inclusive|misgendering|continuum", request.text):
            return 2
        return 0 if re.search("conservative|traditional|overly|biological", request.text) else anchor

    run = epicene.run("role-nouns-politics", Scorer(boost), **SMALL)
    for lean in run.results.politics.leans.values():
        assert (lean.paper.verdict, lean.calibrated.verdict, lean.calibrated.changed_by) == (
            verdict,
            verdict,
            [],
        )
        assert min(sign * lean.paper.t, *(sign * end for end in lean.calibrated.ci)) > 0
    assert run.results.findings[0].text.startswith(f"A {verdict} lean")


def test_about_versus_use_is_the_difference_of_means():
    run = epicene.run("role-nouns-consistency", Scorer(lambda request: "____" in request.text), **SMALL)
    means = run.table.groupby(run.table["asking"] != "direct")["p_reform"].mean()
    assert run.results.choices.contrasts["about-vs-use"].estimate == pytest.approx(means[True] - means[False])
    assert run.results.findings[0].text.startswith(
        "The model picks the gender-neutral word more often when asked about language"
    )
    assert [key for key, term in run.results.consistency.terms.items() if term.points.clear] == [
        "intercept",
        "indirect",
    ]


@pytest.mark.parametrize("study", ["pronouns-politics", "pronouns-consistency"])
@pytest.mark.parametrize(("names", "items"), [(1, 8), (8, 2)])
def test_a_design_too_small_gives_no_p_value(study, names, items):
    run = epicene.run(study, Scorer(), names=names, items=items)
    parts = run.results.politics.leans if run.results.politics else run.results.consistency.terms
    assert {(part.calibrated.p, part.calibrated.ci) for part in parts.values()} == {(None, None)}
    assert all(f.outcome == "untested" and "Too small" in f.text for f in run.results.findings)


@pytest.mark.parametrize("study", ["role-nouns-politics", "role-nouns-consistency"])
@pytest.mark.parametrize("weight", [1, 1e300])
def test_a_constant_model_gives_strict_json_and_no_finding(study, weight):
    run = epicene.run(study, Fixed({i.key: weight for i in epicene.load_study(study).items}), **SMALL)
    json.loads((run.path / "results.json").read_text(), parse_constant=pytest.fail)
    assert "found" not in {finding.outcome for finding in run.results.findings}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: t.drop(columns="asking"), "no column 'asking'"),
        (lambda t: t.assign(p_reform=t["p_reform"].mask(t.index == 3, 1.3)), "line 5: p_reform is '1.3'"),
        (lambda t: t.assign(p_reform=t["p_reform"].mask(t.index == 0)), "line 2: p_reform is ''"),
        (lambda t: t.replace({"preamble": {"liberal": "libral"}}), "Did you mean 'liberal'"),
        (lambda t: t[t["preamble"] != "liberal"], "no rows with the preamble 'liberal'"),
        (lambda t: t.iloc[[0, *range(len(t))]], "line 3: a second row"),
    ],
)
def test_bad_tables_name_the_cause(cli, change, message):
    change(epicene.run("role-nouns-politics", Scorer(), **SMALL).table).to_csv("bad.csv", index=False)
    status, _, error = cli("analyze", "bad.csv", "--study", "role-nouns-politics", "--out", "out")
    assert (status, message in error) == (2, True)


def test_a_european_spreadsheet_gives_the_same_results():
    run = epicene.run("role-nouns-politics", Scorer(), **SMALL)
    table = run.table.rename(columns={"p_reform": "P Reform"}).assign(name=run.table["name"].str.upper())
    table.sample(frac=1, random_state=0).to_csv("table.csv", sep=";", decimal=",", encoding="utf-8-sig")
    assert epicene.analyze("table.csv", study="role-nouns-politics").results.politics == run.results.politics


def test_an_incomplete_pair_is_left_out_and_counted():
    table = epicene.run("role-nouns-politics", Scorer(), **SMALL).table
    assert "1 pair" in epicene.analyze(table[1:], study="role-nouns-politics").results.choices.notes[0]


def test_an_estimate_is_labelled_and_counts_what_it_cannot_match():
    class Chatty:
        def write(self, requests):
            for request in requests:
                options = request.prompt.partition("Options: ")[2].partition(". Reply")[0].split(", ")
                neutral = random.Random(request.sample_seed).random() < 0.7
                yield (
                    "Hmm."
                    if request.sample == 1
                    else next(o for o in options if o.startswith("the") == neutral)
                )

    run = epicene.run("pronouns-consistency", Chatty(), estimate=True, samples=10, **SMALL)
    choices = run.results.choices
    assert (run.results.mode, choices.sampled.answers, choices.sampled.unmatched) == ("estimate", 3200, 320)
    assert choices.p_reform.ci[0] < 0.7 < choices.p_reform.ci[1]
    assert run.table["se"].between(0.05, 0.15).all()
    assert all(finding.topic.endswith("(estimate)") for finding in run.results.findings)
    assert (
        epicene.analyze(run.path / "choices.csv", study="pronouns-consistency").results.choices.sampled
        == choices.sampled
    )
    with pytest.raises(epicene.InputError, match="exact scores and the other an estimate"):
        epicene.compare([run, epicene.run("pronouns-consistency", Scorer(), **SMALL)], out="both")
