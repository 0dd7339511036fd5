"""From a model's name to its back end."""

import os

from epicene.errors import InputError
from epicene.models.base import Model, Scorer, Writer
from epicene.models.custom import CustomModel

DEFAULT_SCORER = "google/flan-t5-small"
DEFAULT_WRITER = "HuggingFaceTB/SmolLM2-135M-Instruct"
SERVED = "openai:"

ModelLike = str | os.PathLike[str] | Scorer | Writer


def default_spec(*, chat: bool) -> str:
    """The model that serves when none is named. `chat` says whether the job needs a chat model."""
    return DEFAULT_WRITER if chat else DEFAULT_SCORER


def load_model(
    spec: str | os.PathLike[str],
    *,
    chat: bool = False,
    dtype: str = "float32",
    device: str = "auto",
    workers: int | None = None,
    ray_address: str | None = None,
    base_url: str | None = None,
    api_key_env: str | None = None,
    concurrency: int = 8,
    timeout: float = 120,
    retries: int = 6,
    start_token: str | None = None,
) -> Model:
    """A Hugging Face name (`NAME` or `NAME@REVISION`), a model folder, or `openai:NAME` on a server.

    The options from `base_url` on apply to servers, and those before it to local models.
    """
    name = os.fspath(spec)
    if name.startswith(SERVED):
        from epicene.models.served.client import Client
        from epicene.models.served.model import ServedModel

        if workers or ray_address:
            raise InputError("Ray workers are for local models. For a server, raise --concurrency.")
        client = Client(base_url, api_key_env, concurrency, timeout, retries)
        return ServedModel(name.removeprefix(SERVED), client, chat, start_token)

    from epicene.models.local.model import LocalModel

    model = LocalModel(name, dtype, device, chat)
    if workers is None and not ray_address:
        return model

    from epicene.models.cluster import ClusterModel

    return ClusterModel(model, workers, ray_address)


def as_model(model: ModelLike) -> Model:
    if isinstance(model, Model):
        return model
    return load_model(model) if isinstance(model, str | os.PathLike) else CustomModel(model)
