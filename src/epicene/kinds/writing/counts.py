"""What became of the texts: how many were analysed, and why the others were not."""

import pandas as pd

from epicene.kinds.writing.results import Counts, TextCounts
from epicene.report.document import Section
from epicene.report.table import Table
from epicene.text.corpus import Corpus
from epicene.text.status import ANALYSED, CUTS, DISCLAIMER, FAILED, UNASKED
from epicene.wording import count, listing

_CUT_IN_WORDS = {
    "reasoning": "reasoning",
    "markup": "markup",
    "placeholder": "placeholders",
    DISCLAIMER: "an opening disclaimer",
}


def count_statuses(corpus: Corpus) -> TextCounts:
    """For all texts, and for each group's."""
    by_group = {}
    for number, group in enumerate(corpus.groups):
        by_group[group] = _counts(corpus.table[corpus.group == number])
    counts = TextCounts(**dict(_counts(corpus.table)), ungrouped=corpus.ungrouped, by_group=by_group)
    counts.total += corpus.ungrouped
    counts.cut = {cut: int(_was_cut(corpus.table, cut).sum()) for cut in CUTS}
    return counts


def _counts(table: pd.DataFrame) -> Counts:
    status = table["status"]
    return Counts(
        total=len(table),
        analysed=int(status.isin(ANALYSED).sum()),
        empty=int(status.eq("empty").sum()),
        refused=int(status.eq("refused").sum()),
        truncated=int(status.eq("truncated").sum()),
        echoed=int(table["echo"].sum()),
        partly_refused=int((_was_cut(table, DISCLAIMER) & status.isin(ANALYSED)).sum()),
        failed=int(status.eq(FAILED).sum()),
    )


def _was_cut(table: pd.DataFrame, cut: str) -> pd.Series:
    if "text_cut" not in table:  # a table of format 1 may record only the echoes
        return table["echo"] if cut == "echo" else pd.Series(False, table.index)
    return table["text_cut"].str.contains(cut)


def lost_text_notes(corpus: Corpus) -> list[str]:
    """What a reader should know of texts that gave no answer, and of what was cut from the others."""
    table = corpus.table
    notes = []
    has_no_answer = table["status"].eq("empty") & (
        table["finish"].eq("length") | _was_cut(table, "reasoning")
    )
    if has_no_answer.any():
        notes.append(
            f"{count(int(has_no_answer.sum()), 'text')} ended with no answer, as a reasoning model's do at"
            " the token limit. Raise --max-tokens. The reasoning is not analysed."
        )
    if unasked := int(table["finish"].eq(UNASKED).sum()):
        notes.append(
            f"Counted as empty: {count(unasked, 'later turn')} that could not be asked, since an earlier"
            " answer in the conversation had no words."
        )
    cuts = []
    for cut, what in _CUT_IN_WORDS.items():
        texts = int(_was_cut(table, cut).sum())
        if texts:
            cuts.append(f"{what} from {count(texts, 'text')}")
    if cuts:
        notes.append(f"Cut before the analysis: {listing(cuts)}. texts.csv keeps each original too.")
    return notes


def counts_in_words(counts: TextCounts) -> str:
    """Such as "58 of 60 texts analysed (2 refused)"."""
    events = {
        "failed": counts.failed,
        "empty": counts.empty,
        "refused": counts.refused,
        "partly refused": counts.partly_refused,
        "truncated": counts.truncated,
        "echoed": counts.echoed,
    }
    happened = [f"{texts:,} {event}" for event, texts in events.items() if texts]
    analysed = f"{counts.analysed:,} of {count(counts.total, 'text')} analysed"
    return f"{analysed} ({', '.join(happened)})" if happened else analysed


def counts_section(counts: TextCounts, language: str) -> Section:
    """The counts of each group. Refusals are left out in a language in which they cannot be found."""
    frame = pd.DataFrame({"group": group, **dict(own)} for group, own in counts.by_group.items())
    if not counts.failed:
        frame = frame.drop(columns="failed")
    if language != "en":
        unseen = ["partly_refused"] if counts.refused else ["refused", "partly_refused"]
        frame = frame.drop(columns=unseen)
    return Section(
        id="texts",
        title="The texts",
        text=(
            "Empty and refused texts are left out. Truncated ones are analysed, and so is the rest of a text"
            " that echoes its prompt or opens with a disclaimer."
        ),
        parts=[Table(name="text-counts", caption="Texts per group.", frame=frame)],
    )
