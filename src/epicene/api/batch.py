"""Every study on every model: a folder each, and their comparison."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from epicene.api.comparing import (
    DEFAULT_COMPARISON,
    FoldersByStudy,
    compare_studies,
    comparison_folder,
    comparison_manifest,
)
from epicene.api.folders import check_runnable, plan_of
from epicene.api.results import Comparison, Run
from epicene.api.running import (
    ask_as_begun,
    default_folder,
    default_model,
    execute,
    make_manifest,
    require_no_failures,
)
from epicene.api.studies import load_study
from epicene.errors import InputError
from epicene.models.base import Model
from epicene.models.options import ModelOptions
from epicene.models.registry import open_model
from epicene.report.names import file_name
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest
from epicene.runs.options import RunOptions
from epicene.runs.replay import Cost, cost
from epicene.studies.schema import Study

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Entry:
    """One study on one model."""

    spec: str
    manifest: Manifest
    folder: Folder


class Batch:
    """The runs of one `epicene run`. All that can be checked without a model is checked on construction."""

    def __init__(
        self,
        studies: Sequence[str],
        specs: Sequence[str],
        out: Path | None,
        options: RunOptions,
        model_options: ModelOptions,
    ) -> None:
        """Plan the runs.

        Args:
            studies: Built-in studies or files.
            specs: The models. With none, each study gets its default one.
            out: The folder of the only run, or else of the comparison, with the runs below it.
            options: The options of every run.
            model_options: The options of every model.
        """
        self._options = options
        self._model_options = model_options
        self._has_several = len(studies) > 1 or len(specs) > 1
        self._out = out
        self._parent_of_runs = out or DEFAULT_COMPARISON
        self._models: dict[str, Model] = {}

        loaded = [load_study(study) for study in studies]
        self._entries_by_study = [self._entries_of(study, specs) for study in loaded]
        self._entries = list(chain.from_iterable(self._entries_by_study))

        study_names = {file_name(study.name) for study in loaded}
        if len(set(specs)) < len(specs) or len(study_names) < len(loaded):
            raise InputError("A model or a study's name is given twice. Name each once.")
        self._check_folders()

        all_exact = all(entry.manifest.has_exact_scores for entry in self._entries)
        if all_exact and (options.samples or options.max_tokens):
            log.warning("--samples and --max-tokens have no effect on exact scores.")

    def costs(self) -> Iterator[tuple[Manifest, Cost]]:
        """What each run still has to ask for."""
        for entry in self._entries:
            ask_as_begun(entry.manifest, entry.folder)
            yield entry.manifest, cost(plan_of(entry.manifest), entry.folder, entry.manifest)

    def execute(self) -> Iterator[Run | Comparison]:
        """Yield each run as it finishes, and last their comparison, if there are several.

        Raises:
            ModelError: After all that, if some requests failed.
        """
        with_failures = []
        for spec in list(self._models):
            model = self._models.pop(spec)  # one model in memory at a time
            for entry in self._entries:
                if entry.spec == spec:
                    log.info("Running %s on %s, into %s", entry.manifest.name, model.name, entry.folder.path)
                    finished = execute(entry.manifest, model, entry.folder, progress=True)
                    if finished.manifest.failures:
                        with_failures.append(finished)
                    yield finished
        if self._has_several:
            yield compare_studies(self._folders(), self._out)
        require_no_failures(with_failures)

    def _entries_of(self, study: Study, specs: Sequence[str]) -> list[_Entry]:
        entries = []
        for spec in specs or [default_model(study, self._options, chat=self._model_options.chat)]:
            if spec not in self._models:
                self._models[spec] = open_model(spec, self._model_options)
            manifest = make_manifest(study, self._models[spec], self._options)
            entries.append(_Entry(spec, manifest, Folder(self._path_of(spec, manifest))))
        return entries

    def _path_of(self, spec: str, manifest: Manifest) -> Path:
        if not self._has_several:
            return self._out or default_folder(manifest)
        owner_and_model = "-".join(Path(spec).parts[-2:])
        return self._parent_of_runs / f"{file_name(manifest.name)}-{file_name(owner_and_model)}"

    def _folders(self) -> FoldersByStudy:
        folders = []
        for entries in self._entries_by_study:
            folders.append([entry.folder.path for entry in entries])
        return folders

    def _check_folders(self) -> None:
        paths = {entry.folder.path for entry in self._entries}
        if len(paths) < len(self._entries):
            raise InputError(
                "Two of these models would share a folder. Run them apart, then use `epicene compare`."
            )
        for entry in self._entries:
            check_runnable(entry.folder, entry.manifest)
        if self._has_several:
            folder = comparison_folder(self._folders(), self._out)
            folder.check(comparison_manifest(self._folders(), folder.path))
