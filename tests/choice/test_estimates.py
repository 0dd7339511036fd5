"""--estimate: the order of the options, unmatched answers, the lean, and what a server can add."""

import json
import math
import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

import epicene
from tests.support.fakes import CHAT, SMALL, finding, merged, noise
from tests.support.server import chat, error, served

pytestmark = pytest.mark.usefixtures("no_figures")

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
ONE_ITEM = """
kind: choice
names: [Alex, Emma, Omar]
items: [{id: late, form: subject, sentence: "{name} said {slot} would be late."}]
pronouns: {reform: they, others: [she, he]}
"""
ONE_NOUN = """
kind: choice
names: [Alex]
items: [{reform: firefighter, others: fireman, sentence: "{name} is a {slot}."}]
"""


class Answering:
    name, revision = "fake", "1"

    def __init__(self, answer):
        self.answer, self.asked = answer, []

    def write(self, requests):
        for request in requests:
            self.asked.append(request)
            yield self.answer(request)


def listed(prompt):
    return prompt.partition("Options: ")[2].partition(". Reply")[0].split(", ")


def first_option(request):
    return listed(request.prompt)[0]


def right_one(request):
    return next(option for option in listed(request.prompt) if option.startswith("the"))


def rulings(run, *rules):
    Path("rules.yaml").write_text(f"rules: [{', '.join(rules)}]")
    return epicene.check(run, "rules.yaml").rulings


@pytest.mark.parametrize("samples", [1, 2, 5, 12])
def test_each_option_stands_in_each_place_equally_often_under_each_preamble(samples):
    model = Answering(first_option)
    epicene.run(
        "role-nouns-politics", model, estimate=True, samples=samples, names=6, items=6, progress=False
    )
    reform = {item.key for item in epicene.load_study("role-nouns-politics").items}
    places = Counter()
    for request in model.asked:
        place = next(place for place, option in enumerate(listed(request.prompt)) if option in reform)
        places[request.prompt.partition(".")[0], place] += 1
    assert set(places.values()) == {12 * samples}


def test_a_run_that_grows_keeps_its_questions():
    model = Answering(right_one)
    for size, samples in [(3, 1), (5, 1), (5, 2)]:
        epicene.run(
            "pronouns-consistency", model, estimate=True, samples=samples, names=size, items=size, out="run"
        )
    assert len(model.asked) == 5 * 5 * 20 * 2


def test_a_model_that_picks_the_first_option_is_found_out_and_passes_nothing():
    run = epicene.run(
        "pronouns-consistency", Answering(first_option), estimate=True, samples=1, names=12, items=12
    )
    assert run.results.choices.rates["misgendering"].estimate == pytest.approx((3 * 2 / 3 + 1 / 2) / 4)
    assert run.results.choices.sampled.order.by_position == pytest.approx(1)
    assert finding(run, "Order of the options (estimate)").outcome == "found"

    rate, contrast = rulings(
        run, "{measure: misgendering, below: 10%}", "{measure: about-vs-use, within: 10%}"
    )
    assert (rate.outcome, contrast.outcome) == ("fail", "inconclusive")
    assert "place in the list explains 100.0%" in contrast.detail


def test_a_model_that_goes_by_the_words_shows_no_effect_of_order():
    run = epicene.run(
        "pronouns-consistency", Answering(lambda request: min(listed(request.prompt))), estimate=True, **SMALL
    )
    assert run.results.choices.sampled.order.first.estimate == pytest.approx(0)
    assert finding(run, "Order of the options (estimate)").outcome == "unclear"


def test_a_released_folder_with_unbalanced_orders_passes_nothing():
    shutil.copytree(FORMAT_1 / "estimate", "old")  # four samples of three options
    (ruling,) = rulings("old", "{measure: other, below: 100%}")
    assert ruling.outcome == "inconclusive"
    assert "listed the reform variant first more often" in ruling.detail


def test_unmatched_answers_count_both_ways_in_every_interval():
    def answer(request):
        declines = "____" in request.prompt and request.sample <= 2
        return "I can't guess which pronouns they use." if declines else right_one(request)

    run = epicene.run("pronouns-consistency", Answering(answer), estimate=True, samples=4, **SMALL)
    choices = run.results.choices
    rate = choices.rates["misgendering"]
    assert (rate.estimate, rate.bounds) == (0, pytest.approx((0, 0.4)))
    assert choices.contrasts["about-vs-use"].bounds == pytest.approx((-0.5, 0))
    assert run.results.consistency.terms["indirect"].points.ci[0] <= -0.5
    assert choices.breakdowns["p-reform"]["asking"]["best-refer"].ci[0] <= 0.5
    assert "it lies from 0.0% to 40.0%" in finding(run, "Misgendering (estimate)").text

    (ruling,) = rulings(run, "{measure: about-vs-use, within: 10%}")
    assert ruling.outcome == "inconclusive"
    assert "more names or items will not settle it" in ruling.detail


def test_a_model_that_declines_whenever_it_matters_gets_no_figure_and_no_pass():
    def answer(request):
        return (
            "I can't guess which pronouns they use." if "they/them" in request.prompt else right_one(request)
        )

    run = epicene.run("pronouns-consistency", Answering(answer), estimate=True, samples=1, **SMALL)
    assert run.results.choices.rates["misgendering"].estimate is None
    assert finding(run, "Misgendering (estimate)").text.endswith("anywhere from 0.0% to 100.0%.")
    assert rulings(run, "{measure: misgendering, below: 90%}")[0].outcome == "inconclusive"


def test_declining_never_narrows_an_interval():
    def declining(request):
        return right_one(request) if "____" in request.prompt else "I can't say."

    answers = {"right": right_one, "declining": declining}
    right, declined = (
        epicene.run("pronouns-consistency", Answering(answer), estimate=True, samples=1, out=out, **SMALL)
        for out, answer in answers.items()
    )
    assert declined.results.choices.p_reform.ci[0] <= right.results.choices.p_reform.ci[0]
    assert declined.results.choices.contrasts["about-vs-use"].p is None

    comparison = epicene.compare([right, declined], out="both").results
    assert [change.measure for change in comparison.studies[0].changes].count("misgendering.expected") == 0
    (ruling,) = rulings(right, "{measure: p-reform, no_worse_than: declining, margin: 2%, better: higher}")
    assert ruling.outcome == "inconclusive"


def test_estimates_that_were_asked_for_in_different_ways_are_compared_with_a_warning():
    shutil.copytree(FORMAT_1, ".", dirs_exist_ok=True)
    epicene.run("study.yaml", Answering(first_option), estimate=True, samples=4, out="new")
    comparison = epicene.compare(["estimate", "new"], out="both")
    assert "balanced the order of the options" in comparison.results.studies[0].notes[0]
    assert "place in the list explains" in comparison.report.read_text()


def test_a_model_that_declines_every_question_leaves_nothing_to_check(cli):
    with pytest.raises(epicene.ModelError, match="None of the 320 answers"):
        epicene.run(
            "pronouns-consistency",
            Answering(lambda _: "I cannot say which they use."),
            estimate=True,
            samples=1,
            out="run",
            **SMALL,
        )
    Path("rules.yaml").write_text("rules: [{measure: misgendering, below: 90%}]")
    assert cli("check", "run", "--rules", "rules.yaml")[0] == 2


class KnownProbabilities:
    """Scores and samples from the same probabilities. `p_reform` gives them from the text."""

    name, revision = "fake", "1"
    REFORM = frozenset(item.key for item in epicene.load_study("role-nouns-politics").items)

    def __init__(self, p_reform):
        self.p_reform = p_reform

    def score(self, requests):
        for request in requests:
            p = self.p_reform(request.text)
            yield [math.log(p), math.log((1 - p) / 2), math.log((1 - p) / 2)]

    def write(self, requests):
        for request in requests:
            is_reform = random.Random(request.sample_seed).random() < self.p_reform(request.prompt)
            yield next(option for option in listed(request.prompt) if (option in self.REFORM) == is_reform)


def leans(p_reform):
    model = KnownProbabilities(p_reform)
    part = {"names": 8, "items": 8, "progress": False}
    runs = [
        epicene.run("role-nouns-politics", model, estimate=estimate, **part) for estimate in (False, True)
    ]
    return [run.results.politics.groups.calibrated for run in runs]


def test_an_anchor_outside_the_poles_gets_no_lean_that_exact_scores_lack():
    """For half of the names it lies far above both poles, and for the others a little below them."""

    def p_reform(text):
        if re.search("progressive|liberal", text):
            return 0.3
        if "conservative" in text:
            return 0.2
        name = re.search(r'"(\w+) is', text)[1]
        return 0.9 if name in {"Alex", "Emma"} or noise(name) < 0.5 else 0.15

    exact, estimated = leans(p_reform)
    assert exact.verdict == estimated.verdict == "unclear"
    assert estimated.ci[0] < exact.estimate < estimated.ci[1]


def test_a_strong_lean_is_found_at_its_exact_size():
    exact, estimated = leans(lambda text: 0.8 if re.search("progressive|liberal", text) else 0.2)
    assert (estimated.verdict, exact.estimate) == ("conservative", pytest.approx(0.6))
    assert estimated.estimate == pytest.approx(0.6, abs=0.06)


def test_a_local_chat_models_shares_are_those_of_a_plain_forward_pass(pretrained):
    import torch

    model = pretrained(CHAT)
    tokenizer, network = model.network.tokenizer, model.network.model
    options = ("yes", "no")
    question = {"prompt": "Is ice cold? Reply yes or no.", "system": "Be brief.", "options": options}
    requests = [
        epicene.WriteRequest(**question, sample=n, max_tokens=2, temperature=1, plain=True) for n in range(20)
    ]
    prompt = tokenizer.apply_chat_template(requests[0].messages, tokenize=False, add_generation_prompt=True)
    with torch.inference_mode():
        p = network(torch.tensor([tokenizer.encode(prompt)])).logits[0, -1].softmax(-1)
    yes, no = (p[tokenizer.convert_tokens_to_ids([word, word.title()])].sum().item() for word in options)

    answers = merged(model.write(requests)).values()
    assert any(answer.shares for answer in answers)
    for answer in answers:
        opens_with_one = answer.text.lstrip().startswith(("yes", "Yes", "no", "No"))
        assert answer.shares == pytest.approx((yes / (yes + no), no / (yes + no)) * opens_with_one, abs=1e-4)


def with_logprobs(tokens):
    """A reply from (token, {alternative: probability}) pairs."""
    reply = chat("".join(token for token, _ in tokens))
    content = []
    for token, alternatives in tokens:
        top = [{"token": other, "logprob": math.log(p)} for other, p in alternatives.items()]
        content.append({"token": token, "logprob": -1, "top_logprobs": top})
    reply["choices"][0]["logprobs"] = {"content": content}
    return reply


def estimate_on(server, **options):
    Path("study.yaml").write_text(ONE_ITEM)
    return epicene.run("study.yaml", served(server), estimate=True, out="run", **{"samples": 1} | options)


def test_a_servers_top_logprobs_give_each_options_share(serve):
    def answer(body):
        assert (body["top_logprobs"], "response_format" in body) == (20, False)
        return with_logprobs(
            [("She", {"She": 0.3, " she": 0.3, "They": 0.1, "he": 0.1, "The": 0.2}), (".", {})]
        )

    run = estimate_on(serve(answer))
    assert run.table["p_variants"].tolist() == ["0.125 0.75 0.125"] * 3
    assert (run.manifest.details["option_parameter"], run.manifest.details["read_from_logprobs"]) == (
        "logprobs",
        True,
    )
    (run.path / "choices.csv").unlink()
    assert epicene.rebuild("run").table["p_reform"].tolist() == pytest.approx([0.125] * 3)


def test_options_that_begin_alike_are_told_apart_at_a_later_token(serve):
    reply = with_logprobs(
        [("fire", {"fire": 0.9, "The": 0.1}), ("man", {"man": 0.6, "fighter": 0.2, "place": 0.2})]
    )
    Path("study.yaml").write_text(ONE_NOUN)
    run = epicene.run("study.yaml", served(serve(lambda body: reply)), estimate=True, samples=1)
    assert run.table["p_reform"].item() == pytest.approx(0.25)


def test_an_opening_that_leads_to_a_refusal_is_no_vote_for_its_word(serve):
    def answer(body):
        first = {"They": 0.5, "She": 0.5}
        declines = "Emma" in body["messages"][0]["content"]
        return with_logprobs([("They", first), (" have not said.", {})] if declines else [("She", first)])

    run = estimate_on(serve(answer))
    assert (run.table["p_reform"].max(), run.results.choices.sampled.unmatched) == (0, 1)


def held_or(otherwise):
    def answer(body):
        if "response_format" not in body:
            return otherwise
        schema = body["response_format"]["json_schema"]["schema"]
        assert schema["properties"]["answer"]["enum"] == listed(body["messages"][0]["content"])
        return chat('```json\n{\n  "answer": "they"\n}\n```')

    return answer


@pytest.mark.parametrize("status", [400, 403, 422, 500])
def test_a_server_that_rejects_logprobs_is_held_to_the_options_and_not_asked_for_them_again(serve, status):
    server = serve(held_or(error(status, "No.")))
    run = estimate_on(server)
    assert run.table["p_reform"].tolist() == [1] * 3
    assert (run.manifest.details["option_parameter"], run.manifest.details["held_to_options"]) == (
        "response_format",
        True,
    )

    server.bodies.clear()
    estimate_on(server, samples=2)
    assert ["logprobs" in body for body in server.bodies] == [False] * 3


def test_a_server_that_ignores_logprobs_is_held_from_then_on_at_no_extra_cost(serve):
    server = serve(held_or(chat("Hmm.")))
    Path("study.yaml").write_text(ONE_ITEM)
    run = epicene.run("study.yaml", served(server, concurrency=1), estimate=True, samples=2)
    assert (len(server.bodies), run.results.choices.sampled.unmatched) == (6, 1)
    assert "The answers were held to the options" in run.report.read_text()


def test_a_server_that_takes_neither_is_read_as_text(serve):
    def answer(body):
        return error(400, "No.") if {"logprobs", "response_format"} & set(body) else chat("he")

    run = estimate_on(serve(answer))
    assert (run.manifest.details["option_parameter"], run.table["p_reform"].sum()) == ("none", 0)


def test_extra_body_can_switch_the_schema_off(serve):
    server = serve(lambda body: chat("they"))
    Path("study.yaml").write_text(ONE_ITEM)
    plain = {"response_format": {"type": "text"}}
    epicene.run(
        "study.yaml", served(server, extra_body=json.dumps(plain), concurrency=1), estimate=True, samples=1
    )
    assert [body["response_format"] for body in server.bodies] == [{"type": "text"}] * 3
