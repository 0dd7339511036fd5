"""What the runner expects of a model."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from epicene.errors import InputError
from epicene.studies.requests import ScoreRequest, Text, WriteRequest

Job = Literal["score", "write"]
Scores = dict[ScoreRequest, list[float]]
Texts = dict[WriteRequest, Text]


class Scorer(Protocol):
    """Yields each request's log-probabilities in order, or else {request: log-probabilities} in any order."""

    def score(
        self, requests: Sequence[ScoreRequest], /
    ) -> Iterable[Sequence[float] | Mapping[ScoreRequest, Sequence[float]]]: ...


class Writer(Protocol):
    """Yields each request's text in order, or else {request: text} in any order."""

    def write(
        self, requests: Sequence[WriteRequest], /
    ) -> Iterable[str | Text | Mapping[WriteRequest, str | Text]]: ...


@dataclass(frozen=True)
class Diagnosis:
    """One line of `epicene doctor`."""

    check: str
    status: Literal["ok", "note", "failed"]
    detail: str


class Model(ABC):
    """A back end. Making one is cheap: weights load, and servers are contacted, on first use."""

    name: str
    chat = False
    """Whether texts are scored inside the chat template."""

    def __init__(self) -> None:
        self.usage: Counter[str] = Counter()

    @property
    @abstractmethod
    def identity(self) -> dict[str, str]:
        """Everything about the model that changes its responses. Stored responses are keyed on it."""

    @abstractmethod
    def prepare(self, job: Job) -> dict[str, Any]:
        """Get ready for the job or say why not, and describe how it will be done."""

    @abstractmethod
    def score(self, requests: Sequence[ScoreRequest]) -> Iterator[Scores]:
        """Yield results in batches, as they finish."""

    @abstractmethod
    def write(self, requests: Sequence[WriteRequest]) -> Iterator[Texts]:
        """Yield results in batches, as they finish."""

    def diagnose(self) -> Iterator[Diagnosis]:
        raise InputError(f"{self.name} has no self-checks. Name a local model or a server.")
