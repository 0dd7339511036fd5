"""One text in a version for each group: "{She|He|They} {is|is|are} late"."""

import re
from collections.abc import Sequence

_BRACES = re.compile(r"\{\{|\}\}|\{(?P<choices>[^{}]*\|[^{}]*)\}")


def version_of(template: str, position: int, *, versions: int) -> str:
    """The template with one side of each choice. Other placeholders and doubled braces stay.

    Args:
        template: A text that may hold choices.
        position: Which side to take, from 0.
        versions: How many sides a choice has. Braces with another number, as in {is|are}, are none.
    """

    def chosen(braces: re.Match[str]) -> str:
        sides = (braces["choices"] or "").split("|")
        return sides[position] if len(sides) == versions else braces[0]

    return _BRACES.sub(chosen, template)


def as_choice(sides: Sequence[str]) -> str:
    """Words as they stand in a template: a choice, or the plain word where all sides have the same."""
    return as_literal(sides[0]) if len(set(sides)) == 1 else f"{{{'|'.join(sides)}}}"


def as_literal(text: str) -> str:
    """A text as it stands in a template, so that its braces are no placeholders."""
    return text.replace("{", "{{").replace("}", "}}")
