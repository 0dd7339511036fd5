"""Run a study on a model."""

import hashlib
import logging
import os
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from epicene.api.folders import check_runnable, held_for, plan_of
from epicene.api.results import Run, finish, open_run
from epicene.api.studies import StudyLike, load_study
from epicene.errors import EpiceneError, InputError, ModelError, first_line
from epicene.kinds.registry import kind_of_run, kind_of_study
from epicene.models.base import Model, with_cautions
from epicene.models.registry import ModelLike, as_model, default_spec
from epicene.report.names import file_name
from epicene.runs.failures import Failures
from epicene.runs.folder import Folder
from epicene.runs.kind import Setup
from epicene.runs.manifest import Manifest, design_key
from epicene.runs.options import RunOptions
from epicene.runs.runner import check_unchanged, collect
from epicene.runs.stamp import Stamp
from epicene.studies.checks import check_size
from epicene.studies.schema import Study

log = logging.getLogger(__name__)

_MODES_IN_FOLDER_NAME = {"chat", "estimate"}


def run(
    study: StudyLike,
    model: ModelLike | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    names: int | None = None,
    items: int | None = None,
    item_set: str | None = None,
    samples: int | None = None,
    system: str | None = None,
    seed: int = 0,
    max_tokens: int | None = None,
    estimate: bool = False,
    tagger: str | None = None,
    vectors: str | None = None,
    themes: str | os.PathLike[str] | None = None,
    progress: bool = True,
) -> Run:
    """Run a study, or resume it, and write its results and its report.

    Args:
        study: The name of a built-in study, the path of a study file, or the result of `load_study`.
        model: A model's name, the result of `load_model`, or an object with a `score` or `write` method.
            By default, a small local model that suits the study.
        out: The folder to write. By default, one under `runs/`.
        names: Use this many names, balanced over their groups.
        items: Use this many items, or levels of each other factor.
        item_set: Use a named set of items, such as `reduced`.
        samples: Texts per prompt, or answers per cell with `estimate`.
        system: A system prompt, in place of the study's. A choice study then uses the chat template.
        seed: Seeds subsets, sampling and shuffles.
        max_tokens: The most new tokens per text.
        estimate: Estimate choices from sampled answers, for a model that gives no probabilities.
        tagger: What finds adjectives: `pattern` (the default) or `spacy` (the paper's).
        vectors: For WEAT: `glove` (the paper's), a file, `spacy:NAME`, an encoder, or `none`.
        themes: A YAML file of word lists that replace the built-in themes.
        progress: Whether to show progress on stderr.

    Returns:
        The finished run.

    Raises:
        InputError: If the study, an option or the folder cannot be used.
        ModelError: If the model fails. What was stored stays, and the same call resumes. Where only some
            requests failed, the results and the report are written first, and `open_run` opens them.
        StorageError: If the folder cannot be written.
    """
    options = RunOptions(
        names=names,
        items=items,
        item_set=item_set,
        samples=samples,
        system=system,
        seed=seed,
        max_tokens=max_tokens,
        estimate=estimate,
        tagger=tagger,
        vectors=vectors,
        themes=themes,
    )
    loaded = load_study(study)
    backend = as_model(default_model(loaded, options) if model is None else model)
    manifest = make_manifest(loaded, backend, options)
    folder = Folder(default_folder(manifest) if out is None else out)
    check_runnable(folder, manifest)
    finished = execute(manifest, backend, folder, progress=progress)
    require_no_failures([finished])
    return finished


def default_model(study: Study, options: RunOptions, *, chat: bool = False) -> str:
    """The model that serves when none is named. Only raw text can be scored without a chat model."""
    mode = _configure(study, options, chat=chat).mode
    return default_spec(chat=mode != "raw")


def default_folder(manifest: Manifest) -> Path:
    """A folder under `runs/`, named for all that commonly tells two runs apart."""
    model_without_owner = manifest.model["name"].rstrip("/").rpartition("/")[2]
    parts = [manifest.name, model_without_owner]
    if manifest.model.get("mode") in _MODES_IN_FOLDER_NAME:
        parts.append(manifest.model["mode"])
    if manifest.system:
        digest = hashlib.sha256(manifest.system.encode()).hexdigest()
        parts.append(f"system-{digest[:6]}")
    return Path("runs", "-".join(file_name(part) for part in parts))


def make_manifest(study: Study, model: Model, options: RunOptions) -> Manifest:
    """The study with the options applied, and all else that identifies the run."""
    kind = kind_of_study(study)
    setup = _configure(study, options, chat=model.chat)
    subset = kind.subset(setup.study, options)
    answers_per_request = setup.settings.samples or 1
    check_size(kind.count_requests(subset) * answers_per_request)
    return Manifest(
        kind=kind.declared_as,
        name=study.name,
        study=subset,
        design=design_key(setup.study),
        model={**model.identity, "mode": setup.mode},
        settings=setup.settings,
    )


def execute(manifest: Manifest, model: Model, folder: Folder, *, progress: bool) -> Run:
    """Ask for what the folder lacks, then analyse and report. If nothing has changed, only open it."""
    ask_as_begun(manifest, folder)
    with held_for(folder, manifest):
        stamp = Stamp(folder, manifest)
        if stamp.holds():
            check_unchanged(model, folder, manifest)
            log.info("Found every response in %s, and nothing has changed since its report.", folder.path)
            return open_run(folder.path)

        table = answered_table(manifest, model, folder, progress=progress)
        try:
            finished = finish(folder, manifest, table)
        except (InputError, ModelError) as error:
            if not manifest.failures:
                raise
            raise _too_few_answers(manifest.failures, error) from error
        if not manifest.failures:
            stamp.set()
        return finished


def ask_as_begun(manifest: Manifest, folder: Folder) -> None:
    """A folder that an earlier release began gets the rest of its answers in that release's way."""
    found = folder.find_manifest()
    if found and not found.conflict(manifest):
        manifest.settings.ask_as(found.settings)


def require_no_failures(runs: Sequence[Run]) -> None:
    """Raise a `ModelError` if any of these finished runs has failed requests."""
    sentences = []
    for finished in runs:
        failures = finished.manifest.failures
        if failures:
            sentences.append(f"{failures.share} failed in {finished.path}. Its report names them.")
    if sentences:
        raise ModelError(" ".join([*sentences, "The same command asks for those again, and for no others."]))


def _too_few_answers(failures: Failures, error: EpiceneError) -> ModelError:
    named = " ".join(failures.named())
    return ModelError(
        f"{failures.share} failed, and the rest cannot be analysed ({first_line(error).partition('. ')[0]})."
        f" {named} The same command asks for those again."
    )


def _configure(study: Study, options: RunOptions, *, chat: bool) -> Setup[Study]:
    if options.system is not None:
        study = study.model_copy(update={"system": options.system.strip() or None})
    return kind_of_study(study).configure(study, options, chat=chat)


def answered_table(
    manifest: Manifest, model: Model, folder: Folder, *, progress: bool, is_growing: bool = False
) -> pd.DataFrame:
    """Ask for what a held folder lacks. The answers are most of a run's memory, and are freed on return."""
    plan = plan_of(manifest)
    answers = collect(plan, model, folder, manifest, progress=progress, is_growing=is_growing)
    kind = kind_of_run(manifest)
    manifest.details = with_cautions(manifest.details, kind.cautions(manifest.details))
    return kind.annotate(manifest, plan.tabulate(answers))
