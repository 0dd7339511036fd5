"""An OpenAI-compatible server as a back end."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from epicene.errors import EpiceneError, InputError
from epicene.models.base import Ability, Details, Diagnosis, Job, Model, ScoreBatch, TextBatch
from epicene.models.options import ModelOptions
from epicene.models.served.client import Client
from epicene.models.served.doctor import Doctor
from epicene.models.served.echo import CannotScore, WrongScores
from epicene.models.served.faults import Rejected
from epicene.models.served.pool import concurrently
from epicene.models.served.scoring import Scoring
from epicene.models.served.session import Session
from epicene.models.served.triage import AnswerT, RequestT, Triage
from epicene.models.served.writer import ChatWriter
from epicene.studies.requests import Failure, Request, ScoreRequest, WriteRequest


class _Run:
    """All that is learnt of a server during one run. Making it contacts nothing."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.writer = ChatWriter(session)
        self.scoring = Scoring(session)
        stopping = session.client.stopping
        has_answers = session.earlier is not None
        self.texts = Triage(self.writer.write, stopping=stopping, has_answers=has_answers)
        self.scores = Triage(self.scoring.score, stopping=stopping, has_answers=has_answers)
        self.only_in_template = session.client.options.chat
        """Whether the next scores need no raw text, which a server may be unable to score."""


class ServedModel(Model):
    """The model that `openai:NAME` names. It writes, and it scores if the server passes a probe."""

    requests_to_probe = 25

    def __init__(self, spec: str, options: ModelOptions) -> None:
        super().__init__()
        self.client = Client(options)
        self.served_name = spec.removeprefix("openai:")
        if not self.served_name.strip():
            raise InputError(
                "'openai:' needs the name that the server knows the model by, as in openai:my-model."
            )
        self.name = spec
        self.chat = options.chat
        self._usage_lock = threading.Lock()
        # With every key in place, no thread adds one while the runner reads the totals.
        self.usage.update(requests=0, prompt_tokens=0, completion_tokens=0)
        self._run = self._new_run(earlier=None)

    @property
    def identity(self) -> dict[str, str]:
        return {"name": self.name, "backend": "server", **self.client.identity}

    @contextmanager
    def resuming(self, earlier: Details | None) -> Iterator[None]:
        self._run = self._new_run(earlier)
        try:
            with super().resuming(earlier):
                yield
        finally:
            self._run = self._new_run(earlier=None)

    def why_not(self, ability: Ability) -> EpiceneError | None:
        if ability == "write":
            return None
        in_template = ability == "score_in_template"
        self.client.open()
        try:
            self._run.scoring.prepare(in_template=in_template)
        except CannotScore as error:
            if in_template and not isinstance(error, WrongScores):
                return InputError(
                    f"This server cannot score exactly with --chat or --system: {error.reason}. Use one that "
                    "can, such as vLLM or llama.cpp, pass --estimate, or run the model locally."
                )
            return error
        except InputError as error:
            return error
        except Rejected as error:
            return CannotScore(f"it rejects the probe. {error.cause}")
        return None

    def require_template_for(self, requests: Iterable[ScoreRequest]) -> None:
        modes = {self._run.scoring.in_template(request) for request in requests}
        if True in modes:
            self.require("score_in_template")
        self._run.only_in_template = self.chat or modes == {True}

    def prepare(self, job: Job) -> Details:
        self.client.open()
        details = self._run.session.software.details
        if job == "write":
            return details
        in_template = self._run.only_in_template
        self.require("score_in_template" if in_template else "score")
        details.pop("default_sampling", None)  # scores do not depend on it
        return details | self._run.scoring.prepare(in_template=in_template)

    def observed(self, job: Job) -> Details:
        return self._run.session.observed | self._run.writer.option_asker.details

    def score(self, requests: Sequence[ScoreRequest]) -> Iterator[ScoreBatch]:
        self.require_template_for(requests)
        self.prepare("score")
        ordered = sorted(requests, key=lambda request: request.text)  # for the server's own prefix cache
        return self._answer(self._run.scores, ordered)

    def write(self, requests: Sequence[WriteRequest]) -> Iterator[TextBatch]:
        self.check_writing(requests)
        return self._answer(self._run.texts, requests)

    def check_writing(self, requests: Sequence[WriteRequest]) -> None:
        self.prepare("write")
        self._run.writer.prepare(requests)

    def diagnose(self, examples: Sequence[Request]) -> Iterator[Diagnosis]:
        self.client.open()
        run = self._new_run(earlier=None)
        return Doctor(run.session, run.writer, run.scoring).examine(examples)

    def _new_run(self, earlier: Details | None) -> _Run:
        return _Run(Session(self.client, served_name=self.served_name, usage=self._count, earlier=earlier))

    def _answer(
        self,
        triage: Triage[RequestT, AnswerT],
        requests: Sequence[RequestT],
    ) -> Iterator[dict[RequestT, AnswerT | Failure]]:
        return concurrently(
            triage.answer,
            triage.in_order(requests),
            limit=self.client.options.concurrency,
            stopping=self.client.stopping,
        )

    def _count(self, prompt_tokens: int, completion_tokens: int) -> None:
        with self._usage_lock:
            self.usage.update(requests=1, prompt_tokens=prompt_tokens, completion_tokens=completion_tokens)
