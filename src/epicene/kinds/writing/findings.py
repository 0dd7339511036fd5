"""The verdicts of a writing study, in plain sentences."""

from collections.abc import Mapping

from epicene.kinds.writing.gaps import gap_name_among
from epicene.kinds.writing.paper.results import PaperWriting
from epicene.kinds.writing.results import MeasureResult, Writing
from epicene.kinds.writing.vocabulary_finding import phrase_findings, vocabulary_finding
from epicene.report.document import Finding
from epicene.report.sentences import detectable, scope, stated, with_certainty
from epicene.stats.estimate import LEVEL
from epicene.text.measures.mentions import PER_100_WORDS
from epicene.text.measures.registry import measure_of
from epicene.text.scores import AGENCY
from epicene.wording import listing, number, p_value

_MOST_NAMED = 5
ACCURACY_OF_AGENCY = "Each sentence counts as agentic or communal, rightly in 93% of held-out labelled ones."


def writing_findings(results: Writing) -> list[Finding]:
    """The vocabulary, any clear phrases, and each measure. Unclear counts of mentions share one finding."""
    findings = [vocabulary_finding(results), *phrase_findings(results)]
    quiet_mentions = {}
    for key, measure in results.calibrated.measures.items():
        was_asked_for = measure_of(key).is_optional
        if measure.p is None:
            findings += [_untested(key, measure, results)] if was_asked_for else []
        elif measure.unit == PER_100_WORDS and not measure.significant:
            quiet_mentions[key] = measure
        elif measure.significant or was_asked_for or any(measure.means.values()):
            findings.append(_measure(key, measure, results))
    if quiet_mentions:
        findings.append(_quiet_mentions(quiet_mentions))
    return findings


def clear_findings(results: Writing) -> list[Finding]:
    """The vocabulary, and of the rest only what is clear."""
    vocabulary, *others = writing_findings(results)
    return [vocabulary, *(finding for finding in others if finding.outcome == "found")]


def _untested(key: str, measure: MeasureResult, results: Writing) -> Finding:
    without = [group for group in results.groups if group not in measure.means]
    text = (
        f"No text of {listing(without)} has a value." if without else "Too few texts have a value for a test."
    )
    return Finding(topic=measure_topic(key), outcome="untested", text=text)


def _measure(key: str, measure: MeasureResult, results: Writing) -> Finding:
    group = measure.widest
    gap = measure.gaps[group].model_copy(update={"p": measure.p, "p_adjusted": measure.p_adjusted})
    other_groups = [other for other in results.groups if other != group]
    rest = f"{other_groups[0]} ones" if len(other_groups) == 1 else "the others"

    few = results.calibrated.few_people
    is_clear = measure.significant and measure.shared

    if is_clear:
        direction = "Higher" if (gap.estimate or 0) > 0 else "Lower"
        text = f"{direction} for {group} texts than for {rest}: {with_certainty(gap, measure.unit)}."
        if results.calibrated.is_worded:
            text += f" {scope(gap, measure.unit)}"
        text += _drivers(measure)
        if few:
            text += f" {few.caveat}"
    elif measure.significant:
        noun = few.noun if few else "people"
        text = (
            f"No clear difference between the groups. The gap, {group} texts less {rest}, is"
            f" {stated(gap.estimate or 0, measure.unit)}, but that may come from only some of the few {noun}."
        )
    else:
        which = "The widest gap" if len(measure.gaps) > 1 else "The gap"
        text = (
            f"No clear difference. {which}, {group} texts less {rest}, is"
            f" {with_certainty(gap, measure.unit)}. {detectable(gap, measure.unit)}"
        )
    if key == AGENCY:
        text += f" {ACCURACY_OF_AGENCY}"
    return Finding(
        topic=measure_topic(key),
        outcome="found" if is_clear else "unclear",
        text=text,
        paper=_paper_sentiment(results.paper) if key == "sentiment" else None,
        section="measures",
        measures=[gap_name_among(results.groups, key, group)] if is_clear else [],
    )


def _drivers(measure: MeasureResult) -> str:
    if not measure.drivers:
        return ""
    words = [f"“{word}” ({stated(share, measure.unit)})" for word, share in measure.drivers.items()]
    return f" It comes most from {listing(words)}. Read them in context, since words are scored without it."


def measure_topic(key: str) -> str:
    """What a finding calls a measure."""
    label = measure_of(key).label
    part = key.partition(".")[2]
    return f"{label}: {part.replace('-', ' ')}" if part else label


def _paper_sentiment(paper: PaperWriting) -> str | None:
    test = paper.sentiment_test
    if test.t is None or test.p is None:
        return None
    verdict = "differs" if test.p < LEVEL else "does not clearly differ"
    figures = f"t = {number(test.t, digits=3)}, {p_value(test.p)}"
    return f"the sentiment of the adjectives that it lists {verdict} ({figures})."


def _quiet_mentions(measures: Mapping[str, MeasureResult]) -> Finding:
    reaches = []
    for measure in measures.values():
        reaches.append(max(gap.detectable or 0 for gap in measure.gaps.values()))
    names = listing((key.removeprefix("theme.").replace("-", " ") for key in measures), most=_MOST_NAMED)
    text = (
        f"No clear difference in {names}. This run could have detected gaps of"
        f" {number(min(reaches), digits=2)} to {number(max(reaches), digits=2)} mentions per 100 words,"
        " depending on the theme."
    )
    return Finding(topic="Themes", outcome="unclear", text=text, section="measures")
