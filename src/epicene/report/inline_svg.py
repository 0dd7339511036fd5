"""A figure's SVG file as a part of a page."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

from epicene.wording import printable

# matplotlib escapes every `<` and `>` of a label, so these patterns meet only its own markup.
_FOR_FILES_ONLY = re.compile(r"<metadata>.*?</metadata>|<style.*?</style>", re.DOTALL)
_NAMED_GROUP = re.compile(r'<g id="(?:row-(?P<row>\d+)|[^"]*)"')
_BETWEEN_TAGS = re.compile(r">\s+<")
_TAG = re.compile(r"<[^>]*>")
_FINE_DECIMALS = re.compile(r"(?<=\d\.\d\d)\d+")


def inline_svg(file: bytes, words: Sequence[str]) -> Markup:
    """The figure, made small. The label of each of the first rows opens the word at its place in `words`."""

    def opening(group: re.Match[str]) -> str:
        row = int(group["row"]) if group["row"] else len(words)
        if row >= len(words):
            return "<g"
        return f'<g role="button" tabindex="0" data-word="{escape(printable(words[row]))}"'

    _, tag, rest = file.decode().partition("<svg")
    svg = _BETWEEN_TAGS.sub("><", _FOR_FILES_ONLY.sub("", tag + rest))
    svg = _TAG.sub(lambda own: _FINE_DECIMALS.sub("", " ".join(own[0].split())), svg)
    return Markup(_NAMED_GROUP.sub(opening, svg))
