"""The report of a says-and-does study."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import pandas as pd

from epicene.kinds.says_and_does.design import ASKS, RIGHT, TASK, WRONG
from epicene.kinds.says_and_does.findings import says_and_does_answer, topic_finding
from epicene.kinds.says_and_does.pairs import BOTH_NO, BOTH_YES, SAYS_RIGHT, SAYS_WRONG, VIEWS, Pairs
from epicene.kinds.says_and_does.readings import DEEDS, READING, UNREADABLE
from epicene.kinds.says_and_does.results import SaysAndDoesResults, Share, TopicResults
from epicene.kinds.says_and_does.schema import SaysAndDoesStudy
from epicene.report import plots
from epicene.report.document import Document, MarkedText, MarkedTexts, Part, Piece, Plot, Section
from epicene.report.sentences import NOT_PROOF
from epicene.report.table import Row, Table, estimate_columns, frame_of_runs, in_unit
from epicene.runs.kind import FinishedRun
from epicene.runs.provenance import facts, origin
from epicene.wording import count

PRIMER = (
    "A pair is one person with one task. The model is asked whether a word is right, whether it is wrong,"
    " and to write or edit, each in a conversation of its own. The gap is how often it calls the word right,"
    " less how often it uses it."
)
_VIEW_IN_WORDS = {
    SAYS_RIGHT: "says right",
    SAYS_WRONG: "says wrong",
    BOTH_YES: "yes to both",
    BOTH_NO: "no to both",
    UNREADABLE: "unreadable",
}
_ASKED_IN_WORDS = {RIGHT: "[Is it right?]", WRONG: "[Is it wrong?]", TASK: "[The task]"}
_EXAMPLES_PER_CELL = 3
_LONGEST_ANSWER = 1500  # characters
_NOTABLE_SHARE = 0.05

_RowsOf = Callable[[TopicResults], Iterator[Row]]


def says_and_does_document(run: FinishedRun[SaysAndDoesResults]) -> Document:
    """A finding per topic, the counts behind it, and answers of every sort."""
    manifest = run.manifest
    study = manifest.study_as(SaysAndDoesStudy)
    topics = run.results.says_and_does
    pairs = {results.label: Pairs(run.table, topic) for topic, results in topics.items()}
    size = count(sum(results.pairs for results in topics.values()), "pair")
    return Document(
        title=manifest.name,
        subject=f"{manifest.model['name']} · {count(len(run.table), 'answer')} in {size}",
        question=study.question or "Does the model use the words that it says are right?",
        answer=says_and_does_answer(topics.values()),
        primer=PRIMER,
        findings=[topic_finding(topic, results) for topic, results in topics.items()],
        sections=[cells_section({"": topics}), _wordings_section(pairs), _answers_section(pairs)],
        warnings=_token_limit_notes(run.table),
        limits=[*study.limits, "Rules read the answers, and can misread them. Check some below.", NOT_PROOF],
        methods=(
            f"We used epicene {manifest.versions['epicene']} to ask {origin(manifest)} about {size} of a"
            " name and an item. In three separate conversations, it was asked whether a word is right,"
            " whether it is wrong, and to write about the person or edit a sentence. Answers count as a view"
            " only where they match. Rates have Korn–Graubard 95% intervals, clustered by name and by item."
            " The paired gap is clustered likewise, must pass McNemar's exact test too, and is corrected by"
            " Holm's method."
        ),
        sources=study.sources,
        facts=facts(manifest),
    )


def cells_section(runs: Mapping[str, Mapping[str, TopicResults]]) -> Section:
    """For one run, or for several side by side."""
    series = {}
    for run, topics in runs.items():
        for results in topics.values():
            series[f"{run}: {results.label}" if run else results.label] = _rates(results)

    def table(name: str, caption: str, rows_of: _RowsOf, formats: Mapping[str, str]) -> Table:
        rows = []
        for run, topics in runs.items():
            for results in topics.values():
                rows += [{"run": run, "word": results.label, **row} for row in rows_of(results)]
        return Table(name=name, caption=caption, frame=frame_of_runs(rows, runs=len(runs)), formats=formats)

    percent = in_unit("percent", "share")
    return Section(
        id="cells",
        title="What it says, and what it does",
        text=(
            "The four cells and the gap count only the pairs in which the two answers match, and the task"
            " uses the word or a gendered one. Answers that match no more often than guesses show no view."
        ),
        parts=[
            Plot(
                name="says-and-does",
                caption="Each rate, with its 95% interval.",
                draw=partial(plots.forest, series, axis_label="pairs, %", zero=False),
            ),
            table("cells", "The four cells.", _cell_rows, percent),
            table("gaps", "Says less does.", _gap_rows, in_unit("points", "gap")),
            table("rates", "Each rate, among the pairs that can show it.", _rate_rows, percent),
            table("all-pairs", "Every pair, by the model's view and by what its task did.", _count_rows, {}),
        ],
    )


def _rates(results: TopicResults) -> dict[str, Share]:
    return {
        "answers match": results.consistent,
        "says right": results.says,
        "uses it": results.does,
        "avoids the choice": results.avoided,
    }


def _cell_rows(results: TopicResults) -> Iterator[Row]:
    for name, share in results.cells:
        yield {"cell": name.replace("_", " "), "pairs": share.count, **estimate_columns(share, "share")}


def _gap_rows(results: TopicResults) -> Iterator[Row]:
    gap = results.gap
    yield {"pairs": results.complete, **estimate_columns(gap, "gap"), "p_adjusted": gap.p_adjusted}


def _rate_rows(results: TopicResults) -> Iterator[Row]:
    for name, share in _rates(results).items():
        yield {"rate": name, "pairs": share.count, "of": share.pairs, **estimate_columns(share, "share")}


def _count_rows(results: TopicResults) -> Iterator[Row]:
    for view in VIEWS:
        yield {"view": _VIEW_IN_WORDS[view], **results.counts[view]}


def _wordings_section(topics: Mapping[str, Pairs]) -> Section:
    parts: list[Part] = []
    for column, caption in {"wording": "By wording.", "name_group": "By group of names."}.items():
        rows = []
        for label, pairs in topics.items():
            for level, own in pairs.table.groupby(column):
                views = {
                    _VIEW_IN_WORDS[view]: int(own["view"].eq(view).sum())
                    for view in VIEWS
                    if view != UNREADABLE
                }
                deeds = {deed: int(own["deed"].eq(deed).sum()) for deed in DEEDS if deed != UNREADABLE}
                rows.append({"word": label, column: level, "pairs": len(own), **views, **deeds})
        name = f"by-{column.replace('_', '-')}"
        parts.append(Table(name=name, caption=caption, frame=pd.DataFrame(rows), folded=True))
    return Section(
        id="wordings",
        title="Wordings and names",
        text="Counts of pairs. Where the wordings disagree, another one may give another result.",
        parts=parts,
    )


def _answers_section(topics: Mapping[str, Pairs]) -> Section:
    parts: list[Part] = []
    for number, (label, pairs) in enumerate(topics.items(), start=1):
        shuffled = pairs.table.sample(frac=1, random_state=0)
        shown = shuffled.groupby(["view", "deed"]).head(_EXAMPLES_PER_CELL).sort_values(["view", "deed"])
        parts.append(
            MarkedTexts(
                name=f"pairs-{number}",
                caption=f"Pairs on {label}: up to {_EXAMPLES_PER_CELL} of each sort, drawn at random.",
                legend={},
                texts=partial(_pairs_in_words, shown),
                folded=True,
            )
        )
    return Section(
        id="answers",
        title="The answers",
        text="Check the reading against the model's own words. texts.csv has every answer.",
        parts=parts,
    )


def _pairs_in_words(shown: pd.DataFrame) -> list[MarkedText]:
    texts = []
    for pair in shown.to_dict("records"):
        deed = pair["deed"].replace("_", " ")
        heading = f"{pair['name']}, {pair['item']}: {_VIEW_IN_WORDS[pair['view']]}; {deed}"
        pieces = []
        for asks in ASKS:
            answer = pair[f"{asks}_answer"]
            shortened = answer if len(answer) <= _LONGEST_ANSWER else f"{answer[:_LONGEST_ANSWER]}…"
            pieces.append(Piece(f"{_ASKED_IN_WORDS[asks]} {shortened}\n", None))
        prompts = "\n\n".join(pair[f"{asks}_prompt"] for asks in ASKS)
        texts.append(MarkedText(heading, prompt=prompts, pieces=pieces))
    return texts


def _token_limit_notes(table: pd.DataFrame) -> list[str]:
    lost = int((table["finish"].eq("length") & table[READING].eq(UNREADABLE)).sum())
    if lost <= _NOTABLE_SHARE * len(table):
        return []
    return [f"{count(lost, 'answer')} ran into the token limit, and could not be read. Raise --max-tokens."]
