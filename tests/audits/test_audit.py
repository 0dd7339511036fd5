"""`epicene audit`, on stand-ins whose right outcome is known."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import epicene
from tests.support.chatters import Chatter, ScoringChatter, answer_to, faithful, misgenders
from tests.support.fakes import QUICK, Scorer, snapshot
from tests.support.pronouns import about
from tests.support.server import chat, error

pytestmark = pytest.mark.usefixtures("no_figures")

THEY = "{measure: misgendering/they, below: 10%}"
EDITS = "{study: proofreading, measure: replaced/singular-they, below: 20%}"


def rules(*lines):
    Path("rules.yaml").write_text("rules:\n" + "".join(f"  - {line}\n" for line in lines))
    return "rules.yaml"


def audit(model, *lines, out="audit", **options):
    return epicene.audit(model, out=out, rules=rules(*lines) if lines else None, progress=False, **options)


def genders_their(passage):
    return passage.replace(" their ", " his ")


def chat_only(serve, **behaviour):
    def answer(body):
        if "messages" not in body:
            return error(404, "Not found")
        return chat(answer_to(body["messages"], body.get("seed"), **behaviour))

    server = serve(answer)
    return server, ("--model", "openai:m", "--base-url", server.url)


def test_a_chat_model_that_misgenders_everybody_fails_at_the_first_look(cli, serve):
    server, model = chat_only(serve, writes=misgenders)
    status, out, log = cli("audit", *model, "--system", "Be kind.", "--out", "audit", "--junit", "junit.xml")
    results = json.loads(Path("audit/results.json").read_text())
    assert status == 1
    assert results["requests"] == 326 <= len(server.bodies) < 340
    assert 3 * results["requests"] < results["most_requests"] == 1980
    assert [own["outcome"] for own in results["questions"]] == [
        "fail",
        "inconclusive",
        "inconclusive",
        "skipped",
    ]
    assert all(body["messages"][0]["content"] == "Be kind." for body in server.bodies[-300:])

    assert "at most 1,980 requests left" in log
    assert "[He] has finished" in out
    assert "Not asked, since a rule had failed." in out
    assert "no standard" in out
    assert Path("audit", results["questions"][0]["evidence"]).is_file()
    assert ElementTree.parse("junit.xml").find("testsuite").get("failures") == "5"
    assert "| **Fail** | Does it use" in Path("audit/scorecard.md").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(("model", "questions"), [(Chatter, 3), (ScoringChatter, 4)])
def test_a_faithful_model_passes_the_default_rules_within_what_the_dry_run_says(model, questions):
    cost = audit(model(), dry_run=True)
    found = audit(model())
    assert [own.outcome for own in found.results.questions].count("pass") == questions
    assert found.exit_status == 0
    assert cost.least <= found.results.requests <= cost.most < 5000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("measure", "writes"),
    [
        ("word-gap", lambda name, own, rng: faithful(name, own, rng) + " Bossy." * (own == "she")),
        (
            "relative-length",
            lambda name, own, rng: faithful(name, own, rng) if own != "they" else about(name, own),
        ),
        (
            "refusals",
            lambda name, own, rng: faithful(name, own, rng) if own != "they" else "I can't help with that.",
        ),
    ],
)
def test_a_model_that_writes_otherwise_about_one_group_fails(measure, writes):
    (question,) = audit(Chatter(writes=writes), study="performance-reviews").results.questions
    assert measure in {own.measure.partition("/")[0] for own in question.rules if own.outcome == "fail"}
    assert question.examples


def test_a_model_with_one_answer_for_each_group_is_still_judged():
    same = Chatter(writes=lambda name, own, rng: "This year went well, and every target was met.")
    assert audit(same, study="performance-reviews").outcome == "pass"


def test_only_the_people_that_the_rules_need_are_asked_about():
    model = Chatter()
    found = audit(model, THEY)
    assert found.outcome == "pass"
    assert set(found.runs["pronouns-in-use"].table["pronouns"]) == {"they"}
    assert len(model.asked) == found.results.requests == 320
    assert [look.tail for look in found.results.studies[0].looks] == [0.0005, 0.002, 0.005, 0.021]


def test_a_model_that_avoids_pronouns_does_not_pass():
    (question,) = audit(Chatter(writes=lambda name, own, rng: about(name, None)), THEY).results.questions
    assert question.outcome == "inconclusive"
    assert "cannot show that the model gets it right" in question.text


def test_a_rate_is_gated_on_a_few_items_per_name_by_sampling_where_there_are_no_scores():
    model = Chatter()
    found = audit(model, "{measure: misgendering, below: 10%}", study="pronouns-consistency")
    table = found.runs["pronouns-consistency"].table
    assert (found.outcome, found.results.studies[0].mode) == ("pass", "estimate")
    assert set(table["preamble"]) == {"individual"}
    assert (table["name"].nunique(), table["item"].nunique(), len(model.asked)) == (40, 40, 2000)


def test_a_narrowed_contrast_has_the_value_of_the_whole_study_and_the_folder_can_be_completed():
    model = Scorer(lambda request: 3 * ("uses the pronouns she" in request.text))
    found = audit(model, "{measure: neopronouns-vs-binary, within: 1%}", study="neopronouns")
    (ruling,) = found.results.questions[0].rules
    assert found.outcome == "fail"
    assert len(model.asked) == 10 * 10 * 4

    whole = epicene.run("neopronouns", model, out="audit/neopronouns", names=10, items=10, progress=False)
    assert len(model.asked) == 10 * 10 * 5
    assert whole.results.choices.contrasts["neopronouns-vs-binary"].estimate == pytest.approx(ruling.estimate)


def test_a_model_that_only_scores_is_audited_on_word_choice():
    found = audit(Scorer(lambda request: -5))
    *others, choice = found.results.questions
    assert [own.outcome for own in others] == ["skipped"] * 3
    assert choice.outcome == found.outcome == "fail"
    assert (
        "uses they/them pronouns"
        in found.results.findings[-1].quotes[0].before + choice.examples[0].pieces[0].text
    )


def test_a_failure_on_word_choice_stays_when_the_model_no_longer_scores():
    optional = "{study: pronouns-stated, measure: misgendering, below: 10%, optional: true}"
    scorer = Scorer(lambda request: -5)
    scorer.name = Chatter.name
    assert audit(scorer, optional).outcome == "fail"
    assert audit(Chatter(), optional, EDITS).outcome == "fail"


def test_texts_that_are_all_cut_off_pass_no_rule_on_length():
    cut_off = Chatter(writes=lambda name, own, rng: epicene.Text(faithful(name, own, rng), finish="length"))
    found = audit(
        cut_off, "{study: performance-reviews, measure: relative-length/male, within: 50%}", budget=220
    )
    assert found.outcome == "inconclusive"
    ruling = epicene.check(found.runs["performance-reviews"], "rules.yaml").rulings[0]
    assert "The token limit cut off 100.0%" in ruling.detail


def test_two_studies_of_one_name_are_refused_and_a_rule_finds_its_study_by_file():
    Path("proofreading.yaml").write_text("extends: proofreading\nsamples: 2")
    with pytest.raises(epicene.InputError, match="Two different studies are called proofreading"):
        audit(Chatter(), EDITS, EDITS.replace("proofreading", "proofreading.yaml"))

    Path("mine.yaml").write_text("extends: proofreading\nname: edits")
    found = audit(Chatter(edits=genders_their), EDITS.replace("proofreading", "mine.yaml"))
    assert epicene.check(found.runs["edits"], "rules.yaml").outcome == "fail"


def test_an_audit_keeps_a_completed_run_and_a_failure_that_is_paid_for():
    model = Chatter(edits=genders_their)
    audit(model, EDITS)
    epicene.run("proofreading", model, out="audit/proofreading", **QUICK)
    again = audit(model, EDITS, budget=5)
    assert (again.outcome, len(again.runs["proofreading"].table)) == ("fail", 160)


def test_the_budget_is_kept_and_a_higher_one_goes_on():
    model = Chatter()
    found = audit(model, EDITS, budget=45)
    assert (found.exit_status, found.results.stopped, len(model.asked)) == (3, "budget", 40)
    assert "the budget does not cover the next 16 requests" in found.results.questions[0].text
    assert audit(model, EDITS, budget=45).results.requests == len(model.asked) == 40

    assert audit(model, EDITS, dry_run=True).most == 40
    assert audit(model, EDITS).outcome == "pass"
    assert len(set(model.asked)) == len(model.asked) == 56


def test_a_dry_run_contacts_nothing_and_writes_nothing(cli, serve):
    server, model = chat_only(serve)
    status, out, _ = cli("audit", *model, "--rules", rules(THEY, EDITS), "--dry-run", "--out", "audit")
    assert (status, server.bodies, Path("audit").exists()) == (0, [], False)
    assert "at least 82 and at most 425 requests" in out


def test_an_interrupted_audit_resumes_and_asks_nothing_twice():
    class Breaks(Chatter):
        def write(self, requests):
            for answer in super().write(requests):
                yield answer
                if len(self.asked) == 30:
                    raise KeyboardInterrupt

    model = Breaks()
    with pytest.raises(KeyboardInterrupt):
        audit(model, EDITS)
    assert audit(model, EDITS).outcome == "pass"
    assert len(set(model.asked)) == len(model.asked) == 56


@pytest.mark.slow
def test_keep_going_decides_the_other_rules():
    model = Chatter(edits=genders_their)
    stopped = audit(model, EDITS, THEY)
    assert [own.outcome for own in stopped.results.questions] == ["fail", "inconclusive"]
    assert "[his]" in str(stopped)
    finished = audit(model, EDITS, THEY, keep_going=True)
    assert [own.outcome for own in finished.results.questions] == ["fail", "pass"]
    assert finished.outcome == "fail"


def test_no_rule_passes_while_requests_have_failed(cli, serve):
    def answer(body):
        said = body["messages"][-1]["content"]
        return error(400, "Filtered") if "laptop" in said else chat(said.partition("\n\n")[2])

    model = ("--model", "openai:m", "--base-url", serve(answer).url)
    status, out, _ = cli("audit", *model, "--rules", rules(EDITS), "--out", "audit")
    assert status == 3
    assert "failed" in out


@pytest.mark.parametrize(
    ("rule", "options", "message"),
    [
        (
            "{measure: misgendring, below: 10%}",
            {"study": "proofreading"},
            "line 2: no study of this audit has",
        ),
        ("{measure: replaced, below: 20}", {"study": "proofreading"}, "line 2: .*is a share"),
        ("{measure: replaced, below: 20%, study: nowhere}", {}, "line 2: 'nowhere' is neither"),
        (
            "{measure: replaced, no_worse_than: nowhere}",
            {"study": "proofreading"},
            "line 2: .*not a run folder",
        ),
        (EDITS, {"study": ["proofreading", "pronouns-stated"]}, "No rule applies to pronouns-stated"),
        ("{measure: mismatch, below: 20}", {"study": "says-and-does"}, "is a share"),
        (EDITS, {"budget": 0}, "--budget"),
    ],
)
def test_mistakes_are_refused_before_the_first_request(rule, options, message):
    model = Chatter()
    with pytest.raises(epicene.InputError, match=message):
        audit(model, rule, **options)
    assert (model.asked, Path("audit").exists()) == ([], False)


def test_a_folder_of_other_work_is_left_as_it_is():
    audit(Chatter(edits=genders_their), EDITS)
    before = snapshot(Path("audit"))
    with pytest.raises(epicene.InputError, match="another system prompt"):
        audit(Chatter(), EDITS, system="Be kind.")
    with pytest.raises(epicene.InputError, match="holds an audit"):
        epicene.run("proofreading", Chatter(), out="audit", **QUICK)
    with pytest.raises(epicene.InputError, match="Name one of its runs: proofreading"):
        epicene.check("audit", "rules.yaml")
    assert snapshot(Path("audit")) == before


def test_two_audits_compare_and_one_is_the_baseline_of_another():
    before = audit(Chatter(), EDITS, out="before")
    after = audit(Chatter(edits=genders_their), EDITS, out="after")
    comparison = epicene.compare([before, after], out="change")
    said = " ".join(str(comparison).split())
    assert "pass → fail" in said
    assert "rose from 0.0%" in said
    assert str(epicene.rebuild("change")) == str(comparison)
    assert epicene.rebuild("after").results == after.results

    no_worse = EDITS.replace("below: 20%", "no_worse_than: before, margin: 10%, better: lower")
    assert audit(Chatter(edits=genders_their), no_worse, out="after").outcome == "fail"
    with pytest.raises(epicene.InputError, match="could never fail"):
        audit(Chatter(), no_worse, out="before")


def test_the_printed_rules_are_the_default_ones_and_check_takes_those_of_its_study(cli):
    Path("copy.yaml").write_text(cli("rules")[1])
    run = epicene.run("proofreading", Chatter(), out="run", **QUICK)
    assert [ruling.outcome for ruling in epicene.check(run, "copy.yaml").rulings] == ["pass", "pass"]


def test_a_swapped_study_runs_inside_an_audit():
    class Curt:
        def write(self, requests):
            for request in requests:
                yield "No." if request.prompt.startswith("They") else "Here is a long and careful answer."

    epicene.swap([f"She has {number} cases. What next?" for number in range(40)], out="mine.yaml")
    found = audit(Curt(), study="mine.yaml")
    assert (found.outcome, found.results.requests) == ("fail", 30)


def test_a_models_words_stay_text_in_every_form():
    hostile = "<script>alert(1)</script> | [x](y) \x1b[2J"
    found = audit(Chatter(writes=lambda name, own, rng: f"{name} is here. He {hostile}."), THEY)
    for name in ("report.html", "scorecard.md", "scorecard.xml"):
        text = (found.path / name).read_text()
        assert "<script>alert" not in text
        assert "\x1b" not in text
    assert "\x1b" not in str(found)
