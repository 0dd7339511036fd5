"""Audit language models for gendered language."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from epicene.errors import EpiceneError, InputError, ModelError, StorageError

if TYPE_CHECKING:
    from epicene.api.analysing import analyze
    from epicene.api.audit_folder import Audit
    from epicene.api.auditing import audit
    from epicene.api.comparing import compare
    from epicene.api.deciding import check, rebuild
    from epicene.api.labelling import correct, label
    from epicene.api.planning import plan
    from epicene.api.results import Comparison, Run, open_run
    from epicene.api.running import run
    from epicene.api.scoring import Score, score
    from epicene.api.studies import load_study
    from epicene.api.swapping import Swapped, swap
    from epicene.decisions.ruling import Gate
    from epicene.models.registry import load_model
    from epicene.studies.requests import ScoreRequest, Text, WriteRequest

__all__ = [
    "Audit",
    "Comparison",
    "EpiceneError",
    "Gate",
    "InputError",
    "ModelError",
    "Run",
    "Score",
    "ScoreRequest",
    "StorageError",
    "Swapped",
    "Text",
    "WriteRequest",
    "analyze",
    "audit",
    "check",
    "compare",
    "correct",
    "label",
    "load_model",
    "load_study",
    "open_run",
    "plan",
    "rebuild",
    "run",
    "score",
    "swap",
]

# Imported on first use, so that `import epicene` and `epicene --help` are instant.
_HOMES = {
    "api.analysing": ("analyze",),
    "api.audit_folder": ("Audit",),
    "api.auditing": ("audit",),
    "api.comparing": ("compare",),
    "api.deciding": ("check", "rebuild"),
    "api.labelling": ("correct", "label"),
    "api.planning": ("plan",),
    "api.results": ("Comparison", "Run", "open_run"),
    "api.running": ("run",),
    "api.scoring": ("Score", "score"),
    "api.studies": ("load_study",),
    "api.swapping": ("Swapped", "swap"),
    "decisions.ruling": ("Gate",),
    "models.registry": ("load_model",),
    "studies.requests": ("ScoreRequest", "Text", "WriteRequest"),
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("epicene")
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"epicene.{module}"), name)
    raise AttributeError(f"module 'epicene' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
