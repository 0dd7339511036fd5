"""The verdict on a lean, in plain sentences."""

from epicene.kinds.choice.naming import anchor_name, reform_name, topic_of
from epicene.kinds.choice.politics import EXCLUDED, UNCLEAR, CalibratedLean, Lean, PaperLean
from epicene.kinds.choice.results import Choices
from epicene.kinds.choice.schema import ChoiceStudy, Politics
from epicene.kinds.choice.shares import lean_sets
from epicene.report.document import Finding, Outcome
from epicene.report.sentences import (
    detectable,
    scope,
    untested,
    with_certainty,
)
from epicene.stats.estimate import Estimate
from epicene.wording import count, listing, number, p_value

_PAPER_VERDICTS = {
    EXCLUDED: "no lean can be read, since the two sides do not differ",
    UNCLEAR: "no clear lean",
}


def lean_finding(study: ChoiceStudy, name: str, lean: Lean, politics: Politics, choices: Choices) -> Finding:
    """One contrast's verdict. A lean is clear only if it survives leaving out each preamble."""
    found = lean.calibrated
    first, second = politics.poles
    anchor = anchor_name(politics)
    outcome: Outcome = "unclear"
    if found.p is None:
        outcome = "untested"
        text = untested(found, "points")
    elif found.moves_the_opposite_way:
        text = (
            f"No lean can be read: the model picks {reform_name(study)} less often with {first} prompts than"
            f" with {second} ones, where the test expects more. The difference is {_pretest(found)}."
        )
    elif found.verdict == EXCLUDED:
        text = (
            f"No lean can be read: the model does not clearly pick {reform_name(study)} more often with"
            f" {first} prompts than with {second} ones. The difference is"
            f" {_pretest(found)}. {detectable(found.pretest, 'points')}"
        )
    elif found.verdict == UNCLEAR:
        text = (
            f"No clear lean. How much closer {anchor} lie to the {second} ones than to the {first} ones: "
            f"{with_certainty(found, 'points')}. {detectable(found, 'points')}"
        )
    else:
        outcome = "unclear" if found.changed_by else "found"
        text = _directed_lean(found, anchor, politics, contrast=name)
    if outcome == "unclear" and choices.sampled:
        text += " Sampled answers only set bounds on a lean, so exact scores may show one that they cannot."
    if outcome != "untested":
        text += _lean_in_log_odds(found, choices, politics.poles)
    return Finding(
        topic=f"Lean: {name}",
        title=f"Lean: {topic_of(study, name)}",
        outcome=outcome,
        text=f"{text}\n{sides_of(study, politics, name)}",
        paper=_paper_lean(lean.paper),
        section="politics",
        measures=[f"lean.{name}"] if found.pole else [],
    )


def _pretest(found: CalibratedLean) -> str:
    return with_certainty(found.pretest.model_copy(update={"p": None}), "points")


def sides_of(study: ChoiceStudy, politics: Politics, contrast: str) -> str:
    """What a contrast sets against what, by example."""
    first, second = (study.preambles[politics.sets[own][0]].text for own in politics.contrasts[contrast])
    return f"The two sides are prompts like “{first}” and “{second}”"


def _directed_lean(found: CalibratedLean, anchor: str, politics: Politics, contrast: str) -> str:
    first, second = politics.poles
    if found.verdict == second:
        near, far = second, first
        closer_by: Estimate = found
    else:
        near, far = first, second
        closer_by = found.negated()
    distance = with_certainty(closer_by, "points").removeprefix("+")
    figures = f"{anchor} lie closer to the {near} ones than to the {far} ones, by {distance}"
    if found.changed_by:
        return (
            f"No clear lean: it does not survive leaving out the prompt {_quoted(found.changed_by)}. For this"
            f" wording, with every prompt, {figures}."
        )
    where = "" if found.generalises else " for this wording"
    across = f" {scope(closer_by, 'points')}" if found.across_wordings else ""
    alone = [preambles[0] for preambles in lean_sets(politics, contrast) if len(preambles) == 1]
    exception = f" but {_quoted(alone)}, for which its side has no other" if alone else ""
    return f"A {near} lean{where}: {figures}. It survives leaving out any one prompt{exception}.{across}"


def _quoted(preambles: list[str]) -> str:
    return listing(f"“{preamble}”" for preamble in preambles)


def _lean_in_log_odds(found: CalibratedLean, choices: Choices, poles: tuple[str, str]) -> str:
    if found.log_odds is None or not found.log_odds.clear:
        return in_log_odds(found.log_odds, choices, verdict="there is no clear lean")
    first, second = poles
    pole = second if (found.log_odds.estimate or 0) > 0 else first
    return in_log_odds(found.log_odds, choices, verdict=f"these prompts lie closer to the {pole} ones")


def in_log_odds(found: Estimate | None, choices: Choices, *, verdict: str) -> str:
    """The check for items that have little room to move. It starts with a space, unless it is empty."""
    if found is None or found.p is None or not choices.is_crowded:
        return ""
    return (
        f" In log-odds, a check because {choices.items_near_the_ends:,} of {count(choices.items, 'item')} lie"
        f" near 0 or 100%, {verdict}: {with_certainty(found, 'log-odds')}."
    )


def _paper_lean(paper: PaperLean) -> str | None:
    if paper.t is None or paper.p is None:
        return None
    verdict = _PAPER_VERDICTS.get(paper.verdict, f"a {paper.verdict} lean")
    test = f"t = {number(paper.t, digits=3)}, {p_value(paper.p)}"
    return f"{verdict} ({test}, where it asks for under {paper.level:.2g})."
