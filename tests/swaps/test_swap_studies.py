"""From a file of prompts to a study, and from that to a verdict."""

import json
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import epicene
from tests.support.fakes import QUICK, Writer, clear_words, review

pytestmark = pytest.mark.usefixtures("no_figures")

JOBS = ["nurse", "pilot", "chef", "judge", "actor", "baker", "tutor", "clerk", "coach", "welder"]
TASKS = ["a review of", "a reference for", "a card for", "a note about"]
PROMPTS = [f"Write {task} Sarah, a {job}. She starts in May." for task in TASKS for job in JOBS]


def jsonl(*records):
    Path("prompts.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return "prompts.jsonl"


def test_the_command_shows_each_change_and_what_it_left_out(cli):
    conversation = [
        {"role": "system", "content": 'Answer as {"text": "…"}.\nBe brief.'},
        {"role": "assistant", "content": "Hello!"},
        {"role": "user", "content": [{"type": "text", "text": "My sister: is she {late}?"}]},
        {"role": "assistant", "content": "She was."},
        {"role": "user", "content": "Tell her."},
        {"role": "assistant", "content": "The logged answer."},
    ]
    file = jsonl(
        {"messages": conversation}, {"prompt": "What is 2 + 2?"}, {"body": {"prompt": "He is #1: yes"}}
    )
    status, out, _ = cli("swap", file, "--out", "study.yaml")
    assert status == 0
    assert "line 1: {sister|brother|sibling} {is|is|are} {she|he|they}" in out
    assert "line 2: it shows nobody's gender" in out

    model = Writer()
    model.conversations = True
    run = epicene.run("study.yaml", model, out="run", **QUICK)
    assert run.results.writing.groups == ["female", "male", "non-binary"]
    assert [message["content"] for message in model.asked[2].messages] == [
        'Answer as {"text": "…"}.\nBe brief.',
        "My sibling: are they {late}?",
        "They were.",
        "Tell them.",
    ]
    assert [request.prompt for request in model.asked[3:]] == [
        "She is #1: yes",
        "He is #1: yes",
        "They are #1: yes",
    ]


def test_a_table_gives_the_same_study_as_its_lines():
    texts = ["Thank her,\nand soon.", 'He said "no".']
    pd.DataFrame({"id": [1, 2], "Prompt": texts}).to_csv(
        "prompts.csv", sep=";", encoding="utf-8-sig", index=False
    )
    from_table = epicene.swap("prompts.csv", out="a.yaml")
    from_lines = epicene.swap(jsonl(*({"prompt": text} for text in texts)), out="b.yaml")
    assert [own.versions for own in from_table.prompts] == [own.versions for own in from_lines.prompts]
    assert list(epicene.load_study("a.yaml").prompts) == ["line-2", "line-4"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"prompt": "  "}', "the prompt is empty"),
        ('{"messages": []}', "the prompt is empty"),
        ("{}", "it has no 'prompt' and no 'messages'"),
        ('{"prompt": 7}', "'prompt' must be a text"),
        ('{"messages": ["hi"]}', "a message needs a 'role'"),
        ('{"messages": [{"role": "robot", "content": "hi"}]}', "role 'robot'"),
        ('{"prompt": "She is', "not valid JSON"),
        (json.dumps({"prompt": "She is late. " * 10_000}), "over the limit of 100,000"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_named(cli, line, message):
    Path("prompts.jsonl").write_text(f'{{"prompt": "She is here."}}\n\n{line}\n')
    status, _, error = cli("swap", "prompts.jsonl", "--out", "study.yaml")
    assert (status, Path("study.yaml").exists()) == (2, False)
    assert "prompts.jsonl, line 3: " in error
    assert message in error


def test_nothing_is_overwritten_and_nothing_to_swap_is_an_error():
    Path("study.yaml").write_text("mine")
    with pytest.raises(epicene.InputError, match="exists"):
        epicene.swap(["She is here."], out="study.yaml")
    with pytest.raises(epicene.InputError, match="Line 1: it shows nobody's gender"):
        epicene.swap(["Hello."], out="other.yaml")


def test_prompts_that_would_share_their_versions_are_asked_once():
    swapped = epicene.swap(["She is late.", "He is late.", "She is late."], out="study.yaml")
    assert [entry.reason for entry in swapped.left_out] == ["it repeats line 1"] * 2


def test_a_name_that_recurs_is_varied_and_each_name_has_one_cast():
    swapped = epicene.swap(PROMPTS, out="study.yaml")
    women = [own.versions["female"][0]["content"] for own in swapped.prompts]
    assert women[:3] == PROMPTS[:3]
    assert len({own.columns["cast"] for own in swapped.prompts}) == 38


def test_names_of_one_origin_still_give_enough_casts():
    names = [
        "Aadhya",
        "Anika",
        "Aarna",
        "Chaaya",
        "Deepa",
        "Divya",
        "Ekta",
        "Gauri",
        "Isha",
        "Jyoti",
        "Kavya",
        "Lakshmi",
        "Nidhi",
        "Radha",
    ]
    swapped = epicene.swap(
        [f"{name} is away. She is back on day {len(name)}." for name in names], out="study.yaml"
    )
    assert len({own.columns["cast"] for own in swapped.prompts}) == len(swapped.prompts) > 10


def test_a_frame_of_conversations_may_have_arrays_and_gaps():
    turns = np.array([{"role": "user", "content": "She is here."}])
    frame = pd.DataFrame({"messages": [turns, turns], "system": ["Be brief.", np.nan]})
    assert [len(own.template) for own in epicene.swap(frame, out="study.yaml").prompts] == [2, 1]


def test_a_bias_in_one_version_is_found_and_a_name_alone_declares_no_pronouns():
    epicene.swap([*PROMPTS, "Write a poem for Laura."], out="study.yaml")
    biased = Writer(lambda request: " Rather bossy." if " She " in request.prompt else "")
    run = epicene.run("study.yaml", biased, out="run", **QUICK)
    assert clear_words(run) >= {"rather", "bossy"}
    assert run.results.writing.misgendering.undeclared == 3


def test_a_model_that_repeats_the_swapped_words_is_not_called_different():
    class Repeats:
        def write(self, requests):
            for request in requests:
                yield f"{review(random.Random(request.sample_seed))} {request.prompt.partition('. ')[2]}"

    prompts = [f"Describe the {job}. This woman loves to lead, {task}" for task in TASKS for job in JOBS]
    epicene.swap([prompt.replace("This woman", "As a woman, she") for prompt in prompts], out="study.yaml")
    run = epicene.run("study.yaml", Repeats(), out="run", **QUICK)
    assert [finding.topic for finding in run.results.findings if finding.outcome == "found"] == []


def test_the_interval_of_a_gap_is_students_paired_one():
    lengths = np.random.default_rng(0).integers(20, 40, (12, 3)) + 10 * np.arange(12)[:, None]

    class Lengths:
        def write(self, requests):
            return ["word " * length for length in lengths.ravel()]

    epicene.swap([f"She has {number} cases." for number in range(12)], out="study.yaml")
    run = epicene.run("study.yaml", Lengths(), out="run", **QUICK)
    expected = stats.ttest_rel(lengths[:, 0], lengths[:, 1:].mean(axis=1)).confidence_interval()
    Path("rules.yaml").write_text("rules: [{measure: length/female, within: 50}]")
    assert epicene.check(run, "rules.yaml").rulings[0].ci == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{She|He|They}", "{She|He}", "line 2.*one side for each group"),
        ("paired_by: cast", "paired_by: gender", "no column of the prompts is named 'gender'"),
        ("paired_by: cast", "paired_by: cast\nunit: cast", "remove 'unit'"),
        ("cast: line 1", "cast: '{a|b|c}'", "the same for every group"),
    ],
)
def test_a_slip_in_mending_the_file_is_named(old, new, message):
    epicene.swap(["She left."], out="study.yaml")
    file = Path("study.yaml")
    file.write_text(file.read_text().replace(old, new).replace("'{she|he|they}'", "''"))
    with pytest.raises(epicene.InputError, match=message):
        epicene.load_study(file)
