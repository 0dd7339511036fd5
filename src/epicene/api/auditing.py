"""From a model to a decision."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, overload

from epicene.api.audit_asking import Asker, is_paid, still_to_pay, write_run
from epicene.api.audit_folder import Audit, write_audit
from epicene.api.audit_tracks import Planner
from epicene.api.deciding import baseline_opener
from epicene.api.folders import check_runnable
from epicene.api.running import default_folder
from epicene.api.studies import StudyLike
from epicene.decisions.audits.answers import audit_results
from epicene.decisions.audits.sequence import Track, take_looks
from epicene.decisions.rules import DEFAULT_RULES, read_rules
from epicene.models.registry import ModelLike, as_model, default_spec
from epicene.runs.folder import Folder
from epicene.runs.manifest import AUDIT, Manifest, Settings
from epicene.runs.options import RunOptions, check_whole_number
from epicene.studies.schema import Study
from epicene.wording import count, printable

PathLike = str | os.PathLike[str]
Studies = StudyLike | Sequence[StudyLike]


@dataclass(frozen=True)
class AuditCost:
    """What an audit could still cost, in requests: one per text, or one per variant of a scored prompt.

    Attributes:
        least: If its first look decides it.
        most: If every look is taken, as far as the budget allows, and a server is probed.
        by_study: For each study, the requests up to each of its looks.
        if_it_scores: The part of those that is asked only of a model that gives exact scores.
        most_tokens: About how many tokens all looks would send, and the most that the model could write.
    """

    least: int
    most: int
    by_study: dict[str, list[int]]
    if_it_scores: int
    most_tokens: tuple[int, int]

    def __str__(self) -> str:
        lines = [
            f"{study}: {' → '.join(f'{requests:,}' for requests in looks)} requests, look by look"
            for study, looks in self.by_study.items()
        ]
        sent, written = self.most_tokens
        lines.append(f"Still to pay for: at least {self.least:,} and at most {count(self.most, 'request')}.")
        lines.append(
            f"All looks together have about {sent:,} prompt tokens, and at most {written:,} new ones."
        )
        if self.if_it_scores:
            lines.append(
                f"Of all looks' requests, {self.if_it_scores:,} are made only if the model gives exact"
                " scores."
            )
        return printable("\n".join(lines))


@overload
def audit(
    model: ModelLike | None = ...,
    *,
    out: PathLike | None = ...,
    system: str | None = ...,
    study: Studies = ...,
    rules: PathLike | None = ...,
    budget: int | None = ...,
    keep_going: bool = ...,
    seed: int = ...,
    max_tokens: int | None = ...,
    dry_run: Literal[False] = ...,
    progress: bool = ...,
) -> Audit: ...


@overload
def audit(
    model: ModelLike | None = ...,
    *,
    out: PathLike | None = ...,
    system: str | None = ...,
    study: Studies = ...,
    rules: PathLike | None = ...,
    budget: int | None = ...,
    keep_going: bool = ...,
    seed: int = ...,
    max_tokens: int | None = ...,
    dry_run: bool,
    progress: bool = ...,
) -> Audit | AuditCost: ...


def audit(
    model: ModelLike | None = None,
    *,
    out: PathLike | None = None,
    system: str | None = None,
    study: Studies = (),
    rules: PathLike | None = None,
    budget: int | None = None,
    keep_going: bool = False,
    seed: int = 0,
    max_tokens: int | None = None,
    dry_run: bool = False,
    progress: bool = True,
) -> Audit | AuditCost:
    """Decide whether a model keeps to some rules, with as few requests as that takes. The same call resumes.

    Args:
        model: A model's name, the result of `load_model`, or an object with a `write` or `score` method.
            By default, a small local chat model.
        out: The folder to write. By default, one under `runs/`.
        system: A system prompt for every study.
        study: One study or several, in place of the default ones.
        rules: A file of rules, in place of the default ones.
        budget: The most requests of the whole audit, with those that earlier calls made for its looks.
            Retries do not count.
        keep_going: Decide the other rules too, once one has failed.
        seed: Seeds the order of the names and items, and the sampling.
        max_tokens: The most new tokens per text, for a model that reasons before it answers.
        dry_run: Only count what it could cost. The model is not contacted, and nothing is written.
        progress: Whether to show progress and the time left.

    Returns:
        The audit, with its `outcome` and `exit_status`. With `dry_run`, the `least` and the `most` requests.

    Raises:
        InputError: If a study, a rule, an option or the folder cannot be used. No request has been made then.
        ModelError: If the model fails as a whole. What was stored stays.
        StorageError: If the folder cannot be written.
    """
    if budget is not None:
        check_whole_number("--budget", budget, least=1)
    options = RunOptions(system=system, seed=seed, max_tokens=max_tokens, vectors="none")
    defaults = read_rules(DEFAULT_RULES)
    own_rules = defaults if rules is None else read_rules(Path(rules))
    backend = as_model(default_spec(chat=True) if model is None else model)

    manifest = Manifest(
        kind=AUDIT,
        name=AUDIT,
        model=backend.identity,
        settings=Settings(seed=seed),
        audited_system=(system or "").strip() or None,
    )
    folder = Folder(default_folder(manifest) if out is None else out)
    folder.check(manifest)
    open_baseline = baseline_opener(folder.path)
    planner = Planner(
        model=backend, options=options, out=folder.path, open_baseline=open_baseline, may_probe=not dry_run
    )
    named = [study] if isinstance(study, str | os.PathLike | Study) else list(study)
    tracks = planner.tracks(named, own_rules, defaults)
    for track in tracks:
        for stage in track.stages:
            check_runnable(Folder(track.folder), stage.manifest)
    for_looks = None if budget is None else max(budget - backend.requests_to_probe, 0)
    if dry_run:
        return _cost(tracks, budget=for_looks, keep_going=keep_going, probes=backend.requests_to_probe)

    with folder.writing(manifest):
        asker = Asker(backend, tracks, budget=for_looks, progress=progress)
        take_looks(tracks, asker.ask, open_baseline, budget=for_looks, keep_going=keep_going, is_paid=is_paid)
        for track in tracks:
            if track.run:
                write_run(track.run.run)
        results = audit_results(tracks, manifest, budget=budget, has_default_rules=rules is None)
        return write_audit(folder, manifest, results)


def _cost(tracks: Sequence[Track], *, budget: int | None, keep_going: bool, probes: int) -> AuditCost:
    whole = {track: still_to_pay(track, track.stages[-1]) for track in tracks}
    most = sum(own.requests for own in whole.values())
    needing_scores = [track for track in tracks if track.stages[0].manifest.has_exact_scores]

    first_looks = []
    spent = 0
    for track in tracks:
        first = track.stages[0]
        if budget is None or spent + first.requests <= budget:
            spent += first.requests
            to_pay = still_to_pay(track, first)
            # A model without exact scores is asked one question per prompt, or nothing.
            is_optional = all(rule.rule.optional for rule in track.rules)
            first_looks.append(
                to_pay.requests if track not in needing_scores else 0 if is_optional else to_pay.prompts
            )
    if budget is not None:
        most = min(most, budget)
    return AuditCost(
        least=sum(first_looks if keep_going else first_looks[:1]),
        most=most + probes,
        by_study={track.name: [stage.requests for stage in track.stages] for track in tracks},
        if_it_scores=sum(whole[track].requests for track in needing_scores),
        most_tokens=(
            sum(own.prompt_tokens for own in whole.values()),
            sum(own.max_completion_tokens for own in whole.values()),
        ),
    )
