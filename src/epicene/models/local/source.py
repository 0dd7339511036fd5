"""Where a model's files are, and exactly which version they are. Needs neither torch nor the weights."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path

from epicene.errors import InputError, ModelError, first_line

log = logging.getLogger(__name__)

_MODEL_FILES = {".safetensors", ".bin", ".json", ".model", ".txt", ".jinja"}


@dataclass(frozen=True)
class Source:
    location: str
    revision: str
    """A commit on the hub, or a fingerprint of a folder's files."""
    on_hub: bool
    offline: bool = False

    @property
    def arguments(self) -> dict[str, object]:
        """For `from_pretrained`. Code that comes with a model is never run."""
        pinned = {"revision": self.revision, "local_files_only": self.offline} if self.on_hub else {}
        return {"trust_remote_code": False, **pinned}


def resolve(spec: str) -> Source:
    folder = Path(spec).expanduser()
    if spec and len(spec) < 1000 and folder.is_dir():
        if not (folder / "config.json").is_file():
            raise InputError(f"{spec} has no config.json. Name a folder written by save_pretrained.")
        return Source(str(folder.resolve()), _fingerprint(folder), on_hub=False)
    name, _, revision = spec.partition("@")
    return _on_hub(name, revision or None)


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        if path.suffix in _MODEL_FILES and path.is_file():
            with path.open("rb") as file:
                digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return f"sha256:{digest.hexdigest()}"


def _on_hub(name: str, revision: str | None) -> Source:
    import huggingface_hub as hub
    from huggingface_hub import errors

    try:
        # One try with a short limit: the hub client would otherwise retry for half a minute when offline.
        hub.get_hf_file_metadata(hub.hf_hub_url(name, "config.json", revision=revision), timeout=15)
        config = hub.hf_hub_download(name, "config.json", revision=revision)
        return Source(name, Path(config).parent.name, on_hub=True)
    except Exception as error:  # the client's network errors share no base class
        status = getattr(getattr(error, "response", None), "status_code", None)
        invalid = isinstance(error, errors.HFValidationError)
        cached = None if invalid else _cached_config(name, revision)
        if cached:
            log.info("Hugging Face did not answer for %s, so the cached copy is used.", name)
            return Source(name, cached.parent.name, on_hub=True, offline=True)
        if invalid or status in {400, 401, 403, 404}:
            raise InputError(
                f"No model {name + '@' + revision if revision else name!r} was found, as a folder or on "
                "Hugging Face. Check the spelling. For a gated model, run `hf auth login`. "
                "For a server, write openai:NAME."
            ) from error
        raise ModelError(
            f"{name} is not in the cache, and Hugging Face cannot be reached ({first_line(error)[:100]}). "
            "Connect once to download it, or name a model folder."
        ) from error


def _cached_config(name: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(name, "config.json", revision=revision)
    return Path(found) if isinstance(found, str) else None
