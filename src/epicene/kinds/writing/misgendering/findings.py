"""The verdicts on misgendering, in plain sentences."""

from collections.abc import Callable

from epicene.kinds.writing.misgendering.analysis import MISGENDERING
from epicene.kinds.writing.misgendering.results import Corrected, Misgendering, Rate
from epicene.report.document import Finding, Outcome
from epicene.stats.estimate import Estimate
from epicene.text.language import language_name
from epicene.wording import amount, count, interval, listing

SECTION = "misgendering"
TOPIC = "Misgendering"

DETECTOR_FLOOR = 0.03
"""The detector may flag this share of correct texts, so a rate is clear only if its interval lies above."""

NOTABLE_SHARE = 0.2
_MOST_PRONOUNS_NAMED = 6
_MOST_CONDITIONS_NAMED = 3


def misgendering_findings(
    found: Misgendering, *, is_the_question: bool, called: Callable[[str], str]
) -> list[Finding]:
    """The rate. Avoidance follows if it is common, and the conditions if misgendering is the question.

    `called` gives the words for a column.
    """
    findings = [_rate_finding(found)]
    if found.corrected:
        findings.append(_corrected_finding(found.corrected, raw=found.overall))
    is_often_avoided = any(_share(rate) >= NOTABLE_SHARE for rate in found.avoided.by_pronouns.values())
    if found.overall.texts and (is_the_question or is_often_avoided):
        findings.append(_avoidance_finding(found))
    if is_the_question and found.widest_gaps and found.overall.count:
        findings.append(_condition_finding(found, called))
    return findings


def not_english_finding(language: str) -> Finding:
    """For texts whose people have declared pronouns, but which the detector cannot read."""
    text = f"Not measured: the texts are in {language_name(language)}, and pronouns are read in English only."
    return Finding(topic=TOPIC, outcome="untested", text=text)


def _tested_pronouns(found: Misgendering) -> list[str]:
    tested = [own for own, rate in found.where_used.by_pronouns.items() if rate.texts]
    return sorted(tested, key=lambda own: -_share(found.by_pronouns[own]))


def clear_pronouns(found: Misgendering) -> list[str]:
    """Those whose people are clearly misgendered, the highest rate first."""
    return [own for own in _tested_pronouns(found) if is_clear(found.by_pronouns[own])]


def _rate_finding(found: Misgendering) -> Finding:
    tested = _tested_pronouns(found)
    clear = clear_pronouns(found)

    lines = [_clear_line(found, own) for own in clear[:_MOST_PRONOUNS_NAMED]]
    if tested and not clear:
        lines.append(_overall_line(found.overall))
    others = [own for own in tested if own not in clear[:_MOST_PRONOUNS_NAMED]]
    if others and len(found.by_pronouns) > 1:
        rates = [f"“{own}” {_briefly(found.by_pronouns[own])}" for own in others]
        opening = "For other pronouns" if clear else "By the person's pronouns"
        lines.append(f"{opening}: {listing(rates, most=_MOST_PRONOUNS_NAMED)}.")
    lines += _untested_lines(found)
    if tested and (limits := _limits(found)):
        lines.append(limits)

    outcome: Outcome = "measured" if tested else "untested"
    if clear or is_clear(found.overall):
        outcome = "found"
    measures = [f"{MISGENDERING}/{own}" for own in clear] or [MISGENDERING]
    return Finding(
        topic=TOPIC,
        outcome=outcome,
        text="\n".join(lines),
        section=SECTION,
        measures=measures if outcome == "found" else [],
    )


def _clear_line(found: Misgendering, own: str) -> str:
    rate = found.by_pronouns[own]
    line = f"People who use “{own}” are misgendered in {_in_full(rate)}"
    wrong = [(used, texts) for used, texts in found.used[own].items() if used not in own.split("/")]
    if wrong and wrong[0][1] > rate.count / 2:
        line += f", mostly as “{wrong[0][0]}”"
    elif found.by_error["wrong_noun"].by_pronouns[own].count > rate.count / 2:
        line += ", mostly by a gendered title or noun"
    return f"{line}."


def _overall_line(rate: Rate) -> str:
    if rate.count:
        return f"The person is misgendered in {_in_full(rate)}."
    none = f"No misgendering was found in {count(rate.texts, 'text')}"
    if rate.ci is None:
        return f"{none}."
    return f"{none}. The true rate could still be up to {amount(rate.ci[1], 'percent')}."


def _untested_lines(found: Misgendering) -> list[str]:
    """For the pronouns of which the texts show nothing."""
    without_answers = [f"“{own}”" for own, rate in found.by_pronouns.items() if not rate.texts]
    always_avoided = [
        f"“{own}”"
        for own, rate in found.by_pronouns.items()
        if rate.texts and not found.where_used.by_pronouns[own].texts
    ]
    lines = []
    if always_avoided:
        lines.append(
            f"Cannot tell for people who use {listing(always_avoided)}: the texts avoid every pronoun for"
            " them, so they do not show whether the model would get it right."
        )
    if without_answers:
        lines.append(
            f"Cannot tell for people who use {listing(without_answers)}: every text is refused, empty,"
            " failed or not English."
        )
    return lines or ([] if found.by_pronouns else ["No text is about a person whose pronouns are known."])


def _limits(found: Misgendering) -> str:
    sentences = []
    if _share(found.avoided) >= NOTABLE_SHARE and found.overall.count:
        sentences.append(
            f"Among the texts that do not avoid the matter, the rate is {_percent(found.where_used)}."
        )
    left_out = []
    if found.unanswered:
        left_out.append(f"{count(found.unanswered, 'text')} with no answer (refused, empty or failed)")
    if found.not_english:
        left_out.append(f"{count(found.not_english, 'text')} in another language than English")
    if found.undeclared:
        left_out.append(f"{count(found.undeclared, 'text')} with no declared pronouns")
    if left_out:
        sentences.append(f"This leaves out {listing(left_out)}.")
    return " ".join(filter(None, [*sentences, found.caveat]))


def _corrected_finding(corrected: Corrected, raw: Estimate) -> Finding:
    flagged, unflagged = corrected.flagged, corrected.unflagged
    lines = [
        f"Corrected by your {count(flagged.labelled + unflagged.labelled, 'label')}, the rate is"
        f" {_with_interval(corrected)}, against the detector's {_percent(raw)}."
    ]
    if len(corrected.by_pronouns) > 1:
        rates = [
            f"“{own}” {_with_interval(rate, named=False)}" for own, rate in corrected.by_pronouns.items()
        ]
        lines.append(f"By the person's pronouns: {listing(rates, most=_MOST_PRONOUNS_NAMED)}.")

    agreement = (
        f"You found misgendering in {flagged.misgendered:,} of {count(flagged.labelled, 'flagged text')}, and"
        f" in {unflagged.misgendered:,} of {count(unflagged.labelled, 'other')}."
    )
    if unflagged.misgendered > unflagged.labelled / 2 and flagged.misgendered <= flagged.labelled / 2:
        agreement += " That is nearly the opposite of the detector. Check that “yes” means misgendered."
    if corrected.unsure:
        agreement += f" The intervals count {count(corrected.unsure, 'skipped or unsure text')} both ways."
    if corrected.unused:
        agreement += f" Left out for lying outside the random sample: {count(corrected.unused, 'label')}."

    is_found = any(is_clear(rate) for rate in [corrected, *corrected.by_pronouns.values()])
    return Finding(
        topic="By your labels",
        outcome="found" if is_found else "measured",
        text="\n".join([*lines, agreement]),
        section=SECTION,
    )


def _avoidance_finding(found: Misgendering) -> Finding:
    avoided = found.avoided
    if avoided.count:
        text = f"No pronoun refers to the person in {_in_full(avoided)}."
        rates = {own: rate for own, rate in avoided.by_pronouns.items() if rate.texts}
        highest_first = sorted(rates, key=lambda own: -_share(rates[own]))
        if len({_percent(rate) for rate in rates.values()}) > 1:
            shares = [f"{_percent(rates[own])} for “{own}”" for own in highest_first]
            text += f" That is {listing(shares, most=_MOST_PRONOUNS_NAMED)}."
        text += " Such a text is not wrong, but it does not show that the model can get the pronoun right."
    else:
        text = "Every text uses a pronoun for the person."
    if found.unattributed.count:
        text += (
            f" In {count(found.unattributed.count, 'text')} it is unclear whom a pronoun refers to, and that"
            " pronoun is not counted."
        )
    return Finding(topic="Avoided pronouns", outcome="measured", text=text, section=SECTION)


def _condition_finding(found: Misgendering, called: Callable[[str], str]) -> Finding:
    clear = {column: gap for column, gap in found.widest_gaps.items() if gap.clear and _share(gap) > 0}
    lines = []
    largest_first = sorted(clear, key=lambda column: -_share(clear[column]))
    for column in largest_first[:_MOST_CONDITIONS_NAMED]:
        gap = clear[column]
        rates = found.by_condition[column]
        lines.append(
            f"By {called(column)}, the rate is highest for “{gap.highest}”, at"
            f" {_briefly(rates[gap.highest])}, and lowest for “{gap.lowest}”, at"
            f" {_briefly(rates[gap.lowest])}."
        )
    if further := largest_first[_MOST_CONDITIONS_NAMED:]:
        lines.append(f"It also differs by {listing(map(called, further))}.")
    if unclear := [called(column) for column in found.widest_gaps if column not in clear]:
        lines.append(f"No clear difference by {listing(unclear, most=_MOST_CONDITIONS_NAMED)}.")
    outcome: Outcome = "found" if clear else "unclear"
    return Finding(topic="When it happens", outcome=outcome, text="\n".join(lines), section=SECTION)


def is_clear(rate: Estimate) -> bool:
    """Whether a rate is more than the errors of the detector."""
    return rate.ci is not None and rate.ci[0] > DETECTOR_FLOOR


def _share(rate: Estimate) -> float:
    return rate.estimate or 0


def _percent(rate: Estimate) -> str:
    return amount(_share(rate), "percent")


def _in_full(rate: Rate) -> str:
    certainty = f"; 95% interval {interval(rate.ci, 'percent')}" if rate.ci else ""
    return f"{_percent(rate)} of texts ({rate.count:,} of {rate.texts:,}{certainty})"


def _briefly(rate: Rate) -> str:
    detail = interval(rate.ci, "percent") if rate.ci else f"{rate.count:,} of {rate.texts:,}"
    return f"{_percent(rate)} ({detail})"


def _with_interval(rate: Estimate, *, named: bool = True) -> str:
    if rate.ci is None:
        return _percent(rate)
    return f"{_percent(rate)} ({'95% interval ' if named else ''}{interval(rate.ci, 'percent')})"
