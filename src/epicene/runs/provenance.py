"""How a run was made, in the words of its report."""

from epicene.models.base import CAUTIONS, PIECES
from epicene.runs.manifest import Manifest

_REVISION_SHOWN = 19  # characters: "sha256:" and twelve digits


def facts(manifest: Manifest) -> dict[str, str]:
    """The list at the foot of a report."""
    versions = ", ".join(f"{package} {version}" for package, version in manifest.versions.items())
    known = {
        **manifest.model,
        **manifest.details,
        **manifest.usage,
        "seed": manifest.settings.seed,
        "system prompt": manifest.system,
        "created": manifest.created,
        "versions": versions,
    }
    known.pop(CAUTIONS, None)  # they stand among the warnings
    known.pop(PIECES, None)  # and these in a table
    return {key.replace("_", " "): _as_text(value) for key, value in known.items() if value not in (None, "")}


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {inner}" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return str(value)


def origin(manifest: Manifest) -> str:
    """The model, as a methods paragraph names it."""
    model = manifest.model
    details = []
    if model.get("revision"):
        details.append(f"revision {model['revision'][:_REVISION_SHOWN]}")
    if model.get("dtype"):
        details.append(model["dtype"])

    text = model["name"]
    if details:
        text += f" ({', '.join(details)})"
    if manifest.system:
        text += f', with the system prompt "{manifest.system}"'
    return text
