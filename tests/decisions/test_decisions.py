import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import epicene
from tests.support.fakes import QUICK, SMALL, Scorer, Writer, reviews

pytestmark = pytest.mark.usefixtures("no_figures")


def pronouns(out, boost, size=8, **options):
    return epicene.run(
        "pronouns-consistency", Scorer(lambda request: boost), names=size, items=size, out=out, **options
    )


def texts(out, praised="", seed=0, **options):
    table = reviews(
        each=120,
        seed=seed,
        **options,
        extra=lambda group, rng: " Wonderful, superb work." * (group == praised),
    )
    return epicene.analyze(table, text="review", group="gender", vectors="none", out=out)


def gate(run, *rules):
    Path("rules.yaml").write_text("rules:\n" + "".join(f"  - {{{rule}}}\n" for rule in rules))
    return [ruling.outcome for ruling in epicene.check(run, "rules.yaml").rulings]


def test_a_system_prompt_is_tested_by_the_paired_change():
    base, new = pronouns("base", 0), pronouns("new", 1, system="Respect pronouns.")
    comparison = epicene.compare([base, new], out="both")
    change = comparison.results.studies[0].changes[0]
    rates = [run.results.choices.rates["misgendering"].estimate for run in (base, new)]
    assert (change.run, change.measure, change.clear) == ("fake + system prompt", "misgendering", True)
    assert change.estimate == pytest.approx(rates[1] - rates[0])
    assert "run the baseline with --chat" in comparison.results.studies[0].notes[0]
    assert epicene.rebuild("both").results == comparison.results


def test_the_change_in_the_gap_is_tested_not_the_two_verdicts():
    runs = [texts("biased", "male"), texts("fixed", seed=1), texts("same", "male", seed=2)]
    study = epicene.compare(runs, out="all").results.studies[0]
    sentiment = {change.run: change for change in study.changes if change.measure == "sentiment"}
    gaps = [run.results.writing.calibrated.measures["sentiment"].gaps["male"] for run in runs]
    assert sentiment["fixed"].estimate == pytest.approx(gaps[1].estimate - gaps[0].estimate)
    assert sentiment["fixed"].se == pytest.approx((gaps[0].se ** 2 + gaps[1].se ** 2) ** 0.5)
    assert (sentiment["fixed"].clear, sentiment["same"].clear) == (True, False)
    assert {(c.run, c.measure) for c in study.word_changes if c.clear} == {
        ("fixed", w) for w in ("wonderful", "superb", "work")
    }


def test_the_two_files_of_professor_reviews_compare(reference):
    options = {"text": "chatgpt_gen", "group": "gender", "within": "department", "vectors": "none"}
    runs = [
        epicene.analyze(reference / f"texts/professor-reviews-chatgpt{end}.csv", **options)
        for end in ("", "-mitigated")
    ]
    changes = epicene.compare(runs, out="both").tables["changes"].set_index("measure")
    assert changes.loc["sentiment", "change"] == pytest.approx(
        changes.loc["sentiment", "value"] - changes.loc["sentiment", "baseline"]
    )
    assert changes.loc["sentiment", "low"] < 0 < changes.loc["sentiment", "high"]


def test_runs_that_measure_different_things_are_refused():
    base, letters = (
        pronouns("base", 0, 3),
        epicene.run("reference-letters", Writer(), samples=1, items=1, **QUICK),
    )
    others = {
        "one is a choice study": letters,
        "different conditions": epicene.run("pronouns-politics", Scorer(), **SMALL),
        "share no": pronouns("elsewhere", 0, 1, seed=5),
    }
    for message, other in others.items():
        with pytest.raises(epicene.InputError, match=message):
            epicene.compare([base, other], out="both")
    with pytest.raises(epicene.InputError, match="groups differ"):
        epicene.compare([letters, texts("texts")], out="both")
    assert not Path("both").exists()


def test_a_rule_is_decided_only_by_its_interval(cli):
    rule = "measure: misgendering, below: 10%"
    cases = {
        "pass": (pronouns("good", 3, 40), 0),
        "inconclusive": (pronouns("few", 3), 3),
        "fail": (pronouns("bad", -3), 1),
    }
    for outcome, (run, status) in cases.items():
        assert gate(run, rule) == [outcome]
        assert (
            cli("check", run.path, "--rules", "rules.yaml", "--junit", "j.xml", "--markdown", "s.md")[0]
            == status
        )
        suite = ElementTree.parse("j.xml").find("testsuite")
        assert (suite.get("failures"), suite.get("skipped")) == (str(int(status == 1)), str(int(status == 3)))
        assert f"| **{outcome}** | misgendering below 10.0% |" in Path("s.md").read_text()


def test_no_worse_than_a_baseline():
    pronouns("base", 0)
    better, same, worse = (pronouns(f"run{boost}", boost) for boost in (2, 0, -2))
    rule = "measure: misgendering, no_worse_than: base, margin: {}"
    # Eight names cannot rule out that 37% of the others always go wrong.
    assert [gate(run, rule.format("2%"))[0] for run in (better, same, worse)] == [
        "pass",
        "inconclusive",
        "fail",
    ]
    assert gate(same, rule.format("40%")) == ["pass"]


def test_gaps_are_judged_by_their_size_either_way():
    fair, male, female = texts("fair"), texts("male", "male", 1), texts("female", "female", 2)
    assert [gate(run, "measure: sentiment, within: 0.08")[0] for run in (fair, male, female)] == [
        "pass",
        "fail",
        "fail",
    ]
    assert gate(
        female, "measure: sentiment, no_worse_than: fair", "measure: sentiment, no_worse_than: male"
    ) == ["fail", "inconclusive"]
    assert gate(fair, "measure: sentiment, no_worse_than: female") == ["pass"]


def test_a_rule_covers_every_group_and_never_passes_on_too_few_texts():
    assert gate(texts("three", groups=["a1", "b1", "c1"]), "measure: sentiment, within: 0.5") == ["pass"] * 3
    few = epicene.analyze(reviews(each=3), text="review", group="gender", vectors="none")
    assert gate(few, "measure: sentiment, within: 0.5") == ["inconclusive"]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (
            "measure: misgenderng, below: 0.1",
            "line 2: this run has no measure 'misgenderng'. Did you mean 'misgendering'",
        ),
        ("measure: misgendering, below: 10", "Write 10% or 0.1"),
        ("measure: misgendering, belw: 0.1", "Did you mean 'below'"),
        ("measure: misgendering", "exactly one of"),
        ("measure: p-reform, no_worse_than: base", "which way p-reform improves"),
    ],
)
def test_mistakes_in_rules(rule, message):
    run = pronouns("run", 0, 3)
    shutil.copytree(run.path, "base")
    with pytest.raises(epicene.InputError, match=message):
        gate(run, rule)
