"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from pathlib import Path

REFERENCE = Path(os.environ.get("EPICENE_REFERENCE", Path(__file__).parents[2] / "shared" / "reference"))


def measured(*command: object) -> tuple[float, float, str]:
    """Run a command alone. Returns its seconds, its peak memory in GB, and what it printed."""
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e9, output


def epicene(*arguments: object) -> tuple[float, float, str]:
    return measured(sys.executable, "-m", "epicene", *arguments)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
