"""Any text classifier from Hugging Face, applied to sentences."""

import logging
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from epicene.errors import InputError
from epicene.models.local import onednn
from epicene.models.local.loading import loading
from epicene.models.local.source import resolve

log = logging.getLogger(__name__)

_MOST_TOKENS = 512
_TOKENS_AT_ONCE = 2048


class Classifier:
    """A model with a head for classifying whole texts.

    Attributes:
        labels: What it calls each class.
        is_exclusive: Whether a sentence gets exactly one of them.
    """

    def __init__(self, name: str) -> None:
        """Load the model of this name or folder."""
        source = resolve(name)
        if source.base:
            raise InputError(f"{name} holds an adapter. Merge it into its model, and give --classifier that.")
        with loading(name):
            config = transformers.AutoConfig.from_pretrained(source.location, **source.arguments)
            _check_classifies(name, config)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(source.location, **source.arguments)
            self._model = transformers.AutoModelForSequenceClassification.from_pretrained(
                source.location, dtype=torch.float32, **source.arguments
            )
        self._name = name
        self.labels = [str(config.id2label[label]) for label in range(config.num_labels)]
        self.is_exclusive = config.num_labels > 1 and config.problem_type != "multi_label_classification"
        if torch.cuda.is_available():
            self._model.to("cuda")
        elif onednn.works_in(torch.float32):
            _use_onednn(self._model)

    def classify(self, sentences: Sequence[str]) -> NDArray[np.bool_]:
        """Sentences × labels: whether each has it. A very long sentence is judged by its start."""
        log.info("Classifying %s sentences with %s.", f"{len(sentences):,}", self._name)
        logits = torch.zeros(len(sentences), len(self.labels))
        most_tokens = min(self._tokenizer.model_max_length, _MOST_TOKENS)
        encoded = self._tokenizer(list(sentences), truncation=True, max_length=most_tokens)["input_ids"]
        by_length = defaultdict(list)  # sentences of one length share a batch without padding
        for position, ids in enumerate(encoded):
            by_length[len(ids)].append(position)

        can_batch = self._model.config.pad_token_id is not None  # a decoder refuses a batch without one
        with torch.no_grad():
            for length, positions in by_length.items():
                for batch in torch.tensor(positions).split(
                    max(1, _TOKENS_AT_ONCE // length) if can_batch else 1
                ):
                    inputs = torch.tensor(
                        [encoded[position] for position in batch], device=self._model.device
                    )
                    logits[batch] = self._model(
                        input_ids=inputs, attention_mask=torch.ones_like(inputs)
                    ).logits.cpu()
        if self.is_exclusive:
            return np.asarray(logits.argmax(dim=1).numpy()[:, None] == np.arange(len(self.labels)))
        return (logits > 0).numpy()


def _check_classifies(name: str, config: transformers.PreTrainedConfig) -> None:
    """Any other model would load too, with a head of random weights."""
    if not any("ForSequenceClassification" in architecture for architecture in config.architectures or ()):
        raise InputError(
            f"{name} is not a text classifier. Give --classifier one that is, such as"
            " distilbert/distilbert-base-uncased-finetuned-sst-2-english."
        )
    if config.problem_type == "regression":
        raise InputError(f"{name} gives a score, not a class. Put its scores in a column, and use --measure.")


def _use_onednn(model: torch.nn.Module) -> None:
    for layer in model.modules():
        if type(layer) is torch.nn.Linear:
            bias = None if layer.bias is None else layer.bias.detach()
            layer.forward = onednn.Linear(layer.weight.detach(), bias, pack=True)  # type: ignore[method-assign,assignment]
