"""The everyday answer that opens a comparison."""

from collections import Counter
from collections.abc import Sequence

from epicene.decisions.compare import Change, Compared
from epicene.decisions.comparison_findings import failure_sentences
from epicene.decisions.ranking import is_left_open, ranking_sentences
from epicene.decisions.standing import Standing, could_miss_its_end, judgement_of, standings
from epicene.report.everyday import percent
from epicene.wording import count, listing

_MOST_RUNS_NAMED = 4
_IN_A_WORD = {
    "better": "better",
    "worse": "worse",
    "mixed": "better in some ways only",
    "changed": "clearly different",
}


def comparison_answer(studies: Sequence[Compared]) -> tuple[str, list[str]]:
    """The answer, and its asides."""
    if len(studies[0].runs) == 1:
        return _each_study(studies)
    if len(studies) == 1:
        answer, asides = _of_one_study(studies[0])
    else:
        asides = [f"{own.comparison.study}: {_of_one_study(own)[0]}" for own in studies]
        if have_the_same_runs(studies):
            answer = _at_a_glance([standings(compared) for compared in studies])
        else:
            answer, asides = "\n".join(asides), []
    for compared in studies:
        asides += failure_sentences(compared, list(compared.comparison.runs))
    return answer, asides


def have_the_same_runs(studies: Sequence[Compared]) -> bool:
    """Whether every study has the same labels in the same order, so that one verdict can span them."""
    return len({tuple(compared.comparison.runs) for compared in studies}) == 1


def _each_study(studies: Sequence[Compared]) -> tuple[str, list[str]]:
    """For studies that have one run each, and so nothing to compare."""
    lines = []
    asides = []
    for compared in studies:
        (document,) = compared.documents.values()
        lines.append(f"{compared.comparison.study}: {document.answer}")
        asides += [f"{compared.comparison.study}: {aside}" for aside in document.asides]
        asides += failure_sentences(compared, list(compared.documents))
    return "\n".join(lines), asides


def _of_one_study(compared: Compared) -> tuple[str, list[str]]:
    runs = standings(compared)
    rankings = ranking_sentences(compared)
    if len(runs) > 1:
        return " ".join([_at_a_glance([runs]), *rankings[:1]]), rankings[1:]
    (only,) = runs
    if only.why_not_compared:
        return _against_baseline(only), [only.why_not_compared]
    return f"{_against_baseline(only)} {_follow_up(only)}".strip(), rankings[:1]


def _at_a_glance(studies: Sequence[Sequence[Standing]]) -> str:
    """Each run in a word, over all the studies."""
    by_verdict: dict[str, list[str]] = {}
    for of_run in zip(*studies, strict=True):
        judgement = judgement_of(change for standing in of_run for change in standing.clear)
        verdict = _IN_A_WORD[judgement] if judgement else "not clearly different"
        if not judgement and all(standing.is_too_small for standing in of_run):
            verdict = "too small to tell"
        if not judgement and any(standing.why_not_compared for standing in of_run):
            verdict = "impossible to judge, with too few usable answers"
        by_verdict.setdefault(verdict, []).append(of_run[0].label)
    clauses = [
        f"{listing(labels, most=_MOST_RUNS_NAMED)} {'is' if len(labels) == 1 else 'are'} {verdict}"
        for verdict, labels in by_verdict.items()
    ]
    return f"Against the baseline ({studies[0][0].compared.comparison.baseline}), {'; '.join(clauses)}."


def _against_baseline(standing: Standing) -> str:
    baseline = standing.compared.comparison.baseline
    if standing.judgement is None:
        if standing.why_not_compared:
            return f"We cannot tell whether {standing.label} differs from {baseline}."
        if standing.is_too_small:
            return f"The runs are too small to tell whether {standing.label} differs from {baseline}."
        runs = f"from {baseline} to {standing.label}"
        return f"We find no clear change {runs}, which does not show that there is none."

    examples = [change for change in standing.clear if change.verdict == standing.judgement][:1]
    if standing.judgement == "mixed":
        examples = [
            next(change for change in standing.clear if change.verdict == "better"),
            next(own for own in standing.clear if own.verdict == "worse" or own.direction == "reversed"),
        ]
    examples = examples or standing.clear[:1]
    clauses = ", but ".join(_plainly(standing, change) for change in examples)
    others = len(standing.clear) - len(examples)
    more = f", and {count(others, 'more thing')} changed" if others else ""
    return f"Against {baseline}, {standing.label} is {_IN_A_WORD[standing.judgement]}: {clauses}{more}."


def _plainly(standing: Standing, change: Change) -> str:
    clause = f"{standing.measure_of(change).label} {change.direction}"
    if change.unit != "percent":
        return clause
    before = _share(change.baseline, change.baseline_bounds)
    return f"{clause} from {before} to {_share(change.value, change.value_bounds)}"


def _share(share: float | None, bounds: tuple[float, float] | None) -> str:
    if bounds and is_left_open(bounds):
        return f"somewhere between {percent(bounds[0])} and {percent(bounds[1])}"
    return percent(share or 0)


def _follow_up(standing: Standing) -> str:
    """What became of the baseline's clear findings."""
    fates = Counter(_fate(standing, change) for change in standing.followed)
    untested = [max(1, len([*own.measures, *own.words])) for own, _ in standing.not_followed]
    fates["went untested"] += sum(untested) + len(standing.without_value)
    fates = +fates  # without the counts of zero
    if not fates:
        return ""
    if fates.total() == 1:
        return f"The baseline's one clear finding {next(iter(fates))}."
    if len(fates) == 1:
        every = "Both" if fates.total() == 2 else f"All {fates.total():,}"
        return f"{every} of the baseline's clear findings {next(iter(fates))}."
    parts = [f"{times:,} {fate}" for fate, times in fates.most_common()]
    return f"Of the baseline's {count(fates.total(), 'clear finding')}, {listing(parts)}."


def _fate(standing: Standing, change: Change) -> str:
    if change.direction:
        return change.direction
    if standing.is_still_clear(change):
        return "stayed clear"
    return "would need larger runs to judge" if could_miss_its_end(change) else "showed no clear change"
