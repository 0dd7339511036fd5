"""From logged prompts to their versions, and to the list of those that are left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from epicene.studies.schema import MAX_PROMPT
from epicene.studies.versions import as_choice, version_of
from epicene.swaps.casting import Casting, name_edits
from epicene.swaps.edits import GROUPS, Sides, Unsafe, as_template
from epicene.swaps.hazards import Span
from epicene.swaps.logs import NOT_TEXT, Logged, Said
from epicene.swaps.swapper import SUBJECT, Swap, swap_text

_BETWEEN_TURNS = "\n\n"
_MOST_TURNS = 200
_ASSISTANT_NAME = re.compile(r"\b(?:[Yy]ou are|[Yy]ou['’]re|[Yy]our name is) ((?:[A-Z][\w-]* ?)+)")
_NO_ANSWER = re.compile(r"\W*(?:generated?|model|auto|true)?\W*", re.IGNORECASE)


@dataclass(frozen=True)
class SwappedPrompt:
    """A prompt in its three versions.

    Attributes:
        line: Where it starts in its file.
        template: Its messages as the study file has them, with a {female|male|non-binary} for each change.
        changes: The distinct changes, in their order.
        columns: The study's columns for it: its cast, and the person's name and pronouns.
    """

    line: int
    template: list[Said]
    changes: list[Sides]
    columns: dict[str, str]

    @property
    def versions(self) -> dict[str, list[dict[str, str]]]:
        """For each group, the messages that the model is sent."""
        return {
            group: [{"role": turn.role, "content": _as_sent(turn.content, side)} for turn in self.template]
            for side, group in enumerate(GROUPS)
        }


@dataclass(frozen=True)
class LeftOut:
    """A prompt that was not swapped, with its line and the reason."""

    line: int
    reason: str


@dataclass(frozen=True)
class _Conversation:
    """Turns as one text, since a person can be named in one and referred to in another."""

    line: int
    text: str
    turns: list[tuple[str, Span]]
    swap: Swap


def swap_all(logged: Sequence[Logged]) -> tuple[list[SwappedPrompt], list[LeftOut]]:
    """The prompts that could be swapped, and the others. Both are in the file's order."""
    left_out = []
    conversations = []
    first_line_of: dict[object, int] = {}
    for entry in logged:
        try:
            _check_is_new(first_line_of, tuple(entry.messages), entry.line)
            conversations.append(_conversation(entry))
        except Unsafe as reason:
            left_out.append(LeftOut(entry.line, str(reason)))

    casting = Casting(prompts=len(conversations))
    swapped = []
    for conversation in conversations:
        try:
            prompt = _with_names(conversation, casting)
            for messages in prompt.versions.values():
                _check_is_new(first_line_of, str(messages), prompt.line)
            swapped.append(prompt)
        except Unsafe as reason:
            left_out.append(LeftOut(conversation.line, str(reason)))
    return swapped, sorted(left_out, key=lambda entry: entry.line)


def _check_is_new(first_line_of: dict[object, int], content: object, line: int) -> None:
    if content in first_line_of:
        earlier = first_line_of[content]
        raise Unsafe("two of its versions are the same" if earlier == line else f"it repeats line {earlier}")
    first_line_of[content] = line


def _conversation(entry: Logged) -> _Conversation:
    messages = _askable(entry.messages)
    text = _BETWEEN_TURNS.join(message.content for message in messages)
    turns = []
    start = 0
    for message in messages:
        turns.append((message.role, (start, start + len(message.content))))
        start += len(message.content) + len(_BETWEEN_TURNS)

    assistant_names: list[Span] = []
    if messages[0].role == "system" and (persona := _ASSISTANT_NAME.search(messages[0].content)):
        uses = re.finditer(rf"\b{re.escape(persona[1].strip())}\b", text)
        assistant_names = [use.span() for use in uses]
    return _Conversation(entry.line, text, turns, swap_text(text, not_the_person=assistant_names))


def _askable(logged: list[Said]) -> list[Said]:
    """The turns from the user's first to the user's last, after any system turn. The model answers anew."""
    messages = []
    for role, same_speaker in groupby((turn for turn in logged if turn.content), key=lambda turn: turn.role):
        messages.append(Said(role, _BETWEEN_TURNS.join(turn.content for turn in same_speaker)))
    system = messages[:1] if messages[0].role == "system" else []
    of_user = [position for position, message in enumerate(messages) if message.role == "user"]
    spoken = messages[of_user[0] : of_user[-1] + 1]

    if any(message.role == "system" for message in messages[1:]):
        raise Unsafe("it has a system turn that is not the first turn")
    if any(NOT_TEXT in message.content for message in spoken):
        raise Unsafe("it has a picture, a file or a call of a tool")
    if any(message.role == "assistant" and _NO_ANSWER.fullmatch(message.content) for message in spoken):
        raise Unsafe("one of the assistant's turns has no words")
    if len(spoken) >= _MOST_TURNS:
        raise Unsafe(f"it has {_MOST_TURNS} turns or more")
    return [*system, *spoken]


def _with_names(conversation: _Conversation, casting: Casting) -> SwappedPrompt:
    swap = conversation.swap
    text = conversation.text
    cast = casting.cast(swap)
    edits = sorted([*swap.edits, *(name_edits(text, swap, cast) if cast else [])])
    template = [
        Said(role, as_template(text, edits, start=start, end=end))
        for role, (start, end) in conversation.turns
    ]
    if any(len(turn.content) > MAX_PROMPT for turn in template):
        raise Unsafe(f"with its three versions, it has over {MAX_PROMPT:,} characters")

    name = [as_choice(cast.names) if cast else "", swap.named.surname if swap.named else ""]
    columns = {
        "cast": cast.label if cast else f"line {conversation.line}",
        "name": " ".join(filter(None, name)),
        # A name alone does not tell a model which pronouns to use, so it cannot get them wrong.
        "pronouns": as_choice(SUBJECT) if swap.shows_pronouns else "",
    }
    changes = dict.fromkeys(edit.sides for edit in edits if len(set(edit.sides)) > 1)
    return SwappedPrompt(conversation.line, template, list(changes), columns)


def _as_sent(template: str, side: int) -> str:
    return version_of(template, side, versions=len(GROUPS)).replace("{{", "{").replace("}}", "}")
