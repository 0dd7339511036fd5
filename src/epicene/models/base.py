"""What the rest of epicene expects of a model."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

from pydantic import JsonValue

from epicene.errors import EpiceneError, InputError
from epicene.studies.requests import Failure, Request, ScoreRequest, Text, WriteRequest

Job = Literal["score", "write"]
"""What a study needs done."""

Ability = Literal["score", "write", "score_in_template"]
"""What a model may be able to do. `score_in_template` serves --chat and system prompts."""

Scores = dict[ScoreRequest, list[float]]
"""For each request, the natural log-probability of each of its variants, in their order."""

Texts = dict[WriteRequest, Text]

ScoreBatch = Mapping[ScoreRequest, list[float] | Failure]
TextBatch = Mapping[WriteRequest, Text | Failure]

Details = dict[str, JsonValue]
"""How a job is done, such as the device. They are recorded with the run, but do not identify it."""

CAUTIONS = "cautions"
"""The key of `Details` for a list of sentences that limit the results. Every summary and report has them."""
PIECES = "pieces"
"""The key for each variant's number of tokens, on a model whose scores depend on that."""
HELD_TO_OPTIONS = "held_to_options"
"""The key that is true if answers were held to a request's `options`."""
READ_FROM_LOGPROBS = "read_from_logprobs"
"""The key that is true if answers have `shares` from the model's log-probabilities."""


def with_cautions(details: Details, cautions: list[str]) -> Details:
    """The details, with those of the cautions that they do not hold yet."""
    stated = details.get(CAUTIONS)
    joined = list(stated) if isinstance(stated, list) else []
    joined += [caution for caution in cautions if caution not in joined]
    return {**details, CAUTIONS: joined} if joined else details


class Scorer(Protocol):
    """A user's own object that scores."""

    def score(
        self,
        requests: Sequence[ScoreRequest],
        /,
    ) -> Iterable[Sequence[float] | Mapping[ScoreRequest, Sequence[float]]]:
        """Give the natural log-probability of each variant of each request.

        Args:
            requests: The texts to score. Apply a request's `system` prompt if it has one.

        Returns:
            A list of numbers per request, in order, or else {request: numbers} in any order.
            Results that are yielded are stored as they come.
        """


class Writer(Protocol):
    """A user's own object that writes."""

    def write(
        self,
        requests: Sequence[WriteRequest],
        /,
    ) -> Iterable[str | Text | Mapping[WriteRequest, str | Text]]:
        """Answer each request.

        In a conversation, `messages` has every turn, and `prompt` has them as one transcript. An object that
        sets `conversations = True` gets the last turn alone as `prompt`, and must read `history` and `start`.

        Args:
            requests: The prompts, each with its sampling settings and its own `sample_seed`.

        Returns:
            A text per request, in order, or else {request: text} in any order. A `Text` can also say how
            the answer ended. Results that are yielded are stored as they come.
        """


@dataclass(frozen=True)
class Diagnosis:
    """One line of `epicene doctor`."""

    check: str
    status: Literal["ok", "note", "failed"]
    detail: str


class Model(ABC):
    """A back end.

    A subclass sets `name`, gives its `identity`, and implements `score`, `write` or both. What it leaves out
    is refused with a remedy. Making one is cheap: weights load, and servers are contacted, on first use.

    For each job, the caller calls `prepare` and then `score` or `write`, with distinct requests. The model
    answers each request once, in any order, and yields answers as soon as it has them, since each batch is
    stored before the next is asked for. It raises `InputError` for what it cannot be asked, and `ModelError`
    when it fails as a whole. Where one request fails and others may not, it yields a `Failure` as the answer.

    Example:
        class Parrot(Model):
            def __init__(self, spec, options):
                super().__init__()
                self.name = spec

            @property
            def identity(self):
                return {"name": self.name, "backend": "parrot"}

            def write(self, requests):
                for request in requests:
                    yield {request: Text(request.prompt)}

        BACKENDS["parrot"] = Backend(claims=lambda spec: spec.startswith("parrot:"), open=Parrot)

    Attributes:
        name: What messages and reports call the model.
        chat: Whether texts are scored inside the chat template even without a system prompt.
        usage: Running totals of `requests`, `prompt_tokens` and `completion_tokens`, where they are known.
        requests_to_probe: What an audit sets aside for finding out what the model can do.
        earlier: While a run is being resumed, the details of the answers that it has. Otherwise None.
    """

    name: str
    chat = False
    requests_to_probe = 0
    earlier: Details | None = None

    def __init__(self) -> None:
        self.usage: Counter[str] = Counter()

    @property
    @abstractmethod
    def identity(self) -> dict[str, str]:
        """The `name`, the `backend`, and everything else about the model that changes its responses.

        Stored responses are keyed on it, and it is written to the run's folder, so it holds no secret.
        It must not need the weights or the server.
        """

    @contextmanager
    def resuming(self, earlier: Details | None) -> Iterator[None]:
        """Hold `earlier` for the length of one run, so that new answers are made as the stored ones were.

        An override raises an `InputError` if an option contradicts them. It is called even where nothing is
        left to ask, so it should not need the weights or the server.

        Args:
            earlier: What `prepare` and `observed` said when the run's answers were made. A release may have
                recorded fewer keys. None for a run that has no answers yet.
        """
        self.earlier = earlier
        try:
            yield
        finally:
            self.earlier = None

    def observed(self, job: Job) -> Details:
        """What the model has learnt while it did a job. It is recorded after each batch, so it is cheap."""
        return {}

    def prepare(self, job: Job) -> Details:
        """Get ready for a job, or refuse it. An override calls this one too. It may be called again.

        Args:
            job: What will be asked next.

        Returns:
            How the job will be done.

        Raises:
            EpiceneError: The model cannot do the job.
        """
        if job == "score" and self.chat:
            self.require("score_in_template")
        self.require(job)
        return {}

    def score(self, requests: Sequence[ScoreRequest]) -> Iterator[ScoreBatch]:
        """Score the variants of each request.

        Args:
            requests: Texts with one slot each. Those with a system prompt need `score_in_template`.

        Returns:
            Batches of results, as they finish. Each variant has one finite log-probability.
        """
        raise self._not_implemented("score")

    def write(self, requests: Sequence[WriteRequest]) -> Iterator[TextBatch]:
        """Answer each request.

        Args:
            requests: Prompts with their sampling settings. Each is sampled from its own `sample_seed`. A
                model is given all of a request's `messages`. It continues the `start`, or refuses to run.

        Returns:
            Batches of results, as they finish.
        """
        raise self._not_implemented("write")

    def diagnose(self, examples: Sequence[Request]) -> Iterator[Diagnosis]:
        """Check the model, for `epicene doctor`.

        Args:
            examples: Requests that real runs would make: to score, to write, and (`plain`) to estimate.

        Returns:
            The outcome of each check, as it finishes.
        """
        raise InputError(f"{self.name} has no self-checks. Name a local model or a server.")

    def why_not(self, ability: Ability) -> EpiceneError | None:
        """Say whether the model can do something. Finding out may load the weights or contact the server.

        By default, a model can do the jobs whose methods it implements, and cannot score in a template.
        Override this to claim more, or less.

        Args:
            ability: What is wanted.

        Returns:
            None if the model can do it. Otherwise the error to raise, which names the cause and the remedy.
        """
        if ability == "write":
            writes = type(self).write is not Model.write
            return None if writes else self._not_implemented("write")
        if type(self).score is Model.score:
            return self._not_implemented("score")
        if ability == "score_in_template":
            return InputError(
                f"{self.name} scores raw text only, so --chat and --system cannot apply. "
                "Leave them out, or use another model."
            )
        return None

    @property
    def abilities(self) -> set[Ability]:
        """Everything that the model can do."""
        return {ability for ability in get_args(Ability) if self.why_not(ability) is None}

    def require(self, ability: Ability) -> None:
        """Raise the model's own explanation unless it has this ability."""
        error = self.why_not(ability)
        if error is not None:
            raise error

    def check_writing(self, requests: Sequence[WriteRequest]) -> None:
        """Refuse now what `write` would refuse later, such as a given start in a conversation's last turn.

        Args:
            requests: Those of later rounds, with stand-ins for the answers that they will hold.
        """
        return  # by default, nothing is known to be refused

    def require_template_for(self, requests: Iterable[ScoreRequest]) -> None:
        """Refuse requests with a system prompt, unless the model can score inside a chat template."""
        if any(request.system for request in requests):
            self.require("score_in_template")

    def _not_implemented(self, job: Job) -> InputError:
        if job == "score":
            return InputError(
                f"{self.name} cannot score. Pass --estimate to estimate the choices from sampled answers, "
                "or use another model."
            )
        return InputError(f"{self.name} cannot write. Use a model that can, such as a chat model.")
