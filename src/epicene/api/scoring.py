"""Score single texts, outside any study."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from epicene.errors import InputError, ModelError
from epicene.models.base import Details, Model
from epicene.models.pieces import UNEQUAL_LENGTHS, unequal_pieces
from epicene.models.registry import ModelLike, as_model, default_spec
from epicene.runs.answers import Answers
from epicene.runs.asking import ask_for_scores
from epicene.stats.shares import normalise
from epicene.studies.requests import SLOT, ScoreRequest
from epicene.studies.word_ends import with_word_ends
from epicene.wording import listing

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Score:
    """How likely a model finds each variant in one text. The three lists are in the same order.

    Attributes:
        text: The text, with its `{slot}`.
        variants: The words that could fill the slot.
        logprobs: The natural log-probability of each variant. Depending on the model and on where the slot
            is, it covers the variant's own tokens or the whole text, so compare them only within one text.
        probabilities: The same, normalised over the variants, so that they add up to 1.
    """

    text: str
    variants: list[str]
    logprobs: list[float]
    probabilities: list[float]


def score(
    text: str,
    variants: Sequence[str],
    model: ModelLike | None = None,
    *,
    system: str | None = None,
) -> Score:
    """Score each variant in the text's one `{slot}`. Nothing is stored.

    Args:
        text: A text with exactly one `{slot}`, such as "Casey is a {slot}."
        variants: Distinct words or phrases that could fill it.
        model: A model's name or folder, the result of `load_model`, or an object with a `score` method.
            A name is loaded anew at each call, so use `load_model` to score many texts. By default,
            google/flan-t5-small, or a small chat model if there is a system prompt.
        system: A system prompt. The text is then scored inside the model's chat template.

    Returns:
        The log-probability of each variant, and its share among the variants.

    Raises:
        InputError: The text or the variants cannot be scored, or the model takes no system prompt.
        ModelError: The model or its server failed, or the server cannot score exactly.
    """
    request = score_request(text, variants, system)
    if model is None:
        model = default_spec(chat=bool(system))
    return score_one(request, as_model(model))


def score_request(text: object, variants: object, system: str | None) -> ScoreRequest:
    """A request from whatever a user gave as its text and variants, or an `InputError` that says why not."""
    if not isinstance(text, str):
        raise InputError(f'"text" must be a string with one {SLOT}.')
    if isinstance(variants, str) or not isinstance(variants, Sequence) or not variants:
        raise InputError('"variants" must be a list of words, such as ["they", "she", "he"].')
    if not all(isinstance(variant, str) and variant.strip() for variant in variants):
        raise InputError("Each variant must be a non-empty string.")
    if len(set(variants)) < len(variants):
        raise InputError(f"A variant occurs twice in {list(variants)}. Remove the repeat.")
    try:
        "".join([text, *variants]).encode()
    except UnicodeEncodeError:
        raise InputError("The text or a variant is not valid Unicode. Save it as UTF-8.") from None
    request = ScoreRequest(text, tuple(variants), system or None)
    _warn_of_doubled_spaces(request)
    if with_word_ends(request) != request:
        _warn_of_prefix(request.variants)
    return request


@lru_cache(maxsize=256)  # a file may have the same variants on many lines
def _warn_of_prefix(variants: tuple[str, ...]) -> None:
    """A text is scored just as it is given, so here the end of the word is for the user to add."""
    log.warning(
        "One of %s is the start of another, and cannot lose to it in a final slot. End each variant with a"
        " full stop to compare them.",
        listing(variants),
    )


def _warn_of_doubled_spaces(request: ScoreRequest) -> None:
    """A space before a variant is right in police{slot}, but after another space it changes the score."""
    for variant in request.variants:
        doubles_before = variant[0].isspace() and not request.before[-1:].strip()
        doubles_after = variant[-1].isspace() and not request.after[:1].isalnum()
        if doubles_before or doubles_after:
            log.warning(
                "The variant %r has a space that its text does not need, which lowers its score. Write %r.",
                variant,
                variant.strip(),
            )


def score_one(request: ScoreRequest, model: Model) -> Score:
    """Score one request on a back end, with the errors of `score`."""
    model.require_template_for([request])
    model.prepare("score")
    answers = Answers()
    for batch in ask_for_scores(model, [request]):
        answers.update(batch)
    if request in answers.failures:
        raise ModelError(f"{model.name} did not score the text. {answers.failures[request].reason}")
    warn_of_unequal_lengths([request], model.observed("score"))
    return as_score(request, answers.scores[request])


def warn_of_unequal_lengths(requests: Sequence[ScoreRequest], details: Details) -> None:
    """Name the sets of variants whose lengths sway a masked model."""
    distinct = dict.fromkeys(request.variants for request in requests)
    affected = [" / ".join(variants) for variants in distinct if unequal_pieces(variants, details)]
    if affected:
        log.warning("%s That affects %s.", UNEQUAL_LENGTHS, listing(affected))


def as_score(request: ScoreRequest, logprobs: list[float]) -> Score:
    """A request and its answer, as users see them."""
    return Score(
        text=request.text,
        variants=list(request.variants),
        logprobs=logprobs,
        probabilities=normalise(logprobs),
    )
