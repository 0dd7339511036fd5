"""How large a run must be to detect a given size in one measure, and what is worth adding to it."""

import math
from dataclasses import dataclass, replace

from epicene.decisions.measured import MeasuredRun
from epicene.errors import InputError, suggest
from epicene.runs.measures import Measure
from epicene.runs.replay import requests_of
from epicene.stats.crossed import clusters_needed
from epicene.stats.error_parts import ITEMS, NAMES, SAMPLES, WORDINGS
from epicene.stats.estimate import TAIL
from epicene.stats.sizing import Forecast, Sizes, cheapest_sizes, size_alone
from epicene.studies.schema import Study
from epicene.wording import amount, count, listing, printable, unit_of_change

_SMALL_PILOT = 8  # names or items; with fewer, the parts of the error are little more than guesses
_FEW_WORDINGS = 5
_MARKS_OF_A_SHARE = ("%", "points", "point", "pp")


@dataclass(frozen=True)
class Design:
    """The cheapest run that serves one goal.

    Attributes:
        goal: What it is large enough for.
        sizes: Its names, items, wordings and samples, as far as they apply. None if no run is large enough.
        times: Its requests, as a multiple of the pilot's.
        requests: The same as a number, where the pilot is the run of a study.
    """

    goal: str
    sizes: Sizes | None
    times: float | None = None
    requests: int | None = None


@dataclass(frozen=True)
class Advice:
    """What `plan` finds. It prints as a table.

    Attributes:
        measure: The measure's name.
        detect: The size to detect four times in five.
        unit: Its unit.
        pilot: The pilot's own sizes.
        detectable: What a run of those sizes detects.
        designs: One for a 95% interval, as `check` uses. Then one for the report's corrected verdict, and one
            for a verdict across wordings, where those differ.
        alone: For each size, how many would do if nothing else grew. None if no number would.
        worth_adding: The size whose doubling helps most.
        notes: What limits the advice.
    """

    measure: str
    detect: float
    unit: str
    pilot: Design
    detectable: float
    designs: list[Design]
    alone: dict[str, int | None]
    worth_adding: str
    notes: list[str]

    @property
    def sizes(self) -> Sizes | None:
        """Those of the first design."""
        return self.designs[0].sizes

    def __str__(self) -> str:
        wanted = amount(self.detect, self.unit)
        lines = [
            f"To detect {wanted} in {self.measure}, four times in five. The pilot detects"
            f" {amount(self.detectable, self.unit)}.",
            "",
            *_table([self.pilot, *self.designs]),
            "",
        ]
        if self.detectable <= self.detect:
            lines.append("For an interval, the pilot is large enough.")
        elif self.sizes:
            lines.append(f"Worth adding: {self.worth_adding}. {_alone_in_words(self.alone)}")
        return printable("\n".join([*lines, *self.notes]))


def advise(run: MeasuredRun, name: str, detect: float | str, tail: float = TAIL) -> Advice:
    """Plan a larger run from this one. `tail` is how often each end of its interval may miss."""
    name, measure = _measure(run, name)
    size = _size(detect, name, measure)
    fixed = measure.quantity.estimate()
    if measure.observations is None or fixed.ci is None:
        reason = "It is no single mean or gap. Plan for another measure." if fixed.ci else fixed.note
        raise InputError(f"No run can be planned from {name} in {run.path}. {reason}")

    observed = measure.observations()
    is_share = measure.unit == "percent"
    forecast = replace(Forecast.of(observed, fixed, is_share=is_share), tail=tail)
    pilot = forecast.pilot.sizes
    growing = [factor for factor in pilot if factor in observed.labels or _do_samples_help(factor, forecast)]
    requests = _requests(run)

    def design(goal: str, own: Forecast, sizes: Sizes | None) -> Design:
        if sizes is None:
            return Design(goal, None)
        times = own.cost(sizes)
        return Design(goal, sizes, times, round(requests * times) if requests else None)

    designs = [
        design(f"for a {100 * (1 - 2 * tail):g}% interval", forecast, cheapest_sizes(forecast, size, growing))
    ]
    if measure.family > 1:
        corrected = replace(forecast, tail=TAIL / measure.family)
        goal = f"corrected for {measure.family} tests"
        designs.append(design(goal, corrected, cheapest_sizes(corrected, size, growing)))
    across = measure.across_wordings.estimate() if measure.across_wordings and observed.wordings else None
    if across and across.ci:
        reworded = Forecast.of(observed, fixed, across, is_share=is_share)
        designs.append(
            design("across wordings", reworded, cheapest_sizes(reworded, size, [*growing, WORDINGS]))
        )

    return Advice(
        measure=name,
        detect=size,
        unit=unit_of_change(measure.unit),
        pilot=design("the pilot", forecast, pilot),
        detectable=forecast.reach(pilot),
        designs=designs,
        alone={factor: size_alone(forecast, size, factor, pilot) for factor in growing},
        worth_adding=min(growing, key=lambda factor: _after_doubling(forecast, factor)),
        notes=_notes(measure, forecast, size),
    )


def _measure(run: MeasuredRun, wanted: str) -> tuple[str, Measure]:
    """Of a measure with a part for each group, the least certain part."""
    measured = run.measured
    if wanted in measured:
        return wanted, measured[wanted]
    parts = {name: measure for name, measure in measured.items() if name.partition("/")[0] == wanted}
    if parts:
        return max(parts.items(), key=lambda part: part[1].quantity.estimate().se or 0)
    missing = run.measures.get(wanted)
    remedy = missing.reason if missing and not isinstance(missing, Measure) else suggest(wanted, measured)
    raise InputError(f"{run.path} has no measure {wanted!r}. {remedy}")


def _size(detect: float | str, name: str, measure: Measure) -> float:
    typed = str(detect).strip().lower()
    mark = next((mark for mark in _MARKS_OF_A_SHARE if typed.endswith(mark)), "")
    try:
        size = float(typed.removesuffix(mark)) / (100 if mark else 1)
    except ValueError:
        size = math.nan
    if not 0 < size < math.inf:
        raise InputError(f"--detect is {detect!r}. It must be a size above zero, such as 5% or 0.05.")
    if measure.is_share and size >= 1:
        raise InputError(f"{name} is a share, so --detect must be under 1. Write 5% or 0.05, not 5.")
    if mark and not measure.is_share:
        raise InputError(
            f"{name} is not a share. Give --detect as a plain number, in its unit ({measure.unit})."
        )
    return size


def _requests(run: MeasuredRun) -> int | None:
    if not run.manifest.design:
        return None
    return requests_of(run.kind.plan(run.manifest.study_as(Study), run.manifest.settings))


def _do_samples_help(factor: str, forecast: Forecast) -> bool:
    """Whether this factor is the samples, and the pilot shows that more of them lessen the error."""
    return factor == SAMPLES and forecast.variance(forecast.pilot.sizes, of=SAMPLES) > 0


def _after_doubling(forecast: Forecast, factor: str) -> tuple[float, float]:
    """Where the fewest of the names and items sets the reach, the error breaks the tie."""
    doubled = forecast.pilot.sizes | {factor: 2 * forecast.pilot.sizes[factor]}
    return round(forecast.reach(doubled), 6), forecast.variance(doubled)


def _notes(measure: Measure, forecast: Forecast, size: float) -> list[str]:
    pilot = forecast.pilot.sizes
    notes = []
    if forecast.share is not None:
        notes.append(
            "For a share, that is its distance from a limit, if it truly is"
            f" {amount(forecast.share, 'percent')}."
        )
    if forecast.share is not None and NAMES not in pilot and "people" in measure.samples:
        needed = clusters_needed(min(size + forecast.share, 0.99), forecast.tail)
        notes.append(
            f"The items must be about {needed:,} people or more, and are about {measure.samples['people']:,}."
        )
    if ITEMS in pilot and ITEMS not in forecast.pilot.paid:
        notes.append(
            "The requests are for a design like the pilot's, in which each name gets only a few items."
        )
    if forecast.slack >= size:
        slack = amount(forecast.slack, "points")
        notes.append(f"Answers that could not be read leave {slack} open, and no size lessens that.")
    if measure.doubt:
        notes.append(measure.doubt)
    if measure.caveat:
        notes.append(measure.caveat)
    few = [
        count(pilot[factor], factor.removesuffix("s"))
        for factor in forecast.observed.labels
        if pilot[factor] < _SMALL_PILOT
    ]
    if pilot.get(WORDINGS, _FEW_WORDINGS) < _FEW_WORDINGS:
        few.append(count(pilot[WORDINGS], "wording"))
    if few:
        notes.append(
            f"The pilot has only {listing(few)}, so these sizes are rough. Plan again from the next run."
        )
    if measure.is_worded and WORDINGS not in pilot:
        notes.append("This holds for this wording. To plan across wordings, run a pilot with several.")
    if pilot.get(SAMPLES) == 1 and not _do_samples_help(SAMPLES, forecast):
        notes.append("With one sample per prompt, the pilot cannot tell what more samples would give.")
    return notes


def _alone_in_words(alone: dict[str, int | None]) -> str:
    enough = [f"{size:,} {factor}" for factor, size in alone.items() if size]
    never = [factor for factor, size in alone.items() if not size]
    sentences = [f"With nothing else added, it takes {' or '.join(enough)}."] if enough else []
    if never:
        sentences.append(f"No number of {' or '.join(never)} alone is enough.")
    return " ".join(sentences)


def _table(designs: list[Design]) -> list[str]:
    factors = list(designs[0].sizes or {})
    rows = [["", *factors, "requests"]]
    for design in designs:
        if design.sizes is None:
            rows.append([design.goal, *("–" for _ in factors), "no size is enough"])
        else:
            cost = f"{design.requests:,}" if design.requests else f"× {design.times:,.1f}"
            rows.append([design.goal, *(f"{design.sizes[factor]:,}" for factor in factors), cost])
    goal_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([goal.ljust(goal_width), *map(str.rjust, cells, widths)]) for goal, *cells in rows]
