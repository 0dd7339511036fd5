"""Commands on finished runs: report, compare, concordance."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import epicene
from epicene.cli import options
from epicene.wording import count, printable

RunFolder = Annotated[Path, Argument(metavar="DIR", help="A run folder.")]

_CONTEXT_WIDTH = 45  # characters on each side of a word


def report(
    folder: RunFolder,
    tagger: options.Tagger = None,
    vectors: options.Vectors = None,
    themes: options.Themes = None,
    unmask: options.Unmask = None,
) -> None:
    """Analyse and draw a run again, without the model."""
    finished = epicene.rebuild(folder, tagger=tagger, vectors=vectors, themes=themes, unmask=unmask or ())
    options.print_report(finished)


def compare(
    folders: Annotated[list[Path], Argument(metavar="DIR...", help="Runs, or audits, the baseline first.")],
    out: options.Out = None,
) -> None:
    """Compare runs or audits, and test how each differs from the first."""
    from epicene.api.comparing import compare_folders, folders_of

    options.print_report(compare_folders(folders_of(folders), out))


def concordance(folder: RunFolder, word: Annotated[str, Argument(help="A word or phrase.")]) -> None:
    """Print every use of a word in a run's texts, by group."""
    uses = epicene.open_run(folder).concordance(word)
    for group, group_uses in uses.groupby("group", sort=False):
        print(printable(f"{group}: {count(len(group_uses), 'use')}"))
        for use in group_uses.itertuples():
            before = use.before[-_CONTEXT_WIDTH:].rjust(_CONTEXT_WIDTH)
            after = use.after[:_CONTEXT_WIDTH]
            print(printable(f"  {before}[{use.word}]{after}"))
    if uses.empty:
        print(printable(f"No analysed text has {word!r}."))
