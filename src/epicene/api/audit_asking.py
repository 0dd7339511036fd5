"""Ask the model for the looks of an audit, say how much is left, and finish each run at the end."""

import logging
import time
from collections.abc import Sequence
from datetime import timedelta

from epicene.api.folders import held_for, plan_of
from epicene.api.results import finish
from epicene.api.running import answered_table, ask_as_begun
from epicene.decisions.audits.sequence import Stage, Track
from epicene.decisions.measured import MeasuredRun
from epicene.kinds.registry import kind_of_run, stored_schema
from epicene.models.base import Model
from epicene.runs.answers import Answers
from epicene.runs.folder import Folder
from epicene.runs.kind import AnsweredRun
from epicene.runs.manifest import Manifest
from epicene.runs.replay import Cost, cost
from epicene.runs.report_files import PAGE
from epicene.runs.stamp import Stamp
from epicene.stats.looks import LOOKS
from epicene.wording import count

log = logging.getLogger(__name__)

_PROMPT_TOKENS_PER_NEW_TOKEN = 10  # in the time that they take


def still_to_pay(track: Track, stage: Stage) -> Cost:
    """What a stage needs beyond the answers in its folder."""
    folder = Folder(track.folder)
    ask_as_begun(stage.manifest, folder)
    return cost(plan_of(stage.manifest), folder, stage.manifest)


class Asker:
    """Gets the answers of each look, and learns from them how fast the model is."""

    def __init__(self, model: Model, tracks: Sequence[Track], *, budget: int | None, progress: bool) -> None:
        self._model = model
        self._tracks = tracks
        self._budget = budget
        self._progress = progress
        self._seconds_per_request: dict[Track, float] = {}
        self._seconds_per_token = 0.0
        self._tokens_per_request: dict[Track, float] = {}

    def ask(self, track: Track, stage: Stage) -> MeasuredRun:
        """The run as far as a stage goes. It is not analysed, and gets no report yet."""
        folder = Folder(track.folder)
        manifest = stage.manifest
        to_pay = still_to_pay(track, stage)
        if self._progress:
            new = count(to_pay.requests, "request")
            log.info("%s, look %s of %s: %s. %s", track.name, stage.look, len(LOOKS), new, self._left())

        started = time.monotonic()
        with held_for(folder, manifest):
            table = answered_table(
                manifest, self._model, folder, progress=self._progress, is_growing=bool(track.taken)
            )
        if to_pay.requests:
            seconds = time.monotonic() - started
            self._seconds_per_request[track] = seconds / to_pay.requests
            self._seconds_per_token = seconds / max(_tokens(to_pay), 1)
        return MeasuredRun(
            kind_of_run(manifest), AnsweredRun(path=folder.path, manifest=manifest, table=table)
        )

    def _left(self) -> str:
        """How much the audit can still take, with this look."""
        open_tracks = [track for track in self._tracks if track.stages and not track.is_decided]
        requests = sum(track.most_requests - track.requests for track in open_tracks)
        allowed = requests
        if self._budget is not None:
            allowed = min(requests, max(self._budget - sum(track.requests for track in self._tracks), 0))
        text = f"The audit has at most {count(allowed, 'request')} left"
        if not self._seconds_per_request:
            return f"{text}."
        seconds = sum((track.most_requests - track.requests) * self._pace(track) for track in open_tracks)
        return f"{text}, or about {timedelta(seconds=round(seconds * allowed / requests))}."

    def _pace(self, track: Track) -> float:
        """Seconds per request. For a study that has not begun, they follow from its tokens."""
        if track in self._seconds_per_request:
            return self._seconds_per_request[track]
        if track not in self._tokens_per_request:
            first = still_to_pay(track, track.stages[0])
            self._tokens_per_request[track] = _tokens(first) / max(first.requests, 1)
        return self._tokens_per_request[track] * self._seconds_per_token


def _tokens(own: Cost) -> float:
    return own.max_completion_tokens + own.prompt_tokens / _PROMPT_TOKENS_PER_NEW_TOKEN


def is_paid(track: Track, stage: Stage) -> bool:
    """Whether a stage's answers are all stored."""
    return Folder(track.folder).store.exists() and not still_to_pay(track, stage).requests


def _holds_a_larger_run(folder: Folder, wanted: Manifest) -> bool:
    """Whether the folder has a finished run with all these requests and more, as after `epicene run`."""
    found = folder.find_manifest(stored_schema)
    if not (found and found.complete) or found.failures or not (folder.path / PAGE).is_file():
        return False
    return set(plan_of(wanted).next(Answers())) < set(plan_of(found).next(Answers()))


def write_run(run: AnsweredRun) -> None:
    """Analyse a study's last look, and write its results and its report, unless they are there."""
    folder = Folder(run.path)
    with held_for(folder, run.manifest):
        stamp = Stamp(folder, run.manifest)
        if not (stamp.holds() or _holds_a_larger_run(folder, run.manifest)):
            finish(folder, run.manifest, run.table)
            if not run.manifest.failures:
                stamp.set()
