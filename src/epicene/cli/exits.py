"""How a command ends. Status 1 means that a gate failed, so nothing else may end with it."""

import os
import sys
import traceback
from contextlib import suppress
from typing import TextIO

from epicene.errors import EpiceneError, first_line
from epicene.wording import printable

TRACEBACK_VARIABLE = "EPICENE_TRACEBACK"
_ERROR = EpiceneError.exit_status
_GATE_FAILED = 1
_INTERRUPTED = 130  # after Ctrl-C


class GateExit(SystemExit):
    """Ends `epicene check` or `epicene audit` with the status of its gate."""


def status_after(ending: BaseException) -> int:
    """Say why the command ended, if it has not said so itself, and return its exit status."""
    output_error = _flush(sys.stdout)
    if isinstance(ending, KeyboardInterrupt):
        ending = SystemExit(_INTERRUPTED)
    if not isinstance(ending, SystemExit):
        return _report(ending)

    status = ending.code or 0
    if not isinstance(status, int) or (status == _GATE_FAILED and not isinstance(ending, GateExit)):
        # typer turns a closed pipe and an Abort into status 1, and any library may call sys.exit.
        return _report(ending.__context__ or ending)
    if status == _INTERRUPTED:
        _say("Interrupted. What was stored stays, and the same command resumes.")
    elif output_error:
        return _report(output_error)
    return status


def _report(error: BaseException) -> int:
    if os.environ.get(TRACEBACK_VARIABLE):
        _say("".join(traceback.format_exception(error)))
    if isinstance(error, EpiceneError):
        _say(f"Error: {error}")
        return error.exit_status
    if isinstance(error, OSError) and error.filename:
        _say(f"Error: {error}")
        return _ERROR

    name = type(error).__name__
    cause = f"{name}: {first_line(error)}" if str(error).strip() else name
    _say(
        f"Error: epicene stopped unexpectedly ({cause}). What was stored stays. For the traceback, run the"
        f" command again with {TRACEBACK_VARIABLE}=1."
    )
    return _ERROR


def _say(message: str) -> None:
    with suppress(OSError):  # stderr may be a closed pipe too
        print(printable(message), file=sys.stderr)
    _flush(sys.stderr)


def _flush(stream: TextIO | None) -> OSError | None:
    """Write out what a stream holds, or else drop it and return the reason."""
    if stream is None:
        return None
    try:
        stream.flush()
    except OSError as error:
        # Otherwise Python tries again as it exits, complains, and changes the status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return error
    return None
