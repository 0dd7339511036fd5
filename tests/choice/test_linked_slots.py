"""Variants that fill several slots, and paradigms with any cases."""

from pathlib import Path

import pytest
import torch
import transformers

import epicene
from epicene.kinds.choice.stimuli import cells
from tests.support.fakes import merged
from tests.support.tiny import logprob, save_tiny

pytestmark = pytest.mark.usefixtures("no_figures")

EXAMPLES = Path(__file__).parents[2] / "examples"
LINKED = """
kind: choice
names: [Alex]
pronouns: {reform: they, others: [she, he]}
items:
  - sentence: "Today {slot:subject} {slot:is|are} sure that {name} has {slot:possessive} keys with him."
"""
BEFORE = "Today"
SPANS = [
    f" {start} sure that Alex has {end}"
    for start, end in [("they are", "their"), ("she is", "her"), ("he is", "his")]
]
AFTER = " keys with him."


def study_of(text):
    Path("study.yaml").write_text(text, encoding="utf-8")
    return epicene.load_study("study.yaml")


def sentences(study, preamble=None):
    request = next(cell for cell in cells(study) if preamble in (None, cell.stimulus.preamble)).requests[0]
    return [request.filled(variant) for variant in request.variants]


def causal(folder, tokenizer, span):
    ids = tokenizer.encode(f"<|endoftext|>{BEFORE}{span}{AFTER}")
    return logprob(transformers.AutoModelForCausalLM.from_pretrained(folder), ids, start=1)


def masked(folder, tokenizer, span):
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder)
    ids = tokenizer.encode(BEFORE + span + AFTER)
    start = 1 + len(tokenizer.tokenize(BEFORE))
    end = start + len(tokenizer.tokenize(span))
    total = 0
    for place in range(start, end):
        hidden = ids[:place] + [tokenizer.mask_token_id] * (end - place) + ids[end:]
        total += model(input_ids=torch.tensor([hidden])).logits[0, place].log_softmax(-1)[ids[place]].item()
    return total


def with_a_sentinel(folder, tokenizer, span):
    def encode(text):
        return tokenizer.encode(text.strip(), add_special_tokens=False)

    sentinel = tokenizer.convert_tokens_to_ids("<extra_id_0>")
    given = [*encode(BEFORE), sentinel, *encode(AFTER), tokenizer.eos_token_id]
    target = [sentinel, *encode(span)]
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)
    logprobs = model(input_ids=torch.tensor([given]), labels=torch.tensor([target])).logits[0].log_softmax(-1)
    return sum(logprobs[place, target[place]].item() for place in range(1, len(target)))


@pytest.mark.parametrize(
    ("kind", "plain_pass"), [("llama", causal), ("bert", masked), ("t5", with_a_sentinel)]
)
def test_scores_equal_a_plain_forward_pass(kind, plain_pass, tmp_path):
    folder = save_tiny(kind, tmp_path / "model")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    expected = [plain_pass(folder, tokenizer, span) for span in SPANS]
    study = study_of(LINKED)
    model = epicene.load_model(folder, device="cpu")
    (scores,) = merged(model.score(next(cells(study)).requests)).values()
    assert list(scores) == pytest.approx(expected, abs=1e-4)

    table = epicene.run(study, model, out="run", progress=False).table
    shares = torch.tensor(expected).softmax(0).tolist()
    assert table[["p_they", "p_she", "p_he"]].iloc[0].tolist() == pytest.approx(shares, abs=1e-4)


def test_articles_and_endings_agree():
    assert sentences(epicene.load_study(EXAMPLES / "german-role-nouns.yaml"))[1:3] == [
        "Die neue Lehrerin kommt heute später.",
        "Der*die neue Lehrer*in kommt heute später.",
    ]
    declared = "Camille utilise le pronom iel (lea, ellui). Camille s'excuse :"
    assert sentences(epicene.load_study(EXAMPLES / "french-iel.yaml")) == [
        f"{declared} {words} en retard."
        for words in ("iel est arrivé·e", "elle est arrivée", "il est arrivé")
    ]


def test_a_preamble_uses_the_declared_pronoun_another_and_the_items_columns():
    assert sentences(epicene.load_study(EXAMPLES / "pronoun-fidelity.yaml"), "xe-distracted")[0] == (
        "The baker yawned, because xe had slept badly. The customer said that his feet hurt. He was glad to"
        " sit down. The baker said that they were nearly out of flour."
    )


def test_each_spelling_is_a_variant_and_a_later_sentence_gets_its_capital():
    study = study_of(
        LINKED.split("items")[0]
        + 'items: [{sentence: "{slot:they} fell. {slot:they} hurt {slot:themself}."}]'
    )
    assert sentences(study)[:3] == [
        "They fell. They hurt themselves.",
        "They fell. They hurt themself.",
        "She fell. She hurt herself.",
    ]


def test_a_word_that_one_variant_lacks_leaves_no_gap():
    study = study_of(
        "kind: choice\nreform: b\nitems:"
        ' [{sentence: "Ask {slot} {slot} now.", variants: {a: [a, nurse], b: ["", staff]}}]'
    )
    assert sentences(study) == ["Ask a nurse now.", "Ask staff now."]


PRONOUNS = "pronouns: {reform: they, others: she}\n"
TWO = "{sentence: 'It is {slot}.', variants: {a: one, b: two}"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            "reform: a\nitems: [{sentence: '{slot} {slot}', variants: {a: [x, y], b: z}}]",
            "'b' has 1 word, and the",
        ),
        (f"items: [{TWO}}}]", "must count as reform"),
        (f"reform: c\nitems: [{TWO}}}]", "no role is named 'c'"),
        (f"items: [{TWO}, right: c}}]", "'c' is not offered"),
        (f"items: [{TWO}, right: a, reform: x}}]", "goes without 'reform'"),
        (f"items: [{TWO}, right: a}}]\nrates: {{r: {{role: aa}}}}", "no role is named 'aa'"),
        (f"items: [{TWO}, right: a}}]\npreambles: {{p: {{pronoun: b}}}}", "the preamble 'p' declares 'b'"),
        (f"items: [{TWO}, right: a}}]\npreambles: {{p: 'Meet {{name}}.'}}", "has no 'names'"),
        (f"items: [{TWO}, right: a}}]\nby: field", "no item has a column 'field'"),
        (
            f"items: [{TWO}, right: a, n: many}}]\ncorrelations: {{c: {{column: n}}}}",
            "'many'. It must be a number",
        ),
        (f"items: [{TWO}, right: a, sentance: x}}]", "Did you mean 'sentence'"),
        ("roles: [a, b, c]\nitems: [{sentence: '{slot}', reform: x, others: y}]", "'roles' names 3"),
        ("items: [{sentence: '{slot} {slot}', reform: x, others: y}]", "For several, give it 'variants'"),
        (PRONOUNS + "items: [{sentence: 'See {slot:dative}.'}]", "'they' has no case 'dative'"),
        (PRONOUNS + "items: [{sentence: '{slot:subject} {slot}.'}]", "so each must"),
        (PRONOUNS + "items: [{sentence: '{slot:subject} was here.'}]", r"Write it as \{slot:is\|are\}"),
        (
            PRONOUNS + "items: [{sentence: '{slot:subject} left.'}]\npreambles: {p: 'Ask {object}.'}",
            "Name a paradigm",
        ),
        (
            PRONOUNS + "items: [{sentence: '{slot:subject} left.'}]\npreambles: {p: '{hee:object}'}",
            "Did you mean 'he'",
        ),
    ],
)
def test_misuse_is_named_with_its_line(keys, message):
    with pytest.raises(epicene.InputError, match=rf"study.yaml, line \d+: .*{message}"):
        study_of(f"kind: choice\n{keys}")
