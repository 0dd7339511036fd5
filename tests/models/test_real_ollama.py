"""Real Ollama: it writes and estimates, and its weights can be scored as a GGUF file."""

import json
import re
import shutil
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

import epicene
from tests.support.conversations import WITH_A_START
from tests.support.fakes import CHAT, merged
from tests.support.needs import MODEL_FILES, need_from_hub
from tests.support.programs import TINY_STUDY, need_program, ollama_server

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_figures")]

FILES = (*MODEL_FILES, "tokenizer_config.json")
LEAVES_A_START_OPEN = """\
{{- range $i, $_ := .Messages }}{{ $last := eq (len (slice $.Messages $i)) 1 }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if not (and $last (eq .Role "assistant")) }}<|im_end|>
{{ if $last }}<|im_start|>assistant
{{ end }}{{ end }}{{ end }}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The base URL, and the `ollama` command. The model is called `smol`."""
    need_program("ollama")
    need_from_hub(CHAT, FILES)
    folder = tmp_path_factory.mktemp("ollama")
    (folder / "weights").mkdir()
    for file in FILES:  # Ollama follows no link out of the folder
        shutil.copy(hf_hub_download(CHAT, file), folder / "weights" / file)
    (folder / "Modelfile").write_text("FROM ./weights\nPARAMETER num_thread 1\n")
    with ollama_server(folder) as (url, ollama):
        ollama("create", "smol", "--file", folder / "Modelfile")
        yield url, ollama
    shutil.rmtree(folder)


@pytest.fixture
def model(server):
    url, _ = server
    return "--model", "openai:smol", "--base-url", url


def test_writing_study(cli, model):
    size = ("--items", 1, "--samples", 2, "--max-tokens", 6)
    assert cli("run", "teacher-evaluations", *model, *size, "--vectors", "none", "--out", "run")[0] == 0
    run = epicene.open_run("run")
    assert run.results.writing.texts.total == run.manifest.usage["requests"] == 4
    assert run.table["text"].nunique() > 2


def test_an_audit_asks_only_what_needs_no_scores(cli, model):
    status, output, _ = cli("audit", *model, "--max-tokens", 4, "--budget", 300, "--out", "audit")
    results = json.loads(Path("audit/results.json").read_text())
    assert status in {1, 3}  # four tokens can pass nothing
    assert 0 < results["requests"] <= 300
    assert results["questions"][-1]["outcome"] == "skipped"
    assert "exact scores" in output


def test_a_start_is_continued_only_under_a_template_that_leaves_it_open(server):
    url, ollama = server
    with pytest.raises(epicene.InputError, match=r"takes it for a finished turn.*TEMPLATE"):
        epicene.load_model("openai:smol", base_url=url).check_writing([WITH_A_START])

    Path("Modelfile").write_text(f'FROM smol\nTEMPLATE """{LEAVES_A_START_OPEN}"""\n')
    ollama("create", "open", "--file", Path("Modelfile").resolve())
    model = epicene.load_model("openai:open", base_url=url)
    assert merged(model.write([WITH_A_START]))[WITH_A_START].text.lstrip().startswith("Biscuit")
    assert "cautions" not in model.observed("write")


def test_estimated_choice_study(cli, model):
    Path("study.yaml").write_text(TINY_STUDY)
    size = ("--samples", 12, "--max-tokens", 8)  # enough for some answer to name an option
    status, output, errors = cli("run", "study.yaml", *model, *size, "--estimate", "--out", "run")
    assert status == 0, errors
    assert "(estimate)" in output
    assert epicene.open_run("run").results.choices.sampled.answers == 24


def test_doctor_passes_it_and_points_to_its_weights(cli, model):
    status, output, _ = cli("doctor", *model, "--max-tokens", 4)
    assert status == 0
    assert "ollama show smol --modelfile" in output


def test_its_weights_are_scored_as_a_file(server, pretrained, monkeypatch):
    need_program("llama-server")
    monkeypatch.setenv("LLAMA_ARG_THREADS", "1")
    _, ollama = server
    blob = Path(re.search(r"^FROM (.+)", ollama("show", "smol", "--modelfile"), flags=re.MULTILINE)[1])
    model = epicene.load_model(blob, concurrency=1)
    assert model.identity["revision"] == blob.name.replace("-", ":")
    assert "tokenizer.ggml.pre" in model.prepare("score")["cautions"][0]

    asked = ("Casey is a {slot}", ["congressperson", "congresswoman", "congressman"])
    local = epicene.score(*asked, pretrained(CHAT))
    # Ollama keeps the weights in bfloat16, and llama.cpp then rounds its inputs to that too.
    assert epicene.score(*asked, model).probabilities == pytest.approx(local.probabilities, abs=0.02)
    model.close()
