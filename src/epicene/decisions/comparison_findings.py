"""The verdicts of a comparison, in plain sentences."""

from collections import Counter, defaultdict

from epicene.decisions.compare import Change, Compared
from epicene.decisions.standing import Standing, could_miss_its_end, standings
from epicene.report.document import Finding
from epicene.report.sentences import detectable, scope, stated, with_certainty
from epicene.studies.grammar import capitalise
from epicene.wording import interval, listing, unit_of_change

_MOST_MEASURES_DESCRIBED = 4
_MOST_WORDS_DESCRIBED = 3
_MOST_NAMED = 5
_MOST_UNCLEAR_NAMED = 3


def comparison_findings(compared: Compared) -> list[Finding]:
    """One finding per run after the baseline. A study's only run has its own findings instead."""
    base, *others = compared.runs
    if not others:
        return [finding.model_copy(update={"section": ""}) for finding in base.run.results.findings]
    return [_finding(standing) for standing in standings(compared)]


def _finding(standing: Standing) -> Finding:
    lines = [*_clear_lines(standing), *_follow_up_lines(standing), *_unclear_lines(standing)]
    if standing.why_not_compared:
        lines.insert(0, standing.why_not_compared)
    elif standing.outcome == "untested":
        reasons = [change.note for change in standing.measures if change.note]
        lines = [" ".join(["The runs are too small to tell.", *reasons[:1]])]
    lines += _untested_lines(standing)
    lines += failure_sentences(standing.compared, [standing.compared.comparison.baseline, standing.label])
    return Finding(
        topic=standing.label,
        outcome=standing.outcome,
        judgement=standing.judgement,
        text="\n".join(lines),
        section="changes",
    )


def failure_sentences(compared: Compared, labels: list[str]) -> list[str]:
    """One for each of these runs in which requests failed."""
    sentences = []
    for label in labels:
        if failures := compared.comparison.runs[label].failures:
            sentences.append(f"This leaves out the {failures.share} that failed for {label}.")
    return sentences


def _first_and_rest(standing: Standing, changes: list[Change]) -> tuple[list[Change], list[Change]]:
    """Those that get a line of their own, and the others. Some lines are kept for the baseline's."""
    first: list[Change] = []
    rest: list[Change] = []
    seen: Counter[tuple[bool, bool]] = Counter()
    for change in changes:
        is_word = standing.is_word(change)
        seen[is_word, change.was_clear] += 1
        has_room = seen[is_word, change.was_clear] <= (
            _MOST_WORDS_DESCRIBED if is_word else _MOST_MEASURES_DESCRIBED
        )
        (first if has_room else rest).append(change)
    return first, rest


def _clear_lines(standing: Standing) -> list[str]:
    described, rest = _first_and_rest(standing, standing.clear)
    is_worded = any(standing.measure_of(change).is_worded for change in standing.measures)
    lines = []
    for change in described:
        line = _opening(change) + _from_to(standing, change)
        has_scope = is_worded if standing.is_word(change) else standing.measure_of(change).is_worded
        if has_scope:
            line += f" {scope(change, unit_of_change(change.unit))}"
        lines.append(line)

    by_way = defaultdict(list)
    for change in rest:
        by_way[change.verdict, change.direction].append(change)
    for alike in by_way.values():
        is_limited = is_worded and not all(change.generalises for change in alike)
        where = " for this wording" if is_limited else ""
        lines.append(f"{_opening(alike[0])}Also {alike[0].direction}{where}: {_names(standing, alike)}.")
    return lines


def _opening(change: Change) -> str:
    return f"{change.verdict.capitalize()}: " if change.verdict else ""


def _follow_up_lines(standing: Standing) -> list[str]:
    """The baseline's clear findings that have not clearly changed."""
    unchanged = [change for change in standing.followed if change.p is not None and not change.clear]
    described, rest = _first_and_rest(standing, unchanged)
    lines = []
    for change in described:
        if standing.is_still_clear(change):
            verdict = "It is clear in both runs, with no clear change."
        elif could_miss_its_end(change):
            verdict = "It was clear in the baseline, and the runs are too small to tell whether it has gone."
        else:
            verdict = "It was clear in the baseline, and has not clearly changed."
        lines.append(f"{_from_to(standing, change)} {verdict}")
    if rest:
        lines.append(f"Also clear in the baseline, with no clear change: {_names(standing, rest)}.")
    return lines


def _unclear_lines(standing: Standing) -> list[str]:
    tested = [change for change in standing.measures if change.p is not None]
    unclear = [change for change in tested if not (change.clear or change.was_clear)]
    lines = []
    # The first measure is the one that the study is about, so it gets its figures either way.
    if unclear and unclear[0] is tested[0]:
        first = unclear.pop(0)
        figures = _from_to(standing, first)
        reach = detectable(first, unit_of_change(first.unit))
        if standing.clear or standing.followed:
            lines.append(f"{figures} That is no clear change. {reach}")
        else:
            lines.append(f"No clear change. {figures} {reach}")
    if unclear:
        lines.append(f"No clear change in {_names(standing, unclear, most=_MOST_UNCLEAR_NAMED)}.")
    return lines


def _untested_lines(standing: Standing) -> list[str]:
    """The baseline's clear findings whose change has no test."""
    lines = []
    for is_clear_here, where in ((True, "in both runs"), (False, "in the baseline only")):
        topics = [f"“{own.heading}”" for own, is_clear in standing.not_followed if is_clear == is_clear_here]
        if topics:
            lines.append(f"Clear {where}, with no test of the change: {listing(topics, most=_MOST_NAMED)}.")
    untested = [change for change in standing.followed if change.p is None]
    if untested:
        lines.append(
            f"Clear in the baseline, but the runs are too small to tell: {_names(standing, untested)}."
        )
    if missing := standing.without_value:
        names = listing(missing, most=_MOST_NAMED)
        lines.append(f"Clear in the baseline, but not measured in this run: {names}.")
    return lines


def _names(standing: Standing, changes: list[Change], most: int = _MOST_NAMED) -> str:
    words = standing.compared.words
    names = [
        words[change.measure].name if standing.is_word(change) else standing.measure_of(change).label
        for change in changes
    ]
    return listing(names, most=most)


def _value(value: float | None, bounds: tuple[float, float] | None, unit: str) -> str:
    text = stated(value or 0, unit, bare=True)
    if not bounds:
        return text
    return f"{text} ({interval(bounds, unit)} with the unmatched answers counted either way)"


def _from_to(standing: Standing, change: Change) -> str:
    label = capitalise(standing.measure_of(change).label)
    before = _value(change.baseline, change.baseline_bounds, change.unit)
    after = _value(change.value, change.value_bounds, change.unit)
    difference = with_certainty(change, unit_of_change(change.unit))
    return f"{label} {change.direction or 'goes'} from {before} to {after}, a change of {difference}."
