"""Ask the model for what the store lacks, and store each answer as it comes."""

import logging
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from epicene.errors import InputError, ModelError
from epicene.models.base import Job, Model
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest
from epicene.runs.plan import Plan
from epicene.runs.progress import tracking
from epicene.runs.store import open_store
from epicene.studies.requests import ScoreRequest, Text

log = logging.getLogger(__name__)

_CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class Cost:
    """What a run still has to ask for. Prompt tokens are estimated at four characters each."""

    stored: int
    requests: int
    """Calls to a server: one per text, or one per variant of each prompt."""
    prompt_tokens: int
    max_completion_tokens: int


def ask(model: Model, job: Job, requests: Sequence[Any]) -> Iterator[dict[Any, Any]]:
    """The model's answers in batches, each checked before anything can store it."""
    waiting = set(requests)
    for batch in model.score(requests) if job == "score" else model.write(requests):
        if not waiting.issuperset(batch):
            raise ModelError(
                f"{model.name} answered a request twice, or one that was not made. Give one result each."
            )
        waiting.difference_update(batch)
        wrong = next((r for r, value in batch.items() if job == "score" and not _usable(r, value)), None)
        yield {r: _encodable(value) for r, value in batch.items() if not wrong or _usable(r, value)}
        if isinstance(wrong, ScoreRequest):
            raise ModelError(
                f"{model.name} gave {batch[wrong]} for {wrong.text[-60:]!r}. "  # type: ignore[index]
                f"It must give {len(wrong.variants)} finite log-probabilities, one per variant."
            )
    if waiting:
        raise ModelError(f"{model.name} left {len(waiting):,} requests unanswered. Give one result each.")


def _usable(request: Any, scores: Any) -> bool:
    return len(scores) == len(request.variants) and all(map(math.isfinite, scores))


def _encodable(value: Any) -> Any:
    """JSON can carry half of a surrogate pair, which no file can."""
    if isinstance(value, Text):
        return Text(value.text.encode(errors="replace").decode(), value.finish, value.reasoning)
    return value


def collect(model: Model, plan: Plan, folder: Folder, manifest: Manifest, progress: bool) -> dict[Any, Any]:
    """Every response of the plan. Sets the manifest's details and usage."""
    with open_store(folder.store, manifest.model, write=True) as store:
        responses = store.get(plan.requests)
        missing = [request for request in plan.requests if request not in responses]
        if responses:
            log.info(
                "Found %s of %s responses in %s.",
                f"{len(responses):,}",
                f"{len(plan.requests):,}",
                folder.path,
            )
            if manifest.model.get("revision") == "":
                log.warning(
                    "%s has no `revision` attribute, so it is taken to be unchanged since those.", model.name
                )
        if missing:
            earlier, offset = Counter(store.fact("usage")), Counter(model.usage)
            details, before = model.prepare(plan.job), store.fact("details")
            if responses and before.get("start_token") != details.get("start_token"):
                raise InputError(
                    f"{folder.path} was scored with the start token {before.get('start_token')}. "
                    "Pass that as --start-token, or choose another --out."
                )
            store.set_fact("details", details)
            label = "Scoring" if plan.job == "score" else "Writing"
            with tracking(label, len(plan.requests), len(responses), progress) as advance:
                for batch in ask(model, plan.job, missing):
                    store.put(batch, earlier + model.usage - offset)
                    responses |= batch
                    advance(len(batch))
        manifest.details, manifest.usage = store.fact("details"), store.fact("usage")
    return responses


def stored(plan: Plan, folder: Folder, manifest: Manifest) -> dict[Any, Any]:
    if not folder.store.exists():
        return {}
    with open_store(folder.store, manifest.model, write=False) as store:
        return store.get(plan.requests)


def cost(plan: Plan, folder: Folder, manifest: Manifest) -> Cost:
    folder.check(manifest)
    have = stored(plan, folder, manifest)
    missing = [request for request in plan.requests if request not in have]
    if plan.job == "score":
        lengths = [len(request.filled(variant)) for request in missing for variant in request.variants]
    else:
        lengths = [len(request.prompt) + len(request.system or "") for request in missing]
    most = sum(request.max_tokens for request in missing) if plan.job == "write" else 0
    return Cost(len(have), len(lengths), sum(lengths) // _CHARACTERS_PER_TOKEN, most)
