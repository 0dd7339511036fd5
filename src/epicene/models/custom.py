"""A user's own object as a model."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from epicene.errors import InputError, ModelError
from epicene.models.base import Job, Model, Scorer, Scores, Texts, Writer
from epicene.studies.requests import ScoreRequest, Text, WriteRequest

_COSTLY = 0.001  # seconds; a result that took longer is stored before the next is asked for


class CustomModel(Model):
    def __init__(self, inner: Scorer | Writer) -> None:
        super().__init__()
        if not (hasattr(inner, "score") or hasattr(inner, "write")):
            raise InputError(
                f"A {type(inner).__name__} is not a model. Give a model's name, or an object with a "
                "score(requests) or write(requests) method."
            )
        self.inner = inner
        self.name = str(getattr(inner, "name", type(inner).__name__))

    @property
    def identity(self) -> dict[str, str]:
        return {"name": self.name, "backend": "custom", "revision": str(getattr(self.inner, "revision", ""))}

    def prepare(self, job: Job) -> dict[str, Any]:
        if not hasattr(self.inner, job):
            remedy = "Add one, or pass estimate=True." if job == "score" else "Add one."
            raise InputError(f"This study needs a {job}(requests) method, which {self.name} lacks. {remedy}")
        return {}

    def score(self, requests: Sequence[ScoreRequest]) -> Iterator[Scores]:
        return self._batches("score", requests, self._numbers)

    def write(self, requests: Sequence[WriteRequest]) -> Iterator[Texts]:
        return self._batches("write", requests, self._text)

    def _numbers(self, result: Any) -> list[float]:
        try:
            return [float(value) for value in result]
        except (TypeError, ValueError) as error:
            raise ModelError(f"{self.name}.score must give a list of numbers per request.") from error

    def _text(self, result: Any) -> Text:
        if not isinstance(result, str | Text):
            raise ModelError(f"{self.name}.write must give a string or an epicene.Text per request.")
        return Text(result) if isinstance(result, str) else result

    def _batches(
        self, job: Job, requests: Sequence[Any], checked: Callable[[Any], Any]
    ) -> Iterator[dict[Any, Any]]:
        self.prepare(job)
        results = getattr(self.inner, job)(requests)
        in_order = iter(requests)
        batch: dict[Any, Any] = {}
        asked = time.monotonic()
        try:
            for result in [results] if isinstance(results, Mapping) else results:
                if isinstance(result, Mapping):
                    batch |= {request: checked(value) for request, value in result.items()}
                elif (request := next(in_order, None)) is not None:
                    batch[request] = checked(result)
                else:
                    raise ModelError(f"{self.name}.{job} gave more results than requests. Give one each.")
                if job == "write" or len(batch) >= 2000 or time.monotonic() - asked > _COSTLY:
                    done, batch = batch, {}
                    yield done
                asked = time.monotonic()
        except (Exception, KeyboardInterrupt):
            yield batch
            raise
        yield batch
