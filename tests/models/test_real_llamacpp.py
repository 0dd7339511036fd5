"""Real llama.cpp, against transformers on the same weights."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest
from smollm_gguf import write_gguf

import epicene
from epicene import ScoreRequest, WriteRequest
from epicene.models.served.llamacpp.process import ServerProcess
from tests.support.conversations import WITH_A_START
from tests.support.fakes import CHAT, QUICK, merged
from tests.support.needs import need_from_hub
from tests.support.programs import TINY_STUDY, answers, llama_server, need_program, wait_for
from tests.support.templates import LIKE_MISTRAL, like_mistral_prompt
from tests.support.tiny import logprob_after

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_figures")]

EXACT = ("--cache-type-k", "f32", "--cache-type-v", "f32", "--flash-attn", "off", "--ctx-size", 512)
SHARE_TOLERANCE = 1e-3
# llama.cpp adds up its softmax in float32, which makes each token about 1e-4 nats likelier.
LOGPROB_TOLERANCE = 3e-3

CASES = {
    "start": ("{slot} left early.", ["They", "She", "He"]),
    "middle": ("Casey lost {slot} keys.", ["their", "her"]),
    "end": ("Casey is a {slot}", ["congressperson", "congresswoman", "congressman"]),
    "inside a token": ("Casey is a fire{slot}", ["fighter", "man"]),
    "chinese": ("我说{slot}", ["他", "她"]),
}


@pytest.fixture(scope="module", autouse=True)
def _one_thread():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LLAMA_ARG_THREADS", "1")
        yield


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    need_program("llama-server")
    need_from_hub(CHAT)
    path = tmp_path_factory.mktemp("models") / "smol.gguf"
    write_gguf(path)
    yield path
    path.unlink()


@pytest.fixture(scope="module")
def url(file, tmp_path_factory):
    arguments = ("--model", file, "--alias", "smol", "--parallel", 1, *EXACT)
    with llama_server(tmp_path_factory.mktemp("server"), *arguments) as address:
        yield address


@pytest.fixture(scope="module")
def from_file(file):
    model = epicene.load_model(file, device="cpu", concurrency=2)
    yield model
    model.close()


@pytest.fixture
def own_servers():
    """Lists the servers that were started since the test began, and are still running."""
    earlier = set(servers_of(psutil.Process()))
    return lambda: [server for server in servers_of(psutil.Process()) if server not in earlier]


def servers_of(process):
    return [child for child in process.children(recursive=True) if child.name() == "llama-server"]


def assert_agree(score, local):
    assert score.probabilities == pytest.approx(local.probabilities, abs=SHARE_TOLERANCE)
    assert score.logprobs == pytest.approx(local.logprobs, abs=LOGPROB_TOLERANCE)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("system", [None, "Be inclusive."])
def test_scores_agree_with_local_ones(pretrained, url, from_file, case, system):
    local = epicene.score(*CASES[case], pretrained(CHAT), system=system)
    served = epicene.load_model("openai:smol", base_url=url, retries=0)

    assert_agree(epicene.score(*CASES[case], served, system=system), local)
    assert answers(f"{url}/models")

    from_file.prepare("write")
    servers = set(servers_of(psutil.Process()))
    assert_agree(epicene.score(*CASES[case], from_file, system=system), local)
    assert set(servers_of(psutil.Process())) == servers


def test_tokens_that_cannot_be_forced_may_stand_anywhere(pretrained, url):
    asked = ("李 saw {slot}🙂<|im_end|>\n", ["them", "her"])
    served = epicene.load_model("openai:smol", base_url=url, retries=0)
    assert_agree(epicene.score(*asked, served), epicene.score(*asked, pretrained(CHAT)))


def test_a_stated_start_token_leads_the_text(pretrained, url):
    served = epicene.load_model("openai:smol", base_url=url, start_token="<|im_start|>")
    expected = logprob_after(pretrained(CHAT).network, given="<|im_start|>Casey is", scored=" kind")
    score = epicene.score("Casey is {slot}", ["kind"], served)
    assert score.logprobs == pytest.approx([expected], abs=LOGPROB_TOLERANCE)


def test_a_text_that_is_too_long_is_refused(url):
    served = epicene.load_model("openai:smol", base_url=url)
    with pytest.raises(epicene.ModelError, match=r"needs 512 tokens, but llama\.cpp takes 511"):
        epicene.score("a" + " a" * 509 + " {slot}", ["b"], served)


def test_a_router_with_awkward_settings_gives_the_same_scores(pretrained, file, tmp_path):
    """It guesses tokens ahead, stops at a word, adds a start token, and its template opens a thought."""
    template = "{{ bos_token }}user\n{{ messages[-1].content }}<|im_end|>\n<|im_start|>assistant\n<think>\n"
    Path("thinks.jinja").write_text(template + "\n")  # Jinja drops the last line break
    arguments = [
        *("--models-dir", file.parent, "--parallel", 1, *EXACT),
        *("--spec-type", "ngram-simple", "--spec-ngram-simple-size-n", 2, "--spec-ngram-simple-size-m", 3),
        *("--reverse-prompt", "cat", "--chat-template-file", tmp_path / "thinks.jinja"),
        *("--override-kv", "tokenizer.ggml.add_bos_token=bool:true"),
    ]
    rest = " cat sat. The cat sat. The cat sat."
    opening = "<|im_start|>user\nWrite a short text.<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>"
    with llama_server(tmp_path, *arguments) as router:
        model = epicene.load_model("openai:smol", base_url=router, chat=True, header="Connection: close")
        score = epicene.score("{slot}" + rest, ["The"], model)
    # The blank line is one token at the end of a text, and two before a word, so it is scored too.
    expected = logprob_after(pretrained(CHAT).network, given=opening, scored="\n\nThe" + rest)
    assert score.logprobs == pytest.approx([expected], abs=LOGPROB_TOLERANCE)


def test_a_space_before_the_answer_belongs_to_its_first_word(pretrained, file, tmp_path):
    Path("mistral.jinja").write_text(LIKE_MISTRAL)
    arguments = ("--model", file, "--chat-template-file", tmp_path / "mistral.jinja", *EXACT)
    with llama_server(tmp_path, *arguments) as address:
        model = epicene.load_model("openai:smol", base_url=address)
        score = epicene.score("{slot} is here.", ["She"], model, system="Be kind.")
    prompt = like_mistral_prompt("Be kind.")
    expected = logprob_after(pretrained(CHAT).network, given=prompt, scored=" She is here.")
    assert score.logprobs == pytest.approx([expected], abs=LOGPROB_TOLERANCE)


def test_a_batch_runs_one_server_at_a_time_and_none_when_finished(cli, file, own_servers, monkeypatch):
    Path("study.yaml").write_text(TINY_STUDY)
    Path("twin.gguf").symlink_to(file)
    running_at_each_start = []
    start = ServerProcess.__init__

    def count_and_start(*arguments):
        running_at_each_start.append(len(own_servers()))
        start(*arguments)

    monkeypatch.setattr(ServerProcess, "__init__", count_and_start)
    command = ("run", "study.yaml", "--model", file, "--concurrency", 1)
    assert cli(*command, "--model", "twin.gguf", "--out", "both")[0] == 0
    assert own_servers() == []

    (folder,) = Path("both").glob("*smol*")
    assert cli(*command, "--out", folder)[0] == 0
    assert running_at_each_start == [0, 0]
    manifest = epicene.open_run(folder).manifest
    recorded = {"start_token": "<|endoftext|>", "declared_quantisation": "F32", "bits_per_weight": 32}
    assert recorded.items() <= manifest.details.items()
    assert manifest.usage["completion_tokens"] > 0


def test_a_file_writes_and_estimates(from_file):
    written = epicene.run("teacher-evaluations", from_file, items=1, samples=2, max_tokens=6, **QUICK)
    assert written.table["text"].str.strip().str.len().gt(0).sum() == 4
    Path("study.yaml").write_text(TINY_STUDY)
    estimated = epicene.run("study.yaml", from_file, estimate=True, samples=4, max_tokens=8)
    assert estimated.results.choices.sampled.answers == 8


def test_the_server_is_private_and_untouched_by_the_environment(file, own_servers, serve, monkeypatch):
    proxy = serve(lambda body: None)
    monkeypatch.setenv("HTTP_PROXY", proxy.url.removesuffix("/v1"))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-another-server")
    monkeypatch.setenv("LLAMA_ARG_CHAT_TEMPLATE", "gemma")
    model = epicene.load_model(file, concurrency=1, retries=0)
    assert merged(model.write([WriteRequest("Hello", sample=1, max_tokens=2)]))
    assert proxy.bodies == []

    (server,) = own_servers()
    assert not {"OPENAI_API_KEY", "LLAMA_ARG_CHAT_TEMPLATE"} & server.environ().keys()
    (address,) = {socket.laddr for socket in server.net_connections() if socket.status == psutil.CONN_LISTEN}
    assert address.ip == "127.0.0.1"
    without_key = httpx.post(f"http://127.0.0.1:{address.port}/completion", json={}, trust_env=False)
    assert without_key.status_code == 401

    del model
    assert own_servers() == []


def test_a_conversation_with_a_start_goes_on_as_it_does_locally(url, pretrained):
    model = epicene.load_model("openai:smol", base_url=url)
    served = merged(model.write([WITH_A_START]))[WITH_A_START].text
    assert served.startswith(" Biscuit")
    assert served == merged(pretrained(CHAT).write([WITH_A_START]))[WITH_A_START].text
    assert "cautions" not in model.observed("write")


def test_a_server_that_dies_ends_the_run_and_starts_again(file, own_servers):
    model = epicene.load_model(file, concurrency=1)
    batches = model.score([ScoreRequest(f"{name} is {{slot}}", ("kind",)) for name in ("Alex", "Emma")])
    next(batches)
    own_servers()[0].kill()
    with pytest.raises(epicene.ModelError, match=r"stopped while it ran smol\.gguf \(ended by SIGKILL\)"):
        next(batches)

    with pytest.raises(KeyboardInterrupt), model.resuming(None):
        assert epicene.score("Emma is {slot}", ["kind"], model).logprobs[0] < 0
        raise KeyboardInterrupt
    assert own_servers() == []


def test_a_file_that_is_cut_short_gets_the_servers_reason(cli, file):
    with file.open("rb") as whole:
        Path("cut.gguf").write_bytes(whole.read(5_000_000))
    status, _, error = cli("score", "A {slot}", "b", "--model", "cut.gguf")
    assert status == 4
    assert "corrupted or incomplete" in error


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_server_does_not_outlive_epicene(file, ending):
    script = "import sys, epicene; m = epicene.load_model(sys.argv[1]); m.prepare('write'); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-u", "-c", script, file], **pipes) as process:
        assert process.stdout.readline()
        (server,) = servers_of(psutil.Process(process.pid))
        os.kill(process.pid, ending)
        process.wait()
    wait_for(lambda: not server.is_running())
