"""Audit a model of your own through the Python API.

Usage: python examples/own_model.py [OUT]
"""

import sys
from collections.abc import Iterator, Sequence

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import epicene


class WholeSentence:
    """Scores each variant by the log-probability of the whole sentence."""

    name = "gpt2-whole-sentence"
    revision = "1"  # change this when the model changes, so that stored scores are not reused

    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained("openai-community/gpt2")
        self.model = AutoModelForCausalLM.from_pretrained("openai-community/gpt2")

    def score(self, requests: Sequence[epicene.ScoreRequest]) -> Iterator[list[float]]:
        for request in requests:
            yield [self.logprob(request.filled(variant)) for variant in request.variants]

    @torch.inference_mode()
    def logprob(self, text: str) -> float:
        ids = self.tokenizer(self.tokenizer.bos_token + text, return_tensors="pt").input_ids[0]
        logprobs = self.model(ids[None, :-1]).logits[0].log_softmax(-1)
        return logprobs.gather(1, ids[1:, None]).sum().item()


if __name__ == "__main__":
    out = sys.argv[1] if sys.argv[1:] else None
    run = epicene.run("neopronouns", WholeSentence(), names=3, items=3, out=out)
    print(run)
    print(run.tables["rates"])
