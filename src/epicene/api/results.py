"""Finished runs and comparisons, as a program or a notebook sees them."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from epicene.api.folders import read_finished
from epicene.decisions.compare import ComparisonResults
from epicene.errors import InputError
from epicene.kinds.registry import kind_of_run
from epicene.report.document import Document
from epicene.report.drawing import INCHES, Width, figure_of
from epicene.report.files import write_report
from epicene.report.page import notebook_html
from epicene.report.terminal import summary
from epicene.runs.caveats import add_caveats
from epicene.runs.drafts import drafting
from epicene.runs.folder import RESULTS, Folder
from epicene.runs.kind import FinishedRun
from epicene.runs.manifest import Manifest
from epicene.runs.results import Results
from epicene.tables.files import write_whole
from epicene.tables.write import to_csv
from epicene.text.concordance import concordance
from epicene.text.corpus import Corpus
from epicene.wording import listing

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Reported:
    """Prints as a summary, and displays as one in a notebook."""

    def __init__(self, path: Path, document: Document) -> None:
        self.path = path
        self.report = path / "report.html"
        self._document = document

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The report's tables, by the names of their files."""
        return {table.name: table.frame for table in self._document.tables}

    @cached_property
    def figures(self) -> "dict[str, Figure]":
        """The report's figures as matplotlib objects, at a page's width, by the names of their files."""
        return {plot.name: figure_of(plot, "page") for plot in self._document.plots}

    def figure(self, name: str, *, width: Width = "page") -> "Figure":
        """Draw one of the report's figures anew.

        Args:
            name: The name of its files, such as `lean`.
            width: `page` (7 inches) or `column` (3.3 inches).

        Returns:
            A matplotlib figure, to change or to save.

        Raises:
            InputError: If the report has no such figure, or there is no such width.
        """
        plots = {plot.name: plot for plot in self._document.plots}
        if name not in plots:
            raise InputError(
                f"{self.path} has no figure {name!r}. It has {listing(plots, most=40) or 'none'}."
            )
        if width not in INCHES:
            raise InputError(f"The width is {width!r}. It must be 'page' or 'column'.")
        return figure_of(plots[name], width)

    def __str__(self) -> str:
        return summary(self._document, self.path)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {str(self.path)!r}>"

    def _repr_html_(self) -> str:
        return notebook_html(self._document)


class Run(Reported):
    """A finished run.

    Attributes:
        results: results.json, as typed objects.
        table: choices.csv or texts.csv.
        manifest: How the run was made.
        path: Its folder.
        report: Its page.
    """

    def __init__(self, path: Path, manifest: Manifest, results: Results, table: pd.DataFrame) -> None:
        finished = FinishedRun(path=path, manifest=manifest, results=results, table=table)
        document = kind_of_run(manifest).document(finished)
        add_caveats(document, manifest)
        super().__init__(path, document)
        self.manifest = manifest
        self.results = results
        self.table = table

    def concordance(self, word: str) -> pd.DataFrame:
        """Find every use of a word in the analysed texts.

        Args:
            word: A word or a phrase, in any letter case.
                A merged word, such as *parent*, finds all that count as it.

        Returns:
            A row per use, with the columns `group`, `stratum`, `before`, `word` and `after`.

        Raises:
            InputError: If the run holds no texts.
        """
        settings = self.manifest.settings.writing
        if not settings:
            raise InputError(f"{self.path} holds no texts. Name the run of a writing study.")
        return concordance(Corpus(self.table, settings), word, forms=self.results.forms_of(word))


class Comparison(Reported):
    """Several runs, side by side.

    Attributes:
        results: The comparison's results.json, as typed objects.
        path: Its folder.
        report: Its page.
    """

    def __init__(self, path: Path, results: ComparisonResults, document: Document) -> None:
        super().__init__(path, document)
        self.results = results


def open_run(path: str | os.PathLike[str]) -> Run:
    """Open a finished run. Its files are checked against each other, and nothing is written.

    Args:
        path: The run's folder.

    Returns:
        The run.

    Raises:
        InputError: If the folder holds no finished run.
        StorageError: If one of its files is damaged.
    """
    finished = read_finished(Folder(path))
    return Run(path=finished.path, manifest=finished.manifest, results=finished.results, table=finished.table)


def finish(folder: Folder, manifest: Manifest, table: pd.DataFrame) -> Run:
    """Analyse a table, and replace the folder's files by the new ones."""
    kind = kind_of_run(manifest)
    with drafting(folder, manifest) as draft:
        results = kind.analyse(manifest, table, draft)
        run = Run(path=folder.path, manifest=manifest, results=results, table=table)
        results.answer = run._document.whole_answer
        results.findings = run._document.findings

        write_whole(draft / kind.table_file, to_csv(table))
        write_whole(draft / RESULTS, results.to_json())
        write_report(run._document, draft)
    return run
