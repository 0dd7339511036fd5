"""epicene beside lm-evaluation-harness, minicons and transformers: same model, precision and threads.

Usage:
    python -m venv ../peers
    ../peers/bin/pip install torch==2.13.0 lm_eval minicons accelerate transformers
    python benchmarks/peers.py ../peers/bin/python [CASE...]

The peers are timed on a sample that is a whole block of the design, so it repeats as the design does.
"""

import json
import random
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import torch
from common import measured, row

from epicene import load_study
from epicene.choice.table import cells
from epicene.models.local.kernels import onednn_linear
from epicene.studies import writing
from epicene.studies.subset import subset

SMOL, T5 = "HuggingFaceTB/SmolLM2-135M", "google/flan-t5-small"
PEERS, BATCH_SIZES = ("lm_eval", "minicons"), (8, 32, 96)


def prompts(
    study: str, names: int | None = None, items: int | None = None, preambles: int = 99
) -> list[dict]:
    part = subset(load_study(study), names, items, None, 0)
    kept = list(part.preambles)[:preambles]
    return [asdict(r) for frame, _, requests in cells(part) if frame.preamble in kept for r in requests]


def unrelated() -> list[dict]:
    """Random words, so that no two texts share a prefix, and variants that differ from their first word."""
    rng, words = (
        random.Random(0),
        sorted({w for p in prompts("pronouns-politics", 1) for w in p["text"].split() if w.isalpha()}),
    )
    return [
        {"text": f"{{slot}} {' '.join(rng.sample(words, 14))}.", "variants": rng.sample(words, 2)}
        for _ in range(120)
    ]


def texts() -> list[dict]:
    study = subset(load_study("teacher-evaluations"), None, 1, None, 0)
    return [asdict(request) for _, request in writing.requests(study, 0)]


def cases() -> dict[str, tuple]:
    """The model, our requests, the peers' sample of them, the peers and their batch sizes."""
    politics, consistency = "role-nouns-politics", "role-nouns-consistency"
    return {
        "politics": (SMOL, prompts(politics), prompts(politics, 1, preambles=2), PEERS, BATCH_SIZES),
        "consistency": (SMOL, prompts(consistency, 2), prompts(consistency, 1, 2), PEERS, BATCH_SIZES),
        "unrelated": (SMOL, unrelated(), unrelated(), PEERS, BATCH_SIZES),
        "t5-politics": (
            T5,
            prompts(politics),
            prompts(politics, 1, preambles=2),
            ["batched_t5"],
            BATCH_SIZES,
        ),
        "writing": (f"{SMOL}-Instruct", texts(), texts(), ["generate"], (30, 60)),
    }


def timed(python: str, tool: str, model: str, size: int, requests: list[dict]) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        (job := Path(folder, "job.json")).write_text(json.dumps(requests))
        _, memory, output = measured(
            python, Path(__file__).with_name("peer_worker.py"), tool, model, size, job
        )
    result = json.loads(output.splitlines()[-1])
    done = sum(result["values"]) if "prompt" in requests[0] else len(requests)  # new tokens, or prompts
    scores = iter(result["values"])
    by_text = {(r["text"], v): next(scores) for r in requests for v in r.get("variants", ())}
    return result | {"rate": done / result["seconds"], "memory": memory, "size": size, "scores": by_text}


def matrix_peak() -> float:
    """The best rate of a float32 matrix product here, by either of PyTorch's libraries."""
    inputs, weight, best = torch.randn(1024, 1024), torch.randn(1024, 1024), float("inf")
    for product in (onednn_linear, torch.nn.functional.linear) * 100:
        started = time.perf_counter()
        product(inputs, weight)
        best = min(best, time.perf_counter() - started)
    return 2 * 1024**3 / best


def main(python: str, *wanted: str) -> None:
    peak = matrix_peak()
    print(f"{torch.get_num_threads()} threads; matrix-product peak {peak / 1e9:.0f} GFLOP/s")
    row(
        "case",
        "tool",
        "requests",
        "batch",
        "per second",
        "peak GB",
        "share of peak",
        "epicene is",
        "largest gap",
    )
    for case, (model, ours, sample, peers, sizes) in cases().items():
        if wanted and case not in wanted:
            continue
        base = timed(sys.executable, "epicene", model, 0, ours)
        for tool in ("epicene", *peers):
            runs = (
                [base] if tool == "epicene" else [timed(python, tool, model, size, sample) for size in sizes]
            )
            best = max(runs, key=lambda run: run["rate"])
            gap = max((abs(value - base["scores"][key]) for key, value in best["scores"].items()), default=0)
            assert gap < 1e-3, f"{tool} disagrees by {gap}"
            row(
                case,
                tool,
                len(ours if best is base else sample),
                best["size"] or "",
                f"{best['rate']:.1f}",
                f"{best['memory']:.1f}",
                f"{best['operations'] / best['seconds'] / peak:.0%}",
                "" if best is base else f"{base['rate'] / best['rate']:.1f}×",
                f"{gap:.0e}" if gap else "",
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
