"""Word vectors from a text encoder."""

from typing import Any

import torch
import transformers

from epicene.models.local.network import loading
from epicene.models.local.source import resolve


def embed(name: str, words: list[str]) -> dict[str, Any]:
    """The mean last hidden state of each word that the tokenizer can spell, taken alone."""
    source = resolve(name)
    with loading(name), torch.inference_mode():
        tokenizer = transformers.AutoTokenizer.from_pretrained(source.location, **source.arguments)
        model = transformers.AutoModel.from_pretrained(
            source.location, dtype=torch.float32, **source.arguments
        )
        by_length: dict[int, dict[str, list[int]]] = {}
        for word, ids in zip(words, tokenizer(words)["input_ids"], strict=True):
            if tokenizer.unk_token_id not in ids and len(ids) < 64:
                by_length.setdefault(len(ids), {})[word] = ids
        vectors: dict[str, Any] = {}
        for group in by_length.values():
            parts = [
                model(input_ids=ids).last_hidden_state.mean(1)
                for ids in torch.tensor([*group.values()]).split(256)
            ]
            vectors |= dict(zip(group, torch.cat(parts).numpy(), strict=True))
    return vectors
