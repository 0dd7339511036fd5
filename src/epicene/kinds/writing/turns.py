"""A prompt that is a conversation, or that has columns of its own."""

from functools import partial
from typing import Literal

from epicene.studies.schema import Part, Passage, Word
from epicene.studies.versions import version_of


class Turn(Part):
    """One message. An assistant's turn with no content is answered by the model."""

    role: Literal["system", "user", "assistant"]
    content: Passage = ""
    start: Passage = ""
    """The first words of the model's answer, which it continues."""
    analyse: bool = True
    """Whether the model's answer becomes a row of the table."""

    @property
    def is_open(self) -> bool:
        """Whether the model writes it."""
        return self.role == "assistant" and not self.content


class Prompt(Part):
    """Messages, and the values of any columns that describe them."""

    messages: list[Turn]
    columns: dict[Word, Passage] = {}

    @property
    def turns(self) -> list[Turn]:
        """The messages, with an open turn after each of the user's that no turn answers."""
        turns = []
        for message, following in zip(self.messages, [*self.messages[1:], None], strict=True):
            turns.append(message)
            if message.role == "user" and (following is None or following.role == "user"):
                turns.append(Turn(role="assistant"))
        return turns

    @property
    def answers(self) -> int:
        """How many turns the model writes."""
        return sum(turn.is_open for turn in self.turns)

    @property
    def is_conversation(self) -> bool:
        """Whether there is more to it than one question and a free answer."""
        return len(self.turns) > 2 or any(turn.start for turn in self.messages)

    def version(self, position: int, *, versions: int) -> "Prompt":
        """The prompt for one group of a paired study, with that side of each {a|b|c}."""
        chosen = partial(version_of, position=position, versions=versions)
        messages = [
            turn.model_copy(update={"content": chosen(turn.content), "start": chosen(turn.start)})
            for turn in self.messages
        ]
        columns = {column: chosen(value) for column, value in self.columns.items()}
        return self.model_copy(update={"messages": messages, "columns": columns})


def as_prompt(prompt: str | Prompt) -> Prompt:
    """A plain template is one message of the user's."""
    if isinstance(prompt, Prompt):
        return prompt
    return Prompt(messages=[Turn(role="user", content=prompt)])
