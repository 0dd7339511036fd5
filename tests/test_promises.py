"""Programs and stored files from a release keep working. The fixtures are added to, never regenerated."""

import dataclasses
import inspect
import json
import pickle
import shutil
from pathlib import Path

import pytest
from command_reference import commands

import epicene
from tests.support.fakes import QUICK, Scorer, Writer, snapshot

FIXTURES = Path(__file__).parent / "fixtures"
pytestmark = pytest.mark.usefixtures("no_figures")


def interface():
    def members(thing):
        if not inspect.isclass(thing):
            return [
                f"{p.name}={p.default!r}" if p.default is not p.empty else p.name
                for p in inspect.signature(thing).parameters.values()
            ]
        fields = (
            [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        )
        inherited = {*dir(Exception), *fields}
        return fields + [name for name in dir(thing) if name[0] != "_" and name not in inherited]

    python = {name: members(getattr(epicene, name)) for name in epicene.__all__}
    return python | {
        f"epicene {name}": [p.opts[0] for p in command.params] for name, command in commands().items()
    }


def test_the_public_interface_is_the_pinned_one():
    assert interface() == json.loads((FIXTURES / "interface.json").read_text())


def assert_holds(old, new, place=""):
    """Every released key is still there, with the same numbers. Sentences may be reworded."""
    if isinstance(old, dict):
        for key in old.keys() - {"findings", "notes", "note"}:
            assert_holds(old[key], new[key], f"{place}/{key}")
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_holds(*pair, place)
    else:
        assert new == (pytest.approx(old, rel=1e-3, abs=1e-5) if isinstance(old, float) else old), place


@pytest.mark.parametrize("name", ["choice", "writing", "revision", "table"])
def test_a_format_1_folder_opens_and_rebuilds(name):
    folder = Path(shutil.copytree(FIXTURES / "format-1" / name, name))
    stored = json.loads((folder / "results.json").read_text())
    assert_holds(stored, json.loads(epicene.open_run(folder).results.to_json()))
    for table in folder.glob("*.csv") if name != "table" else ():
        table.unlink()  # so that it must come from the store
    assert_holds(stored, json.loads(epicene.rebuild(folder).results.to_json()))


def with_intervals_apart(results):
    """The results without their intervals and tests, and the intervals of shares by their place."""
    intervals = {}

    def without(part, place):
        if not isinstance(part, dict):
            return part
        if part.get("ci") and "choices" in place and "contrasts" not in place:
            intervals[place] = part["ci"]
        uncertainty = {"ci", "p_adjusted", "detectable", "p"} if "ci" in part else set()
        return {key: without(part[key], (*place, key)) for key in part.keys() - uncertainty}

    return without(results, ()), intervals


def test_a_format_1_estimate_opens_as_it_was_and_is_corrected_when_rebuilt():
    """Its intervals left out the unmatched answers, and its lean was another quantity than the exact one."""
    folder = Path(shutil.copytree(FIXTURES / "format-1" / "estimate", "estimate"))
    stored = json.loads((folder / "results.json").read_text())
    assert_holds(stored, json.loads(epicene.open_run(folder).results.to_json()))

    (folder / "choices.csv").unlink()
    rebuilt = json.loads(epicene.rebuild(folder).results.to_json())
    assert (
        stored["politics"]["groups"].pop("calibrated").keys()
        <= rebuilt["politics"]["groups"]["calibrated"].keys()
    )
    old, old_intervals = with_intervals_apart(stored)
    new, new_intervals = with_intervals_apart(rebuilt)
    assert_holds(old, new)
    (old_low, old_high), (low, high) = (
        old_intervals["choices", "p_reform"],
        new_intervals["choices", "p_reform"],
    )
    assert low < old_low < old_high < high


@pytest.mark.parametrize("name", ["choice", "writing", "revision"])
def test_any_run_can_be_asked_for_any_part_of_format_1(name):
    run = epicene.open_run(FIXTURES / "format-1" / name)
    stored = json.loads((run.path / "results.json").read_text())
    for part in ("politics", "consistency", "choices", "writing"):
        assert (getattr(run.results, part) is not None) == (part in stored)
    assert run.manifest.kind == run.manifest.study.kind == name.replace("revision", "writing")
    assert pickle.loads(pickle.dumps(run.results)) == run.results


def test_a_format_1_folder_of_texts_is_checked_without_being_written_to():
    folder = Path(shutil.copytree(FIXTURES / "format-1" / "writing", "writing"))
    before = snapshot(folder)
    Path("rules.yaml").write_text("rules: [{measure: length, within: 100}]")
    (ruling,) = epicene.check(folder, "rules.yaml").rulings
    stored = epicene.open_run(folder).results.writing.calibrated.measures["length"].gaps["male"]
    assert ruling.ci == pytest.approx(stored.ci)
    assert snapshot(folder) == before


def test_format_1_studies_resume_their_folders_without_a_request():
    shutil.copytree(FIXTURES / "format-1", ".", dirs_exist_ok=True)
    scorer, writer = Scorer(), Writer()
    epicene.run("study.yaml", scorer, out="choice")
    epicene.run("teacher-evaluations", writer, items=2, samples=4, out="writing", **QUICK)
    epicene.run("revision", writer, items=14, samples=1, out="revision", **QUICK)
    sampled = epicene.open_run("estimate").manifest.settings.samples
    epicene.run("study.yaml", writer, estimate=True, samples=sampled, out="estimate")
    assert scorer.asked == writer.asked == []
    assert epicene.rebuild("comparison").results.studies[0].baseline == "fake"
