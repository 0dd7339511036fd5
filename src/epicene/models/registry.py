"""From a model's name to its back end."""

import os
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass

from epicene.errors import InputError
from epicene.models.base import Model, Scorer, Writer
from epicene.models.custom import CustomModel
from epicene.models.keywords import options_as_keywords
from epicene.models.options import ModelOptions
from epicene.models.served.llamacpp.file import names_gguf

DEFAULT_SCORER = "google/flan-t5-small"
DEFAULT_WRITER = "HuggingFaceTB/SmolLM2-135M-Instruct"

ModelLike = str | os.PathLike[str] | Model | Scorer | Writer
"""A model's name or folder, a loaded model, or any object with a `score` or a `write` method."""

Opener = Callable[[str, ModelOptions], Model]
"""Makes a model from its spec, as the user wrote it, and the options. A `Model` class can be one."""


@dataclass(frozen=True)
class Backend:
    """An entry of `BACKENDS`.

    Attributes:
        claims: Whether a spec is for this back end, judged by its prefix, its suffix or a folder's content.
            It is asked about other back ends' specs too, so it must be quick and must not raise.
        open: Makes the model.
        open_on_ray: Makes the model on Ray workers, if it can run there.
    """

    claims: Callable[[str], bool]
    open: Opener
    open_on_ray: Opener | None = None


def lazily(location: str) -> Opener:
    """The opener at `package.module:name`. Its module is imported only when a model needs it."""

    def import_and_open(spec: str, options: ModelOptions) -> Model:
        opener: Opener = pkgutil.resolve_name(location)
        return opener(spec, options)

    return import_and_open


# The last entry that claims a spec gets it, so a special case goes below the general one.
BACKENDS: dict[str, Backend] = {
    "local": Backend(
        claims=lambda spec: True,
        open=lazily("epicene.models.local.model:open_local"),
        open_on_ray=lazily("epicene.models.cluster:ClusterModel"),
    ),
    "gguf": Backend(
        claims=names_gguf,
        open=lazily("epicene.models.served.llamacpp.model:GgufModel"),
    ),
    "server": Backend(
        claims=lambda spec: spec.startswith("openai:"),
        open=lazily("epicene.models.served.model:ServedModel"),
    ),
}


def default_spec(*, chat: bool) -> str:
    """The model that serves when none is named. `chat` says whether the job needs a chat model."""
    return DEFAULT_WRITER if chat else DEFAULT_SCORER


def open_model(spec: str, options: ModelOptions) -> Model:
    """The model that `spec` names, from the back end that claims it. See `load_model`."""
    backend = next(backend for backend in reversed(BACKENDS.values()) if backend.claims(spec))
    if backend.open_on_ray is None:
        if options.workers or options.ray_address:
            raise InputError(
                "Ray workers are for local models in Hugging Face's format. "
                "For a server or a GGUF file, use --concurrency."
            )
    elif options.workers is not None or options.ray_address:
        return backend.open_on_ray(spec, options)
    return backend.open(spec, options)


@options_as_keywords(ModelOptions)
def load_model(spec: str | os.PathLike[str], options: ModelOptions) -> Model:
    """Name a model and say how to run it, for use with `run` and `score`.

    This is quick: the weights load, or the server is contacted, when the model is first used.
    Options marked "Local" apply to models that run here, and those marked "Server" to `openai:NAME`.
    A GGUF file takes `chat`, `start_token`, `device`, `concurrency`, `timeout`, `retries` and `extra_body`.

    Args:
        spec: A Hugging Face name (`NAME` or `NAME@REVISION`), a model folder, a GGUF file, or
            `openai:NAME` on a server.
        {options}

    Returns:
        The model. It keeps its weights once they are loaded, so pass the same one to several calls.

    Raises:
        InputError: There is no such model, or an option's value cannot be used.
        ModelError: The model is not in the cache, and Hugging Face cannot be reached.
    """
    return open_model(os.fspath(spec), options)


def as_model(model: ModelLike) -> Model:
    """Whatever a user may pass as a model, as a `Model`. A name is opened with the default options."""
    if isinstance(model, Model):
        return model
    if isinstance(model, str | os.PathLike):
        return load_model(model)
    return CustomModel(model)
