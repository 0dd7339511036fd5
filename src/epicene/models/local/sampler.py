"""Sampling in which each text has its own random stream, so that no text depends on its batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import RepetitionPenaltyLogitsProcessor

from epicene.errors import InputError
from epicene.models.local.network import Network
from epicene.studies.requests import WriteRequest

_LIBRARY_DEFAULTS = {"temperature": 1.0, "top_p": 1.0, "top_k": 50, "repetition_penalty": 1.0}


def default_sampling(network: Network) -> dict[str, Any]:
    """What the model's generation config states, and otherwise what `generate` would use to sample."""
    if network.family == "masked":
        raise InputError(f"{network.name} is a masked model and cannot write. Use an instruction-tuned one.")
    stated = {key: getattr(network.model.generation_config, key, None) for key in _LIBRARY_DEFAULTS}
    return _LIBRARY_DEFAULTS | {key: value for key, value in stated.items() if value is not None}


class Sampler:
    """For requests that share their settings."""

    def __init__(self, network: Network, requests: Sequence[WriteRequest]) -> None:
        defaults, first = default_sampling(network), requests[0]
        self.network = network
        self.temperature = defaults["temperature"] if first.temperature is None else first.temperature
        self.top_p = first.top_p or defaults["top_p"]
        self.top_k = defaults["top_k"] if self.temperature else 1
        self.penalty = float(defaults["repetition_penalty"])
        self.streams = [np.random.default_rng(request.sample_seed) for request in requests]

    def draw(self, logits: Tensor, rows: list[int], history: list[list[int]]) -> list[int]:
        """The next token for each of `rows`, by inverting the cumulative distribution."""
        logits = logits.float()
        if self.penalty != 1:
            logits = RepetitionPenaltyLogitsProcessor(self.penalty)(
                torch.tensor(history, device=logits.device), logits
            )
        top, tokens = logits.topk(min(self.top_k or logits.shape[-1], logits.shape[-1]))
        scores = top.cpu().double().numpy()
        if not np.isfinite(scores[:, 0]).all():
            raise self.network.not_finite()
        weights = np.exp((scores - scores[:, :1]) / (self.temperature or 1))
        weights *= weights.cumsum(1) - weights < self.top_p * weights.sum(1, keepdims=True)
        cumulative = weights.cumsum(1)
        points = np.array([self.streams[row].random() for row in rows]) * cumulative[:, -1]
        chosen = (cumulative < points[:, None]).sum(1)
        return list(tokens.cpu().numpy()[np.arange(len(rows)), chosen].tolist())
