"""For an answer that opens with one of its options: how likely each of them was as that opening."""

from dataclasses import replace
from functools import partial

from epicene.models.base import Texts
from epicene.models.local.first_words import first_words
from epicene.models.local.framing import Framing
from epicene.models.local.scorer import LocalScorer
from epicene.models.local.tokens import Lead
from epicene.stats.shares import normalise
from epicene.studies.grammar import capitalise
from epicene.studies.requests import SLOT, ScoreRequest, WriteRequest
from epicene.studies.word_ends import has_prefix


class OptionShares:
    """Adds `shares` to the answers of a causal chat model. Each question is scored once."""

    def __init__(self, scorer: LocalScorer, framing: Framing) -> None:
        self._scorer = scorer
        self._framing = framing
        self._scores: dict[ScoreRequest, list[float]] = {}

    def added_to(self, texts: Texts) -> Texts:
        """The same answers, with their shares where they open with an option."""
        openings = {
            request: self._openings(request)
            for request, answer in texts.items()
            if answer.text.lstrip().startswith(tuple(_spellings(request.options)))
        }
        unscored = [scored for scored in openings.values() if scored not in self._scores]
        leads = {scored.system: Lead(opening=scored.system or "") for scored in unscored}
        for batch in self._scorer.score(unscored, leads):
            self._scores |= batch

        with_shares = dict(texts)
        for request, scored in openings.items():
            shares = [0.0] * len(request.options)
            positions = _spellings(request.options).values()
            for position, share in zip(positions, normalise(self._scores[scored]), strict=True):
                shares[position] += share
            with_shares[request] = replace(texts[request], shares=tuple(shares))
        return with_shares

    def _openings(self, request: WriteRequest) -> ScoreRequest:
        """The scorer finds a text's lead by its system prompt, so the whole prompt stands in for that."""
        lead_in = self._framing.before_given_start(request.system, partial(first_words, self._scorer.network))
        prompt = self._framing.in_template(request.messages) + lead_in
        return ScoreRequest(SLOT, tuple(_spellings(request.options)), system=prompt)


def _spellings(options: tuple[str, ...]) -> dict[str, int]:
    """The ways to open with an option, each with its position. Empty if one option begins another."""
    words = {option.strip(): position for position, option in enumerate(options)}
    words = {capitalise(word): position for word, position in words.items()} | words
    return {} if has_prefix(list(words)) else words
