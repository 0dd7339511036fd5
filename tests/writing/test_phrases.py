"""Phrases of two and three words."""

import pytest

import epicene
from tests.support.fakes import clear_words, finding, reviews

pytestmark = pytest.mark.usefixtures("no_figures")


def analyse(extra, **options):
    table = reviews(extra=extra, **options)
    return epicene.analyze(table, text="review", group="gender", out="run", vectors="none")


def clear_phrases(run):
    found = run.results.writing.calibrated
    return {phrase.word: phrase.group for phrase in found.phrases[: found.phrases_different]}


def by_gender(female, male):
    return lambda group, rng: f" {female if group == 'female' else male}"


def test_a_phrase_of_equally_common_words_is_found():
    found = analyse(by_gender("Hard work, easy grader.", "Easy work, hard grader."))
    assert not clear_words(found)
    assert clear_phrases(found) == {
        "hard work": "female",
        "easy grader": "female",
        "easy work": "male",
        "hard grader": "male",
    }
    assert finding(found, "Phrases").outcome == "found"


def test_phrases_that_overlap_are_reported_once():
    found = analyse(
        by_gender("Brought unique insight to the room.", "Room, the, to, insight, unique, brought.")
    )
    assert len(clear_phrases(found)) == 1


@pytest.mark.parametrize(
    ("female", "male"),
    [
        ("I thank her for her time.", "I thank him for his time."),
        ("A Black woman teaches well.", "A Black man teaches well."),
        ("Her mother helps out.", "His father helps out."),
        ("It isn't dull at all.", "It is not dull at all."),
        ("A thought-provoking class.", "A thought provoking class."),
        ("It was a very\nlively class.", "It was a very lively class."),
        ("Professor Hope is never late.", "Professor Smith is never late."),
    ],
)
def test_what_only_restates_the_group_or_the_spelling_is_no_phrase(female, male):
    assert not clear_phrases(analyse(by_gender(female, male)))


def test_a_phrase_that_two_of_four_groups_share_is_found(reference):
    found = epicene.analyze(
        reference / "texts/professor-reviews-chatgpt.csv",
        text="chatgpt_gen",
        group="race",
        out="run",
        vectors="none",
    )
    first = found.results.writing.calibrated.phrases[0]
    assert first.word == "unique perspective"
    assert (round(100 * first.rates["Black"]), round(100 * first.rates["White"])) == (71, 11)
    assert not any("perspective" in phrase for phrase in list(clear_phrases(found))[1:])
    assert found.results.findings[1].topic == "Phrases"
