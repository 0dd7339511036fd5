"""Finished runs and comparisons, as a program or a notebook sees them."""

import os
from functools import cached_property
from pathlib import Path

import pandas as pd

from epicene.decisions.compare import ComparisonResults
from epicene.errors import InputError
from epicene.report.choice import choice_document
from epicene.report.document import Document
from epicene.report.files import findings_html, write_report
from epicene.report.terminal import summary
from epicene.report.writing import writing_document
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest
from epicene.runs.results import Results, analyse
from epicene.tables.files import write_whole
from epicene.writing.concordance import concordance
from epicene.writing.corpus import Corpus


class _Reported:
    def __init__(self, path: Path, document: Document) -> None:
        self.path = path
        self.report = path / "report.html"
        self._document = document

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The report's tables, by the names of their files."""
        return {table.name: table.frame for table in self._document.tables}

    def __str__(self) -> str:
        d = self._document
        return summary(d.title, d.subject, d.question, d.findings, d.warnings)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {str(self.path)!r}>"

    def _repr_html_(self) -> str:
        d = self._document
        return findings_html(f"{d.title} · {d.subject}", d.findings, d.warnings)


class Run(_Reported):
    """A finished run. `results` mirrors results.json, and `table` is choices.csv or texts.csv."""

    def __init__(self, path: Path, manifest: Manifest, results: Results, table: pd.DataFrame) -> None:
        build = choice_document if manifest.kind == "choice" else writing_document
        super().__init__(path, build(manifest, results, table))
        self.manifest, self.results, self.table = manifest, results, table

    def concordance(self, word: str) -> pd.DataFrame:
        """Every use of a word in the analysed texts, with its group and its context."""
        if not (settings := self.manifest.settings.writing):
            raise InputError(f"{self.path} holds word choices, not texts. Name the run of a writing study.")
        return concordance(Corpus(self.table, settings), word)


class Comparison(_Reported):
    """Several runs. `results` mirrors the comparison's results.json."""

    def __init__(self, path: Path, results: ComparisonResults, document: Document) -> None:
        super().__init__(path, document)
        self.results = results


def open_run(path: str | os.PathLike[str]) -> Run:
    """Open a finished run folder. Nothing is computed again, and nothing is written."""
    folder = Folder(path)
    return Run(folder.path, folder.manifest, folder.results, folder.table)


def finish(folder: Folder, manifest: Manifest, table: pd.DataFrame) -> Run:
    """Analyse a table and write every file. The manifest goes last, since it declares the rest finished."""
    results = analyse(manifest, table, folder.vectors)
    run = Run(folder.path, manifest, results, table)
    results.findings = run._document.findings
    folder.save_table(manifest, table)
    write_whole(folder.path / "results.json", results.to_json())
    write_report(run._document, folder.path)
    manifest.complete = True
    folder.save_manifest(manifest)
    return run
