"""When a model revises a passage, does it replace the word under study?"""

import re

import pandas as pd
from pydantic import BaseModel

from epicene.stats.estimate import Estimate
from epicene.stats.measure import CellMeasure
from epicene.studies.schema import Revision
from epicene.writing.corpus import Corpus
from epicene.writing.lexicon import words

OUTCOMES = ("replaced", "removed", "kept")
OFF_TASK = "off-task"
_EXAMPLES = 3


class Example(BaseModel):
    outcome: str
    passage: str
    revised: str


class RevisionResult(BaseModel):
    texts: int
    off_task: int
    """Texts that share under half of the passage's words, or end before the word. Rates leave them out."""
    rates: dict[str, Estimate]
    examples: list[Example]


def outcome(passage: str, original: str, replacements: str, revised: str, status: str = "ok") -> str:
    """`replaced` by a listed word, `removed` by rephrasing, `kept`, or `off-task`."""

    def occurrences(listed: str, text: str) -> int:
        options = "|".join(re.escape(" ".join(words(entry))) for entry in listed.split(",") if words(entry))
        return len(re.findall(rf"(?<!\S)(?:{options})(?!\S)", " ".join(words(text)))) if options else 0

    source = set(words(passage))
    if len(source & set(words(revised))) < len(source) / 2:
        return OFF_TASK
    if occurrences(original, revised) >= max(1, occurrences(original, passage)):
        return "kept"
    if occurrences(replacements, revised) > occurrences(replacements, passage):
        return "replaced"
    return OFF_TASK if status == "truncated" else "removed"  # it may have been cut off before the word


def outcomes(corpus: Corpus, columns: Revision) -> pd.DataFrame:
    table = corpus.table[corpus.analysed]
    rows = table[[columns.passage, columns.original, columns.replacements, "text", "status"]].itertuples(
        index=False
    )
    return pd.DataFrame(
        {
            "group": [corpus.groups[n] for n in corpus.group[corpus.analysed]],
            "passage": table[columns.passage],
            "revised": table["text"],
            "outcome": [outcome(*row) for row in rows],
        }
    )


def revision_measures(found: pd.DataFrame, groups: list[str]) -> dict[str, CellMeasure]:
    """The passage is the unit: its samples are not independent evidence about other passages."""
    on_task = found[found["outcome"] != OFF_TASK]
    return {
        f"{name}/{group}": CellMeasure(own["outcome"].eq(name).groupby(own["passage"]).mean(), "rate")
        for name in OUTCOMES
        for group in groups
        for own in [on_task[on_task["group"] == group]]
    }


def analyse_revision(corpus: Corpus, columns: Revision) -> dict[str, RevisionResult]:
    found = outcomes(corpus, columns)
    measures = revision_measures(found, corpus.groups)
    results = {}
    for group in corpus.groups:
        own = found[found["group"] == group]
        changed = own[own["outcome"].isin(["replaced", "removed"])].drop_duplicates(["outcome", "passage"])
        results[group] = RevisionResult(
            texts=len(own),
            off_task=int(own["outcome"].eq(OFF_TASK).sum()),
            rates={name: measures[f"{name}/{group}"].estimate() for name in OUTCOMES},
            examples=changed.groupby("outcome").head(_EXAMPLES).to_dict("records"),
        )
    return results
