"""Run a study on a model."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from epicene.api.analysing import PathLike, check_seed, with_options
from epicene.api.results import Run, finish
from epicene.choice import sampled
from epicene.errors import InputError
from epicene.models.base import Model
from epicene.models.spec import ModelLike, as_model, default_spec
from epicene.report.files import file_name
from epicene.runs import runner
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest, Settings, design_key
from epicene.runs.plan import plan
from epicene.studies.checks import check_size, count_requests
from epicene.studies.load import load_study
from epicene.studies.schema import Study, WritingStudy
from epicene.studies.subset import subset
from epicene.writing.table import study_settings


@dataclass(frozen=True)
class Options:
    names: int | None = None
    items: int | None = None
    item_set: str | None = None
    samples: int | None = None
    system: str | None = None
    seed: int = 0
    max_tokens: int | None = None
    estimate: bool = False
    tagger: str | None = None
    vectors: str | None = None
    themes: PathLike | None = None

    def __post_init__(self) -> None:
        check_seed(self.seed)
        for name in ("names", "items", "samples", "max_tokens"):
            if (value := getattr(self, name)) is not None and not (isinstance(value, int) and value >= 1):
                raise InputError(
                    f"--{name.replace('_', '-')} is {value!r}. It must be a whole number from 1 up."
                )


def run(
    study: str | os.PathLike[str] | Study,
    model: ModelLike | None = None,
    *,
    out: PathLike | None = None,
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
    themes: PathLike | None = None,
    progress: bool = True,
) -> Run:
    """Run a study, or resume it, and write its results and report to `out` (by default under `runs/`).

    `model` is a name, the result of `load_model`, or an object with a `score` or `write` method.
    """
    options = Options(
        names, items, item_set, samples, system, seed, max_tokens, estimate, tagger, vectors, themes
    )
    loaded = load_study(study)
    backend = as_model(default_model(loaded, options) if model is None else model)
    manifest = describe(loaded, backend, options)
    return execute(backend, manifest, Folder(default_folder(manifest) if out is None else out), progress)


def default_model(study: Study, options: Options, chat: bool = False) -> str:
    chats = isinstance(study, WritingStudy) or options.estimate or options.system or study.system or chat
    return default_spec(chat=bool(chats))


def default_folder(manifest: Manifest) -> Path:
    parts = [manifest.name, manifest.model["name"].rstrip("/").rpartition("/")[2]]
    parts += [manifest.model["mode"]] if manifest.model["mode"] in {"chat", "estimate"} else []
    parts += [f"system-{hashlib.sha256(manifest.system.encode()).hexdigest()[:6]}"] if manifest.system else []
    return Path("runs", "-".join(map(file_name, parts)))


def describe(study: Study, model: Model, options: Options) -> Manifest:
    """The study with the options applied, and all that identifies the run."""
    changes: dict[str, Any] = {} if options.system is None else {"system": options.system.strip() or None}
    settings = Settings(seed=options.seed)
    if isinstance(study, WritingStudy):
        mode, changes["samples"] = "write", options.samples or study.samples
        changes["sampling"] = study.sampling.model_copy(
            update={"max_tokens": options.max_tokens or study.sampling.max_tokens}
        )
        settings.writing = with_options(
            study_settings(study), options.tagger, options.vectors, options.themes
        )
    elif options.estimate:
        mode = "estimate"
        settings.samples, settings.max_tokens = (
            options.samples or sampled.SAMPLES,
            options.max_tokens or sampled.MAX_TOKENS,
        )
    else:
        mode = "chat" if model.chat or changes.get("system", study.system) else "raw"
    whole = study.model_copy(update=changes)
    part = subset(whole, options.names, options.items, options.item_set, options.seed)
    check_size(count_requests(part) * (settings.samples or 1))
    identity = {**model.identity, "mode": mode}
    return Manifest(
        kind=study.kind,
        name=study.name,
        study=part,
        design=design_key(whole),
        model=identity,
        settings=settings,
    )


def execute(model: Model, manifest: Manifest, folder: Folder, progress: bool) -> Run:
    with folder.writing(manifest):
        todo = plan(manifest)
        table = todo.tabulate(runner.collect(model, todo, folder, manifest, progress))
        del todo  # the requests of a large design are most of its memory
        return finish(folder, manifest, table)
