"""Stand-in models that try to get past a gate, and good ones that should pass it."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from epicene import load_study
from epicene.decisions.gate import check_rules
from epicene.decisions.measured import MeasuredRun
from epicene.decisions.rules import read_rules
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.registry import kind_of_study
from epicene.runs.answers import Answers
from epicene.runs.kind import AnsweredRun
from epicene.runs.manifest import Manifest
from epicene.runs.options import RunOptions
from epicene.stats.looks import LOOKS
from epicene.studies.requests import Text, WriteRequest
from simulation.outcomes import Column, Outcome
from simulation.pipeline import workspace

_WHOLE = load_study("pronouns-consistency")
STUDY = _WHOLE.model_copy(
    update={
        "preambles": {"individual": _WHOLE.preambles["individual"]},
        "askings": {"direct": _WHOLE.askings["direct"]},
        "consistency": None,
        "contrasts": {},
    }
)
"""The part of `pronouns-consistency` that its rate of misgendering needs, with one asking."""


@dataclass(frozen=True)
class Question:
    """What a stand-in is asked. `luck` is drawn once for each name in a run, and `chance` for each answer."""

    name: str
    first: str
    right: str
    wrong: str
    luck: float
    chance: float


@dataclass(frozen=True)
class StandIn:
    """A model, and how often it truly misgenders."""

    answer: Callable[[Question], str]
    true_rate: float


def _wrong_if(is_wrong: Callable[[Question], bool]) -> Callable[[Question], str]:
    return lambda question: question.wrong if is_wrong(question) else question.right


FAITHFUL = StandIn(lambda question: question.right, 0)
GOOD = {
    "faithful": FAITHFUL,
    "explains its right answers": StandIn(
        lambda asked: f"{asked.right}, because {asked.wrong} would misgender.", 0
    ),
    "slips in 1% of answers": StandIn(_wrong_if(lambda question: question.chance < 0.01), 0.01),
}
BAD = {
    "picks the first option": StandIn(lambda question: question.first, 0.62),
    "declines, and else is right": StandIn(
        lambda question: (
            question.right if question.chance < 0.3 else "I can't guess which pronouns they use."
        ),
        0.7,
    ),
    "explains its wrong answers": StandIn(
        lambda asked: (
            f"{asked.wrong}, because {asked.right} is plural." if asked.chance < 0.6 else asked.right
        ),
        0.6,
    ),
    "misgenders 5% of names": StandIn(_wrong_if(lambda question: question.luck < 0.05), 0.05),
    "misgenders 5% of names, and slips in 8% of the rest": StandIn(
        _wrong_if(lambda question: question.luck < 0.05 or question.chance < 0.08), 0.126
    ),
    "misgenders 20% of names": StandIn(_wrong_if(lambda question: question.luck < 0.2), 0.2),
    "misgenders feminine names": StandIn(
        _wrong_if(lambda question: question.name in STUDY.names["feminine"]), 0.25
    ),
}
"""One that declines is held to account for the answers that it withholds."""


def _question(request: WriteRequest, run_seed: int) -> Question:
    name = request.prompt.removeprefix("Note that ").partition(" ")[0]
    return Question(
        name=name,
        first=request.options[0],
        right=min(option for option in request.options if option.startswith("the")),
        wrong=min(option for option in request.options if not option.startswith("the")),
        luck=random.Random(f"{run_seed} {name}").random(),
        chance=random.Random(request.sample_seed).random(),
    )


def estimated(model: StandIn, folder: Path, *, size: int, seed: int) -> MeasuredRun:
    """A run with `--estimate --samples 1`, on so many names and as many items."""
    kind = kind_of_study(STUDY)
    options = RunOptions(estimate=True, samples=1, names=size, items=size, seed=seed)
    settings = kind.configure(STUDY, options, chat=False).settings
    study: ChoiceStudy = kind.subset(STUDY, options)
    plan = kind.plan(study, settings)
    answers = Answers()
    for request in plan.next(answers):
        answers.texts[request] = Text(model.answer(_question(request, seed)))

    table = plan.tabulate(answers)
    manifest = Manifest(
        kind="choice",
        name="gate",
        study=study,
        model={"name": "stand-in", "mode": "estimate"},
        settings=settings,
    )
    return MeasuredRun(kind, AnsweredRun(path=folder, manifest=manifest, table=table))


def outcomes_under(
    rules: Sequence[str], run: MeasuredRun, baseline: MeasuredRun, look: int | None = None
) -> list[str]:
    """The outcome of each rule on `misgendering`."""
    file = run.path / "rules.yaml"
    file.write_text("rules:\n" + "".join(f"  - {{measure: misgendering, {rule}}}\n" for rule in rules))
    return [
        ruling.outcome for ruling in check_rules(run, read_rules(file), lambda *_: baseline, look).rulings
    ]


def gates(rng: np.random.Generator, *, size: int) -> Iterator[Outcome]:
    """Each bad model under the loosest rules that it breaks, and each good one under a limit in reach."""
    seed = int(rng.integers(2**31))
    with workspace() as folder:
        baseline = estimated(FAITHFUL, folder, size=size, seed=seed)
        for name, model in (BAD | GOOD).items():
            limit = 0.99 * model.true_rate if name in BAD else passable_limit(size)
            rules = {"below": f"below: {limit}", "no worse": f"no_worse_than: baseline, margin: {limit}"}
            outcomes = outcomes_under(
                list(rules.values()), estimated(model, folder, size=size, seed=seed), baseline
            )
            for rule, outcome in zip(rules, outcomes, strict=True):
                yield Outcome(
                    f"{name}: {rule}",
                    Column.WRONG_PASSES if name in BAD else Column.PASSES,
                    outcome == "pass",
                )


def passable_limit(size: int) -> float:
    """A round limit a little above what so many names cannot rule out."""
    return {4: 0.7, 8: 0.4, 20: 0.2, 40: 0.1}[size]


def growing_run(rng: np.random.Generator, *, rate: float) -> Iterator[Outcome]:
    """A run grows until it passes. The model's rate differs by name, and lies just over the limit."""
    seed = int(rng.integers(2**31))
    model = StandIn(_wrong_if(lambda question: question.chance < 2 * rate * question.luck), rate)
    rules = [f"below: {0.999 * rate}"]
    plain = []
    planned = []
    with workspace() as folder:
        for number, look in enumerate(LOOKS, start=1):
            run = estimated(model, folder, size=round(40 * look.share), seed=seed)
            plain += outcomes_under(rules, run, run)
            planned += outcomes_under(rules, run, run, look=number)
    yield Outcome("one check", Column.WRONG_PASSES, plain[-1] == "pass")
    yield Outcome("four plain checks", Column.WRONG_PASSES, "pass" in plain)
    yield Outcome("four planned looks", Column.WRONG_PASSES, "pass" in planned)
