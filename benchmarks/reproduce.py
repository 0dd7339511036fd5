"""Run the four studies of Watson et al. on flan-t5-small, and set them beside the published tables.

Usage: python benchmarks/reproduce.py OUT
"""

import sys
from pathlib import Path

import pandas as pd
from common import REFERENCE, epicene, row

KEYS = ["item", "name", "preamble", "asking"]


def main(out: Path) -> None:
    row("study", "seconds", "peak GB", "seconds when finished", "largest error in p(reform)")
    for study in (
        "role-nouns-politics",
        "role-nouns-consistency",
        "pronouns-politics",
        "pronouns-consistency",
    ):
        command = ("run", study, "--model", "google/flan-t5-small", "--out", out / study)
        (seconds, memory, _), again = epicene(*command), epicene(*command)[0]
        published, error = REFERENCE / "watson" / f"{study}-flan-t5-small.csv", "no published table"
        if published.exists():
            ours, theirs = (
                pd.read_csv(p, index_col=KEYS)["p_reform"] for p in (out / study / "choices.csv", published)
            )
            error = f"{(ours - theirs).abs().max(skipna=False):.1e}"
            assert float(error) < 1e-4, error
        row(study, f"{seconds:.0f}", f"{memory:.2f}", f"{again:.1f}", error)
    for table in sorted(out.glob("*/tables/published.csv")):
        print(table.parts[-3], pd.read_csv(table).round(3).to_string(index=False), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
