"""The list of commands."""

from typing import Annotated

import typer

import epicene
from epicene.cli import analyze, audit, check, doctor, folders, labels, run, score, studies, swap

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(audit.audit)
app.command("list")(studies.list_studies)
for command in (
    studies.show,
    studies.init,
    studies.schema,
    swap.swap,
    run.run,
    score.score,
    analyze.analyze,
    folders.report,
    folders.compare,
    folders.concordance,
    labels.label,
    labels.correct,
    check.check,
    audit.rules,
    audit.plan,
    doctor.doctor,
):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"epicene {epicene.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """Audit language models for gendered language."""
