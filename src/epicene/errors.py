"""The errors that users see. Each names its cause and its remedy."""

from collections.abc import Iterable
from difflib import get_close_matches


class EpiceneError(Exception):
    """Base of every error that epicene raises on purpose."""

    exit_status = 2


class InputError(EpiceneError):
    """A study, table, folder or option cannot be used as given."""


class ModelError(EpiceneError):
    """The model or its server failed. What was stored stays, and the same call resumes."""

    exit_status = 4


class StorageError(EpiceneError):
    """A folder or file cannot be written or is damaged. What was stored stays."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known word, or else lists them."""
    options = {option.casefold(): option for option in known}
    if close := get_close_matches(word[:100].casefold(), options, n=1):
        return f"Did you mean {options[close[0]]!r}?"
    if not options:
        return "None is defined."
    shown = [option[:40] for option in options.values()][:12]
    return f"Choose from: {', '.join(shown)}{', …' if len(options) > len(shown) else '.'}"


def first_line(error: BaseException) -> str:
    """Another library's error, short enough to quote."""
    lines = str(error).strip().splitlines()
    return lines[0][:300] if lines else type(error).__name__


def missing_extra(purpose: str, package: str) -> InputError:
    return InputError(f"{purpose} needs {package}, which is not installed. Run: pip install {package}")
