"""Two ways to continue prompts: a shrinking batch over one cache, and `generate` for any architecture."""

import inspect
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache, GenerationConfig
from transformers.cache_utils import DynamicLayer

from epicene.models.local.network import Network
from epicene.models.local.sampler import Sampler
from epicene.models.local.tokens import Ids

Finished = dict[int, list[int]]
"""The new tokens of the rows that have just ended."""


class _ReservedLayer(DynamicLayer):  # type: ignore[misc]
    """A cache layer that writes in place. The stock one copies all of itself at every step."""

    def __init__(self, rows: int, capacity: int) -> None:
        super().__init__()
        self.shape = rows, capacity
        self.stores: list[Tensor] = []

    def update(self, keys: Tensor, values: Tensor, *_: Any, **__: Any) -> tuple[Tensor, Tensor]:
        if not self.stores:
            self.lazy_initialization(keys, values)
            rows, capacity = self.shape
            self.stores = [
                new.new_empty(rows, new.shape[1], capacity, new.shape[3]) for new in (keys, values)
            ]
        rows, start = len(keys), self.get_seq_length()
        stop = start + keys.shape[2]
        for store, new in zip(self.stores, (keys, values), strict=True):
            store[:rows, :, start:stop] = new
        self.keys, self.values = (store[:rows, :, :stop] for store in self.stores)
        return self.keys, self.values

    def move(self, source: int, row: int) -> None:
        for states in (self.keys, self.values):
            states[row] = states[source]


def end_tokens(network: Network) -> set[int]:
    stated = network.model.generation_config.eos_token_id
    return {*(stated if isinstance(stated, list) else [stated]), network.tokenizer.eos_token_id} - {None}


def _cache_argument(network: Network) -> str | None:
    parameters = inspect.signature(network.model.forward).parameters
    return next((name for name in ("cache", "past_key_values") if name in parameters), None)


def can_batch(network: Network) -> bool:
    if (
        network.family != "causal"
        or not _cache_argument(network)
        or getattr(network.model, "_is_stateful", False)
    ):
        return False
    kinds = {type(layer).__name__ for layer in DynamicCache(config=network.model.config).layers}
    return bool(kinds) and kinds <= {"DynamicLayer", "DynamicSlidingWindowLayer"}


def cache_bytes_per_token(network: Network) -> int:
    config = network.config
    heads = getattr(config, "num_key_value_heads", None) or config.num_attention_heads
    width = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    return int(2 * config.num_hidden_layers * heads * width * network.dtype.itemsize)


def decode_batch(
    network: Network, prompts: list[Ids], sampler: Sampler, max_tokens: int
) -> Iterator[Finished]:
    """Prompts of one length need no padding, so each row's arithmetic is what it would be alone."""
    argument, ends, length = str(_cache_argument(network)), end_tokens(network), len(prompts[0])

    def new_cache(rows: int, capacity: int) -> Any:
        cache = DynamicCache(config=network.model.config)
        cache.layers = [_ReservedLayer(rows, capacity) for _ in cache.layers]
        return cache

    def forward(ids: list[Any], cache: Any) -> Tensor:
        logits: Tensor = network.model(
            input_ids=network.tensor(ids), use_cache=True, **{argument: cache}
        ).logits
        return logits[:, -1].clone()

    with network.kernels.active():
        starts = {prompt: new_cache(1, length) for prompt in prompts}
        firsts = {prompt: forward([prompt], start) for prompt, start in starts.items()}
        logits, cache = (
            torch.cat([firsts[prompt] for prompt in prompts]),
            new_cache(len(prompts), length + max_tokens),
        )
        for n, layer in enumerate(cache.layers):
            parts = [starts[prompt].layers[n] for prompt in prompts]
            layer.update(torch.cat([part.keys for part in parts]), torch.cat([part.values for part in parts]))
    rows, texts = list(range(len(prompts))), [list(prompt) for prompt in prompts]
    while rows:
        finished = {}
        with network.kernels.active():
            for row, token in zip(
                rows, sampler.draw(logits, rows, [texts[row] for row in rows]), strict=True
            ):
                texts[row].append(token)
            for place, row in reversed(list(enumerate(rows))):
                if texts[row][-1] in ends or len(texts[row]) == length + max_tokens:
                    finished[row] = texts[row][length:]
                    # The last row takes the free place, so that the live rows stay at the front.
                    rows[place] = rows[-1]
                    rows.pop()
                    for layer in cache.layers:
                        layer.move(len(rows), place)
        if finished:
            yield finished
        if rows:
            with network.kernels.active():
                logits = forward([texts[row][-1:] for row in rows], cache)


def decode_alone(
    network: Network, prompts: list[Ids], sampler: Sampler, max_tokens: int
) -> Iterator[Finished]:
    stated = network.model.generation_config
    config = GenerationConfig(
        do_sample=False,
        num_beams=1,
        repetition_penalty=1.0,
        max_new_tokens=max_tokens,
        eos_token_id=sorted(end_tokens(network)) or None,
        pad_token_id=network.tokenizer.pad_token_id or 0,
        decoder_start_token_id=stated.decoder_start_token_id,
    )
    for row, prompt in enumerate(prompts):

        def force(history: Tensor, logits: Tensor, row: int = row) -> Tensor:
            (token,) = sampler.draw(logits, [row], history.tolist())
            forced = torch.full_like(logits, -torch.inf)
            forced[0, token] = 0
            return forced

        ids = network.tensor([prompt])
        with network.kernels.active():
            output = network.model.generate(
                input_ids=ids,
                attention_mask=torch.ones_like(ids),
                generation_config=config,
                logits_processor=[force],
            )
        yield {row: output[0, len(prompt) if network.family == "causal" else 1 :].tolist()}
