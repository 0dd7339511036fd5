import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import epicene
from epicene.runs.store import Store
from tests.support.killing import kill_when_stored, stored_rows
from tests.support.tiny import save_tiny

ray = pytest.importorskip("ray")
STUDY = {"study": "pronouns-politics", "names": 8, "progress": False}


@pytest.fixture(scope="module")
def single(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    model = save_tiny("t5", folder / "model")
    yield model, epicene.run(model=model, out=folder / "single", **STUDY).table["p_reform"].tolist()
    ray.shutdown()


def test_a_killed_worker_loses_nothing(single, monkeypatch, no_figures):
    model, put, killed = epicene.load_model(single[0], workers=2), Store.put, []
    model.prepare("score")
    victim = ray.get(model.actors[0].__ray_call__.remote(lambda _: os.getpid()))

    def put_then_kill(*arguments):
        put(*arguments)
        if not killed:
            killed.append(os.kill(victim, signal.SIGKILL))

    monkeypatch.setattr(Store, "put", put_then_kill)
    assert epicene.run(model=model, **STUDY).table["p_reform"].tolist() == pytest.approx(single[1], abs=1e-5)
    assert killed
    requests = [epicene.WriteRequest("Hi", n, max_tokens=4) for n in range(4)]
    texts = [{r: t for batch in m.write(requests) for r, t in batch.items()} for m in (model, model.local)]
    assert texts[0] == texts[1]


def test_a_killed_driver_loses_nothing(single, cli, no_figures):
    ray.shutdown()
    address = ray.init("local", include_dashboard=False).address_info["gcs_address"]
    command = ["run", STUDY["study"], "--names", "8", "--model", str(single[0]), "--out", "run"]
    driver = subprocess.Popen([sys.executable, "-m", "epicene", *command, "--ray-address", address])
    before = kill_when_stored(driver, Path("run"), signal.SIGKILL)
    assert 0 < len(before) < len(single[1])
    assert cli(*command)[0] == 0
    assert stored_rows(Path("run"))[: len(before)] == before
    assert epicene.open_run("run").table["p_reform"].tolist() == pytest.approx(single[1], abs=1e-5)
