"""Phrases that the findings of every kind of report share."""

from epicene.runs.manifest import Manifest
from epicene.stats.estimate import Estimate
from epicene.wording import amount, interval, p_value

NOT_PROOF = (
    '"No clear difference" does not show that there is none, and no result here shows that a model is fair: '
    "these are controlled prompts, not real use."
)


def certainty(found: Estimate, unit: str) -> str:
    """The parenthesis after a size."""
    parts = [f"95% interval {interval(found.ci, unit)}"] if found.ci else []
    if found.p is not None:
        p = found.p if found.p_adjusted is None else found.p_adjusted
        parts.append(p_value(p) + (" after correction" if p != found.p and p >= 0.001 else ""))
    return f"({'; '.join(parts)})"


def size(found: Estimate, unit: str) -> str:
    return f"{amount(found.estimate or 0, unit, signed=unit != 'percent')} {certainty(found, unit)}"


def detectable(found: Estimate, unit: str) -> str:
    excludes_zero = found.ci is not None and found.ci[0] * found.ci[1] > 0
    among_many = "Among this many tests, chance often gives one such interval. " * excludes_zero
    return f"{among_many}This run could have detected about {amount(found.detectable or 0, unit)}."


def untested(found: Estimate, unit: str) -> str:
    value = (
        ""
        if found.estimate is None
        else f"Measured {amount(found.estimate, unit, signed=unit != 'percent')}. "
    )
    return f"{value}{found.note}"


def facts(manifest: Manifest) -> dict[str, str]:
    """How the run was made."""
    shown = {**manifest.model, **manifest.details, **manifest.usage, "seed": manifest.settings.seed}
    shown |= {"system prompt": manifest.system, "created": manifest.created}
    shown["versions"] = ", ".join(f"{name} {version}" for name, version in manifest.versions.items())
    return {
        key.replace("_", " "): ", ".join(f"{k} {v}" for k, v in value.items())
        if isinstance(value, dict)
        else str(value)
        for key, value in shown.items()
        if value not in (None, "")
    }


def origin(manifest: Manifest) -> str:
    """The model, as a methods paragraph names it."""
    model = manifest.model
    details = [f"revision {model['revision'][:19]}" if model.get("revision") else "", model.get("dtype", "")]
    described = f" ({', '.join(filter(None, details))})" if any(details) else ""
    return (
        model["name"]
        + described
        + (f', with the system prompt "{manifest.system}"' if manifest.system else "")
    )
