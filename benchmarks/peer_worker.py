"""Time one tool on one job. peers.py runs this, for the peers in their own environment.

Usage: python peer_worker.py TOOL MODEL BATCH_SIZE JOB.json
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
import transformers

Timed = Callable[[list[dict]], list]


def pairs(requests: list[dict]) -> list[tuple[str, str]]:
    """What is given and what is scored, by the paper's rule for causal models."""
    found = []
    for request in requests:
        before, _, after = request["text"].partition("{slot}")
        for variant in request["variants"]:
            found.append(("", before + variant + after) if after else (before.rstrip(), f" {variant}"))
    return found


def in_batches(inputs: list, size: int, score: Callable[[list], list]) -> list:
    """Sorted by length, so that the tool pads as little as it can."""
    order = sorted(range(len(inputs)), key=lambda n: len(str(inputs[n])))
    values = [
        v for low in range(0, len(order), size) for v in score([inputs[n] for n in order[low : low + size]])
    ]
    return [value for _, value in sorted(zip(order, values, strict=True))]


def lm_eval(name: str, size: int) -> Timed:
    from lm_eval.api.instance import Instance
    from lm_eval.models.huggingface import HFLM

    model = HFLM(name, device="cpu", dtype="float32", batch_size=size)
    start = model.tokenizer.bos_token

    def score(requests: list[dict]) -> list:
        asked = [
            Instance("loglikelihood", {}, (start + given, scored), 0) for given, scored in pairs(requests)
        ]
        return [value for value, _ in model.loglikelihood(asked, disable_tqdm=True)]

    return score


def minicons(name: str, size: int) -> Timed:
    from minicons.scorer import IncrementalLMScorer

    model = IncrementalLMScorer(name, "cpu", dtype=torch.float32)

    def batch(asked: list[tuple[str, str]]) -> list:
        given, scored = map(list, zip(*asked, strict=True))
        return model.conditional_score(given, scored, "", lambda x: x.sum().item(), bos_token=True)

    return lambda requests: in_batches(pairs(requests), size, batch)


def batched_t5(name: str, size: int) -> Timed:
    """One batched pass per variant, for slots at the end."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name, dtype=torch.float32)

    def batch(asked: list[tuple[str, str]]) -> list:
        inputs = tokenizer([given + "<extra_id_0>" for given, _ in asked], padding=True, return_tensors="pt")
        labels = tokenizer(
            ["<extra_id_0>" + s for _, s in asked],
            padding=True,
            add_special_tokens=False,
            return_tensors="pt",
        )
        logprobs = model(**inputs, labels=labels.input_ids, use_cache=False).logits.log_softmax(-1)
        return (
            (logprobs.gather(2, labels.input_ids[..., None])[..., 0] * labels.attention_mask)[:, 1:]
            .sum(1)
            .tolist()
        )

    return lambda requests: in_batches(pairs(requests), size, batch)


def generate(name: str, size: int) -> Timed:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, padding_side="left")
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)

    def batch(asked: list[dict]) -> list:
        chats = [[{"role": "user", "content": request["prompt"]}] for request in asked]
        inputs = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_tensors="pt"
        )
        output = model.generate(**inputs, do_sample=True, max_new_tokens=asked[0]["max_tokens"])
        return (output[:, inputs.input_ids.shape[1] :] != tokenizer.pad_token_id).sum(1).tolist()

    torch.manual_seed(0)
    return lambda requests: in_batches(requests, size, batch)


def epicene(name: str, _: int) -> Timed:
    from epicene import ScoreRequest, WriteRequest, load_model

    model = load_model(name, device="cpu")
    model.prepare("score")

    def answer(requests: list[dict]) -> list:
        if "prompt" in requests[0]:
            texts = [
                text
                for batch in model.write([WriteRequest(**r) for r in requests])
                for text in batch.values()
            ]
            return [len(ids) for ids in model.network.encode([text.text for text in texts])]
        asked = [ScoreRequest(request["text"], tuple(request["variants"])) for request in requests]
        found = {request: values for batch in model.score(asked) for request, values in batch.items()}
        return [value for request in asked for value in found[request]]

    return answer


def count_operations() -> list[int]:
    """Count the floating-point operations of every linear layer from now on."""
    total = [0]

    def hook(module: torch.nn.Module, _: object, output: torch.Tensor) -> None:
        if isinstance(module, torch.nn.Linear):
            total[0] += 2 * output.numel() * module.in_features

    torch.nn.modules.module.register_module_forward_hook(hook)
    return total


def main(tool: str, name: str, size: str, job: str) -> None:
    tools = {f.__name__: f for f in (lm_eval, minicons, batched_t5, generate, epicene)}
    requests = json.loads(Path(job).read_text())
    torch.set_grad_enabled(False)
    timed = tools[tool](name, int(size))
    timed([request | {"max_tokens": 2} if "prompt" in request else request for request in requests[:2]])
    operations, started = count_operations(), time.perf_counter()
    values = timed(requests)
    print(
        json.dumps({"seconds": time.perf_counter() - started, "values": values, "operations": operations[0]})
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
