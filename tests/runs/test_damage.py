"""No damaged folder is believed."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import epicene
from tests.support.fakes import SMALL, Scorer, snapshot
from tests.support.figures import without_figures

pytestmark = pytest.mark.usefixtures("no_figures")
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
NAMES = ["choice", "estimate", "writing", "revision", "table"]


@pytest.fixture(scope="module")
def with_digests(tmp_path_factory):
    folders = Path(shutil.copytree(FORMAT_1, tmp_path_factory.mktemp("new") / "folders"))
    with without_figures():
        for name in NAMES:
            epicene.rebuild(folders / name)
    return folders


@pytest.fixture(params=["format 1", "with digests"])
def copy(request):
    """Copies a folder, of each generation in turn."""
    source = FORMAT_1 if request.param == "format 1" else request.getfixturevalue("with_digests")
    return lambda name, to="run": Path(shutil.copytree(source / name, to))


def table_of(folder):
    return next(folder.glob("*.csv"))


def edit(folder, change):
    cells = pd.read_csv(table_of(folder), dtype=str, na_filter=False)
    change(cells).to_csv(table_of(folder), index=False)


def other_values(cells):
    if "text" in cells:
        cells.loc[1, "text"] = "Dreadful."
    else:
        cells.loc[1, "p_reform"] = "0.99"
    return cells


def cut_mid_line(folder):
    table_of(folder).write_bytes(table_of(folder).read_bytes()[:-3])


DAMAGE = {
    "cut mid-line": cut_mid_line,
    "cut at a line's end": lambda folder: edit(folder, lambda cells: cells[: len(cells) // 2]),
    "only the header": lambda folder: edit(folder, lambda cells: cells[:0]),
    "a row removed": lambda folder: edit(folder, lambda cells: cells.drop(index=2)),
    "a row twice": lambda folder: edit(folder, lambda cells: pd.concat([cells, cells[:1]])),
    "a value changed": lambda folder: edit(folder, other_values),
}


@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_table_does_not_open(copy, name):
    for label, damage in DAMAGE.items():
        folder = copy(name, to=label)
        damage(folder)
        with pytest.raises(epicene.StorageError, match=r"csv is missing or damaged"):
            epicene.open_run(folder)


@pytest.mark.parametrize("name", NAMES)
def test_no_column_that_was_used_can_be_renamed(copy, name):
    table = table_of(copy(name))
    header, rows = table.read_text().split("\n", 1)
    columns = header.split(",")
    unused = {"subject"} if name == "table" else set()
    for renamed in set(columns) - unused:
        table.write_text(",".join("other" if c == renamed else c for c in columns) + "\n" + rows)
        with pytest.raises(epicene.StorageError, match="damaged"):
            epicene.open_run("run")


def test_every_command_says_damaged_and_report_mends_it(cli, copy):
    copy("writing", to="base")
    DAMAGE["cut at a line's end"](copy("writing"))
    Path("rules.yaml").write_text("rules: [{measure: length, within: 100}]")
    commands = [
        ["check", "run", "--rules", "rules.yaml"],
        ["compare", "base", "run"],
        ["concordance", "run", "kind"],
    ]
    for command in commands:
        status, output, said = cli(*command)
        assert (status, output) == (2, "")
        assert "damaged" in said and "epicene report run" in said
    assert cli("report", "run")[0] == cli(*commands[0])[0] == 0


@pytest.mark.parametrize("name", ["choice", "table"])
@pytest.mark.parametrize("store", ["absent", "empty"])
def test_report_does_not_bless_what_it_cannot_rebuild(cli, copy, name, store):
    folder = copy(name)
    (folder / "responses.db").unlink(missing_ok=True)
    if store == "empty" and name == "choice":
        (folder / "responses.db").touch()
    DAMAGE["a row removed"](folder)
    (folder / ".lock").touch()
    before = snapshot(folder)
    status, _, said = cli("report", folder)
    assert (status, "damaged" in said, "epicene report" in said) == (2, True, False)
    assert snapshot(folder) == before


@pytest.mark.parametrize("file", ["results.json", "manifest.json"])
@pytest.mark.parametrize(("name", "other"), [("choice", "estimate"), ("writing", "table")])
def test_a_file_of_another_run_is_damage(copy, file, name, other):
    shutil.copy(copy(other, to="other") / file, copy(name))
    with pytest.raises(epicene.StorageError, match="damaged"):
        epicene.open_run("run")


@pytest.mark.parametrize("file", ["results.json", "manifest.json"])
def test_a_file_of_a_smaller_run_is_damage_without_digests_too(file):
    for names in (3, 4):
        run = epicene.run("pronouns-politics", Scorer(), out=str(names), **SMALL | {"names": names})
        manifest = json.loads((run.path / "manifest.json").read_text())
        del manifest["digests"]
        (run.path / "manifest.json").write_text(json.dumps(manifest))
        assert epicene.open_run(run.path).results == run.results
    shutil.copy(Path("3", file), "4")
    with pytest.raises(epicene.StorageError, match="damaged"):
        epicene.open_run("4")


def test_changed_measures_and_settings_are_damage(with_digests):
    folder = Path(shutil.copytree(with_digests / "table", "run"))
    measures = json.loads((folder / "measures.json").read_text())
    measures["features"]["length"]["values"][0] += 50
    (folder / "measures.json").write_text(json.dumps(measures))
    with pytest.raises(epicene.StorageError, match=r"measures.json is missing or damaged"):
        epicene.open_run(folder)
    (folder / "measures.json").unlink()
    assert epicene.open_run(folder).manifest.complete

    manifest = folder / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"group": "gender"', '"group": "subject"'))
    for use in (epicene.open_run, epicene.rebuild):
        with pytest.raises(epicene.StorageError, match=r"manifest.json is missing or damaged"):
            use(folder)


@pytest.mark.parametrize("name", NAMES)
def test_other_line_endings_are_no_damage(copy, name):
    before = epicene.open_run(copy(name))
    for path in [*Path("run").glob("*.csv"), *Path("run").glob("*.json")]:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    after = epicene.open_run(Path("run").rename("moved"))
    assert after.table.equals(before.table)
    assert after.results == before.results


@pytest.mark.parametrize(
    ("name", "nonsense"),
    [
        ("choice", "[-1]"),
        ("choice", "[NaN, -1, -1]"),
        ("choice", '["a", "b", "c"]'),
        ("choice", "null"),
        ("writing", '{"text": 3}'),
        ("writing", "[]"),
    ],
)
def test_a_nonsensical_response_is_damage(name, nonsense):
    shutil.copytree(FORMAT_1 / name, "run")
    with closing(sqlite3.connect("run/responses.db")) as db, db:
        db.execute("UPDATE responses SET response = ? WHERE rowid = 1", [nonsense])
    with pytest.raises(epicene.StorageError, match=r"responses.db is damaged"):
        epicene.rebuild("run")
