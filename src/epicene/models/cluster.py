"""A local model spread over Ray workers. Each holds one copy; only the driver writes the store."""

import logging
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from epicene.errors import EpiceneError, InputError, ModelError, first_line, missing_extra
from epicene.models.base import Job, Model, Scores, Texts
from epicene.models.local.model import LocalModel
from epicene.studies.requests import ScoreRequest, WriteRequest

_SHARD = {"score": 1024, "write": 60}
_RESTARTS = 3


class Worker:
    def __init__(self, arguments: tuple[Any, ...], threads: int) -> None:
        import torch

        torch.set_num_threads(threads)
        self.model = LocalModel(*arguments)

    def prepare(self, job: Job) -> dict[str, Any]:
        return self.model.prepare(job)

    def answer(self, job: Job, requests: list[Any]) -> tuple[dict[Any, Any], Counter[str]]:
        self.model.usage.clear()
        batches = getattr(self.model, job)(requests)
        return {request: result for batch in batches for request, result in batch.items()}, self.model.usage


class ClusterModel(Model):
    def __init__(self, local: LocalModel, workers: int | None, address: str | None) -> None:
        super().__init__()
        if workers is not None and workers < 1:
            raise InputError("--workers must be 1 or more.")
        self.local, self.workers, self.address = local, workers, address
        self.name, self.chat = local.name, local.chat
        self.actors: list[Any] = []

    @property
    def identity(self) -> dict[str, str]:
        return self.local.identity

    def prepare(self, job: Job) -> dict[str, Any]:
        if not self.actors:
            self.actors = self._start()
        details = self._get([actor.prepare.remote(job) for actor in self.actors])
        return {**details[0], "workers": len(self.actors)}

    def score(self, requests: Sequence[ScoreRequest]) -> Iterator[Scores]:
        # In sorted order, a shard keeps the prefixes that its requests share.
        return self._map("score", sorted(requests, key=lambda request: request.text))

    def write(self, requests: Sequence[WriteRequest]) -> Iterator[Texts]:
        return self._map("write", list(requests))

    def _map(self, job: Job, requests: list[Any]) -> Iterator[dict[Any, Any]]:
        self.prepare(job)
        import ray

        size = max(1, min(_SHARD[job], -(-len(requests) // len(self.actors))))
        shards = (requests[low : low + size] for low in range(0, len(requests), size))
        busy = {
            actor.answer.remote(job, shard): actor for actor, shard in zip(self.actors, shards, strict=False)
        }
        while busy:
            (done,), _ = ray.wait(list(busy))
            actor, (results, usage) = busy.pop(done), self._get(done)
            if shard := next(shards, None):
                busy[actor.answer.remote(job, shard)] = actor
            self.usage.update(usage)
            yield results

    def _get(self, references: Any) -> Any:
        import ray

        try:
            return ray.get(references)
        except ray.exceptions.RayError as error:
            if isinstance(cause := getattr(error, "cause", None), EpiceneError):
                raise cause from None
            raise ModelError(
                f"A Ray worker failed for good: {first_line(cause or error)} Check that each node has"
                " epicene, the model and enough memory."
            ) from error

    def _start(self) -> list[Any]:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        try:
            import ray
        except ImportError:
            raise missing_extra("Running on workers", "ray") from None
        if not ray.is_initialized():
            options = {} if self.address else {"include_dashboard": False}
            try:
                ray.init(self.address or "local", logging_level=logging.ERROR, log_to_driver=False, **options)
            except (OSError, ValueError, RuntimeError) as error:
                raise ModelError(
                    f"Cannot start or join Ray: {first_line(error)} Check --ray-address."
                ) from error
        local = self.local
        wants_gpu = local.device != "cpu" and any(node["Resources"].get("GPU") for node in ray.nodes())
        nodes = [
            n["Resources"]
            for n in ray.nodes()
            if n["Alive"] and n["Resources"].get("GPU" if wants_gpu else "CPU")
        ]
        if not nodes:
            raise ModelError("The Ray cluster has no worker nodes. Start some, then run the same command.")
        gpus = int(sum(node.get("GPU", 0) for node in nodes))
        workers = self.workers or (gpus if wants_gpu else len(nodes))
        # Shares small enough that every worker can be placed, even on the smallest nodes.
        per_node = -(-workers // len(nodes))
        cpus = min(node.get("CPU", 0) for node in nodes) / per_node
        remote = ray.remote(
            num_cpus=int(cpus) or int(cpus * 100) / 100,
            num_gpus=int(100 / -(-workers // gpus)) / 100 if wants_gpu else 0,
            max_restarts=_RESTARTS,
            max_task_retries=_RESTARTS,
        )(Worker)
        arguments = (local.name, local.dtype, local.device, local.chat, local.source)
        return [remote.remote(arguments, max(1, int(cpus))) for _ in range(workers)]
