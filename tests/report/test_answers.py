"""The everyday answer that opens each report, for models whose right answer is known."""

import json
import re
from pathlib import Path

import pytest

import epicene
from epicene.report.everyday import percent, roughly
from tests.report.gallery import TEXTS, Gallery, bubbly, leaning
from tests.support.chatters import Chatter
from tests.support.fakes import QUICK, SMALL, Prefers, Scorer, reviews
from tests.support.pronouns import about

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
        ("texts", "“bubbly” is in 100% of the female texts, against 0% of the male ones, and 2 more words"),
        ("even_texts", "We find no clear difference in the words used for the groups"),
        ("factors", "their words by gender"),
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
    assert "do not clearly move its wording the expected way" in answer(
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
