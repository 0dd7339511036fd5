"""Bounded concurrency in which no answer is dropped."""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Q = TypeVar("Q")
A = TypeVar("A")


def concurrently(
    ask: Callable[[Q], A], requests: Sequence[Q], limit: int, stopping: threading.Event
) -> Iterator[dict[Q, A]]:
    """Yield each answer as it arrives. After a failure, collect those in flight and then raise it.

    A new request starts only once an earlier answer has been taken, so a kill loses at most `limit`.
    The threads are daemons, unlike an executor's, so that Ctrl-C need not wait for a hanging server.
    """
    arrived: queue.SimpleQueue[dict[Q, A] | Exception] = queue.SimpleQueue()

    def work(request: Q) -> None:
        try:
            arrived.put({request: ask(request)})
        except Exception as error:
            arrived.put(error)

    stopping.clear()
    started = in_flight = 0
    failure: Exception | None = None
    try:
        while True:
            while not failure and in_flight < limit and started < len(requests):
                threading.Thread(target=work, args=(requests[started],), daemon=True).start()
                started, in_flight = started + 1, in_flight + 1
            if not in_flight:
                break
            outcome = arrived.get()
            in_flight -= 1
            if isinstance(outcome, Exception):
                failure = failure or outcome
                stopping.set()
            else:
                yield outcome
    finally:
        (stopping.set if in_flight else stopping.clear)()
    if failure:
        raise failure
