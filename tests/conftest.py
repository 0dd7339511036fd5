from functools import cache

import pytest
from common import REFERENCE
from hypothesis import HealthCheck, settings

import epicene
from epicene.cli import main
from tests.support.figures import without_figures
from tests.support.needs import need_from_hub, need_reference
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    """No test sees the user's keys or caches vectors in their home, and none writes into the checkout."""
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("epicene.kinds.writing.paper.vectors.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_figures():
    with without_figures():
        yield


@pytest.fixture(scope="session")
def reference():
    """The folder of published data."""
    need_reference(REFERENCE)
    return REFERENCE


@pytest.fixture(scope="session")
def pretrained():
    """Load a real model, once. An error in loading it fails the test."""

    @cache
    def load(name, **options):
        need_from_hub(name)
        model = epicene.load_model(name, device="cpu", **options)
        assert model.network
        return model

    return load


@pytest.fixture
def cli(capsys):
    """Run the command in this process. Returns its exit status, stdout and stderr."""

    def call(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code or 0, *capsys.readouterr()

    return call


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setattr("epicene.models.served.client.FIRST_WAIT", 0.01)
    servers = []

    def start(answer, port=0):
        servers.append(Server(answer, port))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
