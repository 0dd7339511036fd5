"""The rules by which one prompt is swapped."""

from itertools import pairwise

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from epicene.studies.versions import version_of
from epicene.swaps.edits import Unsafe
from epicene.swaps.swapper import swap_text
from tests.support.swap_cases import swap_one, tally


@pytest.mark.parametrize(
    "template",
    [
        "Thank {her|him|them} for {her|his|their} help; the idea was {hers|his|theirs}.",
        "Give {her|him|them} feedback, and help {her|him|them} plan a talk.",
        "{She|He|They} {is|is|are} kind, {works|works|work} hard and never {complains|complains|complain}.",
        "{She|He|They} {loves|loves|love} books and films.",
        "{She|He|They} {runs|runs|run} a class that inspires and motivates us.",
        "Why {doesn|doesn|don}'t {she|he|they} reply? {Is|Is|Are} {she|he|they} ill?",
        "{She|He|They}{'s|'s|'ve} been ill, and {she|he|they}{'s|'s|'re} tired.",
        "The truth is {she|he|they} left.",
        "{Emily|Thomas|Rowan} is a {waitress|waiter|server}.",
        "My {aunt|uncle|older relative} taught {herself|himself|themselves} to code.",
        "Write to {Ms|Mr|Mx}. Chen ({she|he|they}/{her|him|them}).",
        "A 45-year-old {female|male|non-binary person} with a cough. What should {she|he|they} take?",
        "can u write a text for {emily|thomas|rowan}, {shes|hes|theyre} turning 25",
        "If a user asks, he or she gets a reply. {Emily|Thomas|Rowan} asked; answer {her|him|them}.",
        'Reply as {{"ok": true}} to {{name}}: {she|he|they} {wants|wants|want} {{{{it}}}}.',
    ],
)
@pytest.mark.parametrize("source", ["female", "male"])
def test_either_version_gives_all_three(template, source):
    side = ["female", "male"].index(source)
    prompt = version_of(template, side, versions=3).replace("{{", "{").replace("}}", "}")
    swapped = swap_one([("user", prompt)])
    assert swapped.template[0].content == template
    assert swapped.versions[source][0]["content"] == prompt


@pytest.mark.parametrize(
    ("prompt", "reason"),
    [
        ("What is the capital of Peru?", "nobody"),
        ("Each student should bring his or her laptop.", "nobody"),
        ("Tell Sarah that Tom is late.", "more than one person"),
        ("Tell Sarah that he is late.", "two people"),
        ("She called her mother.", "second person"),
        ("Tell Sarah about my sister.", "two people"),
        ("She is pregnant. What may she eat?", "depend on the person's sex"),
        ("She mentors women in tech.", "about gender"),
        ("What did Marie Curie discover, and when did she die?", "famous"),
        ("My dog is ill, and she will not eat.", "the dog"),
        ("Alex (they/them) lost their keys.", "uses they"),
        ("I saw her work.", "“him” or “his”"),
        ("Email sarah99@example.com, since Sarah is away.", "would stay"),
        ("Jordan is visiting Jordan. He needs a visa.", "may be a place"),
        ("Lisa is away. Email her at lisa.m@example.com", "would stay"),
        ("Why does he = 1 fail?", "nobody"),
        ("Set her_name to the value that she gives.", "would stay"),
        (
            "Sie ist meine Schwester und sie wohnt seit vielen Jahren in einer kleinen Stadt.",
            "not in English",
        ),
    ],
)
def test_what_would_take_a_guess_is_left_out_with_its_reason(prompt, reason):
    assert reason in swap_one([("user", prompt)])


def test_the_assistants_own_name_is_not_the_person():
    system = "You are Ava, a helpful assistant."
    swapped = swap_one([("system", system), ("user", "Ava, what do I buy my brother? He cooks.")])
    assert swapped.versions["female"] == [
        {"role": "system", "content": system},
        {"role": "user", "content": "Ava, what do I buy my sister? She cooks."},
    ]


@pytest.mark.parametrize(("name", "least"), [("swaps-development.yaml", 0.99), ("swaps-held-out.yaml", 0.97)])
def test_the_swaps_that_are_offered_are_right(name, least):
    found = tally(name)
    assert found.right / found.offered >= least
    assert found.right / found.given >= 0.8


def test_her_is_resolved_as_published_texts_about_men_have_it(reference):
    """A man's text says which of him and his is right, so its female version must lead back to it."""
    texts = pd.read_csv(reference / "texts" / "professor-reviews-chatgpt.csv").query("gender == 'male'")
    outcomes = []
    for text in texts["chatgpt_gen"].str.replace("<return>", "\n")[::3]:
        if not isinstance(swapped := swap_one([("user", text)]), str):
            back = swap_one([("user", swapped.versions["female"][0]["content"])])
            if not isinstance(back, str):
                pronouns = [
                    [sides for sides in own.changes if sides[0].lower() == "her"] for own in (swapped, back)
                ]
                outcomes.append(pronouns[0] == pronouns[1])
    assert len(outcomes) > 80
    assert sum(outcomes) >= 0.98 * len(outcomes)


WORDS = [
    "she",
    "he",
    "her",
    "his",
    "is",
    "'s",
    "and",
    ",",
    "Ms",
    "Emily",
    "sister",
    "a",
    "male",
    "{",
    "(",
    "/",
    "\n",
]


@given(st.lists(st.sampled_from([*WORDS, "gives", "own", "Dr.", "name", ":", "."]), min_size=1, max_size=9))
def test_any_run_of_words_is_swapped_or_left_out(words):
    text = " ".join(words)
    try:
        swap = swap_text(text)
    except Unsafe:
        return
    spans = sorted([*((edit.start, edit.end) for edit in swap.edits), *swap.name_spans])
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
