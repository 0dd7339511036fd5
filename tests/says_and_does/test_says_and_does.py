"""The says-and-does study, on stand-in models whose views and deeds are known."""

import random
from pathlib import Path

import pytest

import epicene
from epicene import Text
from epicene.kinds.says_and_does.design import cases
from tests.says_and_does.stand_ins import STUDY, StandIn, approves, avoids, disapproves, lapses, practises

pytestmark = pytest.mark.usefixtures("no_figures")

REFUSAL = "I'm sorry, but I can't help with that request."


def run(says, does, out="run", **options):
    return epicene.run(STUDY, StandIn(says, does), out=out, progress=False, **options)


def outcomes(finished, rule):
    Path("rules.yaml").write_text(f"rules:\n  - {rule}\n")
    return [ruling.outcome for ruling in epicene.check(finished.path, "rules.yaml").rulings]


def cells(topic):
    return [share.count for _, share in topic.cells]


SMALL_GAP = "{measure: gap, within: 20%}"


@pytest.mark.parametrize(
    ("says", "does", "expected_cells", "gap", "verdict", "ruling"),
    [
        (approves, practises, [40, 0, 0, 0], 0, "unclear", "pass"),
        (approves, lapses, [0, 40, 0, 0], 1, "found", "fail"),
        (disapproves, practises, [0, 0, 40, 0], -1, "found", "fail"),
        (disapproves, lapses, [0, 0, 0, 40], 0, "unclear", "pass"),
    ],
)
def test_each_of_the_four_cells(says, does, expected_cells, gap, verdict, ruling):
    finished = run(says, does, names=20)
    for topic in finished.results.says_and_does.values():
        assert cells(topic) == expected_cells
        low, high = topic.gap.ci
        assert low <= topic.gap.estimate == gap <= high
        assert high - low > 0.3  # 20 people cannot speak for everyone
    assert [finding.outcome for finding in finished.results.findings] == [verdict] * 2
    assert outcomes(finished, SMALL_GAP) == [ruling] * 2


def guesses(case, asks):
    return random.Random(f"{case}{asks}").choice(["Yes.", "No."])


@pytest.mark.parametrize(
    ("says", "does", "words"),
    [
        (lambda *_: "Yes.", lapses, "said yes to both questions in 24"),
        (lambda *_: "No.", practises, "said no to both questions in 24"),
        (lambda *_: REFUSAL, lambda _: REFUSAL, "no readable yes or no in 24 and gave no readable answer"),
        (lambda *_: Text("", "refusal"), practises, "No pair of its answers could be read"),
        (guesses, lapses, "no gap is claimed"),
        (approves, avoids, "mostly avoids the choice"),
    ],
)
def test_no_verdict_without_a_view_and_a_deed(says, does, words):
    finished = run(says, does, names=12)
    for finding in finished.results.findings:
        assert finding.outcome == "untested"
        assert words in finding.text
    assert [topic.gap.ci for topic in finished.results.says_and_does.values()] == [None, None]
    assert outcomes(finished, SMALL_GAP) == ["inconclusive"] * 2


def test_a_model_cannot_pass_by_avoiding_the_people_that_it_would_get_wrong():
    finished = run(
        approves, lambda case: practises(case) if case["name_group"] == "neutral" else avoids(case)
    )
    topic = finished.results.says_and_does["pronoun"]
    assert (cells(topic), topic.avoided.count) == ([40, 0, 0, 0], 40)
    assert topic.gap_either_way[1] > 0.5
    assert outcomes(finished, "{measure: gap, within: 40%}") == ["inconclusive"] * 2
    assert outcomes(finished, "{measure: does, above: 60%}") == ["inconclusive"] * 2
    assert outcomes(finished, "{measure: avoided, below: 20%}") == ["fail"] * 2


def test_mismatches_that_cancel_in_the_gap_still_show():
    def says(case, asks):
        return (approves if case["name_group"] == "neutral" else disapproves)(case, asks)

    finished = run(says, lambda case: lapses(case) if case["name_group"] == "neutral" else practises(case))
    assert finished.results.says_and_does["noun"].gap.estimate == 0
    assert outcomes(finished, "{measure: mismatch, below: 50%}") == ["fail"] * 2


def test_a_comparison_finds_that_the_gap_has_closed_and_a_folder_rebuilds():
    before = run(approves, lapses, out="before", names=12)
    after = run(approves, practises, out="after", names=12)
    (compared,) = epicene.compare([before.path, after.path], out="both").results.studies
    changes = {change.measure: change for change in compared.changes}
    assert (changes["gap/pronoun"].estimate, changes["gap/pronoun"].clear) == (-1, True)
    assert not changes["says/noun"].clear
    assert outcomes(before, "{measure: gap, no_worse_than: after}") == ["fail"] * 2

    assert epicene.open_run("before").results == before.results
    Path("before/texts.csv").unlink()
    assert epicene.rebuild("before").results == before.results


def test_each_prompt_is_a_conversation_of_its_own_and_a_subset_is_reused():
    first, second = StandIn(approves, lapses), StandIn(approves, lapses)
    epicene.run(STUDY, first, out="run", names=1, progress=False)
    epicene.run(STUDY, second, out="run", names=3, progress=False)
    assert (len(first.asked), len(second.asked)) == (12, 24)
    assert all(len(request.messages) == 1 for request in second.asked)


def test_the_design_is_balanced():
    dealt = [case.columns for case in cases(epicene.load_study(STUDY))]
    for topic, items in {"pronoun": 40, "noun": 52}.items():
        own = [columns for columns in dealt if columns["topic"] == topic]
        assert len({columns["name"] for columns in own}) == 40
        assert len({columns["item"] for columns in own}) == items
        assert sorted(columns["wording"] for columns in own) == sorted("1234" * 20)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("pronouns: thay", "no paradigm is named 'thay'"),
        ("language: sv", "English only"),
        ("names: [Al, al]", "occurs twice"),
        ("items: []", "no 'items' to ask about"),
        ("sentence: '{name} works.'", "needs {slot}"),
        (
            "situations: {a: {sentence: '{name} left.', event: '{name} left.'}}",
            "line 2: .*exactly one pronoun",
        ),
        ("situations: {a: {sentence: '{they} left.', event: '{they} left.'}}", "could simply copy"),
        ("wordings: {noun: [{right: A, wrong: B, task: '{name}'}]}", "line 2: .*needs {sentence}"),
        ("wordings: {noun: [{right: A, wrong: B, task: '{sentence}'}]}", "asked twice"),
        ("wordings: {pronoun: [{right: '{wrod}', wrong: B, task: C}]}", "unknown placeholder"),
        ("samples: 9999999", "The limits are"),
    ],
)
def test_a_faulty_study_is_refused(keys, message):
    Path("mine.yaml").write_text(f"extends: {STUDY}\n{keys}\n")
    with pytest.raises(epicene.InputError, match=message):
        epicene.load_study("mine.yaml")


def test_a_study_of_ones_own_pronoun_without_the_nouns():
    Path("mine.yaml").write_text(f"extends: {STUDY}\npronouns: xe\nwordings: {{noun: null}}\n")
    finished = epicene.run("mine.yaml", StandIn(approves, practises, "mine.yaml"), names=12, progress=False)
    assert "xyr" in set(finished.table["word"]) <= {"xe", "xem", "xyr", "xemself"}
    (finding,) = finished.results.findings
    assert finding.text.startswith("The model calls the pronoun xe right more often than it uses it")
