"""Plan a run from a pilot."""

from epicene.api.audit_folder import RunLike, folder_of, is_audit, runs_of_audit
from epicene.api.folders import measured
from epicene.decisions.planning import Advice, advise
from epicene.stats.estimate import TAIL
from epicene.stats.looks import LOOKS


def plan(run: RunLike, *, measure: str, detect: float | str) -> Advice:
    """Say how large a run must be to detect a given size four times in five.

    Args:
        run: A pilot run, or its folder. Of an audit, the first run that has the measure is taken.
        measure: A measure's name, as in a rule.
        detect: The size, in the measure's unit. A share is written as 0.05 or "5%". For a gap or a contrast,
            this is its distance from zero. For a rate, it is its distance from a limit.

    Returns:
        The cheapest sizes that would do, and which of them is worth adding.

    Raises:
        InputError: If the run lacks the measure, or is too small to plan from.
    """
    path = folder_of(run)
    pilots = [measured(own) for own in runs_of_audit(path).values()] or [measured(path)]
    with_measure = [
        own for own in pilots if any(measure in {name, name.partition("/")[0]} for name in own.measures)
    ]
    pilot = (with_measure or pilots)[0]
    # An audit's last look has a slightly wider interval than a single check.
    tail = LOOKS[-1].tail if is_audit(pilot.path.resolve().parent) else TAIL
    return advise(pilot, measure, detect, tail)
