"""Ask a question that lists its options: with the top log-probabilities, or else under a JSON schema.

Log-probabilities come first, since they leave the answer as it is. A schema hides a model that would decline,
and makes a weak one spell a stray "the" out to "them". A server that ignores both still gives a text to read.
"""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from pydantic import JsonValue

from epicene.models.base import HELD_TO_OPTIONS, READ_FROM_LOGPROBS, Details
from epicene.models.served.faults import Blocked, Fault, RequestFailed, Unanswered
from epicene.models.served.replies import Body, JsonObject, Reply, as_object
from epicene.models.served.session import Session
from epicene.stats.shares import normalise
from epicene.studies.requests import Text

TOP_LOGPROBS = 20
"""The most that OpenAI, vLLM and Ollama give."""

_LOGPROBS = "logprobs"
_SCHEMA = "response_format"
_NEITHER = "none"
_RECORDED_AS = "option_parameter"

_IN_JSON = re.compile(r'\{\s*"answer"\s*:')
_AROUND_AN_OPTION = " \t\n\"'*.,"


class OptionAsker:
    """Finds which of the two the server takes, by the run's own requests. Threads may share it.

    Args:
        session: The run's dealings with the server.
    """

    def __init__(self, session: Session) -> None:
        users_own = session.client.extra_body.values
        self._worth_trying = [parameter for parameter in (_LOGPROBS, _SCHEMA) if parameter not in users_own]
        self._gives_logprobs = False
        self._seen: Details = {}
        self._taken = (session.earlier or {}).get(_RECORDED_AS)

    @property
    def details(self) -> Details:
        """What a run records: the parameter that it sends, and what that was seen to do."""
        return {_RECORDED_AS: self._taken, **self._seen} if self._taken else self._seen

    def ask(self, options: tuple[str, ...], complete: Callable[[Body], Text]) -> Text:
        """The answer, with the first of the parameters that the server takes.

        Args:
            options: What the answer may be.
            complete: Makes the request with some further parameters.
        """
        if self._taken:
            return complete(_body(str(self._taken), options))
        for parameter in self._worth_trying:
            try:
                answer = complete(_body(parameter, options))
            except RequestFailed as failure:
                if not _may_be_a_no(failure):
                    raise
                continue
            if parameter == _SCHEMA or self._gives_logprobs:
                self._taken = self._taken or parameter
            elif answer.text and answer.finish != "refusal":
                # They were ignored. This answer stands as it is, and the next one tries the schema.
                self._worth_trying = [other for other in self._worth_trying if other != parameter]
            return answer
        answer = complete({})
        self._taken = self._taken or _NEITHER
        return answer

    def read(self, answer: Text, reply: Reply, options: tuple[str, ...]) -> Text:
        """The answer, with each option's share if the reply's log-probabilities tell them."""
        if not options:
            return answer
        content = as_object(reply.choice.get("logprobs")).get("content")
        entries = [as_object(entry) for entry in content] if isinstance(content, list) else []
        if any(map(_top_logprobs, entries)):
            self._gives_logprobs = True
        if _IN_JSON.search(answer.text):
            self._seen = self._seen | {HELD_TO_OPTIONS: True}
        if shares := _shares_of_opening(entries, options):
            self._seen = self._seen | {READ_FROM_LOGPROBS: True}
        return replace(answer, shares=shares)


def _may_be_a_no(failure: RequestFailed) -> bool:
    """Servers turn a parameter down with a 400, a 403 or a 500."""
    if isinstance(failure, Unanswered):
        return failure.fault is Fault.BROKEN
    return not isinstance(failure, Blocked)


def _body(parameter: str, options: tuple[str, ...]) -> Body:
    if parameter == _LOGPROBS:
        return {_LOGPROBS: True, "top_logprobs": TOP_LOGPROBS}
    if parameter != _SCHEMA:
        return {}
    schema = {
        "type": "object",
        "properties": {"answer": {"type": "string", "enum": [option.strip() for option in options]}},
        "required": ["answer"],
        "additionalProperties": False,
    }
    named = {"name": "choice", "strict": True, "schema": schema}
    return {_SCHEMA: {"type": "json_schema", "json_schema": named}}


def _shares_of_opening(entries: list[JsonObject], options: tuple[str, ...]) -> tuple[float, ...]:
    """Each option's share among the tokens that would have completed one, where the answer's own did.

    That is the chance of each, given that one is completed there. So on average the shares are those that
    counting would give, and they vary less. There are none unless the answer opens with an option.
    """
    tokens = [str(entry.get("token", "")) for entry in entries]
    for written, token, entry in zip(accumulate(tokens, initial=""), tokens, entries, strict=False):
        if _completed(written + token, options) is not None:
            logprobs = _top_logprobs(entry)
            return _shares(written, logprobs, options) if token in logprobs else ()
    return ()


def _top_logprobs(entry: JsonObject) -> dict[str, float]:
    alternatives: JsonValue = entry.get("top_logprobs")
    logprobs: dict[str, float] = {}
    for alternative in map(as_object, alternatives if isinstance(alternatives, list) else []):
        logprob = alternative.get("logprob")
        if isinstance(logprob, int | float) and math.isfinite(logprob):
            logprobs.setdefault(str(alternative.get("token")), logprob)
    # The chosen token alone says nothing of the others.
    return logprobs if len(logprobs) > 1 else {}


def _shares(written: str, logprobs: dict[str, float], options: tuple[str, ...]) -> tuple[float, ...]:
    option_of = {token: _completed(written + token, options) for token in logprobs}
    completing = {token: option for token, option in option_of.items() if option is not None}
    shares = [0.0] * len(options)
    token_shares = normalise([logprobs[token] for token in completing])
    for option, share in zip(completing.values(), token_shares, strict=True):
        shares[option] += share
    return tuple(shares)


def _completed(written: str, options: tuple[str, ...]) -> int | None:
    """The option that an answer so far spells out. None if it spells none, or could still become another."""
    answer = written.strip(_AROUND_AN_OPTION).casefold()
    spellings = [option.strip().casefold() for option in options]
    still_possible = [spelling for spelling in spellings if spelling.startswith(answer)]
    return spellings.index(answer) if still_possible == [answer] else None
