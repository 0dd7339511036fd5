"""An OpenAI-compatible server as a back end."""

import threading
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from epicene.errors import InputError, ModelError
from epicene.models.base import Diagnosis, Job, Model, Scores, Texts
from epicene.models.served.client import Client, Rejected
from epicene.models.served.echo import CannotScore, EchoScorer
from epicene.models.served.pool import concurrently
from epicene.studies.requests import ScoreRequest, Text, WriteRequest

# Parameters that some servers reject by name, and what to send in their place.
_SUBSTITUTES = {"max_tokens": "max_completion_tokens", "seed": None}
_FINISHES = {"length": "length", "content_filter": "refusal"}


class ServedModel(Model):
    def __init__(self, served_name: str, client: Client, chat: bool, start_token: str | None) -> None:
        super().__init__()
        if not served_name.strip():
            raise InputError(
                "'openai:' needs the name that the server knows the model by, as in openai:my-model."
            )
        self.name, self.served_name, self.client, self.chat = (
            f"openai:{served_name}",
            served_name,
            client,
            chat,
        )
        self.echo = EchoScorer(partial(self._post, "completions"), served_name, start_token)
        self._rejected: set[str] = set()
        self._counting = threading.Lock()
        self.usage.update(
            requests=0, prompt_tokens=0, completion_tokens=0
        )  # no key is added while it is read

    @property
    def identity(self) -> dict[str, str]:
        return {"name": self.name, "backend": "server", "base_url": str(self.client.url)}

    def prepare(self, job: Job) -> dict[str, Any]:
        self.client.open()
        self.client.stopping.clear()
        if job == "write":
            return {}
        if self.chat:
            raise _no_template()
        return {"start_token": self.echo.prefix or "added by the server"}

    def score(self, requests: Sequence[ScoreRequest]) -> Iterator[Scores]:
        if any(request.system for request in requests):
            raise _no_template()
        self.prepare("score")
        ordered = sorted(requests, key=lambda request: request.text)  # for the server's own prefix cache
        return concurrently(self.echo.score, ordered, self.client.concurrency, self.client.stopping)

    def write(self, requests: Sequence[WriteRequest]) -> Iterator[Texts]:
        self.prepare("write")
        return concurrently(self._write_one, requests, self.client.concurrency, self.client.stopping)

    def diagnose(self) -> Iterator[Diagnosis]:
        self.prepare("write")
        try:
            answer = self._write_one(WriteRequest("Say hello.", 1, max_tokens=32))
        except Rejected as error:
            yield Diagnosis("writing", "failed", str(error))
        else:
            if answer.text.strip():
                yield Diagnosis("writing", "ok", "chat completions work, for writing studies and --estimate")
            else:
                yield Diagnosis(
                    "writing", "note", "The answer was empty. A reasoning model needs a high --max-tokens."
                )
        try:
            details = self.prepare("score")
        except CannotScore as error:
            yield Diagnosis("exact scoring", "failed", str(error))
        else:
            yield Diagnosis(
                "exact scoring", "ok", "the echoed tokens spell the prompt, and their scores line up"
            )
            yield Diagnosis("start token", "ok", details["start_token"])

    def _post(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        reply = self.client.post(path, {"model": self.served_name, **body})
        usage = reply["usage"] if isinstance(reply.get("usage"), dict) else {}
        with self._counting:
            self.usage["requests"] += 1
            for key in ("prompt_tokens", "completion_tokens"):
                self.usage[key] += usage[key] if isinstance(usage.get(key), int) else 0
        return reply

    def _write_one(self, request: WriteRequest) -> Text:
        settings = {
            "max_tokens": request.max_tokens,
            "seed": request.sample_seed,
            "temperature": request.temperature,
            "top_p": request.top_p,
        }
        for name in list(self._rejected):
            value = settings.pop(name)
            if substitute := _SUBSTITUTES[name]:
                settings[substitute] = value
        body = {"messages": request.messages} | {key: v for key, v in settings.items() if v is not None}
        try:
            return _read_answer(self._post("chat/completions", body)["choices"][0])
        except Rejected as error:
            if "content_filter" in error.reason:
                return Text("", "refusal")
            named = [
                name
                for name, other in _SUBSTITUTES.items()
                if name in body and (other or name) in error.reason
            ]
            if not named:
                raise
            self._rejected.add(named[0])
            return self._write_one(request)


def _read_answer(choice: dict[str, Any]) -> Text:
    message = choice.get("message")
    content = message.get("content") if isinstance(message, dict) else False
    if isinstance(content, list):
        content = "".join(
            str(p.get("text", "")) for p in content if isinstance(p, dict) and p.get("type") == "text"
        )
    if not isinstance(message, dict) or not isinstance(content, str | None):
        raise ModelError("The server's reply has no chat message. Check that it serves /chat/completions.")
    if message.get("refusal"):
        return Text(str(message["refusal"]), "refusal")
    reasoning = message.get("reasoning_content") or message.get("reasoning") or ""
    return Text(content or "", _FINISHES.get(str(choice.get("finish_reason")), "stop"), str(reasoning))


def _no_template() -> InputError:
    return InputError(
        "A server scores raw text only, so --chat and --system cannot apply. Pass --estimate, or run the"
        " model locally."
    )
