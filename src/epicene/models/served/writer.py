"""Texts from a server's chat completions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from epicene.errors import InputError
from epicene.models.served.answers import read_answer
from epicene.models.served.continuing import Continuation, find_continuation
from epicene.models.served.faults import Blocked, Rejected
from epicene.models.served.options import OptionAsker
from epicene.models.served.replies import Body, Reply
from epicene.models.served.session import Session
from epicene.studies.requests import Text, WriteRequest

# OpenAI's reasoning models may answer so, with status 400, when all their tokens went on thought.
_OUT_OF_TOKENS = re.compile(r"output limit was reached", re.IGNORECASE)


class ChatWriter:
    """Writes one text per call.

    Args:
        session: The run's dealings with the server.

    Attributes:
        option_asker: Asks the questions that list their options.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._extra = session.client.extra_body.values
        self._continuation: Continuation | None = None
        self.option_asker = OptionAsker(session)

    def prepare(self, requests: Sequence[WriteRequest]) -> None:
        """Note what limits these requests on this server.

        Raises:
            InputError: The extra body contradicts one of them, or the server cannot continue their starts.
        """
        for request in requests:
            for name, stated in _sampling(request).items():
                if self._extra.get(name, stated) != stated:
                    source = "--estimate needs" if request.plain else "the study sets"
                    raise InputError(
                        f"--extra-body sets {name}, but {source} {name} {stated:g}. "
                        "Leave it out of --extra-body."
                    )
        if any(request.plain for request in requests):
            for caution in self._session.software.plain_cautions(self._extra):
                if caution not in self._session.cautions:
                    self._session.cautions.append(caution)
        if not self._continuation and any(request.start for request in requests):
            self._continuation = find_continuation(self._session)

    def write(self, request: WriteRequest) -> Text:
        """The server's answer. A prompt that its filter blocks gives an empty refusal."""
        try:
            return self._write(request)
        except Blocked:
            return Text("", finish="refusal")

    def _write(self, request: WriteRequest) -> Text:
        if request.start:
            continuation = self._continuation or find_continuation(self._session)
            answer = self._complete(request, continuation.body(request))
            return replace(answer, text=continuation.own_words(answer.text, request.start))
        chat = {"messages": request.messages}
        if not request.options:
            return self._complete(request, chat)
        return self.option_asker.ask(request.options, lambda more: self._complete(request, {**chat, **more}))

    def _complete(self, request: WriteRequest, chat: Body) -> Text:
        def read(reply: Reply) -> Text:
            return self.option_asker.read(read_answer(reply, request.max_tokens), reply, request.options)

        settings = self._settings(request)
        try:
            return self._session.complete("chat/completions", {**chat, **settings}, read, optional=settings)
        except Rejected as error:
            if _OUT_OF_TOKENS.search(error.reason):
                return Text("", finish="length")
            raise

    def _settings(self, request: WriteRequest) -> dict[str, object]:
        settings: dict[str, object] = {"max_tokens": request.max_tokens, "seed": request.sample_seed}
        settings |= _sampling(request)
        if request.plain:
            plain = self._session.software.plain_settings
            settings |= {name: value for name, value in plain.items() if name not in self._extra}
        return settings


def _sampling(request: WriteRequest) -> dict[str, float]:
    """What the request states. The rest is left to the extra body, and then to the server."""
    settings = {"temperature": request.temperature, "top_p": request.top_p}
    return {name: value for name, value in settings.items() if value is not None}
