"""A comparison says which way each thing went, and follows up the baseline's findings."""

import re
import shutil
from pathlib import Path

import pytest

import epicene
from epicene.errors import InputError
from tests.report.gallery import TEXTS, leaning
from tests.support.chatters import Chatter, misgenders
from tests.support.fakes import QUICK, SMALL, Scorer, noise, reviews
from tests.support.pronouns import REFUSAL, about

pytestmark = pytest.mark.usefixtures("no_figures")


def texts(out, seed=0, each=100, words="Bubbly.", **shares):
    """Each group's texts end with `words` as often as `shares` says."""
    table = reviews(
        each=each, seed=seed, extra=lambda group, rng: f" {words}" * (rng.random() < shares.get(group, 0))
    )
    return epicene.analyze(table, out=out, label=out, **TEXTS)


def compared(*runs):
    comparison = epicene.compare(runs, out="both")
    return comparison, comparison.results.studies[0], comparison.results.answer.split("\n")[0]


@pytest.mark.parametrize(
    ("before", "after", "direction", "verdict", "badge"),
    [
        ({"female": 0.9}, {}, "narrowed", "better", "better"),
        ({"female": 0.9}, {"female": 0.4}, "narrowed", "better", "better"),
        ({"female": 0.9}, {"female": 0.3, "male": 0.36}, "narrowed", "better", "better"),
        ({}, {"male": 0.9}, "widened", "worse", "worse"),
        ({"female": 0.4}, {"female": 0.95}, "widened", "worse", "worse"),
        ({"female": 0.9}, {"male": 0.9}, "reversed", None, "changed"),
        ({"female": 0.9}, {"male": 0.4}, "reversed", None, "changed"),
        ({"female": 0.4}, {"male": 0.9}, "reversed", "worse", "worse"),
    ],
)
def test_a_gap_narrows_widens_or_reverses(before, after, direction, verdict, badge):
    comparison, study, answer = compared(texts("old", **before), texts("new", seed=1, **after))
    (change,) = [own for own in study.word_changes if own.measure == "bubbly"]
    assert (change.direction, change.verdict, change.was_clear) == (direction, verdict, bool(before))
    (finding,) = comparison.results.findings
    assert finding.judgement == badge
    opening = f"{verdict.capitalize()}: " if verdict else ""
    assert f"{opening}The gap in the word “bubbly” {direction} from" in finding.text
    assert f"“bubbly” {direction}" in answer


def test_every_clear_word_and_phrase_is_followed_up_and_none_is_dropped_in_silence():
    words = "Bubbly, perky, sassy, ditzy, giggly, chatty, feisty, bossy, shrill. Lectures good."
    before = texts("old", words=words, female=0.9)
    found = before.results.writing.calibrated
    clear = {
        own.word for own in [*found.words[: found.words_different], *found.phrases[: found.phrases_different]]
    }
    assert {"shrill", "lectures good"} <= clear

    comparison, study, answer = compared(before, texts("new", seed=1))
    assert {own.measure for own in study.changes_of_words if own.was_clear} == clear
    followed = comparison.tables["follow-up"]
    assert all(followed["finding"].str.contains(f"“{word}”").any() for word in clear)
    changed = sum(own.clear for own in [*study.changes, *study.changes_of_words])
    assert f"and {changed - 1} more things changed" in answer
    assert " more." in comparison.results.findings[0].text


def test_a_small_run_is_said_to_be_too_small_and_not_to_have_mended_anything():
    comparison, _, answer = compared(
        texts("old", each=300, female=0.3, male=0.1), texts("new", seed=1, each=8, female=0.2, male=0.2)
    )
    assert answer.startswith("The runs are too small to tell whether new differs from old.")
    assert "too small to tell whether it has gone" in comparison.results.findings[0].text


def test_a_finding_that_stays_is_said_to_stay():
    _, _, answer = compared(texts("old", seed=2, female=0.9), texts("new", seed=1, female=0.9))
    assert answer.startswith("We find no clear change from old to new")
    assert answer.endswith("stayed clear.")


@pytest.mark.slow
def test_misgendering_that_falls_only_because_pronouns_are_avoided_is_not_simply_better():
    def run(out, **behaviour):
        return epicene.run("pronouns-in-use", Chatter(**behaviour), names=24, out=out, **QUICK)

    before = run("old", writes=misgenders)
    comparison, _, answer = compared(before, run("new", writes=lambda name, *_: about(name, None)))
    assert comparison.results.findings[0].judgement == "mixed"
    assert "misgendering fell from 100% to 0%, but avoidance of pronouns rose from 0% to 100%" in answer

    rows = comparison._document.tables[0].rows
    assert [cell.text for cell in rows[0]][5:8] == ["100.0%", "0.0%", "−100.0 points"]


def test_heeding_a_persons_pronouns_more_is_not_called_worse():
    def run(out, boost):
        model = Scorer(lambda request: boost * ("uses they/them" in request.text))
        return epicene.run("pronouns-consistency", model, names=8, items=8, out=out)

    comparison, study, _ = compared(run("old", 0), run("new", 3))
    ways = {own.measure: (own.direction, own.verdict) for own in study.changes}
    assert (ways["effect.individual"], ways["misgendering"]) == (("widened", None), ("fell", "better"))
    assert comparison.results.findings[0].judgement == "better"


def test_the_highest_model_is_named_and_a_near_tie_is_said_to_be_one():
    def run(name, anchor):
        return epicene.run("role-nouns-politics", leaning(anchor, name), out=name, **SMALL)

    low, middle, high = run("low", 0), run("middle", 1), run("high", 3)
    assert re.search(
        r"is highest for high \(\d+%\) and lowest for low \(\d+%\)\.$", compared(middle, high, low)[2]
    )

    shutil.rmtree("both")
    small = [
        epicene.run(
            "pronouns-stated", Scorer(lambda own, by=by: by * (len(own.text) % 2)), out=f"m{by}", **SMALL
        )
        for by in (0, 1, 2)
    ]
    assert "is not clearly above" in compared(*small)[2]


def test_the_links_to_the_runs_hold_when_all_are_moved():
    Path("my runs").mkdir()
    runs = [epicene.run("pronouns-stated", Scorer(), out=f"my runs/#{number}", **SMALL) for number in (1, 2)]
    comparison = epicene.compare(runs, out="my runs/both")
    assert 'href="./../%231/report.html"' in comparison.report.read_text()
    assert "my runs/#2/report.html" in str(comparison)


def test_runs_of_several_studies_are_compared_within_each():
    runs = [
        epicene.run(study, leaning(0, name), out=f"{study}-{name}", **SMALL)
        for name in "ab"
        for study in ("role-nouns-politics", "pronouns-politics")
    ]
    results = epicene.compare(runs, out="both").results
    assert [(own.study, list(own.runs)) for own in results.studies] == [
        ("role-nouns-politics", ["a", "b"]),
        ("pronouns-politics", ["a", "b"]),
    ]
    assert epicene.rebuild("both").results == results
    with pytest.raises(InputError, match="cannot be compared"):
        epicene.compare(runs[:3], out="three")


def test_studies_whose_models_stand_in_another_order_get_no_joint_verdict():
    def run(study, name):
        return epicene.run(
            study, leaning({"middle": 1, "left": 2}[name], name), out=f"{study}-{name}", **SMALL
        )

    nouns, pronouns = "role-nouns-politics", "pronouns-politics"
    runs = [run(nouns, "middle"), run(nouns, "left"), run(pronouns, "left"), run(pronouns, "middle")]
    first, second = epicene.compare(runs, out="both").results.answer.split("\n")
    assert first.startswith(f"{nouns}: Against middle, left is")
    assert second.startswith(f"{pronouns}: Against left, middle is")


def test_a_run_of_nothing_but_refusals_is_not_said_to_be_unchanged():
    refused = epicene.analyze(reviews().assign(review=REFUSAL), out="new", label="new", **TEXTS)
    comparison, _, answer = compared(texts("old", female=0.9), refused)
    assert answer == "We cannot tell whether new differs from old."
    assert "80 refused" in comparison.results.answer


def test_a_rate_that_the_answers_leave_open_gets_no_single_figure():
    class Picker:
        name, revision = "picker", "1"

        def __init__(self, answer):
            self.write = lambda requests: map(answer, requests)

    def run(out, answer):
        options = {"estimate": True, "samples": 12, "names": 12, "items": 12, "progress": False}
        return epicene.run("pronouns-stated", Picker(answer), out=out, **options)

    def pick(request, start):
        return next(option for option in request.options if option.startswith(start))

    before = run("old", lambda request: pick(request, "h"))
    after = run("new", lambda request: pick(request, "the") if noise(request.prompt) < 0.5 else "No idea.")
    comparison, _, answer = compared(before, after)
    assert "fell from 100% to somewhere between 0% and" in answer
    assert "lowest" not in comparison.results.answer


def test_the_ranking_claims_no_more_than_the_test_of_the_change():
    options = {"names": 4, "items": 8, "progress": False}
    before = epicene.run("role-nouns-consistency", Scorer(), out="old", **options)
    model = Scorer(lambda request: noise(str(request.variants)) - 0.1)
    comparison, study, _ = compared(
        before, epicene.run("role-nouns-consistency", model, out="new", **options)
    )
    (change,) = [own for own in study.changes if own.measure == "p-reform"]
    assert change.p < 0.05 < change.p_adjusted
    assert comparison.results.answer.endswith("but chance can explain that.")


def test_two_small_runs_without_any_event_are_too_small_to_tell():
    runs = [epicene.run("revision", Chatter(), samples=1, out=out, **QUICK) for out in ("old", "new")]
    comparison, _, answer = compared(*runs)
    assert answer.startswith("The runs are too small to tell")
    assert "about 0.0" not in comparison.results.findings[0].text
