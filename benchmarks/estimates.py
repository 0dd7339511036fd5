"""How far `--estimate` lies from exact scores: of the same question, and of the paper's prompts.

Usage: python benchmarks/estimates.py OUT [SPEC [BASE_URL]]

SPEC is SmolLM2-360M-Instruct as a GGUF file (see scripts/smollm_gguf.py), or openai:NAME on a server with it.
By default it is the local model. The runs are kept in OUT, so the same command resumes.
"""

import json
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from common import row
from transformers import AutoModelForCausalLM, AutoTokenizer

import epicene
from epicene.kinds.choice.sampled import questions_by_cell
from epicene.kinds.choice.schema import ChoiceStudy

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
STUDIES = ("pronouns-consistency", "role-nouns-consistency")
PART = {"names": 1, "items": 4, "progress": False}
JSON_START = '{"answer": "'


@cache
def network():
    return AutoTokenizer.from_pretrained(MODEL), AutoModelForCausalLM.from_pretrained(
        MODEL, dtype=torch.float32
    )


@torch.inference_mode()
def probabilities(prompt: str, start: str, answers: list[str]) -> np.ndarray:
    """The probability of each answer after its start, by plain forward passes."""
    tokenizer, model = network()
    messages = [{"role": "user", "content": prompt}]
    opening = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True) + start
    given = model(torch.tensor([tokenizer.encode(opening)]), logits_to_keep=1)
    found = []
    for answer in answers:
        first, *rest = ids = tokenizer.encode(answer)
        logprob = given.logits[0, -1].log_softmax(-1)[first]
        if rest:
            later = model(torch.tensor([ids[:-1]]), past_key_values=given.past_key_values).logits[0]
            logprob += later.log_softmax(-1)[range(len(rest)), rest].sum()
            given.past_key_values.crop(-len(rest))
        found.append(logprob.exp().item())
    return np.array(found)


def exact_shares(prompt: str, variants: list[str], *, is_held: bool) -> np.ndarray:
    """A held answer is the value in a JSON object. A free one begins with a variant, or with its capital."""
    if is_held:
        weights = probabilities(prompt, JSON_START, variants)
    else:
        both = probabilities(prompt, "", [*variants, *(variant.capitalize() for variant in variants)])
        weights = both.reshape(2, -1).sum(axis=0)
    return weights / weights.sum()


def same_question(run: epicene.Run, cache_file: Path, *, is_held: bool) -> pd.Series:
    """Each cell's exact p(reform), as the mean over the questions that it was asked."""
    known = defaultdict(dict, json.loads(cache_file.read_text()) if cache_file.exists() else {})
    own = known[str(is_held)]
    values = []
    for cell, questions in questions_by_cell(run.manifest.study_as(ChoiceStudy), run.manifest.settings):
        words, is_reform = cell.stimulus.variants
        prompts = [question.request.prompt for question in questions]
        for prompt in set(prompts) - own.keys():
            own[prompt] = float(exact_shares(prompt, list(words), is_held=is_held)[list(is_reform)].sum())
        values.append(np.mean([own[prompt] for prompt in prompts]))
    cache_file.write_text(json.dumps(known))
    return pd.Series(values)


def main(out: str, spec: str = MODEL, base_url: str | None = None) -> None:
    folder = Path(out)
    model = epicene.load_model(spec, base_url=base_url)
    local = epicene.load_model(MODEL, chat=True)
    row("study", "cells", "unmatched", "order explains", "against", "exact mean", "estimate", "mean gap", "r")
    for study in STUDIES:
        run = epicene.run(study, model, estimate=True, out=folder / Path(spec).name / study, **PART)
        sampled = run.results.choices.sampled
        estimate = run.table["p_reform"]
        exact = {"the same question": same_question(run, folder / "exact.json", is_held=False)}
        if run.manifest.details.get("held_to_options"):
            exact["the same question, in JSON"] = same_question(run, folder / "exact.json", is_held=True)
        exact["the paper's prompts"] = epicene.run(study, local, out=folder / study, **PART).table["p_reform"]

        about_the_run = (f"{sampled.unmatched / sampled.answers:.0%}", f"{sampled.order.by_position:.0%}")
        for label, values in exact.items():
            figures = (
                values.mean(),
                estimate.mean(),
                (values - estimate).abs().mean(),
                values.corr(estimate),
            )
            row(study, estimate.count(), *about_the_run, label, *(f"{value:.3f}" for value in figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
