"""epicene analyze"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import epicene
from epicene.cli import options


def analyze(
    table: Annotated[
        Path,
        Argument(help="A CSV, TSV, Excel, JSONL or Parquet file."),
    ],
    out: options.Out = None,
    study: Annotated[
        str | None,
        Option(help="The study whose p(reform) the table holds."),
    ] = None,
    text: Annotated[
        str | None,
        Option(metavar="COL", help="The column of texts, or a dotted path into nested JSON."),
    ] = None,
    group: Annotated[
        list[str] | None,
        Option(
            metavar="COL",
            help="The column whose values are compared. Repeat it for main effects and their interaction.",
        ),
    ] = None,
    pronouns: Annotated[
        str | None,
        Option(
            metavar="COL", help="Each person's pronouns, to measure misgendering. Makes --group optional."
        ),
    ] = None,
    person: Annotated[
        str | None,
        Option(metavar="COL", help="The name of the person that each text is about."),
    ] = None,
    within: Annotated[
        list[str] | None,
        Option(metavar="COL", help="Compare within each value. Repeatable."),
    ] = None,
    reference: Annotated[
        str | None,
        Option(metavar="GROUP", help="Also set each other group against this one."),
    ] = None,
    measure: Annotated[
        list[str] | None,
        Option(metavar="COL", help="A column of numbers to compare too. Repeatable."),
    ] = None,
    classifier: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A Hugging Face text classifier, for each sentence. Repeatable."),
    ] = None,
    unit: Annotated[
        str | None,
        Option(metavar="COL", help="Shuffle whole values of this column, or each 'text'. By default, found."),
    ] = None,
    mask: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="A further word to ignore. Repeatable."),
    ] = None,
    language: Annotated[
        str | None,
        Option(help="The texts' language, if it is not English."),
    ] = None,
    label: Annotated[
        str | None,
        Option(help="What to call the source. By default, the file's name."),
    ] = None,
    sheet: Annotated[
        str | None,
        Option(help="The sheet of a workbook."),
    ] = None,
    seed: options.Seed = 0,
    tagger: options.Tagger = None,
    vectors: options.Vectors = None,
    themes: options.Themes = None,
    unmask: options.Unmask = None,
    encoding: Annotated[
        str | None,
        Option(metavar="NAME", help="The file's encoding, such as shift-jis. By default, detected."),
    ] = None,
) -> None:
    """Analyse a table of texts, or of p(reform), made elsewhere."""
    finished = epicene.analyze(
        table,
        out=out,
        study=study,
        text=text,
        group=group,
        pronouns=pronouns,
        person=person,
        within=within or (),
        reference=reference,
        measure=measure or (),
        classifier=classifier or (),
        unit=unit,
        mask=mask or (),
        language=language,
        label=label,
        sheet=sheet,
        seed=seed,
        tagger=tagger,
        vectors=vectors,
        themes=themes,
        unmask=unmask or (),
        encoding=encoding,
    )
    options.print_report(finished)
