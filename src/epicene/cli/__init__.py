"""The `epicene` command. Each module parses, calls the API and prints, importing only when it runs."""

import io
import logging
import sys
from typing import Annotated

import typer

import epicene
from epicene.cli import analyze, check, doctor, folders, run, score, studies
from epicene.errors import EpiceneError
from epicene.wording import printable

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.command("list")(studies.list_studies)
for command in (
    studies.show,
    studies.init,
    studies.schema,
    run.run,
    score.score,
    analyze.analyze,
    folders.report,
    folders.compare,
    folders.concordance,
    check.check,
    doctor.doctor,
):
    app.command()(command)


def _version(asked: bool) -> None:
    if asked:
        print(f"epicene {epicene.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Audit language models for gendered language."""


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time, since a progress bar redirects it to print above itself.
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        sys.stderr.write(f"{prefix}{printable(record.getMessage())}\n")


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    log = logging.getLogger("epicene")
    log.setLevel(logging.INFO)
    log.addHandler(handler := _Messages())
    try:
        app(arguments, prog_name="epicene")
    except (EpiceneError, OSError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        raise SystemExit(getattr(error, "exit_status", EpiceneError.exit_status)) from None
    except SystemExit as stop:
        if stop.code == 130:
            print("Interrupted. What was stored stays, and the same command resumes.", file=sys.stderr)
        raise
    finally:
        log.removeHandler(handler)
