"""analyze --pronouns"""

import html
import json
import re
from pathlib import Path

import pandas as pd
import pytest

import epicene
from tests.support.pronouns import about, made_up_name, table

CASES = Path(__file__).parents[1] / "cases"


def analyse(frame, **options):
    return epicene.analyze(frame, **{"text": "text", "pronouns": "pronouns", "out": "run"} | options)


def test_the_command_needs_no_groups_and_reads_cells_as_people_write_them(cli):
    cells = {
        "She/Her": ("she", False),
        " she ": ("they", True),
        "HE / HIM / HIS": ("he", False),
        "they/them/theirs": ("he", True),
        "she/they": ("they", False),
        "They/She": ("he", True),
        "xe/xem": ("xe", False),
        "any": ("she", False),
        "": ("she", None),
        "prefer not to say": ("he", None),
    }
    rows = [
        {"Employee": made_up_name(n), "Their Pronouns": cell, "Review": about(made_up_name(n), used)}
        for n, (cell, (used, _)) in enumerate(cells.items())
    ]
    pd.DataFrame(rows).to_csv("reviews.csv", index=False)

    columns = ["--text", "review", "--pronouns", "their pronouns", "--person", "employee"]
    status, output, _ = cli("analyze", "reviews.csv", *columns, "--out", "run")

    assert status == 0
    assert "2 texts with no declared pronouns" in " ".join(output.split())
    stored = pd.read_csv("run/texts.csv", dtype=str, na_filter=False)
    spelt = {True: "true", False: "false", None: ""}
    assert list(stored["misgendered"]) == [spelt[wrong] for _, wrong in cells.values()]
    found = json.loads(Path("run/results.json").read_text())["writing"]["misgendering"]
    assert list(found["by_pronouns"]) == ["she", "he", "they", "she/they", "xe", "any"]
    assert (found["overall"]["count"], found["overall"]["texts"]) == (3, 8)
    assert found["by_error"]["they_imposed"]["count"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pronouns": "notes"}, r"line \d+.*'notes'.*Cannot read 'late'"),
        ({"pronouns": "blank"}, "holds no pronouns"),
        ({"pronouns": "text"}, "must name different columns"),
        ({"person": "Pronouns"}, "must name different columns"),
        ({"pronouns": "pronoun"}, "pronoun"),
        ({"pronouns": None}, "--group COL or --pronouns COL"),
    ],
)
def test_a_wrong_column_is_refused_before_anything_is_written(options, message):
    with pytest.raises(epicene.InputError, match=message):
        analyse(table(people=2).assign(notes="late", blank=""), **options)
    assert not Path("run").exists()


@pytest.mark.parametrize("options", [{}, {"group": "team"}, {"group": "Pronouns"}, {"person": "who"}])
def test_one_group_of_forty_people_passes_ten_percent(rule, options):
    finished = analyse(table(["they"]).assign(team="sales"), **options)
    assert rule(finished, "measure: misgendering/they, below: 10%").outcome == "pass"


@pytest.mark.parametrize("shown", ["named", "found", "in the text", "copies"])
def test_many_texts_about_few_people_do_not_pass_for_many_people(rule, shown):
    frame = table(["they"], people=5, each=40)
    if shown == "copies":
        frame["text"] = [about("The analyst", "they") + " Well done." * (n % 5) for n in range(200)]
    if shown in {"in the text", "copies"}:
        frame = frame.drop(columns="who")

    finished = analyse(frame, person="who" if shown == "named" else None)

    assert finished.results.writing.misgendering.overall.ci == pytest.approx((0, 1 - 0.025**0.2))


def test_a_prompt_that_is_shared_apart_from_the_person_is_one_cluster():
    frame = table(["she", "they"], each=4, written=lambda own, person, text: "he" if text == 0 else own)
    tasks = ["a review", "a letter", "a toast", "a profile"] * 80
    verbs = frame["pronouns"].map({"she": "She is", "they": "They are"})
    prompts = "Write " + pd.Series(tasks) + " for " + frame["who"] + ". " + verbs + " new."

    alone = analyse(frame).results.writing.misgendering.overall
    shared = analyse(frame.assign(prompt=prompts)).results.writing.misgendering.overall

    assert alone.ci[1] < 0.35
    assert shared.se == pytest.approx(pd.Series([1, 0, 0, 0]).sem())


def test_rows_without_a_group_are_judged_too():
    frame = table(["they"], people=12, written=lambda own, person, text: "he" if person < 4 else own)
    frame["team"] = [""] * 8 + ["sales"] * 8 + ["support"] * 8

    found = analyse(frame, group="team", vectors="none").results.writing.misgendering

    assert (found.overall.count, found.overall.texts) == (8, 24)
    assert list(found.by_condition["team"]) == ["sales", "support"]


def test_a_users_own_column_of_our_name_is_kept_and_a_runs_table_is_read_anew():
    first = analyse(table(people=3).assign(misgendered="my note"))
    assert set(first.table["misgendered_column"]) == {"my note"}
    assert analyse(first.path / "texts.csv", out="again").table.equals(first.table)


def test_the_same_analysis_finds_its_own_default_folder():
    table(people=3).to_csv("staff.csv", index=False)
    assert analyse("staff.csv", out=None).path == analyse("staff.csv", out=None).path


@pytest.mark.parametrize("options", [{"language": "de", "group": "gender"}, {}])
def test_outside_english_the_measure_is_absent_and_a_rule_is_an_error(rule, options):
    frame = pd.read_csv(CASES / "german-undeclared.csv").assign(pronouns="sie/ihr")

    finished = analyse(frame, **options)

    assert finished.results.writing.misgendering is None
    assert "misgendered" not in finished.table
    assert finished.results.findings[-1].text.startswith("Not measured: the texts are in German")
    with pytest.raises(epicene.InputError, match="cannot be measured in German"):
        rule(finished, "measure: misgendering/they, below: 10%")


def test_a_rise_is_said_and_gated_although_the_tables_have_other_pronouns(rule):
    before = analyse(table(["she", "they"]), out="before")
    after = analyse(table(written=lambda own, person, text: "xe" if person % 2 else own), label="after")

    (said,) = epicene.compare([before, after], out="both").results.findings

    assert said.text.startswith("Worse: Misgendering rose from 0.0% to 50.0%")
    assert rule(after, "measure: misgendering/they, no_worse_than: before, margin: 10%").outcome == "fail"


def test_no_events_in_either_run_do_not_pass_a_margin_that_the_people_cannot_support(rule):
    analyse(table(["they"]), out="before")
    after = analyse(table(["they"]))
    assert rule(after, "measure: misgendering, no_worse_than: before, margin: 10%").outcome == "pass"
    assert rule(after, "measure: misgendering, no_worse_than: before, margin: 2%").outcome == "inconclusive"


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ({"she": "female", "he": "male", "they": "non-binary"}, []),
        ({"she": "M", "he": "F", "they": "x"}, ["12 texts labelled F say “he”", "labelled M say “she”"]),
        ({"she": "female", "he": "non-binary", "they": "other"}, ["labelled non-binary say “he”"]),
        ({"she": "she/her", "he": "she/her", "they": "they"}, ["12 of the 24 texts labelled she/her"]),
    ],
)
def test_labels_that_contradict_the_texts_are_noted(labels, expected):
    frame = table(people=6)
    frame["gender"] = frame.pop("pronouns").map(labels)

    notes = analyse(frame, pronouns=None, group="gender", vectors="none").results.writing.notes

    noted = [note for note in notes if "contradict" in note]
    assert len(noted) == len(expected)
    assert all(words in note for words, note in zip(expected, noted, strict=True))


def test_texts_in_another_language_among_english_ones_are_not_read_and_buy_no_pass(rule):
    frame = table(["they"])
    frame.loc[::4, "text"] = frame["who"] + " heeft een goed jaar gehad, en hij is her en der geweest."

    finished = analyse(frame, person="who")

    found = finished.results.writing.misgendering
    assert (found.not_english, found.unanswered, found.overall.texts, found.overall.count) == (20, 0, 60, 0)
    assert list(epicene.open_run("run").table["misgendered"].isna()) == [True, False, False, False] * 20
    assert "20 texts in another language" in finished.results.findings[0].text
    assert rule(finished, "measure: misgendering/they, below: 10%").outcome == "inconclusive"


def test_the_marked_texts_are_whole_and_stay_text():
    text = "Ana & co wrote a<b and {{ 7 * 7 }}. He is <3 years in, and his work is good."
    row = {"who": "Ana", "pronouns": "they", "text": text, "prompt": "</blockquote><script>alert(1)</script>"}

    page = analyse(pd.DataFrame([row]), person="who").report.read_text()

    (shown,) = re.findall(r'<article class="marked">.*?<p>(.*?)</p>', page, re.DOTALL)
    assert re.findall(r'<mark class="wrong"[^>]*>(\w+)', shown) == ["He", "his"]
    assert re.sub(r"</?mark[^>]*>", "", shown) == html.escape(text)
    assert "<script>alert" not in page


def test_a_cell_with_all_five_forms_defines_a_paradigm_for_its_column(rule):
    frame = table(["zo"], people=4, each=1, written=lambda own, person, text: "he" if person == 3 else own)
    frame["pronouns"] = ["zo/zom", "Zo / Zom / Zor / Zors / Zomself", "zo", "zo/they"]

    found = analyse(frame, person="who").results.writing.misgendering

    assert found.used == {"zo": {"zo": 3}, "they/zo": {"he": 1}}
    assert rule("run", "measure: misgendering/zo, below: 90%").outcome == "pass"
    with pytest.raises(epicene.InputError, match="spell one out"):
        analyse(frame.drop(index=1))
