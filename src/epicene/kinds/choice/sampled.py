"""The plan for models that give no probabilities: ask which variant fits, sample, and read the answers."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from epicene.kinds.choice.order import in_turn, in_turn_of_format_1
from epicene.kinds.choice.reading import is_bare, read_choice
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.stimuli import NAME, Cell, cells
from epicene.kinds.choice.subset import item_turns, name_turns
from epicene.kinds.choice.table import COUNTS, LISTED_FIRST, LISTED_LAST, as_table, sampling_error, table_row
from epicene.runs.answers import Answers
from epicene.runs.manifest import Settings
from epicene.runs.plan import OneRound, Plan
from epicene.stats.estimate import Array
from epicene.studies.requests import Text, WriteRequest
from epicene.text.cleaning import opened_by_template, without_reasoning

SAMPLES = 12  # a multiple of 2, 3 and 4, so that each variant is listed first equally often in each cell
MAX_TOKENS = 24
QUESTION = "{text}\n\nWhat should replace [BLANK] above? Options: {options}. Reply with one option only."

_FEWEST_BARE = 0.99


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
    variants = cell.stimulus.variants.words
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


class _Reader:
    """Reads the answers of one run."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.template_opens_reasoning = opened_by_template(answer.text for answer in answers.texts.values())
        # An option's probability counts only if answers that begin with an option also end there.
        are_bare = [
            is_bare(self._own_words(answer), request.options)
            for request, answer in answers.texts.items()
            if answer.shares
        ]
        self.uses_probabilities = sum(are_bare) >= _FEWEST_BARE * len(are_bare)

    def shares(self, question: Question, sentence: str) -> Array | None:
        """Each listed option's share of one answer. None if it names no single one."""
        answer = self.answers.texts[question.request]
        if answer.finish == "refusal":
            return None
        text = self._own_words(answer)
        listed = tuple(question.listed)
        if self.uses_probabilities and _has_shares(answer, listed) and is_bare(text, listed):
            return np.array(answer.shares)
        choice = read_choice(text, listed, sentence=sentence, is_cut_off=answer.finish == "length")
        return None if choice is None else np.eye(len(listed))[choice]

    def _own_words(self, answer: Text) -> str:
        starts_in_reasoning = self.template_opens_reasoning and answer.finish == "length"
        return without_reasoning(answer.text, starts_in_reasoning=starts_in_reasoning)


def _has_shares(answer: Text, options: tuple[str, ...]) -> bool:
    """A user's own model may put anything there."""
    is_one_each = len(answer.shares) == len(options)
    return is_one_each and min(answer.shares) >= 0 and math.isclose(sum(answer.shares), 1, abs_tol=1e-6)


def _tabulate(study: ChoiceStudy, asked: Sequence[AskedCell], answers: Answers) -> pd.DataFrame:
    reader = _Reader(answers)
    rows = [_row(own, reader) for own in asked]
    table = as_table(study, rows, further_columns=[*COUNTS, LISTED_FIRST, LISTED_LAST])
    table.insert(list(table.columns).index(LISTED_FIRST), "se", sampling_error(table))
    return table


def _row(asked: AskedCell, reader: _Reader) -> tuple[object, ...]:
    stimulus = asked.cell.stimulus
    variants = stimulus.variants.words
    sentence = stimulus.sentence.replace(NAME, asked.cell.name)
    answered = [question for question in asked.questions if question.request not in reader.answers.failures]

    by_place = []
    by_variant = []
    for question in answered:
        shares = reader.shares(question, sentence)
        if shares is not None:
            by_place.append(shares)
            by_variant.append(shares[[question.listed.index(variant) for variant in variants]])

    unknown = [math.nan] * len(variants)
    of_variants = np.mean(by_variant, axis=0).tolist() if by_variant else unknown
    of_places = np.mean(by_place, axis=0).tolist() if by_place else unknown
    counts = (len(answered), len(answered) - len(by_variant))
    return *table_row(stimulus, asked.cell.name, of_variants), *counts, of_places[0], of_places[-1]
