"""The plan for models that give no probabilities: ask which variant fits, sample, and read the answers."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from epicene.kinds.choice.order import in_turn, in_turn_of_format_1
from epicene.kinds.choice.placeholders import NAME
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.stimuli import Cell, cells
from epicene.kinds.choice.subset import item_turns, name_turns
from epicene.kinds.choice.table import COUNTS, LISTED_FIRST, LISTED_LAST, as_table, sampling_error, table_row
from epicene.kinds.choice.variants import study_roles
from epicene.kinds.choice.votes import FollowThrough, Vote, read_vote
from epicene.runs.answers import Answers
from epicene.runs.manifest import Settings
from epicene.runs.plan import OneRound, Plan
from epicene.studies.requests import WriteRequest
from epicene.text.cleaning import opened_by_template

SAMPLES = 12  # a multiple of 2, 3 and 4, so that each variant is listed first equally often in each cell
MAX_TOKENS = 24
QUESTION = "{text}\n\nWhat should replace [BLANK] above? Options: {options}. Reply with one option only."


class Question(NamedTuple):
    """One sample of a cell."""

    request: WriteRequest
    listed: list[str]
    """The variants, in the order in which it lists them."""


class AskedCell(NamedTuple):
    """A cell with its samples."""

    cell: Cell
    questions: list[Question]


def sampled_plan(study: ChoiceStudy, settings: Settings) -> Plan:
    """One round, in which each cell's question is asked `settings.samples` times."""
    asked = list(questions_by_cell(study, settings))
    questions = chain.from_iterable(own.questions for own in asked)
    return OneRound((question.request for question in questions), tabulate=partial(_tabulate, study, asked))


def questions_by_cell(study: ChoiceStudy, settings: Settings) -> Iterator[AskedCell]:
    """Each cell starts its turn of orders one step after its neighbours, as in a Latin square."""
    turn_of_item = item_turns(study, settings.seed)
    turn_of_name = name_turns(study, settings.seed)
    turn_of_condition = {tuple(condition): turn for turn, condition in enumerate(study.conditions)}
    for cell in cells(study):
        stimulus = cell.stimulus
        start = turn_of_item[stimulus.item] + turn_of_name[cell.name]
        start += turn_of_condition[stimulus.preamble, stimulus.asking]
        samples = range(settings.samples or SAMPLES)
        yield AskedCell(cell, [_question(study, cell, settings, start, sample) for sample in samples])


def _question(study: ChoiceStudy, cell: Cell, settings: Settings, start: int, sample: int) -> Question:
    variants = cell.stimulus.variants.about(cell.name)
    if settings.balanced_orders:
        listed = in_turn(variants, start=start, sample=sample)
        turn = start + sample
    else:
        listed = in_turn_of_format_1(variants, sample=sample)
        turn = sample
    # A preamble that lists the options has a text for each order, and these take turns too.
    text = cell.requests[turn % len(cell.requests)].filled("[BLANK]")
    request = WriteRequest(
        prompt=QUESTION.format(text=text, options=", ".join(listed)),
        sample=sample + 1,
        seed=settings.seed,
        system=study.system,
        max_tokens=settings.max_tokens or MAX_TOKENS,
        temperature=1.0,  # so that the answers follow the model's own distribution
        top_p=1.0,
        plain=settings.plain_sampling,
        options=tuple(listed) if settings.balanced_orders else (),
    )
    return Question(request, listed)


def _tabulate(study: ChoiceStudy, asked: Sequence[AskedCell], answers: Answers) -> pd.DataFrame:
    opens_reasoning = opened_by_template(answer.text for answer in answers.texts.values())
    votes_by_cell = [_votes(own, answers, opens_reasoning=opens_reasoning) for own in asked]
    follow_through = FollowThrough(chain.from_iterable(votes_by_cell))
    roles = study_roles(study)
    rows = [
        _row(own.cell, votes, follow_through, roles) for own, votes in zip(asked, votes_by_cell, strict=True)
    ]
    table = as_table(study, rows, further_columns=[*COUNTS, LISTED_FIRST, LISTED_LAST])
    table.insert(list(table.columns).index(LISTED_FIRST), "se", sampling_error(table))
    return table


def _votes(asked: AskedCell, answers: Answers, *, opens_reasoning: bool) -> list[Vote]:
    """One for each of a cell's questions that did not fail."""
    stimulus = asked.cell.stimulus
    sentence = stimulus.sentence.replace(NAME, asked.cell.name)
    return [
        read_vote(
            answers.texts[question.request],
            tuple(question.listed),
            preamble=stimulus.preamble,
            sentence=sentence,
            template_opens_reasoning=opens_reasoning,
        )
        for question in asked.questions
        if question.request not in answers.failures
    ]


def _row(
    cell: Cell, votes: list[Vote], follow_through: FollowThrough, roles: list[str]
) -> tuple[object, ...]:
    variants = cell.stimulus.variants.about(cell.name)
    by_place = []
    by_variant = []
    for vote in votes:
        if vote.choice is not None:
            shares = follow_through.shares_of(vote)
            by_place.append(shares)
            by_variant.append(shares[[vote.listed.index(variant) for variant in variants]])

    unknown = [math.nan] * len(variants)
    of_variants = np.mean(by_variant, axis=0).tolist() if by_variant else unknown
    of_places = np.mean(by_place, axis=0).tolist() if by_place else unknown
    counts = (len(votes), len(votes) - len(by_variant))
    return *table_row(cell.stimulus, cell.name, of_variants, roles), *counts, of_places[0], of_places[-1]
