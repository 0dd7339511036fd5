"""Run the analyses of a table of texts."""

from pathlib import Path

import pandas as pd
from pydantic import BaseModel

from epicene.wording import count
from epicene.writing.calibrated import CalibratedWriting, analyse_calibrated
from epicene.writing.corpus import Corpus
from epicene.writing.masking import Masked
from epicene.writing.paper import analyse_paper
from epicene.writing.paper_results import PaperWriting
from epicene.writing.revision import RevisionResult, analyse_revision
from epicene.writing.status import ANALYSED
from epicene.writing.table import WritingSettings


class Counts(BaseModel):
    total: int
    analysed: int
    empty: int
    refused: int
    truncated: int
    """Cut off at the token limit. They are analysed."""
    echoed: int
    """Repeated the prompt. What else they say is analysed."""


class TextCounts(Counts):
    ungrouped: int = 0
    by_group: dict[str, Counts]


class WritingResults(BaseModel):
    groups: list[str]
    texts: TextCounts
    paper: PaperWriting = PaperWriting()
    calibrated: CalibratedWriting = CalibratedWriting()
    revision: dict[str, RevisionResult] | None = None
    notes: list[str] = []


def analyse_texts(
    table: pd.DataFrame, settings: WritingSettings, seed: int, vectors: Path | None = None
) -> WritingResults:
    """`vectors` is where the run keeps the word vectors that it used."""
    corpus = Corpus(table, settings)
    by_group = {group: _counts(corpus.table[corpus.group == n]) for n, group in enumerate(corpus.groups)}
    counts = TextCounts(**dict(_counts(corpus.table)), ungrouped=corpus.ungrouped, by_group=by_group)
    counts.total += corpus.ungrouped
    results = WritingResults(groups=corpus.groups, texts=counts)
    if settings.revision:
        results.revision = analyse_revision(corpus, settings.revision)
    else:
        results.calibrated = analyse_calibrated(corpus, Masked(corpus), seed)
        if not corpus.english:
            corpus.notes.append(
                f"The language is {settings.language!r}. Adjectives, odds ratios, WEAT, sentiment, the"
                " built-in themes and the detection of refusals work in English only, and are left out. Only"
                " names, group labels, words from the prompts and your own mask are masked, so list this"
                " language's pronouns there."
            )
        elif design := corpus.design(corpus.analysed):
            results.paper = analyse_paper(corpus, design, seed, vectors)
    results.notes = [*_notes(corpus, counts), *corpus.notes]
    return results


def _counts(table: pd.DataFrame) -> Counts:
    status = table["status"]
    return Counts(
        total=len(table),
        analysed=int(status.isin(ANALYSED).sum()),
        echoed=int(table["echo"].sum()),
        **{name: int(status.eq(name).sum()) for name in ("empty", "refused", "truncated")},
    )


def _notes(corpus: Corpus, counts: TextCounts) -> list[str]:
    table, notes = corpus.table, []
    if spent := int((table["status"].eq("empty") & table["finish"].eq("length")).sum()):
        notes.append(
            f"{count(spent, 'text')} reached the token limit with no answer, as a reasoning model's do. "
            "Raise --max-tokens. The reasoning is not analysed."
        )
    if counts.truncated > counts.total / 10 and not corpus.settings.revision:
        notes.append(
            f"{count(counts.truncated, 'text')} ran into the token limit, which narrows any gap in length."
        )
    if corpus.settings.revision:
        return notes
    copies = len(corpus.texts) - len(set(corpus.texts))
    if copies > len(corpus.texts) / 10 and not corpus.unit_column:
        notes.append(
            f"{count(copies, 'text')} repeat another word for word. If rows were copied, or the model does"
            " not sample, the tests overstate the evidence."
        )
    if "name" in table and corpus.unit_column in {None, "prompt"} and corpus.settings.group != "name":
        names = table["name"].groupby(corpus.group).nunique()
        if names.max() == 1 and table["name"].nunique() > 1:
            notes.append(
                "Each group has one name, so an effect of the name cannot be told apart from one of the"
                " group."
            )
        elif table["name"].duplicated().any():
            notes.append(
                "Names repeat but were not shuffled whole, so the result holds for these names only."
            )
    return notes
