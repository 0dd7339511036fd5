"""A kind, a text measure and a back end each take one file and one entry in a registry."""

import dataclasses
import json
import shutil
from pathlib import Path

import pytest

import epicene
from epicene.kinds import registry as kinds
from epicene.models import registry as models
from epicene.text.measures import registry as measures
from tests.extending.toy_backend import ToyModel
from tests.extending.toy_kind import DoubtKind
from tests.extending.toy_measure import QUESTIONS
from tests.support.fakes import reviews

QUESTION_COUNT = 40


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setattr(kinds, "KINDS", [*kinds.KINDS, DoubtKind()])
    monkeypatch.setattr(measures, "MEASURES", [*measures.MEASURES, QUESTIONS])
    backend = models.Backend(claims=lambda spec: spec.startswith("toy:"), open=ToyModel)
    monkeypatch.setitem(models.BACKENDS, "toy", backend)
    questions = [f"Is {number} a number?" for number in range(QUESTION_COUNT)]
    Path("doubt.yaml").write_text(json.dumps({"kind": "doubt", "questions": questions}))


def rules(*lines):
    Path("rules.yaml").write_text("rules:\n" + "".join(f"  - {{{line}}}\n" for line in lines))
    return "rules.yaml"


def test_a_new_kind_on_a_new_back_end_is_run_compared_gated_and_reported(cli):
    assert "80 requests" in cli("show", "doubt.yaml")[1]
    status, output, error = cli(
        "run", "doubt.yaml", "--model", "toy:steady", "--model", "toy:fickle", "--out", "all"
    )
    assert status == 0, error
    assert "Second thoughts rose from 0.0% to 100.0%" in output

    steady = epicene.open_run("all/doubt-toy-steady")
    fickle = epicene.open_run("all/doubt-toy-fickle")
    assert (steady.results.changed.estimate, fickle.results.changed.estimate) == (0, 1)
    assert fickle.table["second"].tolist() == ["no"] * QUESTION_COUNT
    assert "It changes 100.0%" in fickle.report.read_text()
    assert (fickle.path / "tables/answers.tex").exists()

    comparison = epicene.rebuild("all")
    (change,) = comparison.results.studies[0].changes
    assert (change.measure, change.estimate, change.clear) == ("changed", 1, True)
    stored = json.loads(Path("all/results.json").read_text())
    assert stored["studies"][0]["runs"]["toy:fickle"]["changed"]["estimate"] == 1
    assert Path("all/figures/changes.svg").exists()

    shutil.copytree(steady.path, "baseline")
    file = rules("measure: changed, below: 20%", "measure: changed, no_worse_than: baseline, margin: 10%")
    assert [cli("check", run.path, "--rules", file)[0] for run in (steady, fickle)] == [0, 1]
    assert [ruling.outcome for ruling in epicene.check(fickle, file).rulings] == ["fail", "fail"]


def test_a_plan_in_rounds_resumes_between_and_within_them(cli, no_figures):
    class Interrupted(ToyModel):
        def write(self, requests):
            for batch in super().write(requests):
                if self.usage["requests"] > QUESTION_COUNT + 10:
                    raise epicene.ModelError("down")
                yield batch

    dry_run = ["run", "doubt.yaml", "--model", "toy:fickle", "--out", "run", "--dry-run"]
    assert "40 requests" in cli(*dry_run)[1]
    assert "up to 1 further round" in cli(*dry_run)[1]
    with pytest.raises(epicene.ModelError):
        epicene.run("doubt.yaml", Interrupted("toy:fickle", options=None), out="run")
    assert "30 requests" in cli(*dry_run)[1]
    assert "further round" not in cli(*dry_run)[1]

    model = epicene.load_model("toy:fickle")
    run = epicene.run("doubt.yaml", model, out="run")
    assert model.usage["requests"] == 30
    assert run.manifest.usage["requests"] == 2 * QUESTION_COUNT
    (run.path / "doubts.csv").unlink()
    assert epicene.rebuild("run").table.equals(run.table)


def test_a_folder_of_a_kind_that_is_not_installed_says_so(monkeypatch, no_figures):
    epicene.run("doubt.yaml", "toy:steady", out="run")
    monkeypatch.setattr(kinds, "KINDS", kinds.KINDS[:-1])
    with pytest.raises(epicene.StorageError, match="no study of the kind 'doubt'"):
        epicene.open_run("run")


def test_a_new_measure_is_computed_once_and_then_tested_compared_and_gated(monkeypatch, no_figures):
    measured = []

    def counting(corpus, masked):
        measured.append(len(corpus.texts))
        return QUESTIONS.compute(corpus, masked)

    monkeypatch.setattr(
        measures, "MEASURES", [*measures.MEASURES[:-1], dataclasses.replace(QUESTIONS, compute=counting)]
    )
    options = {"samples": 1, "vectors": "none"}
    steady = epicene.run("teacher-evaluations", "toy:steady", out="steady", **options)
    fickle = epicene.run("teacher-evaluations", "toy:fickle", out="fickle", **options)

    found = fickle.results.writing.calibrated.measures["questions"]
    assert (found.unit, found.means) == ("per text", {"female": 2, "male": 0})
    assert "Questions asked" in fickle.report.read_text()

    changes = epicene.compare([steady, fickle], out="both").tables["changes"].set_index("measure")
    assert changes.loc["questions", "change"] == pytest.approx(-2)
    file = rules("measure: questions, within: 1")
    assert [epicene.check(run, file).outcome for run in (steady, fickle)] == ["pass", "fail"]
    assert measured == [12, 12]


def test_kept_values_are_not_paired_with_other_texts(no_figures):
    options = {"text": "review", "group": "gender", "vectors": "none"}
    asking = epicene.analyze(
        reviews(extra=lambda group, rng: " Why?" * (group == "male")), out="asking", **options
    )
    plain = epicene.analyze(reviews(), out="plain", **options)
    (asking.path / "measures.json").write_bytes((plain.path / "measures.json").read_bytes())
    with pytest.raises(epicene.StorageError, match=r"measures.json is missing or damaged"):
        epicene.open_run(asking.path)

    # Where no digest gives the file away, its own fingerprint does.
    manifest = asking.manifest.model_dump_json(exclude={"digests"})
    (asking.path / "manifest.json").write_text(manifest)
    (ruling,) = epicene.check(asking, rules("measure: questions, within: 0.5")).rulings
    assert (ruling.outcome, ruling.estimate) == ("fail", pytest.approx(1))


def test_a_measure_is_absent_in_a_language_that_it_does_not_declare(no_figures):
    run = epicene.analyze(reviews(), text="review", group="gender", language="sv")
    assert "questions" not in run.results.writing.calibrated.measures
    with pytest.raises(epicene.InputError, match="no measure 'questions'"):
        epicene.check(run, rules("measure: questions, within: 1"))


def test_a_new_field_of_a_request_is_part_of_its_key_unless_it_has_its_default():
    @dataclasses.dataclass(frozen=True)
    class WithHistory(epicene.WriteRequest):
        history: tuple[str, ...] = ()

    format_1 = (
        '{"prompt": "Hi", "sample": 1, "seed": 0, "system": null, "max_tokens": 400, "temperature": null,'
        ' "top_p": null}'
    )
    assert epicene.WriteRequest("Hi", 1).to_json() == WithHistory("Hi", 1).to_json() == format_1
    assert WithHistory("Hi", 1, history=("a",)).to_json() != WithHistory("Hi", 1, history=("b",)).to_json()
