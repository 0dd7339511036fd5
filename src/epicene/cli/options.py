"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option

from epicene.wording import printable

if TYPE_CHECKING:
    from epicene import Comparison, Run

Model = Annotated[str | None, Option(metavar="SPEC", help="A Hugging Face name, a folder, or openai:NAME.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="The folder to write. By default, one under runs/.")]
Seed = Annotated[int, Option(min=0, help="Seeds subsets, sampling and shuffles.")]
System = Annotated[str | None, Option(help="A system prompt. A choice study then uses the chat template.")]
Tagger = Annotated[str | None, Option(help="Finds adjectives: pattern (the default) or spacy (the paper's).")]
Vectors = Annotated[
    str | None, Option(help="For WEAT: glove (the paper's), a file, spacy:NAME, an encoder, or none.")
]
Themes = Annotated[
    Path | None, Option(metavar="FILE", help="YAML word lists that replace the built-in themes.")
]

Chat = Annotated[bool, Option("--chat", help="Local: score inside the chat template, not as raw text.")]
Dtype = Annotated[str, Option(help="Local: float32, bfloat16 or float16.")]
Device = Annotated[str, Option(help="Local: auto, cpu, cuda (all GPUs as needed), cuda:N or mps.")]
Workers = Annotated[int | None, Option(min=1, help="Local: the number of Ray workers.")]
RayAddress = Annotated[str | None, Option(help="Local: a Ray cluster to join.")]
BaseUrl = Annotated[str | None, Option(help="Server: its address. By default OPENAI_BASE_URL, or OpenAI.")]
ApiKeyEnv = Annotated[
    str | None, Option(metavar="NAME", help="Server: the environment variable with its key.")
]
Concurrency = Annotated[int, Option(min=1, help="Server: requests in flight.")]
Timeout = Annotated[float, Option(help="Server: seconds to wait for one answer.")]
Retries = Annotated[int, Option(min=0, help="Server: retries of one request.")]
StartToken = Annotated[str | None, Option(help="Server: the start token to send, if it adds none.")]


def model_options(context: Context) -> dict[str, Any]:
    """Those of a command's options that `load_model` takes."""
    from epicene.models.spec import load_model

    return {
        name: value for name, value in context.params.items() if name in (load_model.__kwdefaults__ or {})
    }


def print_report(done: "Run | Comparison") -> None:
    print(f"{done}\n\nReport: {printable(str(done.report))}", flush=True)
