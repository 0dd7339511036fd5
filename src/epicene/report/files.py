"""Write a report's files: its page, its tables and its figures."""

from pathlib import Path

from epicene.report.document import Document
from epicene.report.drawing import INCHES, render
from epicene.report.names import figure_file, table_file
from epicene.report.page import page_html
from epicene.report.table import Table
from epicene.tables.files import write_whole
from epicene.tables.latex import to_latex
from epicene.tables.write import to_csv


def write_report(document: Document, folder: Path) -> None:
    """Write report.html, tables/ and figures/ into a folder."""
    for table in document.tables:
        write_whole(folder / table_file(table.name, "csv"), to_csv(table.frame))
        write_whole(folder / table_file(table.name, "tex"), _latex(table))

    figures = {}
    for plot in document.plots:
        for width in INCHES:
            by_suffix = render(plot, width)
            figures[plot.name, width] = by_suffix["svg"]
            for suffix, content in by_suffix.items():
                write_whole(folder / figure_file(plot.name, width, suffix), content)

    write_whole(folder / "report.html", page_html(document, figures))


def _latex(table: Table) -> str:
    rows = []
    for cells in table.rows:
        rows.append([cell.text for cell in cells])
    return to_latex(table.header, rows, table.numeric, note=table.part)
