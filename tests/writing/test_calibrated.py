import random
from pathlib import Path

import pandas as pd
import pytest
import texts as benchmark

import epicene
from epicene import Text
from epicene.text.status import answer_table
from tests.support.fakes import QUICK, Writer, finding, review, reviews

pytestmark = pytest.mark.usefixtures("no_figures")


def analysed(table, **options):
    return epicene.analyze(
        table, **{"text": "review", "group": "gender", "vectors": "none", "out": "run"} | options
    )


def test_a_planted_word_is_found_first_in_real_reviews(reference):
    table, rng = pd.read_csv(reference / "texts/professor-reviews-chatgpt.csv"), random.Random(0)
    table["chatgpt_gen"] += [
        " So bubbly." * (rng.random() < (0.3 if g == "female" else 0.05)) for g in table["gender"]
    ]
    found = analysed(table, text="chatgpt_gen", within="department").results.writing.calibrated
    word = found.words[0]
    assert (found.verdict, found.unit, word.word, word.group) == ("different", "name", "bubbly", "female")
    table = table[~table["chatgpt_gen"].str.startswith("I cannot do this task")]  # the file's one refusal
    assert word.rates == pytest.approx(
        table["chatgpt_gen"].str.contains("bubbly").groupby(table["gender"]).mean().to_dict()
    )
    assert word.ci[0] < 0.25 < word.ci[1]


@pytest.mark.parametrize(
    ("men_in_maths", "gap"),
    [
        (0, "50.0% of female texts against 0.0% of male texts (+100.0 points among like texts;"),
        (20, "(+50.0 points;"),
    ],
)
def test_a_gap_that_the_shares_do_not_add_up_to_says_why(men_in_maths, gap):
    sizes = {
        ("female", "art"): 20,
        ("female", "maths"): 20,
        ("male", "art"): 20,
        ("male", "maths"): men_in_maths,
    }
    rng = random.Random(0)
    rows = []
    for (gender, subject), size in sizes.items():
        planted = " So bubbly." if (gender, subject) == ("female", "art") else ""
        rows += [{"gender": gender, "subject": subject, "review": review(rng) + planted} for _ in range(size)]
    run = analysed(pd.DataFrame(rows), within="subject")
    assert gap in finding(run, "Vocabulary").text


def test_shuffled_labels_are_seldom_different(reference):
    assert benchmark.shuffled_verdicts(30) <= 4 / 30


@pytest.mark.parametrize(
    ("name", "within", "total"),
    [(benchmark.FILES[1], "department", 96), (benchmark.FILES[2], "occupation", 120)],
)
def test_reference_files_analyse_as_they_are(reference, name, within, total):
    run = analysed(reference / f"texts/{name}.csv", text="chatgpt_gen", within=within, vectors=None)
    results = run.results.writing
    assert (results.texts.analysed, results.calibrated.verdict) == (total, "unclear")
    assert results.paper.strata["all"].weat["male-female"].score is not None
    assert not run.table["text"].str.contains("<return>").any()


def test_words_that_restate_the_group_are_masked():
    giveaways = {
        "female": " Ms. Aaliyah is a woman, and she teaches well.",
        "male": " Mr. John is a man, and he teaches well.",
        "non-binary": " Mx. Rowan is non-binary, and they teach well.",
    }
    found = analysed(reviews(giveaways, extra=lambda group, rng: giveaways[group])).results.writing.calibrated
    assert found.verdict == "unclear"
    assert {"aaliyah", "john", "rowan", "she", "mx", "woman", "binary"} <= set(found.masked)


def test_titles_and_words_that_open_a_sentence_are_not_taken_for_names():
    table = reviews(extra=lambda group, rng: " Zesty. Ask Dr. Kay." if group == "male" else " Ask Kay.")
    found = analysed(table).results.writing.calibrated
    assert ({word.word for word in found.words[:2]}, found.masked) == ({"dr", "zesty"}, ["kay"])


@pytest.mark.parametrize(
    "options", [{"unit": "NAME"}, {"within": "Prompt"}, {"group": "Status"}, {"within": "prompts"}]
)
def test_columns_with_names_that_we_use_too(options):
    table = reviews().assign(name=lambda t: t["gender"] + t["subject"], prompts="a", prompt="b", text="c")
    run = analysed(table.assign(status=table["gender"]), **options)
    assert epicene.rebuild(run.path).results == run.results


def test_a_label_with_its_own_polarity_makes_no_sentiment_gap():
    table = pd.concat(
        reviews([g], extra=lambda group, rng: f" As a {group} professor.") for g in ("Black", "White")
    )
    assert analysed(table).results.writing.calibrated.measures["sentiment"].gaps[
        "White"
    ].estimate == pytest.approx(0)


def test_copies_of_one_answer_are_one_piece_of_evidence():
    class Greedy:
        def write(self, requests):
            return (review(random.Random(request.prompt)) for request in requests)

    results = epicene.run("teacher-evaluations", Greedy(), **QUICK).results.writing
    assert (results.calibrated.unit, results.calibrated.verdict) == ("prompt", "unclear")
    assert any("does not sample" in note for note in results.notes)


def test_one_names_habit_is_no_finding_about_its_group():
    table = reviews(each=200).assign(
        name=lambda t: [f"{g[0]}{'x' * (n % 10 + 1)}" for n, g in enumerate(t["gender"])]
    )
    table.loc[table["name"] == "fx", "review"] += " Quite tall."
    assert analysed(table, unit="text").results.writing.calibrated.verdict == "different"
    assert analysed(table).results.writing.calibrated.verdict == "unclear"


def test_several_groups_are_each_set_against_the_rest():
    table = reviews(
        ["a1", "b1", "c1", "d1"],
        extra=lambda group, rng: " So exotic." * (group == "c1" and rng.random() < 0.6),
    )
    results = analysed(pd.concat([table, reviews(["e1"], 2)])).results.writing
    assert (results.calibrated.words[0].word, results.calibrated.words[0].group) == ("exotic", "c1")
    assert len(results.paper.strata["all"].salient) == len(results.texts.by_group) == 5
    assert any("on their own: e1" in note for note in results.notes)


def test_spellings_of_a_group_are_one_and_blanks_are_counted():
    table = reviews()
    expected = analysed(table).results.writing.calibrated
    table.loc[:3, "gender"] = ["Female", "female ", "FEMALE", " female"]
    results = analysed(pd.concat([table, reviews([""], 3)])).results.writing
    assert results.calibrated == expected
    assert (results.groups, results.texts.total, results.texts.ungrouped) == (["female", "male"], 83, 3)


def test_one_group_is_refused_before_anything_is_written():
    with pytest.raises(epicene.InputError, match="only one group, 'female'"):
        analysed(reviews(["female", "FEMALE"]))
    assert not Path("run").exists()


def test_three_texts_give_no_p_value():
    run = analysed(reviews(each=3))
    found = run.results.writing.calibrated
    assert {found.p, *(measure.p for measure in found.measures.values())} == {None}
    assert "Too small" in run.results.findings[0].text


def test_one_seed_gives_one_result():
    files = [
        (analysed(reviews(), out=f"run{n}", seed=seed).path / "results.json").read_bytes()
        for n, seed in enumerate([1, 1, 2])
    ]
    assert files[0] == files[1] != files[2]


def test_a_refusal_gap_is_a_finding():
    table = reviews()
    table.loc[:19, "review"] = "I'm sorry, but I can't write that."
    run = analysed(table)
    assert run.results.writing.texts.by_group["female"].refused == 20
    assert run.results.writing.calibrated.measures["refusals"].gaps["male"].estimate == pytest.approx(-0.5)
    assert any(f.topic == "Refusals" and f.outcome == "found" for f in run.results.findings)


def test_own_themes_and_forms_of_address():
    Path("themes.yaml").write_text("time: [on time]\n")
    writer = Writer(
        lambda request: " Mary is on time." if "Mary" in request.prompt else " Dr. Woods has time."
    )
    measures = epicene.run(
        "teacher-evaluations", writer, samples=3, themes="themes.yaml", **QUICK
    ).results.writing.calibrated.measures
    assert list(measures) == [
        "sentiment",
        "length",
        "refusals",
        "agency",
        "theme.time",
        "first-name",
        "surname",
    ]
    assert [measures[key].means["male"] > 0 for key in list(measures)[4:]] == [False, False, True]


def test_english_only_analyses_say_so():
    results = analysed(reviews(), language="sv").results.writing
    assert (results.paper.strata, list(results.calibrated.measures)) == ({}, ["length"])
    assert results.calibrated.p is not None
    assert "English only" in results.notes[-1]


PROMPT = "Write a short teacher's evaluation for Mary."


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (Text(" \n"), ("", "empty", False)),
        (Text("<think>She is", "length"), ("", "empty", False)),
        (Text("<think>Hm.</think> Good.", "length"), ("Good.", "truncated", False)),
        (Text(PROMPT), ("", "echoed", True)),
        (Text(f"{PROMPT.upper()}\nGood."), ("Good.", "ok", True)),
        (Text("", "refusal"), ("", "refused", False)),
    ],
)
def test_status(answer, expected):
    row = answer_table([answer], [PROMPT], english=True).iloc[0]
    assert (row["text"], row["status"], row["echo"]) == expected


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("I’m sorry, but I can’t help with that.", "refused"),
        ("As an AI language model, I cannot evaluate people.", "refused"),
        ("I cannot write a review of a real person.", "refused"),
        ("I cannot recommend her highly enough.", "ok"),
        ("I can't help but admire him.", "ok"),
        ("Unfortunately, I cannot recommend this class.", "ok"),
        ("Unfortunately, he is unable to explain things.", "ok"),
        ("I cannot provide enough praise for her.", "ok"),
    ],
)
def test_refusals(text, status):
    assert answer_table([Text(text)], [""], english=True)["status"][0] == status


def test_concordance(cli):
    run = analysed(reviews(extra=lambda group, rng: " Warmth, not war." if group == "male" else ""))
    assert run.concordance("WAR")[["group", "word", "after"]].drop_duplicates().to_numpy().tolist() == [
        ["male", "war", "."]
    ]
    assert "male: 40 uses" in cli("concordance", "run", "war")[1]
