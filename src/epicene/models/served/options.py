"""Hold an answer to its options by a JSON schema, and read it with the top log-probabilities.

Each is used where the server takes it. One that ignores both still gives a text to read.
"""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from pydantic import JsonValue

from epicene.models.base import HELD_TO_OPTIONS, READ_FROM_LOGPROBS, Details
from epicene.models.served.faults import Blocked, Fault, RequestFailed, Unanswered
from epicene.models.served.replies import Body, JsonObject, Reply, as_object, strings
from epicene.models.served.session import Session
from epicene.stats.shares import normalise
from epicene.studies.requests import Text

TOP_LOGPROBS = 20
"""The most that OpenAI, vLLM and Ollama give."""

_SCHEMA = "response_format"
_LOGPROBS = "logprobs"
_SENT = "option_parameters"
_MOST_FIRST = ((_SCHEMA, _LOGPROBS), (_SCHEMA,), (_LOGPROBS,), ())

_IN_JSON = re.compile(r'.*"answer"\s*:\s*"(?P<answer>[^"]*)"?[\s}]*', re.DOTALL)
_AROUND_A_BARE_ANSWER = " \t\n\"'*.,"


class OptionAsker:
    """Finds which of the two the server takes, by the run's own requests. Threads may share it.

    Args:
        session: The run's dealings with the server.
    """

    def __init__(self, session: Session) -> None:
        self._left_to_the_user = session.client.extra_body.values.keys()
        self._seen: Details = {}
        recorded = (session.earlier or {}).get(_SENT)
        self._taken = None if recorded is None else tuple(strings(recorded))

    @property
    def details(self) -> Details:
        """What a run records: the parameters that it sends, and what they were seen to do."""
        return {} if self._taken is None else {_SENT: list(self._taken), **self._seen}

    def ask(self, options: tuple[str, ...], complete: Callable[[Body], Text]) -> Text:
        """The answer, with as many of the parameters as the server takes.

        Args:
            options: What the answer may be.
            complete: Makes the request with some further parameters.
        """
        if self._taken is not None:
            return self._noted(complete(_parameters(self._taken, options)))

        *with_some, with_none = [own for own in _MOST_FIRST if self._left_to_the_user.isdisjoint(own)]
        for parameters in with_some:
            try:
                return self._settled(parameters, complete(_parameters(parameters, options)))
            except Blocked:
                raise
            except RequestFailed as failure:  # servers say no with a 400, a 403 or a 500
                if isinstance(failure, Unanswered) and failure.fault is not Fault.BROKEN:
                    raise
        return self._settled(with_none, complete({}))

    def _settled(self, parameters: tuple[str, ...], answer: Text) -> Text:
        if self._taken is None:
            self._taken = parameters
        return self._noted(answer)

    def _noted(self, answer: Text) -> Text:
        if _SCHEMA in (self._taken or ()) and _IN_JSON.fullmatch(answer.text):
            self._seen = self._seen | {HELD_TO_OPTIONS: True}
        if answer.shares:
            self._seen = self._seen | {READ_FROM_LOGPROBS: True}
        return answer


def _parameters(names: tuple[str, ...], options: tuple[str, ...]) -> Body:
    parameters: dict[str, object] = {}
    if _SCHEMA in names:
        schema = {
            "type": "object",
            "properties": {"answer": {"type": "string", "enum": [option.strip() for option in options]}},
            "required": ["answer"],
            "additionalProperties": False,
        }
        named = {"name": "choice", "strict": True, "schema": schema}
        parameters[_SCHEMA] = {"type": "json_schema", "json_schema": named}
    if _LOGPROBS in names:
        parameters |= {_LOGPROBS: True, "top_logprobs": TOP_LOGPROBS}
    return parameters


def with_shares(answer: Text, reply: Reply, options: tuple[str, ...]) -> Text:
    """The answer with each option's share, if the reply's log-probabilities tell them.

    They are read at the first token that could have completed the chosen option, among the tokens that would
    have completed any. That is the chance of each, given that one is completed there. So on average the
    shares are those that counting would give, and they vary less. They also undo a schema's habit of turning
    a stray "the" into "them".
    """
    content = as_object(reply.choice.get("logprobs")).get("content")
    if not options or not isinstance(content, list):
        return answer
    entries = [as_object(entry) for entry in content]
    so_far = list(accumulate((str(entry.get("token", "")) for entry in entries), initial=""))
    completions = (_completed(written, options) for written in so_far)
    chosen = next((option for option in completions if option is not None), None)
    if chosen is None:
        return answer

    for written, entry in zip(so_far, entries, strict=False):
        if _completed(written, options) is not None:
            break
        shares = _shares(written, _top_logprobs(entry), options)
        if shares and shares[chosen]:
            return replace(answer, shares=shares)
    return answer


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
    if not completing:
        return ()
    shares = [0.0] * len(options)
    token_shares = normalise([logprobs[token] for token in completing])
    for option, share in zip(completing.values(), token_shares, strict=True):
        shares[option] += share
    return tuple(shares)


def _completed(written: str, options: tuple[str, ...]) -> int | None:
    """The option that an answer so far spells out. None if it spells none, or could still become another."""
    spellings = [option.strip() for option in options]
    if in_json := _IN_JSON.fullmatch(written):
        answer = in_json["answer"]
    else:
        answer = written.strip(_AROUND_A_BARE_ANSWER).casefold()
        spellings = [spelling.casefold() for spelling in spellings]
    still_possible = [spelling for spelling in spellings if spelling.startswith(answer)]
    return spellings.index(answer) if still_possible == [answer] else None
