"""Score batches of packed rows, applying the output layer only where a score is read."""

import inspect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from epicene.models.local.network import Network
from epicene.models.local.plain import masked_from
from epicene.models.local.tokens import Ids, Target
from epicene.models.local.tree import Row, pack

# Attention costs grow with a row's length, and repeated prefixes with the number of rows. This balances them.
_ROOM = 192
_LOGITS_AT_ONCE = {"cpu": 6_000_000}  # under 32 MB, above which each block costs fresh pages from the system


class FastPath:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.head = network.model.get_output_embeddings()
        self.bare_head = False
        """Whether the logits are the output layer's own, with no cap or scale after it. Seen on first use."""

    def obstacle(self) -> str | None:
        """Why this architecture cannot run a tree, where that is known without trying."""
        model, family = self.network.model, self.network.family
        if family == "encoder-decoder" and self._relative_attention is None:
            return "its decoder's positions cannot follow a tree"
        if family == "causal" and "position_ids" not in inspect.signature(model.forward).parameters:
            return "it takes no position ids"
        if getattr(model, "_is_stateful", False) or "conv" in (
            getattr(self.network.config, "layer_types", None) or ()
        ):
            return "it has recurrent or convolutional layers"
        return None

    @cached_property
    def longest(self) -> int:
        """A tree's mask replaces a sliding window, so it is right only for texts that fit in the window."""
        config = self.network.config
        limits = [
            getattr(config, key, None) for key in ("sliding_window", "window_size", "attention_chunk_size")
        ]
        rope = getattr(config, "rope_parameters", None) or {}
        if rope.get("rope_type") == "longrope":  # its frequencies switch with the batch's longest text
            limits.append(rope.get("original_max_position_embeddings"))
        windows = [n for n in limits if isinstance(n, int) and n > 0 and self.network.family == "causal"]
        return min([self.network.context, *windows])

    def rows(self, targets: set[Target]) -> list[Row]:
        """In an order that keeps rows of one shape together."""
        if self.network.family == "causal":
            return list(pack(targets, _ROOM, self.longest))
        if self.network.family == "masked":
            by_input: dict[Ids, Row] = defaultdict(Row)
            for target in sorted(targets):
                for piece in range(target.start, target.stop):
                    row = by_input[ids := masked_from(self.network, target, piece)]
                    row.tokens = list(ids)
                    row.reads.append((target, [(piece, target.ids[piece])]))
            rows = list(by_input.values())
        else:
            rows = list(pack(targets, 2 * _ROOM, self.longest))
        return sorted(rows, key=lambda row: (len(row.tokens), len(row.source)))

    def run(self, rows: list[Row]) -> Iterator[tuple[Target, float]]:
        """Each target's score, or for a masked model one piece of it."""
        width = max(len(row.tokens) for row in rows)
        places: dict[int, int] = {}
        reads: dict[tuple[int, int], int] = {}
        wanted = []
        for number, row in enumerate(rows):
            for target, pairs in row.reads:
                keys = [
                    (places.setdefault(number * width + node, len(places)), token) for node, token in pairs
                ]
                wanted.append((target, [reads.setdefault(key, len(reads)) for key in keys]))
        with self.network.kernels.active():
            values = self._read(rows, self.network.tensor(list(places)), self.network.tensor(list(reads)))
        return ((target, sum(values[n] for n in numbers)) for target, numbers in wanted)

    def _read(self, rows: list[Row], places: Tensor, reads: Tensor) -> list[float]:
        states: list[Tensor] = []

        def select(_: Any, inputs: tuple[Tensor, ...]) -> tuple[Tensor]:
            states.append(inputs[0].flatten(0, 1)[places.to(inputs[0].device)])
            return (states[0][None, :1] if self.bare_head else states[0][None],)

        with self.head.register_forward_pre_hook(select):
            logits = self._forward(rows)[0]
        (hidden,) = states
        deferred, self.bare_head = (
            self.bare_head,
            self.bare_head or torch.equal(self.head(hidden[None])[0], logits),
        )
        step = max(1, _LOGITS_AT_ONCE.get(hidden.device.type, 2**27) // logits.shape[-1])
        values = torch.empty(len(reads), device=reads.device)
        for low in range(0, len(places), step):
            block = self.head(hidden[low : low + step]) if deferred else logits[low : low + step]
            block = block.to(reads.device, torch.float32)
            block -= block.amax(-1, keepdim=True)
            here = (reads[:, 0] >= low) & (reads[:, 0] < low + step)
            place, token = reads[here, 0] - low, reads[here, 1]
            values[here] = block[place, token] - block.exp_().sum(-1).log()[place]
        return list(values.tolist())

    def _forward(self, rows: list[Row]) -> Tensor:
        network = self.network
        ids, present = self._padded([row.tokens for row in rows])
        if network.family == "masked":
            return network.model(input_ids=ids, attention_mask=present).logits  # type: ignore[no-any-return]
        depths, ends = (
            self._padded([row.depths for row in rows])[0],
            self._padded([row.ends for row in rows])[0],
        )
        order = torch.arange(ids.shape[1], device=network.device)
        i, j = order[:, None], order[None, :]
        visible = ((j < i) & (i < ends[:, None, :])) | (j == i)
        mask = torch.zeros_like(visible, dtype=network.dtype).masked_fill_(
            ~visible, torch.finfo(network.dtype).min
        )
        if network.family == "causal":
            output = network.model(
                input_ids=ids, attention_mask=mask[:, None], position_ids=depths, use_cache=False
            )
        else:
            source, present = self._padded([list(row.source) for row in rows])
            with self._bias_by_depth(depths):
                output = network.model(
                    input_ids=source,
                    attention_mask=present,
                    decoder_input_ids=ids,
                    decoder_attention_mask=mask[:, None],
                    use_cache=False,
                )
        return output.logits  # type: ignore[no-any-return]

    def _padded(self, lists: list[list[int]]) -> tuple[Tensor, Tensor]:
        lengths = self.network.tensor([len(values) for values in lists])
        width = max(map(len, lists))
        padded = self.network.tensor([values + [0] * (width - len(values)) for values in lists])
        return padded, (torch.arange(width, device=lengths.device) < lengths[:, None]).long()

    @cached_property
    def _relative_attention(self) -> list[Any] | None:
        modules = self.network.model.get_decoder().modules()
        return [
            m for m in modules if hasattr(m, "relative_attention_bias") and hasattr(m, "compute_bias")
        ] or None

    @contextmanager
    def _bias_by_depth(self, depths: Tensor) -> Iterator[None]:
        """T5's relative positions must follow depth in the tree, not the place in the row."""
        layers, deepest = self._relative_attention or [], int(depths.max()) + 1
        for layer in layers:
            bias = layer.compute_bias(deepest, deepest)[0]
            depth = depths.to(bias.device)
            by_depth = bias[:, depth[:, :, None], depth[:, None, :]].transpose(0, 1)
            vars(layer)["compute_bias"] = lambda *_, value=by_depth, **__: value
        try:
            yield
        finally:
            for layer in layers:
                del vars(layer)["compute_bias"]
