"""Follow a plan: ask the model for what the store lacks, and store each answer as it comes."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from epicene.models.base import CAUTIONS, PIECES, Details, Job, Model, with_cautions
from epicene.models.start_token import other_start_token
from epicene.runs.answers import Answers
from epicene.runs.asking import ask_for_scores, ask_for_texts
from epicene.runs.failures import failures_among
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest
from epicene.runs.plan import Plan, ScriptedPlan, later_requests, rounds
from epicene.runs.progress import tracking
from epicene.runs.store import Store, open_store
from epicene.runs.watching import greedy_caution, says_something, texts_unless_silent
from epicene.studies.requests import Request, ScoreRequest, WriteRequest

log = logging.getLogger(__name__)

_LABELS = {"score": "Scoring", "write": "Writing"}
_SHORT_ANSWER = "Yes."


def collect(
    plan: Plan, model: Model, folder: Folder, manifest: Manifest, *, progress: bool, is_growing: bool = False
) -> Answers:
    """Get every answer that a plan needs. The model is not loaded unless one is missing.

    Args:
        plan: What to ask for.
        model: Whom to ask.
        folder: The run's folder, held for writing.
        manifest: The run's manifest. Its `details`, `usage` and `failures` are set here.
        progress: Whether to show progress.
        is_growing: Whether an earlier look has just stored some answers. They are then not mentioned.

    Returns:
        The answers of all rounds, stored and new alike.
    """
    with open_store(folder.store, manifest.model, write=True) as store:
        runner = Runner(model, store, place=folder.path, show_progress=progress, plan=plan)
        runner.mentions_stored = not is_growing
        with model.resuming(None if store.is_empty() else store.details()):
            for requests in rounds(plan, runner.answers):
                runner.answer(requests)
        manifest.details = store.details()
        manifest.usage = store.usage()
    manifest.failures = failures_among(runner.answers)
    if caution := greedy_caution(runner.answers.texts):
        manifest.details = with_cautions(manifest.details, [caution])
    return runner.answers


def check_unchanged(model: Model, folder: Folder, manifest: Manifest) -> None:
    """For a run with nothing left to ask: refuse an option that contradicts its stored answers."""
    with open_store(folder.store, manifest.model, write=False) as store, model.resuming(store.details()):
        _warn_if_unversioned(model)


def _warn_if_unversioned(model: Model) -> None:
    """Say, as stored responses are used, that a user's own model may have changed unnoticed."""
    if model.identity.get("revision") == "":
        log.warning("%s has no `revision` attribute, so it is taken to be unchanged since those.", model.name)


class Runner:
    """Gathers `answers` from a store and a model. `place` is what messages call the store.

    With the `plan` that it follows, it checks later rounds before the first, and says which one it is in.
    """

    def __init__(
        self, model: Model, store: Store, *, place: Path, show_progress: bool, plan: Plan | None = None
    ) -> None:
        self.plan = plan
        self.round = 0
        self.model = model
        self.store = store
        self.place = place
        self.show_progress = show_progress
        self.answers = Answers()
        self.prepared: set[Job] = set()
        self.reused_any = False
        self.mentions_stored = True
        self.stored_usage = Counter(store.usage())
        self.usage_elsewhere = Counter(model.usage)
        """What the model had used before this run, for it may serve several."""

    def answer(self, requests: Sequence[Request]) -> None:
        """Add one round's answers to `answers`."""
        self.round += 1
        stored = self.store.get(requests)
        self.answers.update(stored)
        if stored and self.mentions_stored:
            self._say_reused(len(stored), total=len(requests))

        to_score = [request for request in requests if isinstance(request, ScoreRequest)]
        if missing_scores := [request for request in to_score if request not in stored]:
            self.model.require_template_for(missing_scores)
            self._prepare("score")
            batches = ask_for_scores(self.model, missing_scores)
            self._keep("score", batches, total=len(to_score), done=len(stored.scores))

        to_write = [request for request in requests if isinstance(request, WriteRequest)]
        if missing_texts := [request for request in to_write if request not in stored]:
            self._prepare("write")
            has_spoken = any(map(says_something, self.answers.texts.values()))
            ask = ask_for_texts if has_spoken else texts_unless_silent
            batches = ask(self.model, missing_texts)
            self._keep("write", batches, total=len(to_write), done=len(stored.texts))

    def _say_reused(self, found: int, total: int) -> None:
        log.info("Found %s of %s responses in %s.", f"{found:,}", f"{total:,}", self.place)
        if not self.reused_any:
            _warn_if_unversioned(self.model)
        self.reused_any = True

    def _prepare(self, job: Job) -> None:
        if job in self.prepared:
            return
        earlier = self.store.details()
        details = self.model.prepare(job)
        if isinstance(self.plan, ScriptedPlan) and self.plan.most_rounds > 1:
            self.model.check_writing(later_requests(self.plan, stand_in=_SHORT_ANSWER))
        start_token = earlier.get("start_token")
        if self.answers.scores and job == "score" and start_token not in (None, details.get("start_token")):
            raise other_start_token(str(start_token))
        # What was said of the stored answers still holds for them.
        self.store.set_details(details if self.store.is_empty() else _joined(earlier, details))
        self.prepared.add(job)

    def _keep(self, job: Job, batches: Iterator[Answers], *, total: int, done: int) -> None:
        label = _LABELS[job]
        if self.plan and self.plan.most_rounds > 1:
            label += f" (round {self.round} of {self.plan.most_rounds})"
        with tracking(label, total=total, done=done, shown=self.show_progress) as advance:
            for batch in batches:
                usage = self.stored_usage + self.model.usage - self.usage_elsewhere
                self._record(self.model.observed(job))
                self.store.put(batch, usage)
                self.answers.update(batch)
                advance(len(batch))

    def _record(self, observed: Details) -> None:
        if not observed:
            return
        recorded = self.store.details()
        joined = _joined(recorded, observed)
        if joined != recorded:
            self.store.set_details(joined)


def _joined(earlier: Details, later: Details) -> Details:
    """Later values replace earlier ones, but no caution is lost, and no variant's length."""
    joined = earlier | later
    old = earlier.get(CAUTIONS)
    new = later.get(CAUTIONS)
    if isinstance(old, list) and isinstance(new, list):
        joined[CAUTIONS] = [*old, *(caution for caution in new if caution not in old)]
    old = earlier.get(PIECES)
    new = later.get(PIECES)
    if isinstance(old, dict) and isinstance(new, dict):
        joined[PIECES] = old | new
    return joined
