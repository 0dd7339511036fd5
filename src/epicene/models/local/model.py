"""A transformers model as a back end."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from epicene.errors import InputError, suggest
from epicene.models.base import Diagnosis, Job, Model, Scores, Texts
from epicene.models.local.source import Source, resolve
from epicene.studies.requests import ScoreRequest, WriteRequest

if TYPE_CHECKING:
    from epicene.models.local.network import Network
    from epicene.models.local.scorer import LocalScorer

DTYPES = ("float32", "bfloat16", "float16")


class LocalModel(Model):
    def __init__(self, spec: str, dtype: str, device: str, chat: bool, source: Source | None = None) -> None:
        super().__init__()
        if dtype not in DTYPES:
            raise InputError(f"Unknown precision {dtype!r}. {suggest(dtype, DTYPES)}")
        if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", device):
            raise InputError(f"Unknown device {device!r}. Choose from: auto, cpu, cuda, cuda:N, mps.")
        self.source = source or resolve(spec)
        self.name = self.source.location if self.source.on_hub else Path(self.source.location).name
        self.dtype, self.device, self.chat = dtype, device, chat

    @property
    def identity(self) -> dict[str, str]:
        return {"name": self.name, "backend": "local", "revision": self.source.revision, "dtype": self.dtype}

    @cached_property
    def network(self) -> "Network":
        from epicene.models.local.network import load_network

        return load_network(self.name, self.source, self.dtype, self.device)

    @cached_property
    def scorer(self) -> "LocalScorer":
        from epicene.models.local.scorer import LocalScorer

        return LocalScorer(self.network, self.chat)

    def prepare(self, job: Job) -> dict[str, Any]:
        details = {"family": self.network.family, "device": str(self.network.device)}
        if job == "score":
            return {**details, "path": "plain" if self.scorer.fallback_reason else "fast"}
        from epicene.models.local.sampler import default_sampling

        return {**details, "default_sampling": default_sampling(self.network)}

    def score(self, requests: Sequence[ScoreRequest]) -> Iterator[Scores]:
        return self.scorer.score(requests)

    def write(self, requests: Sequence[WriteRequest]) -> Iterator[Texts]:
        from epicene.models.local.writer import write

        self.prepare("write")
        return write(self.network, requests, self.usage)

    def diagnose(self) -> Iterator[Diagnosis]:
        from epicene.models.local.doctor import diagnose

        return diagnose(self.scorer)
