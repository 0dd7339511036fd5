"""LaTeX tables in which every cell stays text. They need only the booktabs package, under any engine."""

import math
import re
import unicodedata
from itertools import compress
from string import Template

from epicene.wording import printable

_ESCAPES = {
    "&": r"\&",
    "%": r"\%",
    "$": r"\$",
    "#": r"\#",
    "_": r"\_",
    "{": r"\{",
    "}": r"\}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "`": r"\textasciigrave{}",
    "−": "$-$",
    "×": r"$\times$",
    "±": r"$\pm$",
    "\n": " ",
}
_TO_LATEX = str.maketrans(_ESCAPES)
_HYPHEN_BEFORE_ANOTHER = re.compile("-(?=-)")  # TeX would join the two into a dash
_EVERY_ENGINE_HAS = "“”‘’–—…"
# pdfLaTeX knows these, but its default font encoding lacks them.
_IN_T1_ONLY = set("«»‹›„‚ÐðÞþĄąĐđĘęĮįŊŋŲųǪǫ˛")  # noqa: RUF001

_STAND_IN = Template(
    r"\expandafter\providecommand\csname u8:\detokenize{$character}\endcsname{{[U+$code]}\allowbreak}%" + "\n"
)

_LINES_PER_PAGE = 38
_MOST_LINES_IN_A_CELL = 25
_LONGEST_LINE = 40  # characters; a column with a longer cell is set as paragraphs
# What such columns have together:
_SHARE_FOR_PARAGRAPHS = 0.6  # of the line
_CHARACTERS_FOR_PARAGRAPHS = 34  # with some to spare for a ragged edge


def to_latex(header: list[str], rows: list[list[str]], numeric: list[bool], note: str = "") -> str:
    """A `tabular`, or several in a row if one would be taller than a page.

    Args:
        header: The columns' titles.
        rows: The cells, as plain text.
        numeric: For each column, whether it holds numbers, which are aligned to the right.
        note: A line for the foot of the table.
    """
    header = list(map(_on_one_line, header))
    is_long = [max(map(len, column)) > _LONGEST_LINE for column in zip(header, *rows, strict=True)]
    alignment = _alignment(numeric, is_long)
    foot = [rf"\multicolumn{{{len(header)}}}{{l}}{{\footnotesize {_escaped(note)}}} \\"] if note else []
    tabulars = []
    for page in _pages(rows, is_long):
        lines = [
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            _row(header),
            r"\midrule",
            *map(_row, page),
            r"\bottomrule",
            *foot,
            r"\end{tabular}",
        ]
        tabulars.append("\n".join(lines) + "\n")
    body = "\n".join(tabulars)
    return _stand_ins(body) + body


def _on_one_line(title: str) -> str:
    """A long one loses its middle, since titles that start alike differ at their ends."""
    half = _LONGEST_LINE // 2
    return title if len(title) <= _LONGEST_LINE else f"{title[:half]}…{title[1 - half :]}"


def _alignment(numeric: list[bool], is_long: list[bool]) -> str:
    paragraph = rf"p{{{_SHARE_FOR_PARAGRAPHS / max(1, sum(is_long)):.2f}\linewidth}}"
    letters = ["r" if is_numeric else "l" for is_numeric in numeric]
    return "".join(paragraph if long else letter for long, letter in zip(is_long, letters, strict=True))


def _pages(rows: list[list[str]], is_long: list[bool]) -> list[list[list[str]]]:
    """The rows of each page. A cell that would fill most of one is cut short."""
    line_length = max(1, _CHARACTERS_FOR_PARAGRAPHS // max(1, sum(is_long)))
    longest = max(_LONGEST_LINE, _MOST_LINES_IN_A_CELL * line_length)
    pages: list[list[list[str]]] = [[]]
    lines_left = _LINES_PER_PAGE
    for whole_row in rows:
        row = [cell if len(cell) <= longest else f"{cell[:longest]}…" for cell in whole_row]
        lines = max((math.ceil(len(cell) / line_length) for cell in compress(row, is_long)), default=1) or 1
        if pages[-1] and lines > lines_left:
            pages.append([])
            lines_left = _LINES_PER_PAGE
        pages[-1].append(row)
        lines_left -= lines
    return pages


def _row(cells: list[str]) -> str:
    return " & ".join(map(_escaped, cells)) + r" \\"


def _escaped(cell: str) -> str:
    text = unicodedata.normalize("NFC", printable(cell)).translate(_TO_LATEX)
    text = _HYPHEN_BEFORE_ANOTHER.sub("-{}", text)
    return "".join(
        rf"{{\usefont{{T1}}{{cmr}}{{m}}{{n}}{own}}}" if own in _IN_T1_ONLY else own for own in text
    )


def _stand_ins(body: str) -> str:
    """pdfLaTeX stops at a character that it does not know. These lines make it print the code point."""
    unusual = sorted({own for own in body if not own.isascii() and own not in _EVERY_ENGINE_HAS})
    return "".join(_STAND_IN.substitute(character=own, code=f"{ord(own):04X}") for own in unusual)
