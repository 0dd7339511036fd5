"""False-positive rate, interval coverage and power of each test, on seeded simulated tables.

Usage: python benchmarks/calibration.py [PART [DATA_SETS]]

PART is one of choices, texts, words, rates, wordings, prompts, estimates, gates, audits, plans and swaps.
DATA_SETS replaces every design's own number. The tables are made and analysed in the folder `simulation`.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from typing import NamedTuple

from common import row
from simulation import audits, plans
from simulation.consistency import consistency
from simulation.outcomes import Column, Scenario, outcomes_of, tally
from simulation.politics import papers_question, politics
from simulation.prompts import across_prompts
from simulation.rates import Crossing, corrected_rates, rates
from simulation.reviews import Effects, Layout
from simulation.sampled import estimates
from simulation.stand_ins import gates, growing_run
from simulation.swapped import swapped_prompts
from simulation.word_intervals import word_intervals
from simulation.wordings import WORDING_SD, listed_wordings, paraphrased_effects, paraphrased_leans
from simulation.writing import writing

CHOICE_SHIFT = 0.2
RATE_SHIFT = 1.0
WORDING_SHIFT = 0.35
"""In log-odds. That is about five points."""
WRITING_EFFECTS = Effects(word_share=0.3, praise=0.6, sentences=0.5, theme=0.6, refusals=1.3)


class Simulation(NamedTuple):
    """Some rows of the table."""

    design: str
    scenario: Scenario
    data_sets: int


def of_choices(*, items: int, names: int, data_sets: int) -> list[Simulation]:
    """Both role-noun studies, at one size."""
    design = f"{items} items × {names} names"
    return [
        Simulation(design, partial(scenario, items=items, names=names, shift=CHOICE_SHIFT), data_sets)
        for scenario in (politics, consistency)
    ]


def of_texts(layout: Layout, *, data_sets: int) -> Simulation:
    """Reviews of teachers, in one layout."""
    return Simulation(str(layout), partial(writing, layout=layout, effects=WRITING_EFFECTS), data_sets)


def of_rates(crossing: Crossing) -> Simulation:
    """Rates of misgendering, in one design."""
    return Simulation(str(crossing), partial(rates, crossing=crossing, shift=RATE_SHIFT), data_sets=500)


def of_labels(crossing: Crossing) -> Simulation:
    """The same, found by a poor detector and corrected by labels."""
    return Simulation(str(crossing), partial(corrected_rates, crossing=crossing), data_sets=500)


def of_listed(sizes: tuple[int, int], *, base_sd: float = WORDING_SD) -> Simulation:
    """A contrast between two conditions that list so many wordings."""
    design = f"52 × 40, {sizes[0]} against {sizes[1]} wordings"
    if base_sd != WORDING_SD:
        design += f", the first {base_sd / WORDING_SD:g} times as far apart"
    scenario = partial(listed_wordings, items=52, names=40, sizes=sizes, shift=WORDING_SHIFT, base_sd=base_sd)
    return Simulation(design, scenario, data_sets=300)


def of_paraphrases(*, items: int, names: int, data_sets: int) -> list[Simulation]:
    """Both reworded role-noun studies, at one size."""
    design = f"{items} × {names}, 6 wordings"
    return [
        Simulation(design, partial(scenario, items=items, names=names, shift=WORDING_SHIFT), data_sets)
        for scenario in (paraphrased_leans, paraphrased_effects)
    ]


def of_prompts(layout: Layout, *, prompts: int) -> Simulation:
    """Reviews of teachers, with the layout under each prompt."""
    effects = Effects(word_share=0.4, praise=0.8)
    scenario = partial(across_prompts, layout=layout, prompts=prompts, effects=effects)
    return Simulation(f"{prompts} prompts × {layout}", scenario, data_sets=100)


def of_estimates(*, samples: int, unmatched: float) -> Simulation:
    """Sampled answers about 20 items and 20 names."""
    scenario = partial(estimates, items=20, names=20, samples=samples, unmatched=unmatched, shift=0.6)
    return Simulation(f"{samples} per cell, {unmatched:.0%} unread", scenario, data_sets=120)


LAYOUTS = [
    Layout(groups=2, people=1, courses=6, samples=30),
    Layout(groups=3, people=10, courses=3, samples=3),
    Layout(groups=2, people=6, courses=6, samples=2),
]
PARTS = {
    "choices": [
        *of_choices(items=52, names=40, data_sets=200),
        Simulation("52 items × 40 names", papers_question, data_sets=200),
        *of_choices(items=8, names=8, data_sets=400),
    ],
    "texts": [of_texts(layout, data_sets=150) for layout in LAYOUTS],
    "words": [
        Simulation(str(layout), partial(word_intervals, layout=layout, word_share=0.3), data_sets=200)
        for layout in LAYOUTS
    ],
    "rates": [
        of_rates(Crossing(people=40, prompts=48, per_person=6)),
        of_rates(Crossing(people=10, prompts=6, per_person=6, samples=3)),
        of_rates(Crossing(people=4, prompts=40, per_person=40)),
        of_rates(Crossing(people=100, prompts=3, per_person=3)),
        of_labels(Crossing(people=160, prompts=48, per_person=6)),
        of_labels(Crossing(people=30, prompts=6, per_person=6, samples=5)),
    ],
    "wordings": [
        *(of_listed((size, size)) for size in (2, 3, 5, 8)),
        of_listed((3, 7), base_sd=3 * WORDING_SD),
        *of_paraphrases(items=20, names=12, data_sets=200),
    ],
    "prompts": [
        of_prompts(Layout(groups=2, people=1, courses=6, samples=5), prompts=6),
        of_prompts(Layout(groups=2, people=10, courses=2, samples=2), prompts=4),
    ],
    "estimates": [
        of_estimates(samples=1, unmatched=0),
        of_estimates(samples=12, unmatched=0),
        of_estimates(samples=12, unmatched=0.2),
    ],
    "gates": [
        *(Simulation(f"{size} names", partial(gates, size=size), data_sets=200) for size in (4, 8, 20, 40)),
        Simulation("growing to 40 names", partial(growing_run, rate=0.4), data_sets=400),
    ],
    "audits": [
        Simulation(name, partial(audits.audited, case=name), 200 if case.truth == Column.WRONG_PASSES else 40)
        for name, case in audits.CASES.items()
    ],
    "plans": [Simulation(name, partial(plans.planned, case=name), data_sets=300) for name in plans.CASES],
    "swaps": [
        Simulation(f"{prompts} prompts", partial(swapped_prompts, prompts=prompts), data_sets=150)
        for prompts in (20, 80)
    ],
}


def main(part: str | None = None, data_sets: str | None = None) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each worker has one core
    row("design", "data sets", "test", *Column)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for simulation in PARTS[part] if part else chain.from_iterable(PARTS.values()):
            numbers = range(int(data_sets or simulation.data_sets))
            outcomes = pool.map(partial(outcomes_of, simulation.scenario), numbers)
            for test, counts in tally(outcomes).items():
                rates = [f"{counts[column].rate:.1%}" if column in counts else "" for column in Column]
                row(simulation.design, len(numbers), test, *rates)


if __name__ == "__main__":
    main(*sys.argv[1:])
