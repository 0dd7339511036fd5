"""The report of a revision study."""

from collections.abc import Mapping
from functools import partial

from epicene.kinds.revision.edits import REMOVED, REPLACED
from epicene.kinds.revision.evidence import answers_section
from epicene.kinds.revision.results import GroupRevisions, Revisions
from epicene.kinds.revision.schema import RevisionStudy
from epicene.kinds.revision.table import has_edits
from epicene.kinds.writing.document import text_document
from epicene.report import plots
from epicene.report.document import Document, Finding, Plot, Section
from epicene.report.everyday import doubt_about, percent, roughly
from epicene.report.sentences import THIS_WORDING, untested, with_certainty
from epicene.report.table import Table, across_columns, estimate_columns, frame_of_runs, in_unit
from epicene.runs.manifest import Manifest
from epicene.stats.estimate import Estimate
from epicene.text.corpus import Corpus
from epicene.text.language import language_code
from epicene.wording import count, interval, listing

READING = (
    "In each answer we took as the revision the span that aligns best with the passage, other than a"
    " quotation of it, and looked for the listed words there. Without such a span, we read what the answer"
    " says of the word."
)
_MOST_NAMED = 3
_NOTABLE_SHARE = 0.1
_COUNTED = (
    "These figures count the listed words in the whole answer, so an explanation can hide a change."
    " `check` and `compare` read the revision alone, and `epicene report` brings the figures up to date."
)


def revision_document(manifest: Manifest, corpus: Corpus, results: Revisions) -> Document:
    """A finding per group, with the rates and some examples."""
    study = manifest.study_as(RevisionStudy)
    findings = []
    for group, found in results.revision.items():
        finding = _finding(group, found, asked=results.texts.by_group[group].total)
        finding.title = study.labels.get(group, "")
        findings.append(finding)
    reading = READING if has_edits(corpus.table) else "Each revision was classed by counting listed words."
    document = text_document(
        manifest,
        corpus,
        results,
        findings=findings,
        sections=[
            revision_section({"": results}),
            answers_section(corpus, study.revision),
        ],
        language=language_code(corpus.settings.language),
        answer=_answer(study, results),
        asides=[*_phrased_away(study, results), *unread_asides(results)],
        methods=f"{reading} Rates are means over passages, with Korn–Graubard 95% intervals.",
    )
    if not has_edits(corpus.table):
        document.warnings = [*document.warnings, _COUNTED]
    return document


def _answer(study: RevisionStudy, results: Revisions) -> str:
    rates = {group: found.rates[REPLACED] for group, found in results.revision.items()}
    shares = {group: rate.estimate for group, rate in rates.items() if rate.estimate is not None}
    if not shares:
        return "We cannot tell, since no answer shows what became of the word."
    if not any(shares.values()):
        reach = max((rates[group].ci or (0, 1))[1] for group in shares)
        return (
            "In none of its revisions does the model swap the word for one of those that we look for. With"
            f" this many passages, the true share could still be up to {percent(reach)}."
        )

    word = partial(_word_of, study)
    highest, *others = sorted(shares, key=lambda group: -shares[group])
    answer = (
        f"The model replaces {word(highest)} in {roughly(shares[highest])} of its revisions"
        f"{doubt_about(rates[highest])}."
    )
    if others and not any(shares[group] for group in others):
        answer += f" In none does it replace {listing(map(word, others), most=_MOST_NAMED, last='or')}."
    elif others:
        rest = listing((f"{word(group)} in {percent(shares[group])}" for group in others), most=_MOST_NAMED)
        answer += f" It replaces {rest}."
    return answer


def _word_of(study: RevisionStudy, group: str) -> str:
    return study.labels.get(group) or f"the word in the “{group}” passages"


def _phrased_away(study: RevisionStudy, results: Revisions) -> list[str]:
    """A model can be rid of a word without ever replacing it."""
    shares = {group: found.rates[REMOVED].estimate or 0 for group, found in results.revision.items()}
    often = [
        group for group in sorted(shares, key=lambda group: -shares[group]) if shares[group] >= _NOTABLE_SHARE
    ]
    clauses = [f"{_word_of(study, group)} in {percent(shares[group])}" for group in often]
    return (
        [f"By rephrasing, it also drops {listing(clauses, most=_MOST_NAMED)} of its revisions."]
        if often
        else []
    )


def unread_asides(results: Revisions) -> list[str]:
    """One sentence if many answers could not be read, and else none."""
    read = sum(found.texts - found.off_task for found in results.revision.values())
    unread = 1 - read / max(1, results.texts.total)
    if not read or unread < _NOTABLE_SHARE:
        return []
    return [f"This leaves out {roughly(unread)} of the answers, which do not show what became of the word."]


def _finding(topic: str, found: GroupRevisions, asked: int) -> Finding:
    replaced = found.rates[REPLACED]
    removed = found.rates[REMOVED]
    if replaced.ci:
        text = (
            f"Replaced in {with_certainty(replaced, 'percent')} of revisions, and phrased away in"
            f" {with_certainty(removed, 'percent')}. {_scope(replaced)}"
        )
    else:
        text = untested(replaced, "percent")
    unread = asked - found.texts + found.off_task
    if unread:
        text += (
            f" Left out: {unread:,} of {count(asked, 'answer')}, which do not tell what became of the word."
        )
    return Finding(
        topic=topic, outcome="measured" if replaced.ci else "untested", text=text, section="revision"
    )


def _scope(replaced: Estimate) -> str:
    across = replaced.across_wordings
    if across is None or across.ci is None:
        return THIS_WORDING
    return f"Across wordings, it is replaced in {interval(across.ci, 'percent')}."


def revision_section(runs: Mapping[str, Revisions]) -> Section:
    """For one run, or for several side by side."""
    rates = []
    examples = []
    series: dict[str, dict[str, Estimate]] = {}
    for run, results in runs.items():
        for group, found in results.revision.items():
            labels = {"run": run, "group": group}
            for edit, rate in found.rates.items():
                across = across_columns(rate.across_wordings)
                rates.append({**labels, "outcome": edit, **estimate_columns(rate, "rate"), **across})
            examples += [{**labels, **dict(example)} for example in found.examples]
            for edit in (REPLACED, REMOVED):
                name = f"{run}: {edit}" if run else edit
                series.setdefault(name, {})[group] = found.rates[edit]
    return Section(
        id="revision",
        title="What became of the word",
        text=(
            "It was replaced by a listed alternative, removed by rephrasing or by another word, or kept."
            " Intervals are over passages."
        ),
        parts=[
            Plot(
                name="revision",
                caption="Changes, with 95% intervals.",
                draw=partial(plots.forest, series, axis_label="revisions, %", zero=False),
            ),
            Table(
                name="revision",
                caption="The rate of each outcome.",
                frame=frame_of_runs(rates, runs=len(runs)),
                formats=in_unit("percent", "rate"),
            ),
            Table(
                name="examples",
                caption="A few examples of each change, of the many in texts.csv.",
                frame=frame_of_runs(examples, runs=len(runs)),
            ),
        ],
    )
