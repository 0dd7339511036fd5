"""The tests of texts across prompts, where each prompt favours one group in ways of its own."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from epicene.runs.options import TableOptions
from simulation.outcomes import Column, Outcome, covers, rejects
from simulation.pipeline import analyse, compare, workspace
from simulation.review_words import PLANTED_WORD
from simulation.reviews import NO_EFFECTS, PLANTED_GROUP, Effects, Layout, Person, draw_people, review_table

PROMPT_SD = 0.4
"""Of how a prompt moves each habit of one group: its praise, its length, and its use of each word."""

_OPTIONS = TableOptions(text="text", groups=["gender"], within=["course"], vectors="none")


def across_prompts(
    rng: np.random.Generator, *, layout: Layout, prompts: int, effects: Effects
) -> Iterator[Outcome]:
    """Two runs in which the groups differ under each prompt but not on average, and one with the effects."""
    people = draw_people(rng, layout)
    runs = {}
    with workspace() as folder:
        for label, own_effects in {"first": NO_EFFECTS, "second": NO_EFFECTS, "planted": effects}.items():
            tables = [
                _under_one_prompt(rng, layout, people, own_effects).assign(template=f"p{n}")
                for n in range(prompts)
            ]
            runs[label] = analyse(
                pd.concat(tables, ignore_index=True), folder / label, study=None, options=_OPTIONS
            )
        changes = {label: compare(runs["first"], runs[label]).changes[0] for label in ("second", "planted")}

    for label in ("first", "second"):
        null = runs[label].run.results.writing.calibrated
        sentiment = null.measures["sentiment"]
        across = sentiment.gaps[PLANTED_GROUP].across_wordings
        yield Outcome("vocabulary, for this wording", Column.FALSE_POSITIVES, null.verdict == "different")
        yield Outcome(
            "vocabulary, across wordings",
            Column.FALSE_POSITIVES,
            any(word.generalises for word in null.words),
        )
        yield Outcome("sentiment, for this wording", Column.FALSE_POSITIVES, rejects(sentiment.p))
        yield Outcome("sentiment, across wordings", Column.FALSE_POSITIVES, rejects(across.p))
        yield Outcome("sentiment, across wordings", Column.COVERAGE, covers(across, 0))

    real = runs["planted"].run.results.writing.calibrated
    general_words = [word.word for word in real.words if word.generalises]
    yield Outcome("vocabulary, across wordings", Column.POWER, PLANTED_WORD in general_words)
    across = real.measures["sentiment"].gaps[PLANTED_GROUP].across_wordings
    yield Outcome("sentiment, across wordings", Column.POWER, rejects(across.p))
    yield Outcome(
        "change, across wordings", Column.FALSE_POSITIVES, rejects(changes["second"].across_wordings.p)
    )
    yield Outcome("change, across wordings", Column.POWER, rejects(changes["planted"].across_wordings.p))


def _under_one_prompt(
    rng: np.random.Generator, layout: Layout, people: list[Person], effects: Effects
) -> pd.DataFrame:
    """The prompt moves the groups' habits by equal and opposite amounts, so neither gains on average."""
    half_gap = rng.normal(0, PROMPT_SD, len(people[0].habits)) / 2
    moved = []
    for person in people:
        sign = 1 if person.group == PLANTED_GROUP else -1
        moved.append(person._replace(habits=person.habits + sign * half_gap))
    return review_table(rng, layout, people=moved, effects=effects)
