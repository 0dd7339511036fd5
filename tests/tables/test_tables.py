import json
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from epicene import InputError
from epicene.tables.latex import to_latex
from epicene.tables.read import read_table
from epicene.tables.write import guard, to_csv, unguard

CLEAN = pd.DataFrame(
    {"text": ['Café; "fine", really', "Two\nlines", "=1+1", "None"], "group": ["No", "Null", "Nan", "NA"]}
)
CSV = CLEAN.to_csv(index=False)
SAVED = {
    "plain": CSV.encode(),
    "mark": CSV.encode("utf-8-sig"),
    "utf-16": CLEAN.to_csv(index=False, sep="\t").encode("utf-16"),
    "utf-16 without a mark": CSV.encode("utf-16-le"),
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CSV.replace("\n", "\r").encode(),
    "semicolons": b"sep=;\n" + CLEAN.to_csv(index=False, sep=";").encode(),
    "title": b'Reviews, "spring" term\n\n' + CSV.encode(),
    "empty rows": CSV.replace("Null\n", "Null\n\n,\n").encode(),
    "headers": CSV.replace("text,group", " TEXT , Group").encode(),
    "index": CLEAN.to_csv().encode(),
    "jsonl": CLEAN.to_json(orient="records", lines=True).encode(),
    "json": json.dumps(CLEAN.to_dict("records"), indent=1).encode(),
    "ours": to_csv(CLEAN).encode(),
}


def read(content, **options):
    Path("table").write_bytes(content)
    return read_table("table", ["text", "group"], **options).frame.to_dict("list")


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(form):
    assert read(SAVED[form]) == CLEAN.to_dict("list")


def test_tabs_without_quoting():
    assert read(b'text\tgroup\n"Great" she said\ta\nok\tb\n')["text"] == ['"Great" she said', "ok"]


def test_excel_sheets():
    table = CLEAN.drop(index=2)
    with pd.ExcelWriter("book.xlsx") as book:
        pd.DataFrame({"notes": ["x"]}).to_excel(book, sheet_name="Notes")
        table.to_excel(book, sheet_name="One", startrow=2, startcol=1)
        table[:1].to_excel(book, sheet_name="Two")
    content = Path("book.xlsx").read_bytes()
    assert read(content, sheet="One") == table.to_dict("list")
    with pytest.raises(InputError, match=r"'One' and sheet 'Two'. Choose one with --sheet"):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"text,group\n", "no rows"),
        (b"text,grup\na,b\n", "no column 'group'. Did you mean 'grup'"),
        (b"text,group,Text\na,b,c\n", "two columns named 'text'"),
        (b"text,group\na,b\nGood, clear,b\n", "line 3: 3 cells"),
        (b'text,group\n"open,b\nc,d\n', "line 2: a quotation mark"),
        (b'{"text": "a", "group": "b"}\n{"text": \n', "line 2: not valid JSON"),
        (b"PK\x03\x04junk", "not a readable Excel"),
        (b"\x89PNG\0\x81" * 9, "not text"),
    ],
)
def test_unusable_files_name_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


PIECES = [
    b"text",
    b"group",
    b",",
    b";",
    b"\t",
    b'"',
    b"\n",
    b"\r",
    b"\0",
    b"\xff\xfe",
    b"{",
    b"}",
    b"[",
    b"]",
    b":",
    b"a",
    b"\\ud800",
]


@given(
    st.sampled_from([b"", b"text,group\n", b'{"text":']),
    st.lists(st.sampled_from(PIECES) | st.binary(max_size=3)),
)
def test_any_bytes_give_a_table_or_our_error(start, pieces):
    with suppress(InputError):
        assert all(
            isinstance(cell, str) for cells in read(start + b"".join(pieces)).values() for cell in cells
        )


@given(st.text("'=+-@ \ta1"))
def test_the_formula_guard_is_reversible(cell):
    assert unguard(guard(cell)) == cell
    assert not guard(cell).lstrip().startswith(("=", "+", "-", "@"))


def test_numbers_stay_numbers_and_latex_stays_text():
    assert to_csv(pd.DataFrame({"=a": ["=cmd()"], "n": [-1.5]})) == "'=a,n\n'=cmd(),-1.5\n"
    assert r"\textbackslash{}input\{x\} \$x\$ \& 5\% \\" in to_latex(
        ["a"], [[r"\input{x} $x$ & 5%"]], [False]
    )
