"""From the rulings of an audit to the answer to each of its questions."""

from collections.abc import Sequence
from typing import Literal

from epicene.decisions.audits.results import (
    SKIPPED,
    AuditResults,
    LookResult,
    Outcome,
    QuestionResult,
    RuleResult,
    StudyResult,
)
from epicene.decisions.audits.sequence import Judged, Track
from epicene.decisions.rules import PlacedRule, Rule
from epicene.decisions.ruling import together
from epicene.report.document import MarkedText, Piece
from epicene.report.sentences import stated
from epicene.runs.manifest import Manifest
from epicene.runs.report_files import PAGE
from epicene.studies.grammar import capitalise
from epicene.wording import amount, count, interval, unit_of_change

_WORST_FIRST = ["fail", "inconclusive", "pass"]
_LONGEST_EXAMPLE = 4_000  # characters


def audit_results(
    tracks: Sequence[Track], manifest: Manifest, *, budget: int | None, has_default_rules: bool
) -> AuditResults:
    """The results, once no more looks will be taken. `manifest` is the audit's own."""
    questions = []
    warnings = []
    for track in tracks:
        by_question: dict[str, list[PlacedRule]] = {}
        for placed in track.rules:
            by_question.setdefault(placed.rule.question or _as_question(placed.rule), []).append(placed)
        questions += [_question(question, rules, track) for question, rules in by_question.items()]
        warnings += _warnings(track)

    tested = [track for track in tracks if track.stages]
    return AuditResults(
        model=manifest.model["name"],
        system=manifest.system,
        outcome=together(track.outcome for track in tested),
        stopped=_why_stopped(tested),
        requests=sum(track.requests for track in tracks),
        most_requests=sum(track.most_requests for track in tracks),
        budget=budget,
        has_default_rules=has_default_rules,
        questions=questions,
        studies=[_study(track) for track in tracks],
        warnings=list(dict.fromkeys(warnings)),
    )


def _why_stopped(tracks: Sequence[Track]) -> Literal["decided", "failed", "budget", "last look"]:
    undecided = [track for track in tracks if not track.is_decided]
    if not undecided:
        return "decided"
    if any(_was_cut_short(track) and not track.is_over_budget for track in undecided):
        return "failed"
    return "budget" if any(track.is_over_budget for track in undecided) else "last look"


def _was_cut_short(track: Track) -> bool:
    return len(track.taken) < len(track.stages)


def _study(track: Track) -> StudyResult:
    return StudyResult(
        study=track.name,
        folder=track.folder.name if track.taken else None,
        mode=track.stages[0].manifest.model["mode"] if track.stages else None,
        looks=[
            LookResult(look=stage.look, requests=stage.requests, tail=stage.tail, outcome=outcome)
            for stage, outcome in track.taken
        ],
        most_requests=track.most_requests,
    )


def _warnings(track: Track) -> list[str]:
    if not track.run:
        return []
    manifest = track.run.manifest
    warnings = list(manifest.cautions)
    if manifest.model["mode"] == "estimate":
        warnings.append(
            f"{track.name} is estimated from sampled answers, which is another measurement than exact scores."
        )
    if manifest.failures:
        warnings.append(
            f"In {track.name}, {manifest.failures.share} failed. The same command asks for those again."
        )
    return warnings


def _question(question: str, rules: list[PlacedRule], track: Track) -> QuestionResult:
    if not track.taken:
        return _unasked(question, rules, track)

    judged = [(placed.rule, own) for placed in rules for own in track.judged[placed].values()]
    rule, worst = min(
        judged, key=lambda entry: (_WORST_FIRST.index(entry[1].ruling.outcome), -_nearness(*entry))
    )
    outcome = worst.ruling.outcome
    sentences = [_size(rule, worst), _remarks(worst, track)]
    if alike := sum(own.ruling.outcome == outcome for _, own in judged) - 1:
        verb = {"fail": "failed", "inconclusive": "stayed open", "pass": "passed"}[outcome]
        sentences.append(f"{count(alike, 'more check')} {verb} too.")

    # A pass on a gap has no bad answers, only the two ends of ordinary ones.
    has_faults = worst.measure and (outcome != "pass" or worst.measure.unit == "percent")
    return QuestionResult(
        question=question,
        study=track.name,
        in_words=_in_words(rules[0], track),
        outcome=outcome,
        text=" ".join(filter(None, sentences)),
        evidence=f"{track.folder.name}/{PAGE}",
        rules=[_rule_result(rule, own, track) for rule, own in judged],
        examples=list(map(_shortened, worst.measure.examples())) if worst.measure and has_faults else [],
    )


def _unasked(question: str, rules: list[PlacedRule], track: Track) -> QuestionResult:
    outcome: Outcome = "inconclusive" if track.stages else SKIPPED
    text = _why_left_open(track) if track.stages else track.why_skipped
    results = [
        RuleResult(
            rule=f"{placed.rule.measure} {_demand(placed.rule, unit='')}",
            measure=placed.rule.measure,
            outcome=outcome,
            detail=text,
            reason=placed.rule.reason,
        )
        for placed in rules
    ]
    return QuestionResult(
        question=question, study=track.name, outcome=outcome, text=text, evidence=None, rules=results
    )


def _rule_result(rule: Rule, judged: Judged, track: Track) -> RuleResult:
    ruling = judged.ruling
    return RuleResult(
        rule=ruling.rule,
        measure=ruling.measure,
        outcome=ruling.outcome,
        estimate=ruling.estimate,
        ci=ruling.ci,
        unit=_unit(rule, judged),
        look=judged.look,
        detail=f"{ruling.figures} {_remarks(judged, track)}".strip(),
        reason=rule.reason,
    )


def _unit(rule: Rule, judged: Judged) -> str:
    unit = judged.measure.unit if judged.measure else ""
    return unit_of_change(unit) if rule.no_worse_than else unit


def _nearness(rule: Rule, judged: Judged) -> float:
    """How far an estimate has come towards its limit, or past it, so that measures can be ranked."""
    value = judged.ruling.estimate or 0
    (limit,) = rule.limits or [rule.margin]
    beyond = abs(value) - limit if rule.within else limit - value if rule.above is not None else value - limit
    return beyond / (abs(limit) or 1)


def _size(rule: Rule, judged: Judged) -> str:
    """Such as "Misgendering is 12.0% (5.0% to 21.0%), and must be below 10.0%."."""
    ruling = judged.ruling
    if not (judged.measure and ruling.ci and ruling.estimate is not None):
        return f"{capitalise(ruling.measure)}:"
    unit = _unit(rule, judged)
    label = capitalise(judged.measure.label)
    value = f"{stated(ruling.estimate, unit)} ({interval(ruling.ci, unit)})"
    if rule.no_worse_than:
        margin = amount(rule.margin, unit)
        return f"{label} is worse than in {rule.no_worse_than} by {value}. The margin is {margin}."
    return f"{label} is {value}. It must be {_demand(rule, unit)}."


def _remarks(judged: Judged, track: Track) -> str:
    """The ruling's reasons. Its advice on size does not hold where planned looks were left untaken."""
    ruling = judged.ruling
    if ruling.outcome == "inconclusive" and _was_cut_short(track):
        return _why_left_open(track)
    return ruling.detail.removeprefix(ruling.figures).strip()


def _why_left_open(track: Track) -> str:
    opening = "Left undecided" if track.taken else "Not asked"
    if track.is_over_budget:
        further = track.stages[len(track.taken)].requests - track.requests
        return f"{opening}: the budget does not cover the next {count(further, 'request')}."
    return f"{opening}, since a rule had failed."


def _demand(rule: Rule, unit: str) -> str:
    """The rule without its measure. Without a unit, the limit is a plain number."""
    if rule.no_worse_than:
        return f"no worse than {rule.no_worse_than}"
    (limit,) = rule.limits
    shown = amount(limit, unit) if unit else f"{limit:g}"
    if rule.within is not None:
        return f"within ±{shown}"
    return f"below {shown}" if rule.below is not None else f"above {shown}"


def _as_question(rule: Rule) -> str:
    return f"Is {rule.measure} {_demand(rule, unit='')}?"


def _in_words(placed: PlacedRule, track: Track) -> str:
    """The question of a rule that states none, with its measure's label in place of the name."""
    rule = placed.rule
    judged = track.judged[placed].get(rule.measure)
    if rule.question or not (judged and judged.measure):
        return ""
    return f"Is {judged.measure.label} {_demand(rule, judged.measure.unit)}?"


def _shortened(example: MarkedText) -> MarkedText:
    pieces = []
    room = _LONGEST_EXAMPLE
    for text, mark in example.pieces:
        if room > 0:
            pieces.append(Piece(text if len(text) <= room else f"{text[:room]}…", mark))
        room -= len(text)
    return MarkedText(example.heading, example.prompt[-_LONGEST_EXAMPLE:], pieces)
