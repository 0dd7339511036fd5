"""Faster CPU kernels for the same arithmetic, swapped in only while a fast path runs."""

import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor

Forward = Callable[[Tensor], Tensor]


def onednn_linear(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """oneDNN uses AVX-512 on AMD, where MKL does not, and gives a row the same bits in any batch."""
    result: Tensor = torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
    return result


def onednn_works() -> bool:
    if platform.machine().lower() not in {"x86_64", "amd64"}:
        return False
    try:
        return bool(onednn_linear(torch.ones(2, 3), torch.ones(4, 3)).eq(3).all())
    except (AttributeError, RuntimeError):  # the operator is not part of PyTorch's public API
        return False


class Kernels:
    def __init__(self, model: Any) -> None:
        usable = model.device.type == "cpu" and model.dtype == torch.float32 and onednn_works()
        modules = [module for module in model.modules() if "forward" not in vars(module)] if usable else []
        self.replacements = [(module, forward) for module in modules if (forward := _replacement(module))]

    @contextmanager
    def active(self) -> Iterator[None]:
        for module, forward in self.replacements:
            vars(module)["forward"] = forward
        try:
            with torch.inference_mode():
                yield
        finally:
            for module, _ in self.replacements:
                del vars(module)["forward"]


def _replacement(module: Any) -> Forward | None:
    if type(module) is torch.nn.Linear:
        return partial(onednn_linear, weight=module.weight, bias=module.bias)
    if type(module).__name__ == "Conv1D":  # GPT-2's linear layer, with a transposed weight
        return partial(onednn_linear, weight=module.weight.t(), bias=module.bias)
    if type(module).__name__ == "NewGELUActivation":
        return partial(torch.nn.functional.gelu, approximate="tanh")
    return None
