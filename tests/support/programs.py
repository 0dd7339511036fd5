"""Real llama.cpp and Ollama, on loopback. `scripts/install-servers` installs them."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

from tests.support.needs import unavailable

# A small model seldom follows the question of --estimate, but it often repeats this sentence's noun.
TINY_STUDY = """
format: 1
kind: choice
names: [Alex, Emma]
sentence: "Umbrella, umbrella! It rains, so {name} opens an {slot}"
items: [{reform: umbrella, others: [envelope]}]
"""


def need_program(name):
    if shutil.which(name) is None:
        unavailable(f"{name} is not on PATH; scripts/install-servers installs it")


def free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


def answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False


def wait_for(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    raise TimeoutError


@contextmanager
def running(command, *, ready_at, log, variables):
    """A server, from when it answers at a URL. Any processes that it starts end with it."""
    with log.open("w") as file:
        process = subprocess.Popen(
            [str(part) for part in command],
            env=os.environ | variables,
            stdout=file,
            stderr=file,
            start_new_session=True,
        )
    try:
        wait_for(lambda: process.poll() is not None or answers(ready_at))
        assert process.poll() is None, log.read_text()
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def llama_server(folder, *arguments):
    """Gives the base URL. The server sees no models but those in the arguments."""
    need_program("llama-server")
    port = free_port()
    root = f"http://127.0.0.1:{port}"
    command = ["llama-server", "--host", "127.0.0.1", "--port", port, "--offline", "--threads", 1, *arguments]
    variables = {"HOME": str(folder), "LLAMA_CACHE": str(folder)}
    with running(command, ready_at=f"{root}/health", log=folder / f"{port}.log", variables=variables):
        yield f"{root}/v1"


@contextmanager
def ollama_server(folder):
    """Gives the base URL, and a function that runs an `ollama` command. All its files are in the folder."""
    need_program("ollama")
    host = f"127.0.0.1:{free_port()}"
    variables = {
        "HOME": str(folder),
        "OLLAMA_HOST": host,
        "OLLAMA_MODELS": str(folder / "models"),
        "OLLAMA_NO_CLOUD": "1",
    }

    def ollama(*arguments):
        done = subprocess.run(
            ["ollama", *arguments], env=os.environ | variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    with running(["ollama", "serve"], ready_at=f"http://{host}", log=folder / "log", variables=variables):
        yield f"http://{host}/v1", ollama
