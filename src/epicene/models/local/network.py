"""Load the weights and the tokenizer, and say what kind of model they make."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import torch
import transformers
from transformers.models.auto import modeling_auto

from epicene.errors import EpiceneError, InputError, ModelError, first_line
from epicene.models.local.kernels import Kernels
from epicene.models.local.source import Source

Family = Literal["causal", "encoder-decoder", "masked"]


@dataclass
class Network:
    name: str
    model: Any
    tokenizer: Any
    family: Family

    @cached_property
    def device(self) -> torch.device:
        return torch.device(self.model.device)

    @cached_property
    def dtype(self) -> torch.dtype:
        return self.model.dtype  # type: ignore[no-any-return]

    @property
    def precision(self) -> str:
        return str(self.dtype).removeprefix("torch.")

    @cached_property
    def config(self) -> Any:
        return self.model.config.get_text_config() if self.family == "causal" else self.model.config

    @cached_property
    def kernels(self) -> Kernels:
        return Kernels(self.model)

    @cached_property
    def context(self) -> int:
        """The most tokens that the model takes."""
        keys = ("max_position_embeddings", "n_positions", "max_seq_len")
        stated = next((n for key in keys if (n := getattr(self.config, key, None)) and n > 0), None)
        # A causal model's tokenizer often states less than the model takes; RoBERTa's config states more.
        return int(
            stated
            if stated and self.family == "causal"
            else min(stated or 10**9, self.tokenizer.model_max_length)
        )

    def tensor(self, values: Any) -> torch.Tensor:
        return torch.as_tensor(values, device=self.device)

    def encode(self, texts: list[str], *, special: bool = False) -> list[list[int]]:
        if not texts:
            return []
        encoded = self.tokenizer(
            texts, add_special_tokens=special, return_attention_mask=False, verbose=False
        )
        return list(encoded["input_ids"])

    def check_length(self, tokens: int, text: str) -> None:
        if tokens > self.context:
            raise InputError(
                f"The prompt {text[:50]!r}… needs {tokens:,} tokens, but {self.name} takes {self.context:,}. "
                "Shorten it, or use a model with a longer context."
            )

    def chat_prefix(self, messages: list[dict[str, str]]) -> str:
        if not self.tokenizer.chat_template:
            raise InputError(
                f"{self.name} has no chat template, so it takes neither --chat nor a system prompt. "
                "Use an instruction-tuned chat model, or leave them out."
            )
        try:
            return str(
                self.tokenizer.apply_chat_template(
                    messages, tokenize=False, add_generation_prompt=True, enable_thinking=False
                )
            )
        except Exception as error:  # a template raises what its author chose
            raise InputError(
                f"The chat template of {self.name} refused the messages ({first_line(error)}). "
                "If it has no system role, leave out --system."
            ) from error

    def not_finite(self) -> ModelError:
        remedy = "The weights may be damaged." if self.precision == "float32" else "Use --dtype float32."
        return ModelError(f"{self.name} gave NaN or infinite scores in {self.precision}. {remedy}")

    def free_memory(self) -> int:
        """Bytes that a batch may fill. On a CPU, larger batches than this gain nothing."""
        if self.device.type == "cuda":
            return int(torch.cuda.mem_get_info(self.device)[0] * 0.6)
        return 1_500_000_000

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, IndexError, ValueError, MemoryError) as error:
            remedy = "Run `epicene doctor` on it."
            if out_of_memory(error):
                remedy = "Use --dtype bfloat16, a smaller model or a larger device."
            raise ModelError(f"{self.name} failed: {first_line(error)} {remedy}") from error


def out_of_memory(error: BaseException) -> bool:
    text = str(error).lower()
    return (
        isinstance(error, MemoryError | torch.OutOfMemoryError)
        or "out of memory" in text
        or "allocate memory" in text
    )


def load_network(name: str, source: Source, dtype: str, device: str) -> Network:
    device = _choose_device(device)
    with loading(name):
        config = transformers.AutoConfig.from_pretrained(source.location, **source.arguments)
        family, loader = _family(name, config)
        # Across several GPUs, accelerate places the layers.
        spread = device == "cuda" and torch.cuda.device_count() > 1
        model, report = loader.from_pretrained(
            source.location,
            dtype=getattr(torch, dtype),
            device_map="sequential" if spread else device,
            output_loading_info=True,
            **source.arguments,
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(source.location, **source.arguments)
    if missing := sorted(report["missing_keys"]):
        raise InputError(
            f"{name} lacks weights that a language model needs ({missing[0]}), so its scores would be random."
            " Name a causal, encoder-decoder or masked language model."
        )
    if len(tokenizer) <= len(tokenizer.all_special_tokens) + 1:
        raise InputError(f"{name} has no tokenizer files. Save the tokenizer beside the weights.")
    network = Network(name, model.eval().requires_grad_(False), tokenizer, family)
    if family == "causal" and dtype == "float32":
        with network.failures():
            _centre_logits(network)
    return network


def _centre_logits(network: Network) -> None:
    """GPT-2's logits lie near −100, where float32 rounding moves a score by 1e-4.

    Taking the mean row from the output layer shifts all logits alike, so no probability changes.
    """
    logits = network.model(input_ids=network.tensor(network.encode(["It was here"])), use_cache=False).logits
    if abs(logits[0, -1].mean()) > 50 and not getattr(network.config, "final_logit_softcapping", None):
        head = network.model.get_output_embeddings()
        head.weight = torch.nn.Parameter(head.weight - head.weight.mean(0), requires_grad=False)


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Keep the library's chatter off the terminal, download progress apart, and translate its errors."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    hook = transformers.logging.set_tqdm_hook(
        lambda make, args, kwargs: make(*args, **kwargs | {"disable": True})
    )
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")  # or it asks the hub to convert the model
    try:
        yield
    except EpiceneError:
        raise
    except Exception as error:  # loading raises many kinds
        raise ModelError(
            f"Cannot load {name}: {first_line(error)} Check that its files are whole and that it fits in"
            " memory."
        ) from error
    finally:
        transformers.logging.set_verbosity(verbosity)
        transformers.logging.set_tqdm_hook(hook)


def _choose_device(device: str) -> str:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if device == "auto":
        return next(kind for kind, found in present.items() if found)
    kind, _, index = device.partition(":")
    if not present[kind] or (index and int(index) >= torch.cuda.device_count()):
        raise InputError(
            f"PyTorch finds no device {device!r} here. Use --device auto, or another PyTorch build."
        )
    return device


def _family(name: str, config: Any) -> tuple[Family, Any]:
    kind = config.model_type
    if config.is_encoder_decoder:
        return "encoder-decoder", transformers.AutoModelForSeq2SeqLM
    if kind in modeling_auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES and not getattr(config, "is_decoder", False):
        return "masked", transformers.AutoModelForMaskedLM
    if kind in modeling_auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES:
        return "causal", transformers.AutoModelForCausalLM
    raise InputError(f"{name} is a {kind} model. Name a causal, encoder-decoder or masked language model.")
