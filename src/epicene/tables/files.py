"""Text files: any common encoding in, whole files out."""

import codecs
import os
from pathlib import Path

from epicene.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            # In pieces, since a pipe has no size and one large read reserves the whole limit.
            data = bytearray()
            while not too_large and (piece := file.read(1 << 20)):
                data += piece
                too_large = len(data) > limit
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {reason}. Check the path.") from error
    if too_large:
        raise InputError(f"{path} is over the limit of {limit // 2**20:,} MB. Split it or cut it down.")
    return bytes(data)


def decode(data: bytes, path: Path) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, told apart by their marks and their bytes."""
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and data[:400].count(0) > len(data[:400]) // 4:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").removesuffix("\x1a")
    raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that a kill or a full disk leaves the old one intact."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
