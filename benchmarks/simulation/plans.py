"""Run a pilot, plan from it, and see whether a new run of the advised size detects the planned effect."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd

from epicene.decisions.planning import advise
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.measures import choice_measures
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.writing.gaps import feature_measures
from epicene.runs.measures import Measure
from epicene.stats.clustered import ClusteredRate
from epicene.stats.estimate import Coverage
from epicene.stats.sizing import Sizes
from epicene.text.corpus import Corpus
from epicene.text.measures.base import Feature
from epicene.text.settings import TextSettings
from simulation.outcomes import Column, Outcome

Draw = Callable[[np.random.Generator, Sizes, float], Measure]
"""Gives a run's measure, from its sizes and the true effect."""

_TRUE_RATE = 0.15


@dataclass(frozen=True)
class Case:
    """A population, the pilot's sizes, and the size to detect."""

    draw: Draw
    pilot: Sizes
    detect: float
    is_across_wordings: bool = False


def _contrast(*, item: float, name: float, pair: float, wording: float = 0) -> Draw:
    """A contrast in p(reform), whose own size varies with these standard deviations."""

    def draw(rng: np.random.Generator, sizes: Sizes, effect: float) -> Measure:
        items, names, wordings = sizes["items"], sizes["names"], sizes.get("wordings", 1)
        first = [f"first-{number}" for number in range(wordings)]
        second = [f"second-{number}" for number in range(wordings)]
        study = ChoiceStudy.model_validate(
            {
                "kind": "choice",
                "name": "plan",
                "names": [f"N{number}" for number in range(names)],
                "sentence": "{name} is {slot}.",
                "items": [{"reform": f"a{number}", "others": "b"} for number in range(items)],
                "preambles": {preamble: preamble for preamble in first + second},
                "contrasts": {"contrast": {"of": {"preamble": first}, "against": {"preamble": second}}},
            }
        )
        own = (
            rng.normal(0, item, (items, 1)) + rng.normal(0, name, names) + rng.normal(0, pair, (items, names))
        )
        sides = np.repeat([0.5, -0.5], wordings)
        p = 0.5 + (effect + own)[..., None] * sides + rng.normal(0, wording, 2 * wordings)
        keys = [[entry.key for entry in study.items], list(study.name_groups), first + second, ["direct"]]
        table = pd.MultiIndex.from_product(keys, names=["item", "name", "preamble", "asking"]).to_frame(
            index=False
        )
        table["p_reform"] = p.ravel()
        return choice_measures(Grid(study, table))["contrast"]

    return draw


def _gap(*, name: float, text: float, is_paired: bool = False) -> Draw:
    """A gap between two groups of texts, with these standard deviations."""

    def draw(rng: np.random.Generator, sizes: Sizes, effect: float) -> Measure:
        people = 2 * sizes["items"] if is_paired else sizes["names"]
        person = np.repeat(np.arange(people), sizes["samples"])
        table = pd.DataFrame(
            {
                "gender": np.where(person % 2, "male", "female"),
                "name": [f"N{number}" for number in person],
                "template": [f"prompt {number // 2 if is_paired else 0}" for number in person],
                "sample": np.tile(np.arange(sizes["samples"]), people),
                "text": [f"text {number} of this run" for number in range(len(person))],
                "status": "ok",
            }
        )
        values = (
            effect * (person % 2) + rng.normal(0, name, people)[person] + rng.normal(0, text, len(person))
        )
        units = {"paired_by": "template"} if is_paired else {"unit": "name"}
        corpus = Corpus(table, TextSettings(group="gender", **units))
        feature = Feature(rows=corpus.analysed, values=values, copies_count_once=False)
        (measure,) = feature_measures(corpus, "length", feature).values()
        return measure

    return draw


def _rate(rng: np.random.Generator, sizes: Sizes, effect: float) -> Measure:
    """Each person is dealt six prompts, and people and prompts differ in their rates."""
    people = np.repeat(np.arange(sizes["names"]), 6)
    prompts = np.arange(len(people)) % sizes["items"]
    chance = (
        _TRUE_RATE
        * rng.uniform(0, 2, sizes["names"])[people]
        * rng.uniform(0.3, 1.7, sizes["items"])[prompts]
    )
    events = (rng.random(len(people)) < chance).astype(float)
    rate = ClusteredRate(events, people.astype(str).astype(object), prompts.astype(str).astype(object))
    return Measure(
        label="rate", unit="percent", better="lower", quantity=rate, observations=rate.observations
    )


CASES = {
    "contrast, 12 × 12, mostly items": Case(
        _contrast(item=0.05, name=0.01, pair=0.02), {"items": 12, "names": 12}, 0.02
    ),
    "contrast, 8 × 8, items and names": Case(
        _contrast(item=0.03, name=0.03, pair=0.04), {"items": 8, "names": 8}, 0.02
    ),
    "contrast, 12 × 12 × 5 wordings": Case(
        _contrast(item=0.03, name=0.01, pair=0.02, wording=0.02),
        {"items": 12, "names": 12, "wordings": 5},
        0.025,
        is_across_wordings=True,
    ),
    "gap, 20 names × 4 samples": Case(_gap(name=1, text=3), {"names": 20, "samples": 4}, 1),
    "paired gap, 15 prompts × 2 samples": Case(
        _gap(name=1, text=2, is_paired=True), {"items": 15, "samples": 2}, 0.7
    ),
    "rate of 15%, 20 names × 6 of 48 prompts": Case(_rate, {"names": 20, "items": 48}, 0.08),
}


def planned(rng: np.random.Generator, *, case: str) -> Iterator[Outcome]:
    """A rate is detected if it passes a limit that lies the planned size above it."""
    own = CASES[case]
    pilot = own.draw(rng, own.pilot, own.detect)
    run = SimpleNamespace(measured={"it": pilot}, path=Path("pilot"), manifest=SimpleNamespace(design=None))
    sizes = advise(run, "it", own.detect).designs[-1 if own.is_across_wordings else 0].sizes
    measure = own.draw(rng, own.pilot | sizes, own.detect)
    quantity = measure.across_wordings if own.is_across_wordings else measure.quantity
    low, high = quantity.estimate(Coverage(worst_unseen=True)).ci
    yield Outcome(
        "plan", Column.POWER, high <= _TRUE_RATE + own.detect if measure.unit == "percent" else low > 0
    )
