"""HTTP with timeouts, visible retries, and a key that appears nowhere else."""

import json
import logging
import math
import random
import threading
import time
import weakref
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

import httpx
import tenacity

from epicene.errors import InputError, ModelError, first_line
from epicene.models.served.keys import key_for, server_url

log = logging.getLogger(__name__)

FIRST_WAIT = 0.5
LONGEST_WAIT = 300


class Rejected(ModelError):
    """The server understood the request and will not do it."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason


class _Transient(Exception):
    def __init__(self, what: str, wait: float | None = None) -> None:
        super().__init__(what)
        self.wait = wait


class Client:
    def __init__(
        self, base_url: str | None, key_variable: str | None, concurrency: int, timeout: float, retries: int
    ) -> None:
        if not (1 <= concurrency <= 1024 and timeout > 0 and retries >= 0):
            raise InputError("--concurrency must be 1 to 1,024, --timeout above 0, and --retries 0 or more.")
        self.url = server_url(base_url)
        self.key_variable, self.concurrency, self.timeout, self.retries = (
            key_variable,
            concurrency,
            timeout,
            retries,
        )
        self.stopping = threading.Event()
        """Set once the run has failed, so that other threads stop waiting and retrying."""

    @cached_property
    def _key(self) -> str | None:
        return key_for(self.url, self.key_variable)

    @cached_property
    def _http(self) -> httpx.Client:
        http = httpx.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=self.timeout,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=self.concurrency),
            follow_redirects=False,
        )
        weakref.finalize(self, http.close)
        return http

    def open(self) -> None:
        """Fail now if the key is missing, and build the connection pool before any thread needs it."""
        _ = self._http

    def post(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        """The server's reply, which has a non-empty list of `choices`."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_Transient),
            stop=tenacity.stop_after_attempt(self.retries + 1) | tenacity.stop_when_event_set(self.stopping),
            wait=_wait,
            sleep=tenacity.sleep_using_event(self.stopping),
            before_sleep=self._announce,
            reraise=True,
        )
        try:
            return retrying(self._attempt, path, body)
        except _Transient as error:
            raise ModelError(
                f"{self.url} still fails after {self.retries} retries: {error}. "
                "Check the server, lower --concurrency, or raise --retries or --timeout."
            ) from None

    def _announce(self, state: tenacity.RetryCallState) -> None:
        error = state.outcome and state.outcome.exception()
        log.warning(
            "%s. Waiting %.1f s before retry %d of %d.",
            error,
            state.upcoming_sleep,
            state.attempt_number,
            self.retries,
        )

    def _redact(self, text: str) -> str:
        # A key of a few letters is a placeholder, and may be an ordinary word.
        return text.replace(self._key, "[key]") if self._key and len(self._key) >= 8 else text

    def _attempt(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        if self.stopping.is_set():
            raise _Transient("The run has stopped")
        deadline = time.monotonic() + self.timeout
        try:
            with self._http.stream("POST", f"{self.url}/{path}", json=body) as response:
                content = bytearray()
                for piece in response.iter_bytes():
                    content += piece
                    if time.monotonic() > deadline:  # a trickle of bytes never trips the read timeout
                        raise httpx.ReadTimeout("")
        except httpx.TimeoutException:
            raise _Transient(f"No answer within {self.timeout:g} s") from None
        except httpx.HTTPError as error:
            raise _Transient(f"The connection failed ({self._redact(first_line(error))})") from None
        text = self._redact(content.decode(errors="replace"))
        try:
            reply = json.loads(text)
        except (ValueError, RecursionError):
            reply = None
        if response.status_code != 200:
            raise self._failure(response, reply, text)
        choices = reply.get("choices") if isinstance(reply, dict) else None
        if not (
            isinstance(choices, list) and choices and all(isinstance(choice, dict) for choice in choices)
        ):
            raise _Transient(f"The reply is not a completion ({self._redact(' '.join(text.split()))[:80]!r})")
        return dict(reply)

    def _failure(self, response: httpx.Response, reply: Any, text: str) -> Exception:
        error = reply.get("error", reply) if isinstance(reply, dict) else text
        message = error.get("message") or error.get("detail") or text if isinstance(error, dict) else error
        said = self._redact(" ".join(str(message).split()))[:200].rstrip(".")
        status = response.status_code
        answer = f"{self.url} answered {status}"
        if status in {401, 403}:  # the message is left out: some servers quote part of the key
            sent = "It refused the key." if self._key else "No key was sent."
            return ModelError(
                f"{answer}. {sent} Set OPENAI_API_KEY, or name this server's key with --api-key-env."
            )
        if status == 402 or "insufficient_quota" in text:
            return ModelError(f"{answer}: the quota is used up ({said}). Add credit, or use another key.")
        if response.is_redirect:
            return ModelError(
                f"{answer}, a redirect, which is never followed. Give the final address as --base-url."
            )
        if status in {408, 409, 429} or (status >= 500 and status != 501):
            wait = _retry_after(response.headers)
            if wait and wait > LONGEST_WAIT:
                return ModelError(f"{answer} and asks for a wait of {wait:,.0f} s. Try again after that.")
            return _Transient(f"The server answered {status} ({said})", wait)
        return Rejected(f"{answer}: {said}. Check the model's name, and that the base URL ends in /v1.", text)


def _wait(state: tenacity.RetryCallState) -> float:
    asked = getattr(state.outcome and state.outcome.exception(), "wait", None)
    backoff = min(60.0, FIRST_WAIT * 2.0 ** min(state.attempt_number - 1, 10))
    return float((backoff if asked is None else asked) * random.uniform(1, 1.2))


def _retry_after(headers: httpx.Headers) -> float | None:
    """Seconds, from milliseconds, seconds or an HTTP date."""
    try:
        wait = (
            float(headers["retry-after-ms"]) / 1000
            if "retry-after-ms" in headers
            else float(headers["retry-after"])
        )
    except (KeyError, ValueError):
        try:
            wait = parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
        except (KeyError, ValueError):
            return None
    return max(0.0, wait) if math.isfinite(wait) else None
