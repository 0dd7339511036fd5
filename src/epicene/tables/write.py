"""CSV and LaTeX in which every cell stays text."""

import re

import pandas as pd

from epicene.wording import printable

# A spreadsheet runs a cell that starts with one of these. The guard is reversible: see `unguard`.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_LATEX = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "−": "$-$",
    "×": r"$\times$",
    "\n": " ",
}


def guard(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return printable("'" + cell if _FORMULA.match(cell) else cell)


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def to_csv(frame: pd.DataFrame) -> str:
    safe = frame.rename(columns=guard)
    for column in safe.columns:
        if not pd.api.types.is_numeric_dtype(safe[column]):
            codes, values = pd.factorize(safe[column], use_na_sentinel=False)
            safe[column] = pd.Series([guard(value) for value in values], dtype=object).to_numpy()[codes]
    return str(safe.to_csv(index=False, lineterminator="\n"))


def to_latex(header: list[str], rows: list[list[str]], numeric: list[bool]) -> str:
    """A `tabular` for the booktabs package."""

    def line(cells: list[str]) -> str:
        return " & ".join(printable(cell).translate(str.maketrans(_LATEX)) for cell in cells) + r" \\"

    alignment = "".join("r" if right else "l" for right in numeric)
    body = [r"\toprule", line(header), r"\midrule", *map(line, rows), r"\bottomrule"]
    return "\n".join([rf"\begin{{tabular}}{{{alignment}}}", *body, r"\end{tabular}", ""])
