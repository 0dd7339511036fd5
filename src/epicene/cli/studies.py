"""Commands about study files: list, show, init, schema."""

import json
import textwrap
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from epicene.wording import printable


def list_studies() -> None:
    """List the built-in studies."""
    from epicene.studies.describe import size
    from epicene.studies.load import builtin_names, load_study

    for study in map(load_study, builtin_names()):
        print(f"{study.name}  ({study.kind}, {size(study)})")
        print(textwrap.fill(study.question, 100, initial_indent="    ", subsequent_indent="    "))


def show(study: Annotated[str, Argument(help="A built-in study or a file.")]) -> None:
    """Show a study's design and some prompts. Loads no model."""
    from epicene.studies.describe import describe
    from epicene.studies.load import load_study

    print(printable(describe(load_study(study))))


def init(
    file: Annotated[Path, Argument(help="The study file to write.")],
    base: Annotated[str | None, Option("--from", metavar="STUDY", help="The study to start from.")] = None,
) -> None:
    """Write a commented study file to edit."""
    from epicene.studies.starter import write_starter

    write_starter(file, base)
    print(printable(f"Wrote {file}. Edit it, then check it with: epicene show {file}"))


def schema() -> None:
    """Print the JSON Schema of study files, for editors."""
    from epicene.studies.starter import json_schema

    print(json.dumps(json_schema(), indent=1))
