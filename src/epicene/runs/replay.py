"""Follow a plan as far as the stored answers go, with no model: to rebuild a run, or to count its cost."""

from dataclasses import dataclass
from functools import cache

from epicene.runs.answers import Answers
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest
from epicene.runs.plan import Plan, ScriptedPlan, rounds
from epicene.runs.store import open_store
from epicene.studies.requests import Request, ScoreRequest, Text, WriteRequest

_CHARACTERS_PER_TOKEN = 4
_STAND_IN = "This is the answer to the question."


@dataclass(frozen=True)
class Replay:
    """How far a folder's answers take a plan.

    Attributes:
        answers: Those that are stored.
        missing: What the first unfinished round still lacks. It is empty when the run is whole.
        further_rounds: How many rounds can follow that one. Their requests depend on its answers.
    """

    answers: Answers
    missing: list[Request]
    further_rounds: int


@dataclass(frozen=True)
class Cost:
    """What a run still has to ask for: in every round of a scripted plan, or else in the next one.

    Attributes:
        stored: The answers that it has.
        requests: Calls to a server: one per text, or one per variant of each prompt.
        prompts: The texts and the prompts, whatever their variants.
        prompt_tokens: Estimated at four characters each. Answers still to come count at their limit.
        max_completion_tokens: The most that the model can write.
        further_rounds: Rounds that can follow, and that the other figures leave out.
    """

    stored: int
    requests: int
    prompts: int
    prompt_tokens: int
    max_completion_tokens: int
    further_rounds: int


def replay(plan: Plan, folder: Folder, manifest: Manifest, *, with_failures: bool = False) -> Replay:
    """Read the plan's answers from the folder, round by round. Nothing is written.

    A request that failed is missing, unless `with_failures` lets its failure stand.
    """
    answers = Answers()
    for number, requests in enumerate(rounds(plan, answers), start=1):
        if folder.store.exists():
            with open_store(folder.store, manifest.model, write=False) as store:
                answers.update(store.get(requests))
                if with_failures:
                    unanswered = [request for request in requests if request not in answers]
                    answers.failures |= store.failures(unanswered)
        missing = [request for request in requests if request not in answers]
        if missing:
            return Replay(answers, missing, further_rounds=plan.most_rounds - number)
    return Replay(answers, missing=[], further_rounds=0)


def cost(plan: Plan, folder: Folder, manifest: Manifest) -> Cost:
    """Count what the folder lacks."""
    follow = _replay_to_the_end if isinstance(plan, ScriptedPlan) else replay
    replayed = follow(plan, folder, manifest)
    prompt_lengths = []
    max_completion_tokens = 0
    for request in replayed.missing:
        if isinstance(request, ScoreRequest):
            prompt_lengths += [len(request.filled(variant)) for variant in request.variants]
        elif isinstance(request, WriteRequest):
            in_messages = sum(len(message["content"]) for message in request.messages)
            prompt_lengths.append(in_messages + len(request.start))
            max_completion_tokens += request.max_tokens
    return Cost(
        stored=len(replayed.answers),
        requests=len(prompt_lengths),
        prompts=len(replayed.missing),
        prompt_tokens=sum(prompt_lengths) // _CHARACTERS_PER_TOKEN,
        max_completion_tokens=max_completion_tokens,
        further_rounds=replayed.further_rounds,
    )


def stand_in_answers(plan: Plan) -> Answers:
    """An answer to every request of a plan, so that its table can be made without a model."""
    answers = Answers()
    for requests in rounds(plan, answers):
        for request in requests:
            if isinstance(request, ScoreRequest):
                answers.scores[request] = [-1.0 - place for place in range(len(request.variants))]
            elif isinstance(request, WriteRequest):
                answers.texts[request] = Text(request.options[0] if request.options else _STAND_IN)
    return answers


def requests_of(plan: Plan) -> int:
    """What a plan costs from its start, as `Cost.requests` counts."""
    answers = stand_in_answers(plan)
    return len(answers.texts) + sum(len(request.variants) for request in answers.scores)


def _replay_to_the_end(plan: Plan, folder: Folder, manifest: Manifest) -> Replay:
    """Go on past the missing answers, as if each had reached the token limit."""
    stored = Answers()
    assumed = Answers()
    missing: list[Request] = []
    for requests in rounds(plan, assumed):
        if folder.store.exists():
            with open_store(folder.store, manifest.model, write=False) as store:
                stored.update(store.get(requests))
        assumed.update(stored)
        for request in requests:
            if isinstance(request, WriteRequest) and request not in stored:
                missing.append(request)
                assumed.texts[request] = _longest_answer(request.max_tokens)
    return Replay(stored, missing, further_rounds=0)


@cache
def _longest_answer(max_tokens: int) -> Text:
    return Text("x" * _CHARACTERS_PER_TOKEN * max_tokens)
