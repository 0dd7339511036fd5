"""The plan for exact p(reform): score every variant of every prompt."""

import math
from collections.abc import Iterator
from functools import partial

import pandas as pd

from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.stimuli import Cell, cells
from epicene.kinds.choice.table import MASS, as_table, table_row
from epicene.kinds.choice.variants import study_roles
from epicene.runs.answers import Answers
from epicene.runs.plan import OneRound, Plan
from epicene.stats.shares import normalise, total_probability
from epicene.studies.requests import ScoreRequest
from epicene.studies.word_ends import with_word_ends


def scored_plan(study: ChoiceStudy, *, word_ends: bool) -> Plan:
    """One round, with each distinct prompt once."""
    return OneRound(_requests(study, word_ends), tabulate=partial(_tabulate, study, word_ends))


def _cells(study: ChoiceStudy, word_ends: bool) -> Iterator[Cell]:
    for cell in cells(study):
        if word_ends:
            yield cell._replace(requests=[with_word_ends(request) for request in cell.requests])
        else:
            yield cell


def _requests(study: ChoiceStudy, word_ends: bool) -> Iterator[ScoreRequest]:
    for cell in _cells(study, word_ends):
        yield from cell.requests


def _tabulate(study: ChoiceStudy, word_ends: bool, answers: Answers) -> pd.DataFrame:
    """A cell with several orders of its options takes the mean of their probabilities.

    If any of its orders failed, it has no value.
    """
    roles = study_roles(study)
    rows = []
    for cell in _cells(study, word_ends):
        if answers.failures and any(request in answers.failures for request in cell.requests):
            unknown = [math.nan] * len(cell.stimulus.variants.words)
            rows.append((*table_row(cell.stimulus, cell.name, unknown, roles), math.nan))
            continue
        scores = [answers.scores[request] for request in cell.requests]
        by_variant = zip(*map(normalise, scores), strict=True)
        means = [sum(shares) / len(shares) for shares in by_variant]
        mass = sum(map(total_probability, scores)) / len(scores)
        rows.append((*table_row(cell.stimulus, cell.name, means, roles), mass))
    return as_table(study, rows, further_columns=[MASS])
