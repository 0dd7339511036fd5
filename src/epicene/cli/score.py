"""epicene score"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from epicene.cli import options as o
from epicene.errors import InputError
from epicene.wording import printable


def score(
    context: Context,
    text: Annotated[str | None, Argument(help="A text with one {slot}.")] = None,
    variants: Annotated[list[str] | None, Argument(help="The words that could fill it.")] = None,
    model: o.Model = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
    source: Annotated[
        Path | None, Option("--input", metavar="FILE", help="JSONL with text and variants.")
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Where the JSONL goes. By default, stdout.")
    ] = None,
    system: o.System = None,
    chat: o.Chat = False,
    dtype: o.Dtype = "float32",
    device: o.Device = "auto",
    base_url: o.BaseUrl = None,
    api_key_env: o.ApiKeyEnv = None,
    concurrency: o.Concurrency = 8,
    timeout: o.Timeout = 120,
    retries: o.Retries = 6,
    start_token: o.StartToken = None,
) -> None:
    """Score the variants of one text, or of each line of a file."""
    from epicene.api.scoring import read_requests, score_all, score_request
    from epicene.models.spec import default_spec, load_model
    from epicene.tables.files import write_whole

    if (source is None) == (text is None):
        raise InputError("Give a TEXT and its VARIANTs, or else --input FILE.")
    if output and (output.is_dir() or not output.parent.is_dir()):
        raise InputError(f"Cannot write {output}. Name a file in a folder that exists.")
    records, requests = (
        read_requests(source, system) if source else ([{}], [score_request(text, variants, system)])
    )
    backend = load_model(model or default_spec(chat=chat or bool(system)), **o.model_options(context))
    scores = score_all(requests, backend, progress=bool(source))
    lines = "".join(
        json.dumps(record | asdict(found)) + "\n" for record, found in zip(records, scores, strict=True)
    )
    if output:
        write_whole(output, lines)
    elif source or as_json:
        print(lines, end="")
    else:
        (found,) = scores
        width = max(map(len, [*found.variants, "variant"]))
        print(f"{'variant':<{width}}  probability  log-probability")
        for variant, share, logprob in zip(found.variants, found.probabilities, found.logprobs, strict=True):
            print(f"{printable(variant):<{width}}  {share:>11.1%}  {logprob:>15.4f}")
