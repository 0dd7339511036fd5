"""What a test may need from outside. If it is absent the test skips, or fails where `CI` is set.

Each check asks only whether the thing is there, and runs none of epicene, so no bug can turn into a skip.
"""

import os
import shutil
from functools import cache
from importlib.util import find_spec

import huggingface_hub
import pytest
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

TOKENIZER_FILES = ("config.json", "tokenizer.json")
MODEL_FILES = (*TOKENIZER_FILES, "model.safetensors")


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI is set, and {reason}", pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def need_package(name):
    if find_spec(name) is None:
        unavailable(f"{name} is not installed")


def need_program(*names):
    """The path of the first of these that is on PATH."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        unavailable(f"{names[0]} is not on PATH")
    return path


def need_reference(folder):
    if not folder.is_dir():
        unavailable(f"the published data is not at {folder}; set EPICENE_REFERENCE")


def need_from_hub(name, files=MODEL_FILES):
    for file in files:
        reason = _why_not_supplied(name, file)
        if reason:
            unavailable(reason)


@cache  # the hub's client is slow to give up
def _why_not_supplied(name, file):
    if isinstance(huggingface_hub.try_to_load_from_cache(name, file), str):
        return None
    try:
        huggingface_hub.hf_hub_download(name, file)
    except (LocalEntryNotFoundError, HfHubHTTPError) as error:
        return f"Hugging Face cannot supply {file} of {name} ({type(error).__name__})"
    return None
