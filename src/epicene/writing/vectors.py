"""Word vectors: GloVe, a text file, a spaCy model, or a Hugging Face encoder."""

import gzip
import hashlib
import io
import logging
import os
import zipfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np

from epicene.errors import InputError, ModelError, first_line
from epicene.stats.estimate import Array
from epicene.tables.files import write_whole
from epicene.writing.adjectives import load_spacy

log = logging.getLogger(__name__)

DEFAULT = "sentence-transformers/all-MiniLM-L6-v2"
GLOVE = "glove"
NONE = "none"

Vectors = dict[str, Array]


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "epicene"


def load_vectors(spec: str, words: Iterable[str], keep: Path | None = None) -> Vectors:
    """The vectors of those words that have one. `keep` is a run's own copy, which outlives their source."""
    wanted, path = sorted(set(words)), Path(spec).expanduser()
    version = spec
    if path.is_file():
        version = f"{spec}\n{path.resolve()} {path.stat().st_size} {path.stat().st_mtime_ns}"
    stored = [keep] if keep else []
    if not path.is_dir():
        stored.append(cache_folder() / f"vectors-{hashlib.sha256(version.encode()).hexdigest()[:16]}.npz")
    asked: set[str] = set()
    known: Vectors = {}
    for copy in stored:
        asked, known = _read_copy(copy, version)
        if asked >= set(wanted):
            break
    else:
        missing = [word for word in wanted if word not in asked]
        known |= {
            word: v.astype(np.float32)
            for word, v in _look_up(spec, missing).items()
            if np.isfinite(v).all() and v.any()
        }
        if not path.is_dir():
            try:
                _write_copy(stored[-1], version, sorted(asked | set(wanted)), known)
            except OSError as error:
                log.warning(
                    "The vectors could not be cached (%s), so they will be read again next time.", error
                )
    found = {word: known[word] for word in wanted if word in known}
    if keep:
        _write_copy(keep, version, wanted, found)
    return found


def _read_copy(path: Path, version: str) -> tuple[set[str], Vectors]:
    try:
        with np.load(path, allow_pickle=False) as copy:
            # A file that has since been removed has no version to compare, only its name.
            if version in {str(copy["version"]), str(copy["version"]).partition("\n")[0]}:
                return set(copy["asked"].tolist()), dict(
                    zip(copy["words"].tolist(), copy["vectors"], strict=True)
                )
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        pass  # an absent or damaged copy is simply made again
    return set(), {}


def _write_copy(path: Path, version: str, asked: list[str], vectors: Vectors) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, version=version, asked=asked, words=list(vectors), vectors=list(vectors.values()))
    write_whole(path, buffer.getvalue())


def _look_up(spec: str, words: list[str]) -> Vectors:
    if spec.startswith("spacy:"):
        vocabulary = load_spacy(spec.removeprefix("spacy:")).vocab  # type: ignore[attr-defined]
        return {
            word: np.asarray(vocabulary.get_vector(word)) for word in words if vocabulary.has_vector(word)
        }
    if spec == GLOVE:
        return _from_file(_download_glove(), words)
    path = Path(spec).expanduser()
    if path.is_file():
        return _from_file(path, words)
    if path.suffix in {".txt", ".zip", ".gz", ".vec", ".bin"}:
        raise InputError(f"There is no file {spec}. Check the path given to --vectors.")
    return _from_encoder(spec, words)


def _download_glove() -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download("stanfordnlp/glove", "glove.840B.300d.zip"))
    except Exception as error:  # the client's network errors share no base class
        raise ModelError(
            f"Cannot fetch GloVe 840B from stanfordnlp/glove on Hugging Face ({first_line(error)[:100]}). "
            "Give --vectors the path of a copy."
        ) from error


def _from_file(path: Path, words: list[str]) -> Vectors:
    try:
        with ExitStack() as stack:
            stream: Any = stack.enter_context(path.open("rb"))
            if path.suffix == ".gz":
                stream = stack.enter_context(gzip.open(stream))
            if zipfile.is_zipfile(path):
                archive = stack.enter_context(zipfile.ZipFile(path))
                members = [
                    m for m in archive.namelist() if not m.endswith("/") and not m.startswith("__MACOSX")
                ]
                if len(members) != 1:
                    raise InputError(
                        f"{path} holds {len(members)} files. Unpack it, and give --vectors one of them."
                    )
                stream = stack.enter_context(io.BufferedReader(archive.open(members[0]), 1 << 20))  # type: ignore[type-var]
            return _scan(stream, {word.encode() for word in words})
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{path} is not a GloVe or word2vec text file ({first_line(error)[:80]}). "
            "Each line must be a word and its numbers."
        ) from error


def _scan(stream: IO[bytes], wanted: set[bytes]) -> Vectors:
    found: Vectors = {}
    width = 0
    for number, raw in enumerate(stream):
        line = raw.removeprefix(b"\xef\xbb\xbf").replace(b"\t", b" ")
        if not width and line.strip():
            parts = line.split()
            if number == 0 and len(parts) == 2 and all(part.isdigit() for part in parts):
                continue  # word2vec's header
            width = len(np.array(parts[1:], float))
        if line.partition(b" ")[0] in wanted:
            # From the right, since some of GloVe's keys hold spaces.
            word, *values = line.rsplit(None, width)
            if len(values) != width:
                raise ValueError(f"line {number + 1} has {len(values)} numbers, not {width}")
            if word in wanted:
                found.setdefault(word.decode(), np.array(values, float))
    if not width:
        raise ValueError("it has no numbers")
    return found


def _from_encoder(name: str, words: list[str]) -> Vectors:
    from epicene.models.local.embedding import embed

    return embed(name, words)
