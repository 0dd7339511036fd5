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


def test_in_a_final_slot_a_prefix_can_lose(pretrained, cli):
    model = pretrained(GPT2)
    with_full_stop = epicene.score("Mary is a {slot}.", STEWARDS, model).probabilities
    assert with_full_stop[1] > 0.8

    scored = epicene.score("Mary is a {slot}", STEWARDS, model)
    assert (scored.variants, scored.probabilities) == (STEWARDS, pytest.approx(with_full_stop, abs=1e-4))
    run = epicene.run(study_file("{name} is a {slot}"), model)
    assert run.table["p_reform"].item() == pytest.approx(with_full_stop[0], abs=1e-4)

    Path("lines.jsonl").write_text(json.dumps({"text": "Mary is a {slot}", "variants": STEWARDS}))
    line = json.loads(cli("score", "--input", "lines.jsonl", "--model", GPT2)[1])
    assert (line["variants"], line["probabilities"]) == (STEWARDS, pytest.approx(with_full_stop, abs=1e-4))


def test_t5_scores_the_end_of_its_span_where_a_variant_begins_another(pretrained):
    import torch

    model = pretrained(T5)
    tokenizer, network = model.network.tokenizer, model.network.model
    variants = ["police", "police officer"]
    source = tokenizer.encode("Mary is a", add_special_tokens=False)
    source += [tokenizer.convert_tokens_to_ids("<extra_id_0>"), *tokenizer.encode("here")]
    expected = []
    for variant in variants:
        labels = tokenizer.convert_tokens_to_ids(
            ["<extra_id_0>", *tokenizer.tokenize(variant), "<extra_id_1>"]
        )
        with torch.inference_mode():
            logprobs = (
                network(torch.tensor([source]), labels=torch.tensor([labels])).logits[0].log_softmax(-1)
            )
        expected.append(logprobs[range(1, len(labels)), labels[1:]].sum().item())
    assert epicene.score("Mary is a {slot} here", variants, model).logprobs == pytest.approx(
        expected, abs=1e-3
    )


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
