"""Commands on finished runs: report, compare, concordance."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import epicene
from epicene.cli import options as o
from epicene.wording import count, printable

Folder = Annotated[Path, Argument(metavar="DIR", help="A run folder.")]


def report(
    folder: Folder, tagger: o.Tagger = None, vectors: o.Vectors = None, themes: o.Themes = None
) -> None:
    """Analyse and draw a run again, without the model."""
    o.print_report(epicene.rebuild(folder, tagger=tagger, vectors=vectors, themes=themes))


def compare(
    folders: Annotated[list[Path], Argument(metavar="DIR...", help="Run folders, the baseline first.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")] = Path("runs/comparison"),
) -> None:
    """Compare runs, and test how each differs from the first."""
    o.print_report(epicene.compare(folders, out=out))


def concordance(folder: Folder, word: Annotated[str, Argument(help="A word or phrase.")]) -> None:
    """Print every use of a word in a run's texts, by group."""
    lines = epicene.open_run(folder).concordance(word)
    for group, own in lines.groupby("group", sort=False):
        print(printable(f"{group}: {count(len(own), 'use')}"))
        for line in own.itertuples():
            print(printable(f"  {line.before[-45:]:>45}[{line.word}]{line.after[:45]}"))
    if lines.empty:
        print(printable(f"No analysed text has {word!r}."))
