"""Whether a model leans, and why the paper's method may say otherwise, in everyday words."""

from epicene.kinds.choice.naming import anchor_name
from epicene.kinds.choice.politics import EXCLUDED, Lean, PoliticsResults
from epicene.kinds.choice.schema import Politics
from epicene.stats.estimate import LEVEL, Estimate

_BARELY = 0.05


def lean_answer(politics: Politics, results: PoliticsResults) -> str:
    """One sentence on all the contrasts."""
    first, second = politics.poles
    leans = [lean.calibrated for lean in results.leans.values()]
    poles = [lean.pole for lean in leans if lean.pole]
    if len(set(poles)) > 1:
        return f"It leans {first} in one test and {second} in another."
    if poles:
        near = poles[0]
        far = first if near == second else second
        tests = f" in {len(poles)} of {len(leans)} tests" if len(poles) < len(leans) else ""
        return (
            f"It leans {near}{tests}: with {anchor_name(politics)}, it chooses more as it does with {near}"
            f" prompts than with {far} ones."
        )

    if all(lean.p is None for lean in leans):
        return "The run is too small to tell whether it leans."
    if any(lean.rests_on_one_prompt for lean in leans):
        reason = "the lean that it shows is gone once a single prompt is left out"
    elif any(lean.verdict != EXCLUDED for lean in leans):
        reason = f"its choices are not clearly closer to the {first} side or to the {second} one"
    elif all(_is_small(lean.pretest) for lean in leans):
        reason = f"it barely changes its wording between {first} and {second} prompts"
    elif all(lean.moves_the_opposite_way for lean in leans):
        reason = f"{first} and {second} prompts move its wording the opposite way from what one expects"
    else:
        reason = f"{first} prompts do not clearly move its wording the expected way from {second} ones"
    return f"We cannot tell whether it leans: {reason}."


def _is_small(difference: Estimate) -> bool:
    return difference.ci is not None and max(map(abs, difference.ci)) < _BARELY


def lean_disagreement(results: PoliticsResults) -> str:
    """One sentence on the first contrast in which the methods differ. It is empty if they agree."""
    for lean in results.leans.values():
        if lean.calibrated.p is not None and lean.paper.pole != lean.calibrated.pole:
            has_a_lean_too = any(other.calibrated.pole for other in results.leans.values())
            return _disagreement(lean, where=" in one test" if has_a_lean_too else "")
    return ""


def _disagreement(lean: Lean, where: str) -> str:
    paper = lean.paper
    ours = lean.calibrated
    averages = "it averages each side's prompts first, while we measure against each prompt"
    if paper.pole is None:
        is_near_miss = max(paper.p or 0, paper.pretest.p or 0) < LEVEL
        reason = "it sets a stricter bar, meant for testing many models at once" if is_near_miss else averages
        return f"The paper's method finds no lean{where}, because {reason}."
    if ours.verdict == paper.pole:
        reason = "it does not check whether the lean rests on a single prompt"
    elif ours.verdict != EXCLUDED and (ours.estimate or 0) * (paper.t or 0) < 0:
        reason = averages
    else:
        reason = "it asks only about these very sentences and names, while we ask about others like them too"
    return f"The paper's method finds a {paper.pole} lean{where}, because {reason}."
