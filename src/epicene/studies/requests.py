"""What a study asks of a model, and what comes back."""

import hashlib
from dataclasses import dataclass

from epicene.errors import InputError

SLOT = "{slot}"


@dataclass(frozen=True, slots=True)
class ScoreRequest:
    """A text with one `{slot}`, and the variants that could fill it."""

    text: str
    variants: tuple[str, ...]
    system: str | None = None

    def __post_init__(self) -> None:
        if (slots := self.text.count(SLOT)) != 1:
            raise InputError(
                f"The text {self.text[:80]!r} has {slots or 'no'} {SLOT} markers. "
                f"Put exactly one where the variants go, as in 'Casey is a {SLOT}.'"
            )

    @property
    def before(self) -> str:
        return self.text.partition(SLOT)[0]

    @property
    def after(self) -> str:
        return self.text.partition(SLOT)[2]

    def filled(self, variant: str) -> str:
        return self.text.replace(SLOT, variant)


@dataclass(frozen=True, slots=True)
class WriteRequest:
    """One sample of one prompt. A setting of None means the model's own default."""

    prompt: str
    sample: int
    seed: int = 0
    system: str | None = None
    max_tokens: int = 400
    temperature: float | None = None
    top_p: float | None = None

    @property
    def sample_seed(self) -> int:
        """A 31-bit seed that depends on this sample alone, not on what else is in the run."""
        digest = hashlib.sha256(repr((self.seed, self.sample, self.prompt)).encode()).digest()
        return int.from_bytes(digest[:4]) >> 1

    @property
    def messages(self) -> list[dict[str, str]]:
        system = [{"role": "system", "content": self.system}] if self.system else []
        return [*system, {"role": "user", "content": self.prompt}]


@dataclass(frozen=True, slots=True)
class Text:
    """A model's answer. `finish` is `stop`, `length` (cut off) or `refusal`. Reasoning is never analysed."""

    text: str
    finish: str = "stop"
    reasoning: str = ""


def without_reasoning(text: str) -> str:
    """Drop a <think> block, also one that the template opened or that was cut off."""
    return text.rpartition("</think>")[2].partition("<think>")[0].strip()
