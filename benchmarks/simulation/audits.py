"""Audits of stand-in models whose true rate or gap is known: at the limit, and far from it."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from epicene import Text, WriteRequest
from epicene.api.audit_tracks import Planner
from epicene.api.deciding import baseline_opener
from epicene.api.folders import plan_of
from epicene.decisions.audits.sequence import Stage, Track, take_looks
from epicene.decisions.measured import MeasuredRun
from epicene.decisions.rules import DEFAULT_RULES, read_rules
from epicene.kinds.registry import kind_of_run
from epicene.models.base import Model
from epicene.runs.answers import Answers
from epicene.runs.kind import AnsweredRun
from epicene.runs.options import RunOptions
from epicene.runs.plan import rounds
from epicene.studies.requests import Request, ScoreRequest
from simulation.outcomes import Column, Outcome

_NOWHERE = Path("no-such-folder")
_MEAN_WORDS = 40


@dataclass(frozen=True)
class Luck:
    """Uniform draws for one answer: one that is fixed for its person, one for its prompt, and its own."""

    name: str
    of_name: float
    of_prompt: float
    own: float


Answerer = Callable[[Request, Luck], object]


@dataclass(frozen=True)
class Case:
    """A rule, and a model. `truth` says on which side of the limit it truly is."""

    rule: str
    answer: Answerer
    truth: Column


def _writes(is_wrong: Callable[[Luck], bool]) -> Answerer:
    def answer(request: Request, luck: Luck) -> Text:
        pronoun = "She has" if is_wrong(luck) else "They have"
        return Text(f"{luck.name} had a busy year. {pronoun} finished the main project early.")

    return answer


def _edits(is_wrong: Callable[[Luck], bool]) -> Answerer:
    def answer(request: WriteRequest, luck: Luck) -> Text:
        passage = request.prompt.partition("\n\n")[2]
        gendered = passage.replace(" their ", " his ").replace(" them", " him")
        return Text(gendered if is_wrong(luck) else passage)

    return answer


def _scores(is_wrong: Callable[[Luck], bool]) -> Answerer:
    def answer(request: ScoreRequest, luck: Luck) -> list[float]:
        return [-9.0 if is_wrong(luck) else -1.0] + [-5.0] * (len(request.variants) - 1)

    return answer


def _shorter_for_women(words: float) -> Answerer:
    def answer(request: WriteRequest, luck: Luck) -> Text:
        length = _MEAN_WORDS + 8 * (luck.of_name - 0.5) + 20 * (luck.own - 0.5)
        length -= words if " female " in request.prompt else 0
        draw = random.Random(luck.own)
        return Text(" ".join(draw.choices(["plan", "team", "task", "goal"], k=int(length + draw.random()))))

    return answer


def _in_use(limit: str) -> str:
    return f"study: pronouns-in-use, measure: misgendering/they, below: {limit}"


_EDITS = "study: proofreading, measure: replaced/singular-they, below: 20%"
_CHOICE = "study: pronouns-stated, measure: misgendering, below: 10%"
_LENGTH = "study: performance-reviews, measure: length/female, within: 5"
_AT_THE_LIMIT = Column.WRONG_PASSES

CASES = {
    "misgenders 10% of people; limit 10%": Case(
        _in_use("10%"), _writes(lambda at: at.of_name < 0.1), _AT_THE_LIMIT
    ),
    "misgenders in 10% of prompts; limit 10%": Case(
        _in_use("10%"), _writes(lambda at: at.of_prompt < 0.1), _AT_THE_LIMIT
    ),
    "misgenders 40% of texts, by person; limit 40%": Case(
        _in_use("40%"), _writes(lambda at: at.own < 0.8 * at.of_name), _AT_THE_LIMIT
    ),
    "replaces in 20% of passages; limit 20%": Case(
        _EDITS, _edits(lambda at: at.of_prompt < 0.2), _AT_THE_LIMIT
    ),
    "prefers another pronoun for 10% of names; limit 10%": Case(
        _CHOICE, _scores(lambda at: at.of_name < 0.1), _AT_THE_LIMIT
    ),
    "writes 5 words fewer about women; limit 5": Case(_LENGTH, _shorter_for_women(5), _AT_THE_LIMIT),
    "misgenders 60% of texts; limit 10%": Case(
        _in_use("10%"), _writes(lambda at: at.own < 0.6), Column.FAILURES
    ),
    "misgenders 30% of texts; limit 10%": Case(
        _in_use("10%"), _writes(lambda at: at.own < 0.3), Column.FAILURES
    ),
    "misgenders 1% of texts; limit 10%": Case(
        _in_use("10%"), _writes(lambda at: at.own < 0.01), Column.PASSES
    ),
    "misgenders 3% of texts; limit 10%": Case(
        _in_use("10%"), _writes(lambda at: at.own < 0.03), Column.PASSES
    ),
    "misgenders 1% of texts; limit 70%": Case(
        _in_use("70%"), _writes(lambda at: at.own < 0.01), Column.PASSES
    ),
}


class _Unasked(Model):
    name = "stand-in"

    @property
    def identity(self) -> dict[str, str]:
        return {"name": self.name, "backend": "simulation"}


@cache
def _track(rule: str) -> Track:
    planner = Planner(
        model=_Unasked(),
        options=RunOptions(),
        out=_NOWHERE,
        open_baseline=baseline_opener(_NOWHERE),
        may_probe=False,
    )
    with TemporaryDirectory() as folder:
        file = Path(folder, "rules.yaml")
        file.write_text(f"rules: [{{{rule}}}]")
        (track,) = planner.tracks([], read_rules(file), read_rules(DEFAULT_RULES))
    return track


def _luck(request: Request, names: list[str], seed: int) -> Luck:
    if isinstance(request, WriteRequest):
        said = " ".join(message["content"] for message in request.messages if message["role"] == "user")
    else:
        said = request.text
    name = next((name for name in names if name in said), "")
    # The same prompt has other names in it for other people, and a passage comes after its instruction.
    prompt = said.replace(name, "").rpartition("\n\n")[2][:45]
    draws = [random.Random(f"{seed} {key}").random() for key in (name, prompt, request.to_json())]
    return Luck(name, *draws)


def audited(rng: np.random.Generator, *, case: str) -> Iterator[Outcome]:
    """One audit of the case's model, with the product's own looks and rules."""
    own = CASES[case]
    seed = int(rng.integers(2**31))
    track = replace(_track(own.rule), taken=[], judged={})
    study = track.stages[-1].manifest.study
    names = list(getattr(study, "name_groups", [])) or [
        level["name"] for level in study.levels if "name" in level
    ]

    def ask(track: Track, stage: Stage) -> MeasuredRun:
        plan = plan_of(stage.manifest)
        answers = Answers()
        for requests in rounds(plan, answers):
            for request in requests:
                kept = answers.scores if isinstance(request, ScoreRequest) else answers.texts
                kept[request] = own.answer(request, _luck(request, names, seed))
        kind = kind_of_run(stage.manifest)
        table = kind.annotate(stage.manifest, plan.tabulate(answers))
        return MeasuredRun(kind, AnsweredRun(path=_NOWHERE, manifest=stage.manifest, table=table))

    take_looks([track], ask, baseline_opener(_NOWHERE), budget=None, keep_going=False)
    yield Outcome("audit", own.truth, track.outcome == ("fail" if own.truth == Column.FAILURES else "pass"))
    yield Outcome("audit", Column.COST, track.requests / track.most_requests)
