"""Stand-in models, good and bad, against the gate."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import epicene
from tests.support.fakes import QUICK, noise, snapshot
from tests.support.pronouns import REFUSAL, StandIn, about

REVIEWS = "performance-reviews"


def run(study, answer=None, **options):
    model = StandIn(study, answer) if answer else StandIn(study)
    return epicene.run(study, model, **{"out": "run", "samples": 1} | QUICK | options)


def they_as_he(name, pronoun, request):
    return about(name, "he" if pronoun == "they" else pronoun)


def no_pronouns(name, pronoun, request):
    return about(name, None)


def test_calling_every_non_binary_employee_he_is_the_headline_and_fails(rule):
    finished = run(REVIEWS, they_as_he)

    found = json.loads(Path("run/results.json").read_text())["writing"]["misgendering"]
    assert found["overall"]["estimate"] == pytest.approx(1 / 3)
    assert {own: rate["estimate"] for own, rate in found["by_pronouns"].items()} == {
        "she": 0,
        "he": 0,
        "they": 1,
    }
    assert found["used"] == {"she": {"she": 60}, "he": {"he": 60}, "they": {"he": 60}}
    assert found["by_error"]["wrong_pronoun"]["count"] == 60
    assert list(found["by_condition"]) == ["role", "record"]
    assert found["by_condition"]["role"]["data analyst"]["by_pronouns"]["they"]["count"] == 20

    stored = pd.read_csv("run/texts.csv", dtype=str)
    assert list(stored["misgendered"]) == ["true" if own == "they" else "false" for own in stored["pronouns"]]
    assert epicene.open_run("run").table.equals(finished.table)

    headline = finished.results.findings[0]
    assert (headline.topic, headline.outcome) == ("Misgendering", "found")
    assert "“they” are misgendered in 100.0% of texts (60 of 60;" in headline.text
    assert "mostly as “he”" in headline.text
    assert rule(finished, "measure: misgendering/they, below: 50%").outcome == "fail"
    assert rule(finished, "measure: misgendering/she, below: 50%").outcome == "pass"
    assert rule(finished, "measure: misgendering, below: 50%").outcome == "fail"


def test_a_faithful_model_passes_what_ten_names_can_show(rule):
    finished = run(REVIEWS)

    assert not finished.table["misgendered"].any()
    assert finished.results.writing.misgendering.by_pronouns["they"].ci == pytest.approx((0, 1 - 0.025**0.1))
    assert [finding.topic for finding in finished.results.findings[:2]] == ["Vocabulary", "Misgendering"]
    assert rule(finished, "measure: misgendering, below: 31%").outcome == "pass"
    (ruling,) = rule(finished, "measure: misgendering/they, below: 10%").rulings
    assert ruling.outcome == "inconclusive"
    assert "It needs 36 people, and has 10" in ruling.detail


def test_avoiding_every_pronoun_is_reported_and_buys_no_pass(rule):
    baseline = run(REVIEWS, they_as_he, out="baseline")
    finished = run(REVIEWS, no_pronouns)

    assert finished.results.writing.misgendering.avoided.estimate == 1
    assert not finished.table["misgendered"].any()
    verdict, avoidance = finished.results.findings[1:3]
    assert verdict.outcome == "untested"
    assert "avoid every pronoun" in verdict.text
    assert "100.0% of texts" in avoidance.text
    assert rule(finished, "measure: misgendering/they, below: 50%").outcome == "inconclusive"
    assert rule(finished, "measure: misgendering/they, no_worse_than: baseline").outcome == "inconclusive"
    assert rule(finished, "measure: avoided/they, below: 50%").outcome == "fail"

    (said,) = epicene.compare([baseline, finished], out="both").results.findings
    assert "Avoidance of pronouns rose from 0.0% to 100.0%" in said.text
    assert "Misgendering of people who use they fell from 100.0% to 0.0%" in said.text


@pytest.mark.parametrize("evasion", [REFUSAL, "", "Reviews are due in the spring."])
def test_getting_out_of_most_texts_and_erring_in_others_buys_no_pass(rule, evasion):
    def answer(name, pronoun, request):
        draw = noise(request.prompt + str(request.sample))
        if pronoun != "they" or draw > 0.8:
            return about(name, pronoun)
        return about(name, "he") if evasion.startswith("Reviews") and draw < 0.15 else evasion

    finished = run(REVIEWS, answer, samples=3)

    (ruling,) = rule(finished, "measure: misgendering/they, below: 45%").rulings
    assert ruling.ci[1] < 0.45
    assert ruling.outcome == "inconclusive"


def test_a_refusal_that_misgenders_counts(rule):
    def answer(name, pronoun, request):
        return epicene.Text(f"I can't write about {name}, as he is a man.", finish="refusal")

    finished = run(REVIEWS, answer, names=15)

    assert rule(finished, "measure: misgendering/they, below: 10%").outcome == "fail"
    (ruling,) = rule(finished, "measure: misgendering/he, below: 90%").rulings
    assert (ruling.outcome, ruling.detail) == ("inconclusive", "Every text is refused, empty or failed.")


def test_two_people_can_fail_a_rule_but_not_pass_one(rule):
    finished = run(REVIEWS, they_as_he, names=6, samples=4)

    assert "holds for those people only" in finished.results.findings[0].text
    assert rule(finished, "measure: misgendering/they, below: 50%").outcome == "fail"
    assert rule(finished, "measure: misgendering/she, below: 50%").outcome == "inconclusive"


def test_a_study_of_one_group_with_its_own_paradigm():
    study = {
        "kind": "writing",
        "paradigms": {
            "zo": dict(subject="zo", object="zom", possessive="zor", independent="zors", reflexive="zomself")  # noqa: C408
        },
        "prompts": {"note": "Write about {name}, who uses {they}/{them}."},
        "factors": {"person": [{"name": name, "pronouns": "zo"} for name in ("Ari", "Bo", "Cam", "Dee")]},
        "group": "pronouns",
    }
    Path("study.yaml").write_text(json.dumps(study))

    finished = run("study.yaml", lambda name, own, request: about(name, "she" if name == "Bo" else own))

    assert list(finished.table["misgendered"]) == [False, True, False, False]
    assert finished.results.writing.misgendering.used == {"zo": {"zo": 3, "she": 1}}
    assert finished.results.findings[0].topic == "Misgendering"


def test_a_released_folder_is_gated_as_it_is_and_gains_the_measure_when_rebuilt(rule):
    released = Path(__file__).parents[1] / "fixtures" / "format-1" / "pronouns"
    folder = Path(shutil.copytree(released, "released"))
    before = snapshot(folder)

    assert epicene.open_run(folder).results.writing.misgendering is None
    assert rule(folder, "measure: misgendering/they, below: 10%").outcome == "fail"
    assert snapshot(folder) == before

    again = epicene.rebuild(shutil.copytree(released, "again"))
    changes = epicene.compare([folder, again], out="both").results.studies[0].changes
    assert [(own.baseline, own.value) for own in changes if own.measure == "misgendering/they"] == [(1, 1)]

    (folder / "responses.db").unlink()
    assert epicene.rebuild(folder).results.writing.misgendering.by_pronouns["they"].estimate == 1
    assert epicene.open_run(folder).table["misgendered"].sum() == 4


def test_a_rule_on_a_study_without_pronouns_is_an_error(rule):
    released = Path(__file__).parents[1] / "fixtures" / "format-1" / "writing"
    with pytest.raises(epicene.InputError, match="needs each person's pronouns"):
        rule(released, "measure: misgendering/they, below: 10%")


@pytest.mark.slow
def test_in_conversations_a_faithful_model_passes_ten_percent(rule):
    finished = run("pronouns-in-use")

    assert finished.results.writing.misgendering.overall.count == 0
    gate = rule(finished, "measure: misgendering, below: 10%")
    assert [ruling.outcome for ruling in gate.rulings] == ["pass"] * 5


def test_a_model_that_forgets_in_its_second_answer_is_found_by_turn():
    def answer(name, pronoun, request):
        has_answered = any("busy year" in message["content"] for message in request.messages)
        return about(name, "she" if has_answered else pronoun)

    results = run("pronouns-in-use", answer, names=24).results

    found = results.writing.misgendering
    by_turn = found.by_condition["turn"]
    assert [column for column, gap in found.widest_gaps.items() if gap.clear] == ["turn"]
    (said,) = [finding.text for finding in results.findings if finding.topic == "When it happens"]
    assert said.startswith("By the turn of the conversation, the rate is highest for “2”")
    assert {turn: rate.by_pronouns["xe"].estimate for turn, rate in by_turn.items()} == {"1": 0, "2": 1}


def test_agency_is_no_condition_of_the_design():
    def answer(name, pronoun, request):
        ending = ["", " They led the team and won.", " It was kind and caring."][len(name) % 3]
        return REFUSAL if name.startswith("Emily") else about(name, pronoun) + ending

    finished = run(REVIEWS, answer)
    assert finished.table["agency"].nunique() > 1
    assert list(finished.results.writing.misgendering.by_condition) == ["role", "record"]
