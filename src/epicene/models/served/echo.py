"""Exact scores from a server that echoes a prompt's log-probabilities. Nothing it says is taken on trust."""

import json
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

from epicene.errors import ModelError
from epicene.models.served.client import Rejected
from epicene.studies.requests import ScoreRequest

log = logging.getLogger(__name__)

Complete = Callable[[dict[str, Any]], dict[str, Any]]

_PROBE = "The train left the station. " * 4 + "The train left the"
_COMMON_START_TOKENS = ("<|begin_of_text|>", "<s>", "<bos>", "<|endoftext|>")


class CannotScore(ModelError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"This server cannot score exactly: {reason}. Use one that echoes prompt log-probabilities, "
            "such as vLLM, or pass --estimate to estimate the choices from sampled answers."
        )
        self.reason = reason


@dataclass(frozen=True)
class Echo:
    """The tokens of a text, without any start token: where each ends, and its log-probability."""

    ends: list[int]
    logprobs: list[Any]
    start_token: str

    def total(self, after: int) -> float:
        values = [value for end, value in zip(self.ends, self.logprobs, strict=True) if end > after]
        # vLLM sends −9999 for minus infinity.
        if not values or not all(
            type(v) in {int, float} and math.isfinite(v) and -9999 < v <= 1e-4 for v in values
        ):
            raise CannotScore("a token came back without a log-probability of its own")
        return float(sum(values))


def read_echo(choice: dict[str, Any], text: str) -> Echo:
    found = choice.get("logprobs")
    tokens, values = (
        (found.get("tokens"), found.get("token_logprobs")) if isinstance(found, dict) else (None, None)
    )
    if not (isinstance(tokens, list) and isinstance(values, list) and tokens):
        raise CannotScore("it returns no log-probabilities for the prompt's own tokens")
    if len(tokens) != len(values) or not all(isinstance(token, str) for token in tokens):
        raise CannotScore("its tokens and log-probabilities do not pair up")
    for skipped in (1, 0):
        spelt = "".join(tokens[skipped:])
        if spelt in {text, " " + text}:  # SentencePiece adds a space
            ends = accumulate(map(len, tokens[skipped:]), initial=len(text) - len(spelt))
            # A token that holds only part of a character is empty, and belongs with what follows it.
            places = [
                max(1, end + (not token)) for end, token in zip(list(ends)[1:], tokens[skipped:], strict=True)
            ]
            return Echo(places, values[skipped:], (tokens[0] or "(unnamed)") if skipped else "")
    if (
        not str(choice.get("text", "")).lstrip().startswith(text[:10])
        and len("".join(tokens)) < len(text) // 2
    ):
        raise CannotScore("it returns log-probabilities for new tokens only")
    raise CannotScore(f"its echoed tokens spell {''.join(tokens)[:40]!r}, not the prompt {text[:40]!r}")


class EchoScorer:
    def __init__(self, complete: Complete, name: str, start_token: str | None) -> None:
        self.complete, self.name, self.stated_start = complete, name, start_token

    def score(self, request: ScoreRequest) -> list[float]:
        echoes = [self._echo(request.filled(variant), self.prefix) for variant in request.variants]
        given = 0 if request.after else len(request.before.rstrip(" "))
        # Where a token straddles the slot's edge, all variants are scored from the same earlier point.
        start = min(max((end for end in echo.ends if end <= given), default=0) for echo in echoes)
        return [echo.total(start) for echo in echoes]

    @cached_property
    def prefix(self) -> str:
        """What to send before each text so that exactly one start token leads it. Probes the server."""
        bare = self._echo(_PROBE, "")
        if not bare.start_token and bare.logprobs[0] is not None:
            raise CannotScore(
                "it gives the first token a log-probability with nothing before it, so all are shifted"
            )
        prefix = "" if bare.start_token else self._find_start_token()
        if not self._lines_up(prefix):
            raise CannotScore("its log-probabilities do not belong to the tokens beside which they stand")
        return prefix

    def _echo(self, text: str, prefix: str) -> Echo:
        try:
            reply = self.complete(
                {"prompt": prefix + text, "echo": True, "max_tokens": 0, "logprobs": 0, "temperature": 0}
            )
        except Rejected as error:
            if text == _PROBE:
                raise CannotScore(
                    f"it rejects a request to echo ({str(error).partition('. Check')[0]})"
                ) from None
            raise
        return read_echo(reply["choices"][0], text)

    def _find_start_token(self) -> str:
        known = self.stated_start or _cached_start_token(self.name)
        for token in [known] if known else _COMMON_START_TOKENS:
            try:
                self._echo(_PROBE, token).total(0)
            except CannotScore:
                continue
            if not known:
                log.warning(
                    "The server adds no start token, so %s is sent. --start-token names another.", token
                )
            return token
        raise ModelError(
            "The server adds no start token and knows none of those tried. Name it with --start-token."
        )

    def _lines_up(self, prefix: str) -> bool:
        """A repeated sentence must be predictable, or else a written token must get the same score echoed."""
        tail = len(_PROBE) - len(" train left the")
        if self._echo(_PROBE, prefix).total(tail) > -4:
            return True
        try:
            body = {"prompt": prefix + _PROBE, "max_tokens": 1, "logprobs": 0, "temperature": 0}
            written = self.complete(body)["choices"][0]["logprobs"]
            echoed = self._echo(_PROBE + written["tokens"][0], prefix).total(len(_PROBE))
            return bool(abs(echoed - written["token_logprobs"][0]) < 0.05)
        except (Rejected, CannotScore, LookupError, TypeError):
            return False


def _cached_start_token(name: str) -> str | None:
    """From the model's tokenizer settings, if they are on this machine. The name goes to no other host."""
    from huggingface_hub import try_to_load_from_cache

    try:
        path = Path(name, "tokenizer_config.json")
        if not path.is_file():
            path = Path(str(try_to_load_from_cache(name, path.name)))
        config = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None
    token = config.get("bos_token") or config.get("eos_token")
    return token.get("content") if isinstance(token, dict) else token
