"""Notice from its texts that a model is not working as a study needs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from epicene.errors import ModelError
from epicene.models.base import Model
from epicene.runs.answers import Answers
from epicene.runs.asking import ask_for_texts
from epicene.studies.requests import Text, WriteRequest
from epicene.text.cleaning import without_reasoning

_FIRST_FEW = 8
_SPOT_CHECKS = 8
_FEWEST_REPEATS = 12


def texts_unless_silent(model: Model, requests: Sequence[WriteRequest]) -> Iterator[Answers]:
    """Yield the texts in batches, but stop early if the model answers everything with nothing.

    Empty answers are held back until one says something. So a run that stops here has stored none of them,
    and can start again in its folder with a higher token limit or a mended server.

    Raises:
        ModelError: The first few answers are empty, and so are some from all over the study.
    """
    batches = ask_for_texts(model, requests)
    held = Answers()
    for batch in batches:
        held.update(batch)
        if any(map(says_something, batch.texts.values())):
            break
        if len(held.texts) >= _FIRST_FEW:
            unanswered = [request for request in requests if request not in held]
            _spot_check(model, unanswered, empty=held.texts)
            break
    yield held
    yield from batches


def says_something(answer: Text) -> bool:
    """Whether there is anything to read, apart from reasoning. A refusal counts."""
    return answer.finish == "refusal" or bool(without_reasoning(answer.text).strip())


def _spot_check(model: Model, unanswered: list[WriteRequest], *, empty: Mapping[WriteRequest, Text]) -> None:
    """The first requests are often one prompt, and silence on some prompts alone is a finding."""
    if len(unanswered) <= _SPOT_CHECKS:
        return
    seen = list(empty.values())
    for number in range(1, _SPOT_CHECKS + 1):
        request = unanswered[number * len(unanswered) // _SPOT_CHECKS - 1]
        for batch in ask_for_texts(model, [request]):
            seen += batch.texts.values()
        if any(map(says_something, seen)):
            return

    if any(answer.finish == "length" for answer in seen):
        limit = max(request.max_tokens for request in empty)
        remedy = (
            f"They reach the limit of {limit:,} tokens, as a reasoning model's do. Raise --max-tokens, or"
            " turn its reasoning down."
        )
    else:
        remedy = "Check its chat template and its settings with `epicene doctor`."
    raise ModelError(
        f"{model.name} gave {len(seen):,} empty answers and no other, so the run stops early. {remedy}"
    )


def greedy_caution(texts: Mapping[WriteRequest, Text]) -> str | None:
    """A caution if questions were repeated under plain sampling, and no answer ever changed."""
    answers_by_question = defaultdict(list)
    for request, answer in texts.items():
        if request.plain and not answer.shares:  # probabilities are the same however the answer was decoded
            answers_by_question[request.system, request.prompt].append(answer)

    repeats = 0
    for answers in answers_by_question.values():
        if len(set(answers)) > 1:
            return None
        repeats += len(answers) - 1
    if repeats < _FEWEST_REPEATS:
        return None
    return (
        f"Questions were repeated {repeats:,} times, and no answer ever changed. Either the model is certain,"
        " or it is decoded greedily whatever the temperature. Then these shares are of its top choices, and"
        " are not probabilities. `epicene doctor` tests a server for that."
    )
