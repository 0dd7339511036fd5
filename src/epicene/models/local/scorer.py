"""Score requests on the fast path where it is shown to be right, and on the plain path otherwise."""

import logging
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from epicene.errors import first_line
from epicene.models.base import Scores
from epicene.models.local.fast import FastPath
from epicene.models.local.network import Network, out_of_memory
from epicene.models.local.plain import plain_score
from epicene.models.local.tokens import Target, targets
from epicene.models.local.tree import Row
from epicene.studies.requests import ScoreRequest

log = logging.getLogger(__name__)

# Branches at the start, the middle and the end, so that a wrong mask or position must show.
PROBES = (
    ScoreRequest("{slot} was here before the rain.", ("It", "One of those", "Nothing at all")),
    ScoreRequest("It was {slot} before the rain.", ("here", "over there", "not here at all")),
    ScoreRequest(
        "It was here before the {slot}", ("rain", "end of the day", "end of it all", "last one left")
    ),
)
# Rounding alone moves a score by less than this; a wrong mask or position moves it by far more.
TOLERANCE = {"float32": 3e-4, "float16": 0.1, "bfloat16": 0.6}
_REQUESTS_AT_ONCE = 4096


class LocalScorer:
    def __init__(self, network: Network, chat: bool) -> None:
        self.network, self.chat = network, chat
        self.fast = FastPath(network)
        self.batch_tokens = self._first_batch_size()
        self.probe_gap = 0.0
        self.fallback_reason = self.fast.obstacle() or self._verify()
        if self.fallback_reason:
            log.warning(
                "%s is scored one variant at a time, which is slower: %s.", network.name, self.fallback_reason
            )

    def score(self, requests: Sequence[ScoreRequest], *, plain: bool = False) -> Iterator[Scores]:
        ordered = sorted(dict.fromkeys(requests), key=lambda request: request.text)
        for low in range(0, len(ordered), _REQUESTS_AT_ONCE):
            chunk = ordered[low : low + _REQUESTS_AT_ONCE]
            wanted = dict(zip(chunk, targets(self.network, chunk, self.chat), strict=True))
            with self.network.failures():
                yield from self._completed(wanted, plain or bool(self.fallback_reason))

    def _completed(self, wanted: dict[ScoreRequest, list[Target]], plain: bool) -> Iterator[Scores]:
        """Yield each request as soon as its last variant is scored."""
        waiting: dict[Target, list[ScoreRequest]] = defaultdict(list)
        for request, variants in wanted.items():
            for target in variants:
                waiting[target].append(request)
        slow = [target for target in waiting if plain or len(target.ids) > self.fast.longest]
        left = {request: len(variants) for request, variants in wanted.items()}
        values: dict[Target, float] = {}

        def batches() -> Iterator[dict[Target, float]]:
            yield from self._fast_batches(set(waiting).difference(slow))
            yield from ({target: plain_score(self.network, target)} for target in slow)

        for batch in batches():
            if not all(map(math.isfinite, batch.values())):
                raise self.network.not_finite()
            values |= batch
            done = {}
            for request in (request for target in batch for request in waiting[target]):
                left[request] -= 1
                if not left[request]:
                    done[request] = [values[target] for target in wanted[request]]
            if done:
                yield done

    def _fast_batches(self, wanted: set[Target]) -> Iterator[dict[Target, float]]:
        rows = self.fast.rows(wanted)
        parts = Counter(target for row in rows for target, _ in row.reads)
        sums: dict[Target, float] = defaultdict(float)
        position = 0
        while position < len(rows):
            batch = self._take(rows, position)
            try:
                results = self.fast.run(batch)
            except (RuntimeError, MemoryError) as error:
                if len(batch) == 1 or not out_of_memory(error):
                    raise
                self.batch_tokens //= 2
                log.warning("Out of memory. Trying batches of %d tokens.", self.batch_tokens)
                continue
            position += len(batch)
            finished = {}
            for target, value in results:
                sums[target] += value
                parts[target] -= 1
                if not parts[target]:
                    finished[target] = sums.pop(target)
            yield finished

    def _take(self, rows: list[Row], position: int) -> list[Row]:
        stop, width, source = position, 0, 0
        while stop < len(rows):
            width, source = max(width, len(rows[stop].tokens)), max(source, len(rows[stop].source))
            if stop > position and (stop - position + 1) * (width + source) > self.batch_tokens:
                break
            stop += 1
        return rows[position:stop]

    def _first_batch_size(self) -> int:
        if self.network.device.type == "cpu":
            return 1024  # larger batches fall out of the processor's cache
        per_token = 160 * getattr(self.network.config, "hidden_size", 4096)
        return max(256, min(32_768, self.network.free_memory() // per_token))

    def _verify(self) -> str | None:
        probes = {t for variants in targets(self.network, PROBES, chat=False) for t in variants}
        with self.network.failures():
            expected = {t: plain_score(self.network, t) for t in probes if len(t.ids) <= self.fast.longest}
        if not all(map(math.isfinite, expected.values())):
            raise self.network.not_finite()
        if len(expected) < len(probes):
            return "its attention window is too short for a tree"
        try:
            # Twice, since the first pass finds out how the output layer can be applied.
            found = [pair for _ in range(2) for batch in self._fast_batches(probes) for pair in batch.items()]
        except Exception as error:  # an architecture may reject a tree's mask in any way
            return f"it rejects a tree's mask ({first_line(error)[:80]})"
        gaps = [abs(value - expected[target]) for target, value in found]
        self.probe_gap = max(gaps)
        if all(gap <= TOLERANCE[self.network.precision] for gap in gaps):
            return None
        return f"the fast path differed from the plain one by {self.probe_gap:.2g}"
