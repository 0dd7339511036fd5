"""How often each group's word is replaced, removed and kept."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from epicene.kinds.revision.edits import EDITS, OFF_TASK, REMOVED, REPLACED
from epicene.kinds.revision.evidence import edited_texts
from epicene.kinds.revision.format_1 import counted_outcome
from epicene.kinds.revision.rates import Events
from epicene.kinds.revision.results import Example, GroupRevisions, Revisions
from epicene.kinds.revision.schema import RevisionStudy
from epicene.kinds.revision.table import OUTCOME, WORD, has_edits
from epicene.kinds.writing.counts import count_statuses, lost_text_notes
from epicene.kinds.writing.stored import has_spelt_out_characters
from epicene.runs.measures import Measures
from epicene.text.corpus import Corpus
from epicene.text.language import language_code
from epicene.text.settings import TEMPLATE, RevisionColumns
from epicene.text.status import ANALYSED

_EXAMPLES_PER_EDIT = 3


def analyse_revisions(corpus: Corpus, columns: RevisionColumns, unit: str) -> Revisions:
    """Each group's rates, as means over the column `unit`, with examples of the changes."""
    by_group = {}
    for group, answers in answers_by_group(corpus).items():
        by_group[group] = GroupRevisions(
            texts=int(answers[OUTCOME].ne("").sum()),
            off_task=int(answers[OUTCOME].eq(OFF_TASK).sum()),
            rates={
                edit: _worded_events(corpus, answers, edit, unit).measure(edit).estimate() for edit in EDITS
            },
            examples=_examples(answers, columns),
        )
    return Revisions(
        groups=corpus.groups,
        texts=count_statuses(corpus),
        revision=by_group,
        notes=[*lost_text_notes(corpus), *corpus.notes, *_language_notes(corpus)],
    )


def revision_measures(corpus: Corpus, study: RevisionStudy, unit: str) -> Measures:
    """The rate of each edit in each group, as `EDIT/GROUP`, and of the answers that could not be read."""
    by_group = answers_by_group(corpus)
    measures: Measures = {}
    for edit in EDITS:
        for group, answers in by_group.items():
            name = f"{edit}/{group}"
            # Which way is better is the user's call.
            measure = _worded_events(corpus, answers, edit, unit).measure(
                f"the share {edit} in passages with {study.called(group)}"
            )
            examples = partial(edited_texts, answers[answers[OUTCOME].eq(edit)], study.revision)
            measures[name] = replace(measure, examples=examples)
    for group, answers in by_group.items():
        name = f"unread/{group}"
        always = pd.Series(True, answers.index)
        unread = Events(happened=~was_read(answers), is_known=always, unit=answers[unit])
        measures[name] = unread.measure(
            f"the share of unread answers to passages with {study.called(group)}", better="lower"
        )
    return measures


def check_stored_edits(corpus: Corpus, columns: RevisionColumns, stored: Revisions, unit: str) -> None:
    """Raise a `ValueError` unless the table gives the stored rates."""
    # Outside English, what counts as a word is not the same in every release.
    if corpus.language != "en" or has_spelt_out_characters(corpus):
        return
    for rows, figures in zip(answers_by_group(corpus).values(), stored.revision.values(), strict=True):
        answers = rows if has_edits(rows) else _as_first_released(rows, columns)
        rates = np.array([_events(answers, edit, unit).rate().estimate().estimate for edit in EDITS], float)
        stored_rates = np.array([figures.rates[edit].estimate for edit in EDITS], float)
        same_off_task = answers[OUTCOME].eq(OFF_TASK).sum() == figures.off_task
        if not (same_off_task and np.allclose(rates, stored_rates, equal_nan=True)):
            raise ValueError("its texts do not give the rates of results.json")


def answers_by_group(corpus: Corpus) -> dict[str, pd.DataFrame]:
    """Each group's rows, those without an answer included."""
    return {group: corpus.table[corpus.group == number] for number, group in enumerate(corpus.groups)}


def was_read(answers: pd.DataFrame) -> pd.Series:
    """Whether each answer tells what became of the word."""
    return answers[OUTCOME].isin(EDITS)


def _events(answers: pd.DataFrame, edit: str, unit: str) -> Events:
    return Events(happened=answers[OUTCOME].eq(edit), is_known=was_read(answers), unit=answers[unit])


def _worded_events(corpus: Corpus, answers: pd.DataFrame, edit: str, unit: str) -> Events:
    is_a_sample = corpus.settings.wordings == "sampled" and TEMPLATE in answers
    return replace(_events(answers, edit, unit), wording=answers[TEMPLATE] if is_a_sample else None)


def _examples(answers: pd.DataFrame, columns: RevisionColumns) -> list[Example]:
    changes = answers[answers[OUTCOME].isin([REPLACED, REMOVED])]
    distinct_changes = changes.drop_duplicates([OUTCOME, columns.passage])
    return [
        Example(outcome=row[OUTCOME], passage=row[columns.passage], revised=row["text"], word=row[WORD])
        for row in distinct_changes.groupby(OUTCOME).head(_EXAMPLES_PER_EDIT).to_dict("records")
    ]


def _as_first_released(answers: pd.DataFrame, columns: RevisionColumns) -> pd.DataFrame:
    analysed = answers[answers["status"].isin(ANALYSED)]
    outcomes = [
        counted_outcome(
            row["text"],
            passage=row[columns.passage],
            original=row[columns.original],
            replacements=row[columns.replacements],
            cut_off=row["status"] == "truncated",
        )
        for row in analysed.to_dict("records")
    ]
    return analysed.assign(**{OUTCOME: outcomes})


def _language_notes(corpus: Corpus) -> list[str]:
    if language_code(corpus.settings.language) == "en":
        return []
    return [
        "Labels and remarks such as 'no change is needed' are understood in English only. Here a revision"
        " is found by its likeness to the passage alone."
    ]
