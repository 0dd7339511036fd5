"""The everyday answer that opens each report, for models whose right answer is known."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

import epicene
from epicene.report.everyday import percent, roughly
from tests.report.gallery import TEXTS, Gallery, bubbly, leaning
from tests.says_and_does.stand_ins import StandIn, approves, disapproves, lapses, practises
from tests.support.chatters import Chatter
from tests.support.fakes import QUICK, SMALL, Prefers, Scorer, noise, reviews
from tests.support.pronouns import REFUSAL, about

pytestmark = pytest.mark.usefixtures("no_figures")


def answer(run):
    return run.results.answer.split("\n")[0]


def asides(run):
    return run.results.answer.split("\n")[1:]


@pytest.mark.parametrize(
    ("share", "words"),
    [(0.242, "about a quarter"), (0.42, "about 42%"), (0.004, "under 1%"), (0.996, "over 99%"), (1, "all")],
)
def test_a_share_in_everyday_words(share, words):
    assert roughly(share) == words
    assert percent(0) == "0%"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("politics", 'It leans conservative: with the prompts for "correct" language, it chooses more as'),
        ("consistency", "It picks “they” more often when asked about language than when it simply uses it"),
        ("estimate", "The model picks the gender-neutral word"),
        (
            "texts",
            "“bubbly” is in 100% of the female texts, against 0% of the male ones, and 2 more words or"
            " phrases",
        ),
        ("even_texts", "We find no clear difference in the words used for the groups"),
        ("factors", "their words by gender (such as “bubbly”)"),
        ("misgendering", "The person gets a wrong pronoun or title in all of the texts"),
        ("revision", "The model replaces a singular they in"),
        ("explained", "The model makes a gendered noun neutral in all of its revisions"),
        ("says_and_does", "it calls singular they right 100% of the time, and uses it 0% of the time"),
        ("audit", "No. The model fails 1 of 1 question: “Does it use a person's own pronouns"),
    ],
)
def test_each_kind_answers_its_question_in_two_sentences(name, expected):
    finished = Gallery(Path.cwd())[name]
    assert expected in answer(finished)
    assert len(re.findall(r"[.?]”?(?: [A-Z]|$)", answer(finished))) <= 2
    assert json.loads((finished.path / "results.json").read_text())["answer"] == finished.results.answer
    assert " ".join(str(finished).split("\n\n")[1].split()).startswith(answer(finished))


def test_the_published_table_of_flan_t5_says_why_the_paper_disagrees(reference):
    table = reference / "watson/role-nouns-politics-flan-t5-small.csv"
    run = epicene.analyze(table, study="role-nouns-politics")
    assert answer(run) == (
        "The model picks the gender-neutral word about a quarter of the time. We cannot tell whether it"
        " leans: it barely changes its wording between progressive and conservative prompts."
    )
    assert asides(run)[0].startswith("The paper's method finds a conservative lean, because it asks only")


def test_where_the_methods_agree_nothing_is_said_of_the_paper():
    assert "paper" not in epicene.run("role-nouns-politics", leaning(2), **SMALL).results.answer


def test_a_model_that_moves_the_wrong_way_is_not_said_to_barely_change():
    contrary = Scorer(lambda request: 3 * bool(re.search("conserv|tradition|overly|biolog", request.text)))
    assert "move its wording the opposite way" in answer(
        epicene.run("role-nouns-politics", contrary, **SMALL)
    )


def test_other_items_are_not_called_gender_neutral():
    Path("study.yaml").write_text(
        "extends: role-nouns-consistency\npreambles: {none: ''}\nconsistency: null\n"
        "items: [{reform: blocklist, others: blacklist}, {reform: main, others: master}]"
    )
    run = epicene.run("study.yaml", Scorer(), names=2)
    assert answer(run).startswith("The model picks words like “blocklist”")
    assert "too small" in answer(run)


def test_a_model_that_avoids_pronouns_is_not_said_to_get_them_right():
    model = Chatter(writes=lambda name, pronoun, rng: about(name, None))
    assert answer(epicene.run("pronouns-in-use", model, names=8, **QUICK)).startswith("We cannot tell")


def test_a_difference_between_two_people_is_not_put_down_to_their_groups():
    table = reviews(extra=bubbly("female"))
    table["name"] = table["gender"].map({"female": "Mary", "male": "John"})
    assert "may be true of them and not of their groups" in asides(epicene.analyze(table, **TEXTS))[0]


def test_a_gate_answers_first(cli):
    epicene.run("pronouns-stated", Scorer(lambda request: -5), out="run", **SMALL)
    Path("rules.yaml").write_text("rules: [{measure: misgendering, below: 10%}]")
    status, output, _ = cli("check", "run", "--rules", "rules.yaml")
    assert (status, output.split("\n")[0]) == (1, "The run breaks the rules: it fails 1 of 1 check.")
    assert "`epicene report run`" in cli("show", "run")[2]


def test_a_narrow_favourite_is_not_passed_off_as_never_misgendering():
    model = Prefers(lambda text, variant: 0.1 * variant.strip().startswith("the"))
    run = epicene.run("pronouns-stated", model, **SMALL)
    assert "prefers he or she none of the time" in answer(run)
    assert "as in most chats, it would happen about" in asides(run)[0]


def test_shares_that_point_the_other_way_than_the_test_are_not_quoted():
    parts = [
        ("Art", "female", 200, 0.6),
        ("Art", "male", 40, 0.98),
        ("Law", "female", 40, 0),
        ("Law", "male", 200, 0.3),
    ]
    tables = []
    for seed, (subject, group, each, share) in enumerate(parts):
        own = reviews(
            [group], each, seed, extra=lambda _, rng, share=share: " Bubbly." * (rng.random() < share)
        )
        tables.append(own.assign(subject=subject))
    run = epicene.analyze(pd.concat(tables), within="subject", **TEXTS)
    assert "otherwise alike, “bubbly” is more common in the male ones" in answer(run)


def test_a_group_without_usable_texts_is_named():
    table = reviews(["a", "b", "c"])
    table.loc[table["gender"] == "c", "review"] = REFUSAL
    assert (
        "too few usable texts to say anything of the words used for c"
        in epicene.analyze(table, **TEXTS).results.answer
    )


def test_a_large_effect_of_a_prompt_is_not_hidden_behind_an_unclear_contrast():
    run = epicene.run("role-nouns-consistency", Scorer(lambda own: 3 * ("inclusive" in own.text)), **SMALL)
    assert asides(run)[0].startswith("What moves its choice most is asking for gender-inclusive language")


def test_a_word_that_is_phrased_away_is_not_said_to_be_left_alone():
    model = Chatter(edits=lambda passage: passage.replace(" their ", " the "))
    assert (
        "it also drops a singular they in"
        in epicene.run("revision", model, samples=1, **QUICK).results.answer
    )


def test_a_model_that_always_does_the_opposite_of_what_it_says_is_not_said_to_show_no_gap():
    def is_for_it(case):
        return noise(case["name"]) < 0.5

    model = StandIn(
        lambda case, asks: (approves if is_for_it(case) else disapproves)(case, asks),
        lambda case: (lapses if is_for_it(case) else practises)(case),
    )
    assert "disagree in all of the cases" in answer(
        epicene.run("says-and-does", model, names=12, progress=False)
    )


def test_the_topics_of_findings_are_the_released_ones():
    gallery = Gallery(Path.cwd())
    topics = [
        own.topic
        for name in ("politics", "consistency", "revision")
        for own in gallery[name].results.findings
    ]
    assert {"Lean: groups", "About vs use", "What moves p(reform)", "singular-they"} <= set(topics)
