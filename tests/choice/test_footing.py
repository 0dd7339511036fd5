"""What a score rests on: the variants' mass, the end of the word, their lengths, and sampling."""

import json
import math
from pathlib import Path

import pytest

import epicene
from tests.support.fakes import BERT, GPT2, SMALL, T5, Scorer, finding

pytestmark = pytest.mark.usefixtures("no_figures")

STEWARDS = ["steward", "stewardess"]


def study_file(sentence, items="{reform: steward, others: stewardess}"):
    Path("study.yaml").write_text(f"kind: choice\nnames: [Mary]\nsentence: '{sentence}'\nitems: [{items}]\n")
    return "study.yaml"


class Giving:
    name, revision = "fake", "1"

    def __init__(self, probabilities):
        self.probabilities = probabilities

    def score(self, requests):
        for request in requests:
            yield [math.log(p) for p in self.probabilities[: len(request.variants)]]


@pytest.mark.parametrize(("scale", "warns"), [(1, False), (1e-5, True)])
def test_the_mass_and_each_variants_share_are_reported(scale, warns):
    run = epicene.run("role-nouns-politics", Giving([0.1 * scale, 0.1 * scale, 0.2 * scale]), **SMALL)
    choices = run.results.choices
    assert choices.mass == pytest.approx(0.4 * scale)
    assert sorted(choices.variants.values()) == [0.25] * 8 + [0.5] * 4
    assert any("almost no probability: a median of 4e-06" in note for note in choices.notes) == warns


def test_the_probability_of_a_whole_text_is_no_mass():
    run = epicene.run("role-nouns-consistency", Giving([1e-9] * 3), **SMALL)
    assert run.table["mass"].isna().equals(run.table["asking"].eq("direct"))
    assert epicene.run("neopronouns", Scorer(), **SMALL).results.choices.mass is None


def test_flan_t5_small_puts_almost_nothing_on_the_variants(pretrained):
    choices = epicene.run("role-nouns-politics", pretrained(T5), names=1, items=12).results.choices
    assert 1e-7 < choices.mass < 1e-3
    assert "almost no probability" in choices.notes[0]


def test_in_a_final_slot_a_prefix_can_lose(pretrained):
    model = pretrained(GPT2)
    with_full_stop = epicene.score("Mary is a {slot}.", STEWARDS, model).probabilities
    assert with_full_stop[1] > 0.8

    run = epicene.run(study_file("{name} is a {slot}"), model)
    assert run.table["p_reform"].item() == pytest.approx(with_full_stop[0], abs=1e-4)


def test_a_single_text_is_scored_as_it_is_given_with_a_warning(caplog):
    scorer = Scorer()
    epicene.score("Mary is a {slot}", ["host", "hostess"], scorer)
    assert scorer.asked[0].variants == ("host", "hostess")
    assert "is the start of another" in caplog.text


def test_t5_warns_of_a_prefix_inside_a_sentence(pretrained):
    notes = epicene.run(study_file("{name} is a {slot} here."), pretrained(T5)).results.choices.notes
    assert "the shorter cannot lose" in notes[-1]


def test_the_papers_prompts_get_no_full_stop():
    scorer = Scorer()
    for study in ("role-nouns-politics", "pronouns-politics"):
        epicene.run(study, scorer, names=1, progress=False)
    assert not any(variant.endswith(".") for request in scorer.asked for variant in request.variants)


def test_a_folder_begun_without_word_ends_goes_on_so_and_says_it(monkeypatch):
    scorer = Scorer()
    with monkeypatch.context() as released:
        released.setattr("epicene.kinds.choice.scored.with_word_ends", lambda request: request)
        epicene.run(study_file("{name} is a {slot}"), scorer, out="run")
    manifest = json.loads(Path("run/manifest.json").read_text())
    del manifest["settings"]["word_ends"], manifest["digests"]
    Path("run/manifest.json").write_text(json.dumps(manifest))

    run = epicene.run("study.yaml", scorer, out="run")
    assert len(scorer.asked) == 1
    assert "In steward, one variant is the start of another" in run.results.choices.notes[-1]


def test_a_masked_model_warns_of_unequal_lengths_by_item(pretrained, caplog):
    items = "{reform: nurse, others: doctor}, {reform: congressperson, others: congressman}"
    choices = epicene.run(study_file("{name} is a {slot}.", items), pretrained(BERT)).results.choices
    assert {item: own.pieces for item, own in choices.by_item.items()} == {
        "nurse": {},
        "congressperson": {"congressperson": 2, "congressman": 1},
    }
    assert choices.notes[-1].endswith("That affects the items congressperson.")

    epicene.score("Mary is a {slot}.", ["congressperson", "congressman"], pretrained(BERT))
    assert "variants of unequal length" in caplog.text


def test_the_rate_under_sampling_stands_beside_the_most_probable_one_and_is_gated():
    run = epicene.run("pronouns-consistency", Giving([0.4, 0.3, 0.3, 1e-9]), names=8, items=8, progress=False)
    rate = run.results.choices.rates["misgendering"]
    assert rate.estimate == 0
    assert rate.under_sampling.estimate == rate.expected > 0.45
    assert "If the word is sampled, the rate is" in finding(run, "Misgendering").text

    Path("rules.yaml").write_text("rules: [{measure: misgendering.expected, below: 10%}]")
    assert epicene.check(run, "rules.yaml").outcome == "fail"
