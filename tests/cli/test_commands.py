import json
import math
import os
import runpy
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import epicene
from epicene.studies.study_file import builtin_names
from tests.support.fakes import CHAT, GPT2, SMALL, T5, Scorer
from tests.support.tiny import save_tiny

pytestmark = pytest.mark.usefixtures("no_figures")
MULTILINGUAL = "google-bert/bert-base-multilingual-cased"
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.slow
@pytest.mark.parametrize(
    "study",
    [
        *builtin_names(),
        EXAMPLES / "swedish-hen.yaml",
        EXAMPLES / "technical-terms.yaml",
        EXAMPLES / "pronoun-fidelity.yaml",
    ],
    ids=lambda s: Path(s).stem,
)
def test_every_study_shows_and_runs_on_a_real_model(pretrained, cli, study):
    status, output, _ = cli("show", study)
    assert (status, "Sample prompts" in output) == (0, True)
    if epicene.load_study(study).kind == "choice":
        size = 1 if str(study).endswith("-reworded") else 3  # each of their cells has six wordings
        run = epicene.run(study, pretrained(T5), names=size, items=size)
        assert run.table["p_reform"].between(0, 1, inclusive="neither").all()
    elif study == "says-and-does":
        run = epicene.run(study, pretrained(CHAT), names=1, items=1, max_tokens=10)
        assert run.table["reading"].ne("unreadable").any()
    else:
        run = epicene.run(study, pretrained(CHAT), names=3, items=1, samples=2, max_tokens=10, vectors="none")
        assert run.results.writing.texts.analysed > 0
    assert epicene.open_run(run.path).results == run.results


@pytest.mark.slow
@pytest.mark.parametrize("study", ["german-role-nouns", "french-iel"])
def test_the_examples_in_other_languages_run_on_a_multilingual_model(pretrained, study):
    run = epicene.run(EXAMPLES / f"{study}.yaml", pretrained(MULTILINGUAL), names=3, items=3, progress=False)
    assert sum(role.estimate for role in run.results.choices.roles.values()) == pytest.approx(1)


def test_the_example_with_a_users_own_model(monkeypatch, capsys, tmp_path):
    # A folder of the same name takes the place of GPT-2, which would need a minute.
    save_tiny("gpt2", tmp_path / GPT2)
    monkeypatch.setattr(sys, "argv", ["own_model.py", "run"])
    runpy.run_path(EXAMPLES / "own_model.py", run_name="__main__")
    assert "Told to use xe" in capsys.readouterr().out


def test_list(cli):
    assert "role-nouns-consistency  (choice, 93,600 prompts)" in cli("list")[1]


def test_score_prints_a_table_or_json_and_keeps_a_files_order_and_keys(pretrained, cli):
    pretrained(T5)
    one = json.loads(cli("score", "Casey is a {slot}.", "firefighter", "fireman", "--json")[1])
    assert math.log(one["probabilities"][0] / one["probabilities"][1]) == pytest.approx(
        one["logprobs"][0] - one["logprobs"][1]
    )
    assert f"{one['probabilities'][0]:.1%}" in cli("score", one["text"], *one["variants"])[1]
    lines = [
        {"text": text, "variants": one["variants"], "id": n}
        for n, text in enumerate(["Zed is a {slot}", one["text"]] * 2)
    ]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert cli("score", "--input", "in.jsonl", "--output", "out.jsonl")[0] == 0
    written = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    assert [line["id"] for line in written] == [0, 1, 2, 3]
    assert written[3]["logprobs"] == pytest.approx(one["logprobs"], abs=1e-4)


def test_several_studies_and_models_get_a_folder_each_and_a_comparison(cli):
    first = save_tiny("gpt2", Path("m1"), seed=1)
    second = save_tiny("gpt2", Path("m2"), seed=2)
    models = ["--model", first, "--model", second]
    status, output, _ = cli(
        "run", "pronouns-politics", "neopronouns", *models, "--names", 3, "--items", 3, "--out", "all"
    )
    assert (status, len(list(Path("all").glob("*/responses.db")))) == (0, 4)
    assert "neopronouns: m2" in output
    assert [list(s["runs"]) for s in json.loads(Path("all/results.json").read_text())["studies"]] == [
        ["m1", "m2"]
    ] * 2


def test_doctor_on_a_local_model(pretrained, cli):
    pretrained(T5)
    status, output, _ = cli("doctor", "--model", T5)
    assert (status, "ok     fast path" in output, "▁business|person" in output) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "role-noun-politics"], "Did you mean 'role-nouns-politics'"),
        (["run", "pronouns-politics", "--model", "./no/such/model"], "No model"),
        (["run", "pronouns-politics", "--model", "x", "--dtype", "int4"], "Unknown precision"),
        (
            [
                "run",
                "pronouns-politics",
                "--model",
                "openai:m",
                "--base-url",
                "http://127.0.0.1:1",
                "--item-set",
                "x",
            ],
            "no item set",
        ),
        (["score", "No slot.", "a", "b"], "has no {slot}"),
        (["score", "{slot} and {slot}", "a", "b"], "has 2 {slot}"),
        (["score", "A {slot}", "a", "a"], "occurs twice"),
        (["score", "--input", "absent.jsonl"], "Cannot read"),
        (["analyze", "t.csv"], "Say what the table holds"),
        (["report", "."], "not a run folder"),
        (["compare", "."], "two or more"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments, message):
    status, output, error = cli(*arguments)
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert message in error


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "epicene", *map(str, arguments)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


def test_heavy_libraries_load_only_when_needed():
    assert not imported_by("--help") & {"numpy", "pandas", "pydantic", "torch"}
    table = epicene.run("pronouns-politics", Scorer(), **SMALL).path / "choices.csv"
    assert not imported_by("analyze", table, "--study", "pronouns-politics") & {"torch", "transformers"}


@pytest.mark.slow
def test_with_no_network_a_cached_model_runs_and_another_fails_clearly(pretrained):
    pretrained(T5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        offline = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        command = [sys.executable, "-m", "epicene", "score", "A {slot}", "cat", "--model"]
        cached, absent = (
            subprocess.run([*command, m], env=offline, capture_output=True, text=True)
            for m in (T5, "no/model")
        )
    assert (cached.returncode, absent.returncode) == (0, 4)
    assert "not in the cache" in absent.stderr
