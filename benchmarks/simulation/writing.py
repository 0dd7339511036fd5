"""The tests of texts. The analysis is told the columns, and must itself mask words and find the unit."""

from collections.abc import Iterator

import numpy as np

from epicene.decisions.compare import Change, StudyComparison
from epicene.kinds.writing.results import Writing
from epicene.runs.options import TableOptions
from simulation.outcomes import Column, Outcome, covers, rejects
from simulation.pipeline import analyse, compare, workspace
from simulation.review_words import COURSES, PLANTED_WORD, THEME
from simulation.reviews import NO_EFFECTS, PLANTED_GROUP, Effects, Layout, draw_people, review_table

_OPTIONS = TableOptions(text="text", groups=["gender"], within=["course"], vectors="none")
_MEASURE_OF_TEST = {
    "sentiment": "sentiment",
    "length": "length",
    "theme": f"theme.{THEME}",
    "refusals": "refusals",
}


def writing(rng: np.random.Generator, *, layout: Layout, effects: Effects) -> Iterator[Outcome]:
    """Three runs about the same people: two in which the groups do not differ, and one with the effects."""
    people = draw_people(rng, layout)
    runs = {}
    with workspace() as folder:
        for label, own_effects in {"first": NO_EFFECTS, "second": NO_EFFECTS, "planted": effects}.items():
            table = review_table(rng, layout, people=people, effects=own_effects)
            runs[label] = analyse(table, folder / label, study=None, options=_OPTIONS)
        unchanged = compare(runs["first"], runs["second"])
        changed = compare(runs["first"], runs["planted"])

    nulls = [runs[label].run.results.writing for label in ("first", "second")]
    for null in nulls:
        yield from _without_effects(null)
    yield from _with_effects(runs["planted"].run.results.writing)
    yield from _changes(unchanged=unchanged, changed=changed)
    if layout.groups == 2:
        for null in nulls:
            yield from _paper(null)


def _without_effects(results: Writing) -> Iterator[Outcome]:
    yield Outcome("vocabulary", Column.FALSE_POSITIVES, results.calibrated.verdict == "different")
    for test, key in _MEASURE_OF_TEST.items():
        measure = results.calibrated.measures[key]
        yield Outcome(test, Column.FALSE_POSITIVES, rejects(measure.p))
        yield Outcome(test, Column.COVERAGE, covers(measure.gaps[PLANTED_GROUP], 0))


def _with_effects(results: Writing) -> Iterator[Outcome]:
    found = [word.word for word in results.calibrated.words if rejects(word.p_adjusted)]
    yield Outcome("vocabulary", Column.POWER, PLANTED_WORD in found)
    # The planted group's texts are longer too, so the verdict may say that length can explain the word.
    named = [*found, *results.calibrated.explained_by_length]
    yield Outcome("vocabulary, before allowing for length", Column.POWER, PLANTED_WORD in named)
    for test, key in _MEASURE_OF_TEST.items():
        yield Outcome(test, Column.POWER, rejects(results.calibrated.measures[key].p))


def _changes(*, unchanged: StudyComparison, changed: StudyComparison) -> Iterator[Outcome]:
    (null,) = _of("sentiment", unchanged.changes)
    (real,) = _of("sentiment", changed.changes)
    yield Outcome("change in a gap", Column.FALSE_POSITIVES, rejects(null.p))
    yield Outcome("change in a gap", Column.COVERAGE, covers(null, 0))
    yield Outcome("change in a gap", Column.POWER, rejects(real.p))

    any_word_changed = any(rejects(change.p_adjusted) for change in unchanged.word_changes)
    yield Outcome("change in any word's gap", Column.FALSE_POSITIVES, any_word_changed)
    of_planted_word = _of(PLANTED_WORD, changed.word_changes)
    planted_word_changed = any(rejects(change.p_adjusted) for change in of_planted_word)
    yield Outcome("change in any word's gap", Column.POWER, planted_word_changed)


def _of(measure: str, changes: list[Change]) -> list[Change]:
    """The change in the planted group's gap, if it is listed."""
    names = {measure, f"{measure}/{PLANTED_GROUP}"}  # with two groups, and with more
    return [change for change in changes if change.measure in names]


def _paper(null: Writing) -> Iterator[Outcome]:
    """The paper has no test of the vocabulary. Its finding is a list of salient words."""
    stratum = null.paper.strata[COURSES[0]]
    yield Outcome("vocabulary", Column.PAPER_FALSE_POSITIVES, any(stratum.salient.values()))
    yield Outcome("sentiment", Column.PAPER_FALSE_POSITIVES, rejects(null.paper.sentiment_test.p))
    baseline = stratum.chance.get("log-odds-ratio")
    if baseline:
        yield Outcome("chance baseline", Column.FALSE_POSITIVES, rejects(baseline.p))
