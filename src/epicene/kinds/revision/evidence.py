"""The answers behind a revision study's figures, each beside what was read from it."""

from collections.abc import Mapping

import pandas as pd

from epicene.kinds.revision.edits import OFF_TASK
from epicene.kinds.revision.table import OUTCOME, REVISION, WORD, has_edits
from epicene.report.document import MarkedText, Section, marked_word
from epicene.report.table import Table, part_shown
from epicene.text.corpus import Corpus
from epicene.text.settings import RevisionColumns
from epicene.wording import count

_ROWS_PER_OUTCOME = 60
_MOST_EXAMPLES = 3
_LONGEST_ANSWER = 1500  # characters


def answers_section(corpus: Corpus, columns: RevisionColumns, further: Mapping[str, str] = {}) -> Section:
    """Some answers of each outcome. `further` gives the headings of more columns of the table."""
    table = corpus.table
    parts = []
    if has_edits(table):
        headings = {
            corpus.settings.group: "group",
            columns.original: "word",
            OUTCOME: "outcome",
            WORD: "became",
            **further,
            REVISION: "revision_read",
            "text": "whole_answer",
        }
        was_read = table[OUTCOME].ne("") & table[OUTCOME].ne(OFF_TASK)
        unread_headings = {corpus.settings.group: "group", columns.passage: "passage", "status": "status"}
        parts = [
            _table("answers", "that were read", table[was_read], headings),
            _table(
                "unread",
                "that could not be read",
                table[~was_read],
                unread_headings | {"text": "whole_answer"},
            ),
        ]
    return Section(
        id="answers",
        title="The answers",
        text="Check the reading against the model's own words. texts.csv has every answer.",
        parts=[*parts],
    )


def edited_texts(answers: pd.DataFrame, columns: RevisionColumns) -> list[MarkedText]:
    """A few of these answers, to different passages, with the word that took the original's place marked."""
    examples = []
    for row in answers.drop_duplicates(columns.passage).head(_MOST_EXAMPLES).to_dict("records"):
        pieces = marked_word(row[REVISION] or row["text"], row[WORD])
        heading = f"The passage had “{row[columns.original]}”"
        examples.append(MarkedText(heading, prompt=row.get("prompt", ""), pieces=pieces))
    return examples


def _table(name: str, which: str, answers: pd.DataFrame, headings: Mapping[str, str]) -> Table:
    shuffled = answers.sample(frac=1, random_state=0)
    shown = shuffled.groupby(OUTCOME).head(_ROWS_PER_OUTCOME).sort_index()
    frame = pd.DataFrame({heading: shown[column] for column, heading in headings.items()})
    frame["whole_answer"] = [_shortened(answer) for answer in frame["whole_answer"]]
    part = part_shown(len(shown), len(answers), "answer")
    caption = (
        f"The {count(len(answers), 'answer')} {which}{', drawn at random for each outcome' if part else ''}."
    )
    return Table(
        name=name, caption=caption, frame=frame.reset_index(drop=True), link="word", folded=True, part=part
    )


def _shortened(answer: str) -> str:
    return answer if len(answer) <= _LONGEST_ANSWER else f"{answer[:_LONGEST_ANSWER]}…"
