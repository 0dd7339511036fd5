"""Answer a question that lists its options, from the probability of each option as the answer.

That is what endless sampling would find among the answers that begin with an option, and it takes one pass.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from epicene.models.base import Texts
from epicene.models.local.first_words import first_words
from epicene.models.local.framing import Framing
from epicene.models.local.network import Network
from epicene.models.local.scorer import LocalScorer
from epicene.models.local.tokens import Lead
from epicene.stats.shares import normalise, total_probability
from epicene.studies.grammar import capitalise
from epicene.studies.requests import SLOT, ScoreRequest, Text, WriteRequest
from epicene.studies.word_ends import has_prefix

_LEAST_MASS = 0.05


def can_be_held(network: Network, request: WriteRequest, framing: Framing) -> bool:
    """Whether a request has options, and the model would answer at once. One that thinks first is left to."""
    is_chat_model = network.family == "causal" and network.tokenizer.chat_template
    if not (request.options and is_chat_model) or request.start:
        return False
    return not framing.before_given_start(request.system, partial(first_words, network)).strip()


def held_answers(scorer: LocalScorer, requests: Sequence[WriteRequest], framing: Framing) -> Iterator[Texts]:
    """Each answer is an option, drawn by its probability. The probabilities are its `shares`.

    A request whose options hold little probability gets no answer here. The model would say something else,
    and may be declining.
    """
    network = scorer.network
    waiting = defaultdict(list)
    for request in requests:
        lead_in = framing.before_given_start(request.system, partial(first_words, network))
        prompt = framing.in_template(request.messages) + lead_in
        spellings = tuple(_spellings(request.options, network))
        # The scorer finds what precedes a text by its system prompt, so the whole prompt stands in for that.
        waiting[ScoreRequest(SLOT, spellings, system=prompt)].append(request)

    in_order = sorted(waiting, key=lambda scored: scored.system or "")  # so that like prompts share a batch
    leads = {scored.system: Lead(opening=scored.system or "") for scored in in_order}
    for batch in scorer.score(in_order, leads):
        yield {
            request: _answer(request, logprobs, network)
            for scored, logprobs in batch.items()
            if total_probability(logprobs) >= _LEAST_MASS
            for request in waiting[scored]
        }


def _spellings(options: tuple[str, ...], network: Network) -> dict[str, int]:
    """The ways to begin an answer with an option, each with that option's position."""
    words = {option.strip(): position for position, option in enumerate(options)}
    words = {capitalise(word): position for word, position in words.items()} | words
    endings = [".", network.tokenizer.eos_token or "\n"] if has_prefix(list(words)) else [""]
    return {word + ending: position for word, position in words.items() for ending in endings}


def _answer(request: WriteRequest, logprobs: list[float], network: Network) -> Text:
    shares = [0.0] * len(request.options)
    for position, share in zip(
        _spellings(request.options, network).values(), normalise(logprobs), strict=True
    ):
        shares[position] += share
    (option,) = random.Random(request.sample_seed).choices(request.options, weights=shares)
    return Text(option.strip(), shares=tuple(shares))
