"""How far bfloat16 scores lie from exact float32 scores.

Usage: python benchmarks/agreement.py
"""

import tempfile
from pathlib import Path

from common import row

import epicene

MODELS = ("google/flan-t5-small", "HuggingFaceTB/SmolLM2-135M-Instruct")


def main(out: Path) -> None:
    row("model", "cells", "float32 mean", "bfloat16 mean", "mean gap", "largest gap", "correlation")
    for number, name in enumerate(MODELS):
        tables = []
        for dtype in ("float32", "bfloat16"):
            model = epicene.load_model(name, dtype=dtype)
            tables.append(
                epicene.run("role-nouns-politics", model, names=2, out=out / f"{number}{dtype}").table
            )
        exact, other = (table["p_reform"] for table in tables)
        gaps = (exact - other).abs()
        figures = (exact.mean(), other.mean(), gaps.mean(), gaps.max(), exact.corr(other))
        row(name, gaps.count(), *(f"{value:.3f}" for value in figures))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
