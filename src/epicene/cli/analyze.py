"""epicene analyze"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import epicene
from epicene.cli import options as o


def analyze(
    context: Context,
    table: Annotated[Path, Argument(help="A CSV, TSV, Excel or JSONL file.")],
    out: o.Out = None,
    study: Annotated[str | None, Option(help="The study whose p(reform) the table holds.")] = None,
    text: Annotated[str | None, Option(metavar="COL", help="The column of texts.")] = None,
    group: Annotated[str | None, Option(metavar="COL", help="The column whose values are compared.")] = None,
    within: Annotated[
        list[str] | None, Option(metavar="COL", help="Compare within each value. Repeatable.")
    ] = None,
    unit: Annotated[
        str | None, Option(metavar="COL", help="Shuffle whole values of this column, or each 'text'.")
    ] = None,
    mask: Annotated[
        list[str] | None, Option(metavar="WORD", help="A further word to ignore. Repeatable.")
    ] = None,
    language: Annotated[str | None, Option(help="The texts' language, if it is not English.")] = None,
    label: Annotated[str | None, Option(help="What to call the source. By default, the file's name.")] = None,
    sheet: Annotated[str | None, Option(help="The sheet of an Excel file.")] = None,
    seed: o.Seed = 0,
    tagger: o.Tagger = None,
    vectors: o.Vectors = None,
    themes: o.Themes = None,
) -> None:
    """Analyse a table of texts, or of p(reform), made elsewhere."""
    context.params.update(within=within or (), mask=mask or ())
    o.print_report(epicene.analyze(**context.params))
