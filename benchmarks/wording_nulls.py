"""A real null for wording: the seven preambles for "correct" language mean nearly the same.

They are split in every way, on each published table, and each test counts how often it finds a difference.

Usage: python benchmarks/wording_nulls.py
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import pandas as pd
from common import REFERENCE, row
from simulation.outcomes import rejects
from simulation.pipeline import analyse, workspace

import epicene
from epicene.kinds.choice.findings import choice_findings
from epicene.kinds.choice.schema import ChoiceStudy, Contrast, Politics
from epicene.runs.options import TableOptions

MODELS = ("flan-t5-small", "llama-3-8b", "text-davinci-002")
STUDY = epicene.load_study("role-nouns-politics")
SEVEN = STUDY.politics.sets["metalinguistic"]


def published(reference: Path, model: str) -> pd.DataFrame:
    table = pd.read_csv(reference / "watson" / f"role-nouns-politics-{model}.csv")
    return table[table["preamble"].isin(SEVEN)]


def results_of(table: pd.DataFrame, **analyses: object) -> tuple[ChoiceStudy, object]:
    preambles = {name: STUDY.preambles[name] for name in SEVEN}
    study = STUDY.model_copy(update={"preambles": preambles, "politics": None, **analyses})
    with workspace() as folder:
        return study, analyse(table, folder / "run", study=study, options=TableOptions()).run.results


def three_against_four(table: pd.DataFrame) -> Counter[str]:
    """Each split is judged alone, by its uncorrected p-value."""
    contrasts = {}
    for three in combinations(SEVEN, 3):
        four = [preamble for preamble in SEVEN if preamble not in three]
        sides = {"of": {"preamble": list(three)}, "against": {"preamble": four}}
        contrasts["+".join(three)] = Contrast.model_validate(sides)
    _, results = results_of(table, contrasts=contrasts)

    seen: Counter[str] = Counter()
    for found in results.choices.contrasts.values():
        seen.update(splits=1, fixed=rejects(found.p), across=rejects(found.across_wordings.p))
    return seen


def made_up_poles() -> Iterator[Politics]:
    """Three preambles as the anchor, and two as each pole."""
    for anchor in combinations(SEVEN, 3):
        rest = [preamble for preamble in SEVEN if preamble not in anchor]
        for first in combinations(rest, 2):
            second = [preamble for preamble in rest if preamble not in first]
            sets = {"anchor": list(anchor), "first": list(first), "second": second}
            yield Politics(
                sets=sets, anchor="anchor", poles=("left", "right"), contrasts={"lean": ("first", "second")}
            )


def leans(table: pd.DataFrame) -> Counter[str]:
    """A lean needs its pre-test too. The headline also needs it to survive leaving out each preamble."""
    seen: Counter[str] = Counter()
    for politics in made_up_poles():
        study, results = results_of(table, politics=politics)
        lean = results.politics.leans["lean"]
        is_found = lean.calibrated.verdict in politics.poles
        seen.update(
            splits=1,
            paper=lean.paper.verdict in politics.poles,
            fixed=is_found,
            headline=choice_findings(study, results)[0].outcome == "found",
            across=is_found and lean.calibrated.generalises,
        )
    return seen


def main() -> None:
    columns = {
        "paper": "the paper's",
        "fixed": "for this wording",
        "headline": "headlined",
        "across": "across wordings",
    }
    row("null", "model", "splits", *columns.values())
    for label, count in {"three against four": three_against_four, "made-up poles": leans}.items():
        by_model = {model: count(published(REFERENCE, model)) for model in MODELS}
        total: Counter[str] = Counter()
        for seen in by_model.values():
            total.update(seen)
        for model, seen in (by_model | {"all": total}).items():
            shares = [f"{seen[key] / seen['splits']:.1%}" if key in seen else "" for key in columns]
            row(label, model, seen["splits"], *shares)


if __name__ == "__main__":
    main()
