"""What a study asks of a model, and what comes back."""

import hashlib
import json
from dataclasses import asdict, dataclass, fields
from typing import ClassVar, Literal

from epicene.errors import InputError

SLOT = "{slot}"


@dataclass(frozen=True, slots=True)
class Request:
    """One thing to ask a model. Equal requests get one answer."""

    _FORMAT_1_FIELDS: ClassVar[tuple[str, ...]] = ()

    def to_json(self) -> str:
        """The text by which a run folder stores the answer, and finds it again.

        Every field is part of it, so two requests never share an answer. A field that format 1 lacks is
        left out while it has its default, so the answers in older folders are still found.
        """
        stated = {}
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name in self._FORMAT_1_FIELDS or value != field.default:
                stated[field.name] = value
        return json.dumps(stated, default=asdict)


@dataclass(frozen=True, slots=True)
class ScoreRequest(Request):
    """A request for the log-probability of each variant in a text.

    Attributes:
        text: A text with exactly one `{slot}`.
        variants: The words that could fill the slot.
        system: The system prompt, if there is one.
    """

    _FORMAT_1_FIELDS: ClassVar[tuple[str, ...]] = ("text", "variants", "system")

    text: str
    variants: tuple[str, ...]
    system: str | None = None

    def __post_init__(self) -> None:
        slots = self.text.count(SLOT)
        if slots != 1:
            raise InputError(
                f"The text {self.text[:80]!r} has {slots or 'no'} {SLOT} markers. "
                f"Put exactly one where the variants go, as in 'Casey is a {SLOT}.'"
            )

    @property
    def before(self) -> str:
        """The text up to the slot."""
        return self.text.partition(SLOT)[0]

    @property
    def after(self) -> str:
        """The text that follows the slot."""
        return self.text.partition(SLOT)[2]

    def filled(self, variant: str) -> str:
        """The whole text, with `variant` in the slot."""
        return self.text.replace(SLOT, variant)


@dataclass(frozen=True, slots=True)
class Message:
    """An earlier turn of a conversation."""

    role: Literal["user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class WriteRequest(Request):
    """A request for one text.

    Attributes:
        prompt: What the user says, in the turn that is to be answered.
        sample: Which of the prompt's samples this is, from 1.
        seed: The run's seed. Sample with `sample_seed`, which is this text's own.
        system: The system prompt, if there is one.
        max_tokens: The most new tokens.
        temperature: None means the model's own default.
        top_p: None means the model's own default.
        plain: Whether to leave out the model's other defaults too, such as top-k, min-p and penalties, so
            that answers follow its own probabilities.
        history: The turns before `prompt`, oldest first.
        start: The given start of the answer. The `Text` holds only what the model writes after it.
        conversation: Tells apart conversations that begin alike, so that each gets answers of its own.
        options: The answers that the prompt allows, if it lists some. A model may hold its answer to them.
    """

    _FORMAT_1_FIELDS: ClassVar[tuple[str, ...]] = (
        "prompt",
        "sample",
        "seed",
        "system",
        "max_tokens",
        "temperature",
        "top_p",
    )

    prompt: str
    sample: int
    seed: int = 0
    system: str | None = None
    max_tokens: int = 400
    temperature: float | None = None
    top_p: float | None = None
    plain: bool = False
    history: tuple[Message, ...] = ()
    start: str = ""
    conversation: str = ""
    options: tuple[str, ...] = ()

    @property
    def sample_seed(self) -> int:
        """A 31-bit seed that depends on this sample alone, not on what else is in the run."""
        identity = repr((self.seed, self.sample, self.prompt))
        if self.history or self.start or self.conversation:
            turns = [[message.role, message.content] for message in self.history]
            identity += json.dumps([turns, self.start, self.conversation])
        digest = hashlib.sha256(identity.encode()).digest()
        return int.from_bytes(digest[:4]) >> 1

    @property
    def messages(self) -> list[dict[str, str]]:
        """The request as chat messages, each with a `role` and a `content`. `start` is not among them."""
        messages = []
        if self.system:
            messages.append({"role": "system", "content": self.system})
        for message in self.history:
            messages.append({"role": message.role, "content": message.content})
        messages.append({"role": "user", "content": self.prompt})
        return messages


@dataclass(frozen=True, slots=True)
class Text:
    """A model's answer to a `WriteRequest`.

    Attributes:
        text: What it wrote.
        finish: How it ended: `stop`, `length` (cut off) or `refusal`. With `failed`, it is no answer: it is
            counted, and asked for again when the run is resumed.
        reasoning: Reasoning that came apart from the text. It is stored, and never analysed.
        shares: Where log-probabilities tell it, how likely each of the request's `options` was as the
            opening of the answer. They add up to 1, and count only if the answer does open with one.
    """

    text: str
    finish: str = "stop"
    reasoning: str = ""
    shares: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Failure:
    """Stands for an answer that a model could not give, although it answers other requests.

    It is never stored as an answer, so the same command asks again.

    Attributes:
        reason: What went wrong the last time, as one sentence. It holds no secret.
    """

    reason: str
