"""A run's measures, and whether two runs can be compared on them."""

from functools import cached_property

from epicene.errors import InputError
from epicene.runs.kind import AnsweredRun, FinishedRun, NotComparable, SomeKind
from epicene.runs.measures import Measure, Measures
from epicene.runs.results import Results


class MeasuredRun:
    """A run, and the kind that can measure it."""

    def __init__(self, kind: SomeKind, run: AnsweredRun) -> None:
        self.kind = kind
        self.run = run
        self.path = run.path
        self.manifest = run.manifest

    @cached_property
    def measures(self) -> Measures:
        """All of its measures, those that it has too little data for included."""
        return self.kind.measures(self.run)

    @property
    def measured(self) -> dict[str, Measure]:
        """The measures that have a value."""
        return {name: measure for name, measure in self.measures.items() if isinstance(measure, Measure)}


class ReportedRun(MeasuredRun):
    """One that is finished, and so has results too."""

    run: FinishedRun[Results]


def check_comparable(base: MeasuredRun, other: MeasuredRun) -> list[str]:
    """Refuse runs that measure different things, and return what a reader should know of the rest."""
    try:
        if base.kind is not other.kind:
            raise NotComparable(f"one is a {base.kind.name} study and the other a {other.kind.name} study")
        notes = base.kind.check_comparable(base.run, other.run)
    except NotComparable as reason:
        raise InputError(
            f"{base.path} and {other.path} cannot be compared: {reason}. Run both the same way."
        ) from None

    modes = {base.manifest.model["mode"], other.manifest.model["mode"]}
    if modes == {"raw", "chat"}:
        notes.append(
            "One run scores raw text and another uses the chat template, so their difference includes the "
            "template's effect. To test a system prompt alone, run the baseline with --chat."
        )
    return notes
