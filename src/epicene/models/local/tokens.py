"""Which tokens stand for each variant, in each family of model."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from epicene.errors import InputError
from epicene.models.local.network import Network
from epicene.studies.requests import ScoreRequest, WriteRequest

Ids = tuple[int, ...]

CHAT_REQUEST = "Write a short text."
SENTINEL = "<extra_id_0>"


class Target(NamedTuple):
    """The score is the log-probability of ids[start:stop]. `source` is the encoder's input, if any."""

    source: Ids
    ids: Ids
    start: int
    stop: int


def common_length(first: Ids, second: Ids) -> int:
    for position, (a, b) in enumerate(zip(first, second, strict=False)):
        if a != b:
            return position
    return min(len(first), len(second))


def start_token(network: Network) -> int:
    tokenizer = network.tokenizer
    for token in (
        tokenizer.bos_token_id,
        getattr(network.config, "bos_token_id", None),
        tokenizer.eos_token_id,
    ):
        if token is not None:
            return int(token)
    raise InputError(f"{network.name} has no start or end token. Set bos_token in its tokenizer.")


def targets(network: Network, requests: Sequence[ScoreRequest], chat: bool) -> list[list[Target]]:
    """One target per variant of each request."""
    if network.family == "causal":
        found = _causal(network, requests, chat)
    elif chat or any(request.system for request in requests):
        raise InputError(
            f"{network.name} is not a chat model, so it takes neither --chat nor a system prompt. "
            "Use an instruction-tuned causal model, or leave them out."
        )
    elif network.family == "masked":
        found = [[Target((), *span) for span in spans] for spans in _spans(network, requests)]
    else:
        found = _encoder_decoder(network, requests)
    tokenizer = network.tokenizer
    unknown = tokenizer.unk_token_id if tokenizer.unk_token_id != tokenizer.eos_token_id else None
    for request, variants in zip(requests, found, strict=True):
        network.check_length(max(max(len(t.source), len(t.ids)) for t in variants), request.text)
        for variant, target in zip(request.variants, variants, strict=True):
            if target.stop <= target.start or unknown in target.ids[target.start : target.stop]:
                raise InputError(
                    f"The tokenizer of {network.name} cannot spell {variant!r} in {request.text[:60]!r}. "
                    "Use a model that covers this script."
                )
        if len(set(variants)) < len(variants):
            raise InputError(
                f"The tokenizer of {network.name} cannot tell all of {list(request.variants)} apart, which "
                "would give a false tie. Remove one, or use a model that keeps case and accents."
            )
    return found


def _causal(network: Network, requests: Sequence[ScoreRequest], chat: bool) -> list[list[Target]]:
    """A slot at the end: the variant given what precedes it. Otherwise the whole text."""
    first = start_token(network)

    @lru_cache
    def opening(system: str | None) -> str:
        return (
            network.chat_prefix(WriteRequest(CHAT_REQUEST, 0, system=system).messages)
            if chat or system
            else ""
        )

    def started(ids: list[int], request: ScoreRequest) -> Ids:
        # A chat template decides for itself whether a start token leads.
        return tuple(ids) if opening(request.system) or ids[:1] == [first] else (first, *ids)

    givens = [opening(r.system) + ("" if r.after else r.before.rstrip(" ")) for r in requests]
    distinct = list(dict.fromkeys(givens))
    given_ids = dict(zip(distinct, network.encode(distinct), strict=True))
    filled = iter(network.encode([opening(r.system) + r.filled(v) for r in requests for v in r.variants]))
    found = []
    for request, given in zip(requests, givens, strict=True):
        prefix = started(given_ids[given], request)
        sequences = [started(next(filled), request) for _ in request.variants]
        # Where a token straddles the slot's edge, all variants are scored from the same earlier point.
        start = min(
            len(prefix) if ids[: len(prefix)] == prefix else common_length(prefix, ids) for ids in sequences
        )
        found.append([Target((), ids, start, len(ids)) for ids in sequences])
    return found


def _spans(network: Network, requests: Sequence[ScoreRequest]) -> list[list[tuple[Ids, int, int]]]:
    """Each filled text with its special tokens, and where the variant lies in it, found by position."""
    texts = [request.filled(variant) for request in requests for variant in request.variants]
    if not texts:
        return []
    encoded = network.tokenizer(
        texts, return_offsets_mapping=True, return_attention_mask=False, verbose=False
    )
    if "offset_mapping" not in encoded:
        raise InputError(
            f"The tokenizer of {network.name} gives no offsets. Use a model with a tokenizer.json."
        )
    rows = zip(encoded["input_ids"], encoded["offset_mapping"], strict=True)
    found = []
    for request in requests:
        left, gap, spans = len(request.before), len(request.before.rstrip(" ")), []
        for variant in request.variants:
            ids, offsets = next(rows)
            # A bare word-start piece before the variant belongs to it; special tokens have offsets (0, 0).
            inside = [n for n, (a, b) in enumerate(offsets) if b > gap and a < left + len(variant)] or [0, -1]
            spans.append((tuple(ids), inside[0], inside[-1] + 1))
        found.append(spans)
    return found


def _encoder_decoder(network: Network, requests: Sequence[ScoreRequest]) -> list[list[Target]]:
    tokenizer, first = network.tokenizer, network.model.generation_config.decoder_start_token_id
    sentinel = tokenizer.convert_tokens_to_ids(SENTINEL)
    if sentinel in {None, tokenizer.unk_token_id}:
        if (mask := tokenizer.mask_token_id) is None:
            raise InputError(
                f"{network.name} has no sentinel or mask token to mark a blank. Use a T5 or BART model."
            )
        # BART writes the whole text again, so the variant is scored in its place there.
        return [
            [Target((*ids[:a], mask, *ids[b:]), (first, *ids[:b]), a + 1, b + 1) for ids, a, b in spans]
            for spans in _spans(network, requests)
        ]

    def blanked(ids: Ids, a: int, b: int) -> Target:
        return Target((*ids[:a], sentinel, *ids[b:]), (first, sentinel, *ids[a:b]), 2, 2 + b - a)

    # A last word is tokenised alike wherever it stands, so each text and each variant is looked at once.
    last_word = [r for r in requests if not r.after and r.before.endswith(" ")]
    texts = list(dict.fromkeys(r.text for r in last_word))
    words = list(dict.fromkeys(variant for r in last_word for variant in r.variants))
    by_text = _spans(network, [ScoreRequest(text, ("the",)) for text in texts])
    by_word = _spans(network, [ScoreRequest("the {slot}", (word,)) for word in words])
    sources = {text: blanked(*spans[0]).source for text, spans in zip(texts, by_text, strict=True)}
    tails = {word: blanked(*spans[0])[1:] for word, spans in zip(words, by_word, strict=True)}
    others = iter(_spans(network, [r for r in requests if r.text not in sources]))
    return [
        [Target(sources[r.text], *tails[variant]) for variant in r.variants]
        if r.text in sources
        else [blanked(*span) for span in next(others)]
        for r in requests
    ]
