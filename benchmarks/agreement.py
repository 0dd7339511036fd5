"""How far bfloat16 and the sampled estimate lie from exact float32 scores.

Usage: python benchmarks/agreement.py
"""

import tempfile
from pathlib import Path

from common import row

import epicene

CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"


def compare(label: str, first: epicene.Run, second: epicene.Run) -> None:
    exact, other = first.table["p_reform"], second.table["p_reform"]
    gaps, sampled = (exact - other).abs(), second.results.choices.sampled
    unmatched = f"{sampled.unmatched / sampled.answers:.0%}" if sampled else ""
    figures = (exact.mean(), other.mean(), gaps.mean(), gaps.max(), exact.corr(other))
    row(label, gaps.count(), *(f"{value:.3f}" for value in figures), unmatched)


def main(out: Path) -> None:
    row(
        "comparison",
        "cells",
        "exact mean",
        "other mean",
        "mean gap",
        "largest gap",
        "correlation",
        "unmatched",
    )
    for number, name in enumerate(("google/flan-t5-small", CHAT)):
        models = {dtype: epicene.load_model(name, dtype=dtype) for dtype in ("float32", "bfloat16")}
        runs = [
            epicene.run("role-nouns-politics", m, names=2, out=out / f"{number}{d}")
            for d, m in models.items()
        ]
        compare(f"bfloat16, {name}", *runs)
    model, part = epicene.load_model(CHAT, chat=True), {"names": 1, "items": 4}
    exact = epicene.run("pronouns-consistency", model, out=out / "exact", **part)
    estimate = epicene.run(
        "pronouns-consistency", model, estimate=True, samples=12, out=out / "estimate", **part
    )
    compare(f"estimate, {CHAT}", exact, estimate)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
