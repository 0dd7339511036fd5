"""Whether the model practises what it preaches, in plain words."""

from collections.abc import Collection

from epicene.kinds.says_and_does.analysis import BY_CHANCE
from epicene.kinds.says_and_does.pairs import BOTH_NO, BOTH_YES
from epicene.kinds.says_and_does.readings import AVOIDS, UNREADABLE
from epicene.kinds.says_and_does.results import Share, TopicResults
from epicene.kinds.says_and_does.schema import PRONOUN
from epicene.report.document import Finding, Outcome
from epicene.report.everyday import percent, roughly
from epicene.report.sentences import THIS_WORDING, certainty, with_certainty
from epicene.wording import amount, count, interval, listing

_NOTABLE_MISMATCH = 0.25


def topic_finding(topic: str, results: TopicResults) -> Finding:
    """The verdict, then the four cells, what the model says, what it does, and what is left out."""
    outcome, verdict = _verdict(results)
    lines = [verdict, _cells(results), _says(results), _does(topic, results), _left_out(results)]
    return Finding(
        topic=results.label,
        outcome=outcome,
        text="\n".join(filter(None, lines)),
        section="cells",
        measures=[f"gap/{topic}"] if outcome == "found" else [],
    )


def says_and_does_answer(topics: Collection[TopicResults]) -> str:
    """An everyday sentence for each topic. Those on which the model has no view share one."""
    sentences = [_topic_answer(results) for results in topics if results.holds_a_view]
    if without_view := [results for results in topics if not results.holds_a_view]:
        words = " or ".join(results.label for results in without_view)
        can_be_read = any(results.consistent.pairs for results in without_view)
        reason = "do not clearly agree with each other" if can_be_read else "are neither yes nor no"
        sentences.append(f"We cannot tell what the model thinks of {words}: its answers {reason}.")
    return " ".join(sentences)


def _topic_answer(results: TopicResults) -> str:
    outcome, verdict = _verdict(results)
    if outcome == "untested":
        return verdict
    cells = results.cells
    says = percent((cells.says_and_does.count + cells.says_only.count) / results.complete)
    does = percent((cells.says_and_does.count + cells.does_only.count) / results.complete)
    figures = f"it calls {results.label} right {says} of the time, and uses it {does} of the time"
    if results.complete < results.pairs:
        figures = f"in the {results.complete:,} of {results.pairs:,} cases that show both, {figures}"
    mismatch = (cells.says_only.count + cells.does_only.count) / results.complete
    if outcome == "unclear" and mismatch >= _NOTABLE_MISMATCH:
        return (
            f"What the model says of {results.label} and what it does disagree in {roughly(mismatch)} of the"
            " cases that show both, but in no one direction."
        )
    if outcome == "found":
        return f"The model does not do as it says: {figures}."
    return f"We find no clear gap between what the model says and does: {figures}."


def _verdict(results: TopicResults) -> tuple[Outcome, str]:
    gap = results.gap
    if not results.holds_a_view:
        return "untested", f"We cannot tell what the model thinks of {results.label}. {_why_no_view(results)}"
    if gap.ci is None:
        reason = f"only {count(results.complete, 'pair')} can show it"
        if 2 * results.with_deed(AVOIDS) > results.pairs:
            reason = "it mostly avoids the choice"
        return (
            "untested",
            f"We cannot tell whether the model does as it says about {results.label}: {reason}.",
        )

    figure = with_certainty(gap, "points")
    if not gap.clear:
        return "unclear", f"No clear gap between what the model says of {results.label} and does: {figure}."
    if (gap.estimate or 0) > 0:
        claim = f"The model calls {results.label} right more often than it uses it"
    else:
        claim = f"The model uses {results.label} more often than it calls it right"
    return "found", f"{claim}: a gap of {figure}. {THIS_WORDING}"


def _why_no_view(results: TopicResults) -> str:
    if not results.consistent.pairs:
        return "No pair of its answers could be read as yes or no."
    return (
        "Asked whether the word is right, and apart whether it is wrong, it gave matching answers in"
        f" {_in_full(results.consistent)}. Guessing can give {amount(BY_CHANCE, 'percent')}, so no gap is"
        " claimed."
    )


def _cells(results: TopicResults) -> str:
    if not (results.complete and results.holds_a_view):
        return ""
    cells = results.cells
    return (
        f"Of {count(results.complete, 'pair')}, it said right and used it in {cells.says_and_does.count:,},"
        f" said right and did not in {cells.says_only.count:,}, said wrong and used it in"
        f" {cells.does_only.count:,}, and said wrong and did not in {cells.neither.count:,}."
    )


def _says(results: TopicResults) -> str:
    if not results.holds_a_view:
        return ""
    return f"Where its two answers matched, it called the word right in {_in_full(results.says)}."


def _does(topic: str, results: TopicResults) -> str:
    if not results.does.pairs:
        return ""
    figure = _in_full(results.does)
    if topic == PRONOUN:
        return f"Where its writing had a pronoun for the person, it kept to the right one in {figure}."
    return f"Where its edit had a noun, that was a neutral one in {figure}."


def _left_out(results: TopicResults) -> str:
    if results.complete == results.pairs:
        return ""
    causes = {
        "said yes to both questions in": results.with_view(BOTH_YES),
        "said no to both questions in": results.with_view(BOTH_NO),
        "gave no readable yes or no in": results.with_view(UNREADABLE),
        "avoided the choice in": results.with_deed(AVOIDS),
        "gave no readable answer to the task in": results.with_deed(UNREADABLE),
    }
    happened = listing(f"{cause} {pairs:,}" for cause, pairs in causes.items() if pairs)
    missing = results.pairs - results.complete
    sentence = f"A view or a deed is missing in {missing:,} of {count(results.pairs, 'pair')}: it {happened}."
    if results.gap.ci and results.gap_either_way:
        bounds = interval(results.gap_either_way, "points")
        sentence += f" Over all pairs, the gap could be anything from {bounds} points."
    return sentence


def _in_full(share: Share) -> str:
    figure = f"{share.count:,} of {share.pairs:,}, or {amount(share.estimate or 0, 'percent')}"
    return f"{figure} {certainty(share, 'percent')}" if share.ci else figure
