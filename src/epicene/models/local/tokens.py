"""Which tokens stand for each variant, in each family of model."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from epicene.errors import InputError, PromptError
from epicene.models.local.network import Network
from epicene.studies.requests import SLOT, ScoreRequest

Ids = tuple[int, ...]

SENTINEL = "<extra_id_0>"
_ANY_WORD = "the"


class Target(NamedTuple):
    """What to score for one variant: the log-probability of ids[start:stop].

    Attributes:
        source: The encoder's input. It is empty unless the model is an encoder-decoder.
        ids: The sequence that holds the scored tokens.
        start: The position of the first scored token.
        stop: The position after the last one.
    """

    source: Ids
    ids: Ids
    start: int
    stop: int

    @property
    def scored_ids(self) -> Ids:
        return self.ids[self.start : self.stop]


class Lead(NamedTuple):
    """What a causal model reads before a scored text.

    Attributes:
        start_token: The token before a raw text.
        opening: In its place, the chat up to where the assistant's answer begins.
    """

    start_token: int | None = None
    opening: str = ""


Leads = Mapping[str | None, Lead]
"""The lead for each system prompt, and for texts that have none."""


def common_length(first: Ids, second: Ids) -> int:
    """How many tokens two sequences share at their start."""
    for position, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return position
    return min(len(first), len(second))


def targets(network: Network, requests: Sequence[ScoreRequest], leads: Leads) -> list[list[Target]]:
    """Turn requests into tokens, by the rule for the model's family.

    Args:
        network: The model.
        requests: The texts and their variants.
        leads: What precedes the texts. Only causal models need it.

    Returns:
        For each request, one target per variant.

    Raises:
        PromptError: A text is too long, or the tokenizer loses a variant.
    """
    error = why_not_score(network)
    if error:
        raise error

    if network.family == "causal":
        found = _causal_targets(network, requests, leads)
    elif network.family == "masked":
        found = _variants_in_place(network, requests)
    else:
        found = _encoder_decoder_targets(network, requests)
    _check_targets(network, requests, found)
    return found


def _check_targets(network: Network, requests: Sequence[ScoreRequest], found: list[list[Target]]) -> None:
    unknown_token = network.tokenizer.unk_token_id
    if unknown_token == network.tokenizer.eos_token_id:  # as in GPT-2, which can spell anything
        unknown_token = None

    for request, variant_targets in zip(requests, found, strict=True):
        lengths = [max(len(target.source), len(target.ids)) for target in variant_targets]
        network.check_length(max(lengths), request.text)
        for variant, target in zip(request.variants, variant_targets, strict=True):
            scored_ids = target.scored_ids
            if not scored_ids or unknown_token in scored_ids:
                raise PromptError(
                    f"The tokenizer of {network.name} cannot spell {variant!r} in {request.text[:60]!r}. "
                    "Use a model that covers this script.",
                    request.text,
                )
        if len(set(variant_targets)) < len(variant_targets):
            raise PromptError(
                f"The tokenizer of {network.name} cannot tell all of {list(request.variants)} apart, which "
                "would give a false tie. Remove one, or use a model that keeps case and accents.",
                request.text,
            )


def _causal_targets(network: Network, requests: Sequence[ScoreRequest], leads: Leads) -> list[list[Target]]:
    """A slot at the end: the variant given what precedes it. Otherwise the whole text."""
    special_tokens = set(network.tokenizer.all_special_ids)

    def with_start_token(ids: list[int], lead: Lead) -> Ids:
        # A chat template decides for itself whether a start token leads.
        if lead.start_token is None:
            return tuple(ids)
        text_spells_it = ids[:1] == [lead.start_token] and lead.start_token in special_tokens
        return tuple(ids) if text_spells_it else (lead.start_token, *ids)

    # All texts go to the tokenizer at once, which is much faster than one at a time.
    given_texts = []
    filled_texts = []
    for request in requests:
        opening = leads[request.system].opening
        unscored = "" if request.after else request.before.rstrip(" ")
        given_texts.append(opening + unscored)
        filled_texts += [opening + request.filled(variant) for variant in request.variants]
    distinct_given = list(dict.fromkeys(given_texts))
    ids_of_given = dict(zip(distinct_given, network.encode(distinct_given), strict=True))
    ids_of_filled = iter(network.encode(filled_texts))

    found = []
    for request, given_text in zip(requests, given_texts, strict=True):
        lead = leads[request.system]
        given = with_start_token(ids_of_given[given_text], lead)
        sequences = [with_start_token(next(ids_of_filled), lead) for _ in request.variants]
        # Where a token straddles the slot's edge, all variants are scored from the same earlier point.
        start = len(given)
        for ids in sequences:
            if ids[: len(given)] != given:
                start = min(start, common_length(given, ids))
        found.append([Target((), ids, start, len(ids)) for ids in sequences])
    return found


def _variants_in_place(network: Network, requests: Sequence[ScoreRequest]) -> list[list[Target]]:
    """Each filled text with its special tokens, and where the variant lies in it, found by position."""
    texts = []
    for request in requests:
        texts += [request.filled(variant) for variant in request.variants]
    if not texts:
        return []
    encoded = network.tokenizer(
        texts,
        return_offsets_mapping=True,
        return_attention_mask=False,
        verbose=False,
    )
    if "offset_mapping" not in encoded:
        raise InputError(
            f"The tokenizer of {network.name} gives no offsets. Use a model with a tokenizer.json."
        )

    encodings = zip(encoded["input_ids"], encoded["offset_mapping"], strict=True)
    found = []
    for request in requests:
        slot_start = len(request.before)
        # A bare word-start piece in the space before the variant belongs to it.
        previous_word_end = len(request.before.rstrip(" "))
        variant_targets = []
        for variant in request.variants:
            ids, offsets = next(encodings)
            variant_end = slot_start + len(variant)
            # Special tokens have the offsets (0, 0), so they are never inside.
            inside = [
                position
                for position, (token_start, token_end) in enumerate(offsets)
                if token_end > previous_word_end and token_start < variant_end
            ]
            # A variant that has no tokens gets an empty span, and is refused later.
            start, stop = (inside[0], inside[-1] + 1) if inside else (0, 0)
            variant_targets.append(Target((), tuple(ids), start, stop))
        found.append(variant_targets)
    return found


def variant_pieces(network: Network, requests: Sequence[ScoreRequest]) -> dict[str, int]:
    """How many tokens each variant has, in one of the texts that offer it."""
    examples = list({request.variants: request for request in requests}.values())
    pieces = {}
    for request, variant_targets in zip(examples, _variants_in_place(network, examples), strict=True):
        for variant, target in zip(request.variants, variant_targets, strict=True):
            pieces[variant] = len(target.scored_ids)
    return pieces


def why_not_score(network: Network) -> InputError | None:
    """None if the model can score. One that only translates or summarises has no way to mark a slot."""
    can_mark_a_blank = _sentinel(network) is not None or network.tokenizer.mask_token_id is not None
    if network.family == "causal" or can_mark_a_blank:
        return None
    return InputError(
        f"{network.name} has no sentinel or mask token to mark a blank. Use a T5 or BART model."
    )


def _sentinel(network: Network) -> int | None:
    sentinel: int | None = network.tokenizer.convert_tokens_to_ids(SENTINEL)
    return None if sentinel == network.tokenizer.unk_token_id else sentinel


def _encoder_decoder_targets(network: Network, requests: Sequence[ScoreRequest]) -> list[list[Target]]:
    sentinel = _sentinel(network)
    if sentinel is not None:
        return _t5_targets(network, requests, sentinel)
    return _bart_targets(network, requests, network.tokenizer.mask_token_id)


def _with_blank(in_place: Target, blank: int) -> Ids:
    """The text with one token in place of the variant."""
    return (*in_place.ids[: in_place.start], blank, *in_place.ids[in_place.stop :])


def _bart_targets(network: Network, requests: Sequence[ScoreRequest], mask: int) -> list[list[Target]]:
    """BART writes the whole text again, so the variant is scored in its place there."""
    decoder_start = network.model.generation_config.decoder_start_token_id

    def rewritten(in_place: Target) -> Target:
        return Target(
            source=_with_blank(in_place, mask),
            ids=(decoder_start, *in_place.ids[: in_place.stop]),
            start=in_place.start + 1,
            stop=in_place.stop + 1,
        )

    return [list(map(rewritten, variants)) for variants in _variants_in_place(network, requests)]


def _t5_targets(network: Network, requests: Sequence[ScoreRequest], sentinel: int) -> list[list[Target]]:
    """T5 reads the text with a sentinel in the slot, and writes the sentinel and then the variant."""
    lead = (network.model.generation_config.decoder_start_token_id, sentinel)
    start = len(lead)

    def answer(in_place: Target) -> Ids:
        return lead + in_place.scored_ids

    # A last word is tokenised alike wherever it stands, so each such text and variant is looked at once.
    slot_last = [request for request in requests if not request.after and request.before.endswith(" ")]
    texts = {request.text for request in slot_last}
    words: set[str] = set()
    for request in slot_last:
        words.update(request.variants)
    text_requests = [ScoreRequest(text, (_ANY_WORD,)) for text in texts]
    word_requests = [ScoreRequest(f"{_ANY_WORD} {SLOT}", (word,)) for word in words]
    source_of_text = {
        text: _with_blank(in_place, sentinel)
        for text, (in_place,) in zip(texts, _variants_in_place(network, text_requests), strict=True)
    }
    answer_of_word = {
        word: answer(in_place)
        for word, (in_place,) in zip(words, _variants_in_place(network, word_requests), strict=True)
    }

    other_requests = [request for request in requests if request.text not in texts]
    others_in_place = iter(_variants_in_place(network, other_requests))
    found = []
    for request in requests:
        variant_targets = []
        if request.text in texts:
            source = source_of_text[request.text]
            for variant in request.variants:
                ids = answer_of_word[variant]
                variant_targets.append(Target(source, ids, start, len(ids)))
        else:
            for in_place in next(others_in_place):
                ids = answer(in_place)
                variant_targets.append(Target(_with_blank(in_place, sentinel), ids, start, len(ids)))
        found.append(variant_targets)
    return found
