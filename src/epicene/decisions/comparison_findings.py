"""The verdicts of a comparison, in plain sentences."""

from collections.abc import Mapping

from epicene.decisions.compare import Change, Compared
from epicene.report.document import Finding, Outcome
from epicene.report.sentences import detectable, scope, stated, with_certainty
from epicene.runs.measures import Measure, unit_of_change
from epicene.studies.grammar import capitalise
from epicene.wording import listing

_MOST_MEASURES_DESCRIBED = 4
_MOST_WORDS_DESCRIBED = 2
_MOST_UNCLEAR_NAMED = 3


def comparison_findings(compared: Compared) -> list[Finding]:
    """One finding per run after the baseline. A study's only run has its own findings instead."""
    base, *others = compared.runs
    if not others:
        return [finding.model_copy(update={"section": ""}) for finding in base.run.results.findings]
    _, *labels = compared.comparison.runs
    return [_finding(label, compared, base.measured) for label in labels]


def _finding(run: str, compared: Compared, measures: Mapping[str, Measure]) -> Finding:
    changes = [change for change in compared.comparison.changes if change.run == run]
    tested = [change for change in changes if change.p is not None]
    clear = [change for change in tested if change.clear]
    clear_words = [
        change for change in compared.comparison.word_changes if change.run == run and change.clear
    ]

    sentences = _clear_sentences(clear, clear_words, measures) + _unclear_sentences(tested, measures)
    if not sentences:
        reasons = [change.note for change in changes if change.note]
        sentences = reasons[:1] or ["Too little data for a test."]

    outcome: Outcome = "untested"
    if clear or clear_words:
        outcome = "found"
    elif tested:
        outcome = "unclear"
    sentences += _failure_sentences(run, compared)
    return Finding(topic=run, outcome=outcome, text="\n".join(sentences), section="changes")


def _failure_sentences(run: str, compared: Compared) -> list[str]:
    sentences = []
    for label in (compared.comparison.baseline, run):
        failures = compared.comparison.runs[label].failures
        if failures:
            sentences.append(f"This leaves out the {failures.share} that failed for {label}.")
    return sentences


def _clear_sentences(clear: list[Change], words: list[Change], measures: Mapping[str, Measure]) -> list[str]:
    sentences = []
    # A rate of harm, such as misgendering, is never crowded out by gaps.
    clear = sorted(clear, key=lambda change: measures[change.measure].better != "lower")
    for change in clear[:_MOST_MEASURES_DESCRIBED]:
        measure = measures[change.measure]
        sentences.append(_with_scope(change, measure.label, is_worded=measure.is_worded))
    is_worded = any(measure.is_worded for measure in measures.values())
    for change in words[:_MOST_WORDS_DESCRIBED]:
        sentences.append(_with_scope(change, f"The gap in the word “{change.measure}”", is_worded=is_worded))

    further = {change.measure: change for change in clear[_MOST_MEASURES_DESCRIBED:]}
    further |= {f"“{change.measure}”": change for change in words[_MOST_WORDS_DESCRIBED:]}
    if further:
        is_limited = is_worded and not all(change.generalises for change in further.values())
        where = " for this wording" if is_limited else ""
        sentences.append(f"Also changed{where}: {listing(further)}.")
    return sentences


def _with_scope(change: Change, label: str, *, is_worded: bool) -> str:
    sentence = _from_to(change, label)
    return f"{sentence} {scope(change, unit_of_change(change.unit))}" if is_worded else sentence


def _unclear_sentences(tested: list[Change], measures: Mapping[str, Measure]) -> list[str]:
    if not tested:
        return []
    sentences = []
    # The first measure is the one that the study is about, so it gets its figures either way.
    first, *rest = tested
    if not first.clear:
        figures = _from_to(first, measures[first.measure].label)
        reach = detectable(first, unit_of_change(first.unit))
        if any(change.clear for change in rest):
            sentences.append(f"{figures} That is no clear change. {reach}")
        else:
            sentences.append(f"No clear change. {figures} {reach}")
    unclear = [measures[change.measure].label for change in rest if not change.clear]
    if unclear:
        sentences.append(f"No clear change in {listing(unclear, most=_MOST_UNCLEAR_NAMED)}.")
    return sentences


def _from_to(change: Change, label: str) -> str:
    before = stated(change.baseline or 0, change.unit, bare=True)
    after = stated(change.value or 0, change.unit, bare=True)
    difference = with_certainty(change, unit_of_change(change.unit))
    verb = "goes"
    if change.clear and change.unit == "percent":
        verb = "rose" if (change.estimate or 0) > 0 else "fell"
    return f"{capitalise(label)} {verb} from {before} to {after}, a change of {difference}."
