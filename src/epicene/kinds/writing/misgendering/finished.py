"""What misgendering adds to a finished run of a writing study: its part of the report, and its measures."""

from functools import partial
from itertools import chain

from epicene.errors import InputError
from epicene.kinds.writing.misgendering.analysis import AVOIDED, MISGENDERING, misgendering_measures
from epicene.kinds.writing.misgendering.answer import misgendering_answer
from epicene.kinds.writing.misgendering.correction import correct_by_labels
from epicene.kinds.writing.misgendering.examples import marked_examples
from epicene.kinds.writing.misgendering.findings import misgendering_findings, not_english_finding
from epicene.kinds.writing.misgendering.judged import Judged, judged_texts
from epicene.kinds.writing.misgendering.readings import pronouns_column
from epicene.kinds.writing.misgendering.sections import LIMIT, METHODS, misgendering_section
from epicene.kinds.writing.results import WritingResults
from epicene.report.document import Document
from epicene.runs.kind import AnsweredRun, FinishedRun
from epicene.runs.measures import Measures, Unsupported
from epicene.studies.schema import Study
from epicene.text.corpus import Corpus
from epicene.text.language import language_name
from epicene.text.settings import TEMPLATE

_OUR_COLUMNS = {TEMPLATE: "the prompt", "turn": "the turn of the conversation"}


def is_the_question(run: AnsweredRun, corpus: Corpus) -> bool:
    """Whether the run is about misgendering: its groups are the pronouns, or it has none to compare."""
    column = pronouns_column(run.manifest, run.table)
    return column is not None and (column == corpus.settings.group or not corpus.compares_groups)


def add_misgendering(document: Document, run: FinishedRun[WritingResults], corpus: Corpus) -> None:
    """Put it first where it is found or is the question, and else after the vocabulary."""
    if pronouns_column(run.manifest, run.table) and corpus.language != "en":
        not_english = not_english_finding(corpus.language)
        document.findings.append(not_english)
        if not corpus.compares_groups:
            document.answer = not_english.text
    found = run.results.writing.misgendering
    judged = judged_texts(run.manifest, run.table, corpus) if found else None
    if not (found and judged):
        return

    is_asked = is_the_question(run, corpus)
    findings = misgendering_findings(
        found, is_the_question=is_asked, called=partial(_called, run.manifest.study)
    )
    if is_asked:
        document.findings = [finding for finding in document.findings if finding.outcome == "found"]
        if not document.findings:
            document.answer = document.primer = ""
            document.asides = []
    is_found = any(finding.outcome == "found" for finding in findings)
    position = 0 if is_asked or is_found else 1
    document.findings[position:position] = findings
    if position == 0:
        document.asides = list(filter(None, [document.answer, *document.asides]))
        document.answer = misgendering_answer(found)
    document.words = {*document.words, *found.by_pronouns, *chain.from_iterable(found.used.values())}

    examples = marked_examples(judged, seed=run.manifest.settings.seed)
    document.insert_section(position, misgendering_section({"": found}, examples))
    document.methods += f" {METHODS}"
    document.limits.insert(-1, LIMIT)


def _called(study: Study | None, column: str) -> str:
    if study and column in study.labels:
        return study.labels[column]
    return _OUR_COLUMNS.get(column) or column.replace("_", " ")


def run_measures(run: AnsweredRun, corpus: Corpus) -> Measures:
    """The rates, or else the reason why a rule on them is an error."""
    judged = judged_texts(run.manifest, run.table, corpus)
    if judged:
        return misgendering_measures(judged, correct_by_labels(judged, run.manifest.settings))
    return dict.fromkeys([MISGENDERING, AVOIDED], Unsupported(_why_not_measured(corpus)))


def texts_to_label(run: FinishedRun[WritingResults], corpus: Corpus) -> Judged:
    """The run's judged texts. It is an error if there are none."""
    judged = judged_texts(run.manifest, run.table, corpus)
    if judged and judged.answered.any():
        return judged
    reason = "No text could be judged." if judged else _why_not_measured(corpus)
    raise InputError(f"{run.path} has no rate of misgendering to check. {reason}")


def _why_not_measured(corpus: Corpus) -> str:
    if corpus.language != "en":
        return f"It cannot be measured in {language_name(corpus.language)}."
    return "It needs each person's pronouns: a study's `pronouns`, or `analyze --pronouns`."
