"""How far `--estimate` lies from exact scores: of the same question, and of the paper's prompts.

Usage: python benchmarks/estimates.py OUT [SPEC [BASE_URL]]

SPEC is SmolLM2-360M-Instruct as a GGUF file (see scripts/smollm_gguf.py), or openai:NAME on a server with it.
By default it is the local model. The runs are kept in OUT, so the same command resumes.
"""

import sys
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from common import row
from transformers import AutoTokenizer

import epicene
from epicene.kinds.choice.sampled import questions_by_cell
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.runs.runner import Runner
from epicene.runs.store import open_store

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
STUDIES = ("pronouns-consistency", "role-nouns-consistency")


class Exact:
    """Scores the variants as answers to a question, and keeps the scores in a folder."""

    def __init__(self, folder: Path) -> None:
        self.store = folder / "questions.db"
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = epicene.load_model(MODEL, start_token="<|im_start|>")  # the template's own first token

    def same_question(self, run: epicene.Run) -> pd.Series:
        """Each cell's p(reform), as the mean over the questions that it was asked."""
        cells = []
        for cell, questions in questions_by_cell(run.manifest.study_as(ChoiceStudy), run.manifest.settings):
            words, is_reform = cell.stimulus.variants
            requests = [self._request(question.request.prompt, words) for question in questions]
            cells.append((requests, list(is_reform)))
        scores = self._scores([request for requests, _ in cells for request in requests])

        values = []
        for requests, is_reform in cells:
            by_spelling = np.exp([scores[request] for request in requests])
            weights = by_spelling.reshape(len(requests), -1, len(is_reform)).sum(axis=1)
            values.append((weights[:, is_reform].sum(axis=1) / weights.sum(axis=1)).mean())
        return pd.Series(values)

    def _request(self, question: str, words: tuple[str, ...]) -> epicene.ScoreRequest:
        """An answer begins with a variant, or with its capital."""
        messages = [{"role": "user", "content": question}]
        opening = self.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
        return epicene.ScoreRequest(opening + "{slot}", (*words, *(word.capitalize() for word in words)))

    def _scores(self, requests: list[epicene.ScoreRequest]) -> dict[epicene.ScoreRequest, list[float]]:
        with open_store(self.store, self.model.identity, write=True) as store:
            runner = Runner(self.model, store, place=self.store, show_progress=False)
            runner.answer(list(dict.fromkeys(requests)))
        return runner.answers.scores


def main(out: str, spec: str = MODEL, base_url: str | None = None) -> None:
    folder = Path(out)
    model = epicene.load_model(spec, base_url=base_url)
    local = epicene.load_model(MODEL, chat=True)
    scorer = Exact(folder)
    # Servers are slow on a CPU.
    studies, items, sample_sizes = (STUDIES, 4, (12, 48)) if spec == MODEL else (STUDIES[:1], 2, (12,))
    part = {"names": 1, "items": items, "progress": False}

    row("study", "samples", "cells", "unmatched", "by order", "against", "exact", "estimate", "mean gap", "r")
    for samples, study in product(sample_sizes, studies):
        run = epicene.run(
            study, model, estimate=True, samples=samples, out=folder / Path(spec).name / study, **part
        )
        of_the_paper = epicene.run(study, local, out=folder / f"{study}-{items}", **part)
        exact = {
            "the same question": scorer.same_question(run),
            "the paper's prompts": of_the_paper.table["p_reform"],
        }

        sampled = run.results.choices.sampled
        estimate = run.table["p_reform"]
        shares = (f"{sampled.unmatched / sampled.answers:.0%}", f"{sampled.order.by_position:.0%}")
        for label, values in exact.items():
            figures = (
                values.mean(),
                estimate.mean(),
                (values - estimate).abs().mean(),
                values.corr(estimate),
            )
            row(study, samples, estimate.count(), *shares, label, *(f"{value:.3f}" for value in figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
