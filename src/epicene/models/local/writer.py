"""Turn writing requests into batches of prompts, and new tokens into texts."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from epicene.errors import InputError
from epicene.models.base import Texts
from epicene.models.local.decoding import (
    cache_bytes_per_token,
    can_batch,
    decode_alone,
    decode_batch,
    end_tokens,
)
from epicene.models.local.network import Network, out_of_memory
from epicene.models.local.sampler import Sampler
from epicene.models.local.tokens import Ids, start_token
from epicene.studies.requests import Text, WriteRequest

log = logging.getLogger(__name__)

_MOST_ROWS = 256


def write(network: Network, requests: Sequence[WriteRequest], usage: Counter[str]) -> Iterator[Texts]:
    if network.family == "causal" and not network.tokenizer.chat_template:
        log.warning("%s has no chat template, so it will continue each prompt, not answer it.", network.name)
    prompts: dict[WriteRequest, Ids] = {}
    alike: dict[tuple[object, ...], list[WriteRequest]] = defaultdict(list)
    for request in dict.fromkeys(requests):
        prompts[request] = ids = prompt_ids(network, request)
        alike[len(ids), request.max_tokens, request.temperature, request.top_p].append(request)
    with network.failures():
        for group in alike.values():
            yield from _write_group(network, group, prompts, usage)


def prompt_ids(network: Network, request: WriteRequest) -> Ids:
    if request.system or network.tokenizer.chat_template:
        ids = network.encode([network.chat_prefix(request.messages)])[0]
    elif network.family == "causal":
        ids = [start_token(network), *network.encode([request.prompt])[0]]
    else:
        ids = network.encode([request.prompt], special=True)[0]
    network.check_length(len(ids), request.prompt)
    if network.family == "causal" and len(ids) + request.max_tokens > network.context:
        raise InputError(
            f"A prompt of {len(ids):,} tokens and {request.max_tokens:,} new ones exceed the "
            f"{network.context:,} that {network.name} takes. Lower --max-tokens."
        )
    return tuple(ids)


def _write_group(
    network: Network, left: list[WriteRequest], prompts: dict[WriteRequest, Ids], usage: Counter[str]
) -> Iterator[Texts]:
    max_tokens, length, ends = left[0].max_tokens, len(prompts[left[0]]), end_tokens(network)
    decode, most = decode_alone, 1
    if can_batch(network):
        fits = network.free_memory() // (cache_bytes_per_token(network) * (length + max_tokens))
        decode, most = decode_batch, max(1, min(_MOST_ROWS, fits))
    while left:
        batches = -(-len(left) // most)
        batch, done = left[: -(-len(left) // batches)], set()
        try:
            for finished in decode(network, [prompts[r] for r in batch], Sampler(network, batch), max_tokens):
                usage.update(
                    requests=len(finished),
                    prompt_tokens=length * len(finished),
                    completion_tokens=sum(map(len, finished.values())),
                )
                done |= {batch[row] for row in finished}
                yield {batch[row]: _text(network, tokens, ends) for row, tokens in finished.items()}
        except (RuntimeError, MemoryError) as error:
            if len(batch) == 1 or not out_of_memory(error):
                raise
            most = len(batch) // 2
            log.warning("Out of memory. Trying batches of %d texts.", most)
        left = [request for request in batch if request not in done] + left[len(batch) :]


def _text(network: Network, tokens: list[int], ends: set[int]) -> Text:
    stopped = tokens[-1] in ends
    text = network.tokenizer.decode(tokens[:-1] if stopped else tokens, skip_special_tokens=True)
    return Text(text, "stop" if stopped else "length")
