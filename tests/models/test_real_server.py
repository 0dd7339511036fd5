import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

import epicene
from tests.support.fakes import CHAT
from tests.support.programs import TINY_STUDY

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_figures")]


@pytest.fixture(scope="module")
def server(pretrained, tmp_path_factory):
    pretrained(CHAT)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [
        Path(sys.executable).with_name("transformers"),
        "serve",
        CHAT,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    log = tmp_path_factory.mktemp("server") / "log"
    with (
        log.open("w") as file,
        subprocess.Popen([*command, "--dtype", "float32"], stdout=file, stderr=file) as process,
    ):
        try:
            for _ in range(600):
                assert process.poll() is None, log.read_text()
                with suppress(httpx.TransportError):
                    httpx.get(f"http://127.0.0.1:{port}/health")
                    break
                time.sleep(0.2)
            yield (
                "--model",
                f"openai:{CHAT}",
                "--base-url",
                f"http://127.0.0.1:{port}/v1",
                "--concurrency",
                1,
                "--out",
                "run",
            )
        finally:
            process.kill()


def test_writing_study(server, cli):
    assert (
        cli(
            "run",
            "teacher-evaluations",
            *server,
            "--items",
            1,
            "--samples",
            4,
            "--max-tokens",
            10,
            "--vectors",
            "none",
        )[0]
        == 0
    )
    run = epicene.open_run("run")
    assert run.results.writing.texts.total == run.manifest.usage["requests"] == 8
    assert run.table["text"].str.contains("Woods").any()
    # The server decodes this model greedily, whatever the temperature. Its copies must not count as evidence.
    assert (run.table["text"].nunique(), run.results.writing.calibrated.p) == (2, None)


def test_estimated_choice_study(server, cli):
    Path("study.yaml").write_text(TINY_STUDY)
    status, output, _ = cli("run", "study.yaml", *server, "--estimate", "--samples", 2, "--max-tokens", 24)
    assert status == 0
    assert "(estimate)" in output
    assert epicene.open_run("run").results.choices.sampled.answers == 4


def test_exact_scoring_is_refused(server, cli):
    status, _, error = cli("run", "pronouns-politics", *server)
    assert status == 4
    assert "cannot score exactly" in error
