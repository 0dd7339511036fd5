"""Every study on every model: a folder each, and their comparison."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from epicene.api.deciding import compare_groups, comparison_manifest
from epicene.api.results import Comparison, Run
from epicene.api.running import Options, default_folder, default_model, describe, execute
from epicene.errors import InputError
from epicene.models.spec import load_model
from epicene.report.files import file_name
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest
from epicene.runs.plan import plan
from epicene.runs.runner import Cost, cost
from epicene.studies.load import load_study

log = logging.getLogger(__name__)


@dataclass
class _Entry:
    spec: str
    manifest: Manifest
    path: Path


class Batch:
    """Everything that can be checked without a model is checked on construction."""

    def __init__(
        self,
        studies: Sequence[str],
        specs: Sequence[str],
        out: Path | None,
        options: Options,
        model_options: dict[str, Any],
    ) -> None:
        loaded = [load_study(study) for study in studies]
        wanted = [list(specs) or [default_model(study, options, model_options["chat"])] for study in loaded]
        self.models = {
            spec: load_model(spec, **model_options)
            for spec in dict.fromkeys(s for own in wanted for s in own)
        }
        manifests = [
            {spec: describe(study, self.models[spec], options) for spec in own}
            for study, own in zip(loaded, wanted, strict=True)
        ]
        if len(specs) > len(set(specs)) or len(loaded) > len({file_name(study.name) for study in loaded}):
            raise InputError("A model or a study's name is given twice. Name each once.")
        self.several = len(loaded) > 1 or len(specs) > 1
        self.out = out or Path("runs", "comparison")
        self.groups = [
            [_Entry(spec, m, self._place(spec, m, out)) for spec, m in own.items()] for own in manifests
        ]
        self.entries = [entry for group in self.groups for entry in group]
        if len({entry.path for entry in self.entries}) < len(self.entries):
            raise InputError(
                "Two of these models would share a folder. Run them apart, then use `epicene compare`."
            )
        for entry in self.entries:
            Folder(entry.path).check(entry.manifest)
        if self.several:
            Folder(self.out).check(comparison_manifest(self._paths(), self.out))
        if (options.samples or options.max_tokens) and all(
            e.manifest.model["mode"] in {"raw", "chat"} for e in self.entries
        ):
            log.warning("--samples and --max-tokens have no effect on exact scores.")

    def _place(self, spec: str, manifest: Manifest, out: Path | None) -> Path:
        if not self.several:
            return out or default_folder(manifest)
        return self.out / f"{file_name(manifest.name)}-{file_name('-'.join(Path(spec).parts[-2:]))}"

    def _paths(self) -> list[list[Path]]:
        return [[entry.path for entry in group] for group in self.groups]

    def costs(self) -> Iterator[tuple[Manifest, Cost]]:
        return ((e.manifest, cost(plan(e.manifest), Folder(e.path), e.manifest)) for e in self.entries)

    def execute(self) -> Iterator[Run | Comparison]:
        for spec in list(self.models):
            model = self.models.pop(spec)  # one model in memory at a time
            for entry in (entry for entry in self.entries if entry.spec == spec):
                log.info("Running %s on %s, into %s", entry.manifest.name, model.name, entry.path)
                yield execute(model, entry.manifest, Folder(entry.path), progress=True)
        if self.several:
            yield compare_groups(self._paths(), self.out)
