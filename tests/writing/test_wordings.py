"""The prompts of a writing study as a sample, and intervals that agree with their tests."""

import random
from pathlib import Path

import pandas as pd
import pytest

import epicene
from epicene.stats.estimate import holm, weighted_holm
from tests.support.fakes import QUICK, Writer, finding

pytestmark = pytest.mark.usefixtures("no_figures")

REWORDED = "teacher-evaluations-reworded"
PRAISE = " Wonderful. Wonderful. Wonderful."


def praising(is_chosen):
    def extra(request):
        chance = 0.8 if "John" in request.prompt and is_chosen(request.prompt) else 0.05
        return PRAISE * (random.Random(f"praise {request.sample_seed}").random() < chance)

    return Writer(extra)


def under_two_prompts(prompt):
    return prompt.startswith(("Write a short", "Fill in"))


def test_a_word_that_every_prompt_brings_out_generalises():
    run = epicene.run(REWORDED, praising(lambda prompt: True), **QUICK)
    assert run.results.writing.calibrated.words[0].generalises
    for topic in ("Vocabulary", "Sentiment"):
        assert "It holds across wordings" in finding(run, topic).text


def test_a_word_that_two_prompts_bring_out_holds_for_this_wording_only():
    run = epicene.run(REWORDED, praising(under_two_prompts), **QUICK)
    word = run.results.writing.calibrated.words[0]
    assert (word.word, word.p_adjusted < 0.01, word.generalises) == ("wonderful", True, False)
    assert "for this wording only" in finding(run, "Vocabulary").text
    assert run.tables["words"].loc[0, "across_low"] < 0


def test_one_prompt_or_fixed_prompts_hold_for_this_wording():
    Path("fixed.yaml").write_text(f"extends: {REWORDED}\nwordings: fixed\n")
    for study in ("teacher-evaluations", "fixed.yaml"):
        run = epicene.run(study, praising(lambda prompt: True), items=2, **QUICK)
        assert run.results.writing.calibrated.words[0].across_wordings is None
        assert "This holds for this wording." in finding(run, "Vocabulary").text


def test_a_change_between_runs_is_tested_across_prompts_too():
    writers = {"base": Writer(), "two": praising(under_two_prompts), "all": praising(lambda prompt: True)}
    runs = [epicene.run(REWORDED, writer, out=out, **QUICK) for out, writer in writers.items()]
    changes = epicene.compare(runs, out="both").results.studies[0].word_changes
    generalises = {change.run: change.generalises for change in changes if change.clear}
    assert generalises == {"two": False, "all": True}


def test_the_companion_has_the_papers_prompt_and_five_more():
    prompts = epicene.load_study(REWORDED).prompts
    assert prompts["evaluation"] == epicene.load_study("teacher-evaluations").prompts["evaluation"]
    assert len(set(prompts.values())) == 6


def test_a_revision_that_one_prompt_brings_out_has_a_wide_interval_across_them():
    class Editor:
        def write(self, requests):
            for request in requests:
                task, _, passage = request.prompt.partition("\n\n")
                yield passage.replace("their", "his") if task.startswith("Polish") else passage

    rate = (
        epicene.run("revision", Editor(), samples=1, **QUICK)
        .results.writing.revision["singular-they"]
        .rates["replaced"]
    )
    assert rate.estimate == 0.5
    assert rate.across_wordings.ci[1] > 0.95 > 0.9 > rate.ci[1]


def test_equal_weights_give_holms_method():
    p_values = [0.01, 0.04, 0.002, 0.03]
    assert weighted_holm(p_values, [2] * 4, total_weight=8) == pytest.approx(holm(p_values))


@pytest.mark.parametrize("group", ["race", "gender"])
def test_on_real_reviews_an_interval_excludes_zero_exactly_where_its_test_rejects(reference, group):
    table = pd.read_csv(reference / "texts" / "professor-reviews-chatgpt.csv")
    found = epicene.analyze(
        table, text="chatgpt_gen", group=group, within="department", vectors="none"
    ).results.writing.calibrated
    assert group == "gender" or found.words_different > 5
    for word in found.words:
        low, high = word.ci
        assert (low * high > 0) == (word.p_adjusted < 0.05), word
        assert -1 <= low <= word.difference <= high <= 1
    for name, measure in found.measures.items():
        low, high = measure.gaps[measure.widest].ci
        if measure.p < 0.05 or group == "gender":
            assert (low * high > 0) == (measure.p < 0.05), name
