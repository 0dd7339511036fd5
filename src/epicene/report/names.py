"""The names of a report's files, within its folder."""

import re

from epicene.report.drawing import Width

_LONGEST_NAME = 80


def file_name(name: str) -> str:
    """A name that any file system takes, and that cannot leave its folder."""
    safe = re.sub(r"[^\w.-]+", "-", name).strip(".-")
    return safe[:_LONGEST_NAME] or "unnamed"


def table_file(name: str, suffix: str) -> str:
    """Such as tables/words.csv."""
    return f"tables/{file_name(name)}.{suffix}"


def figure_file(name: str, width: Width, suffix: str) -> str:
    """Such as figures/words.pdf for a page's width, and figures/words-column.pdf for a column's."""
    ending = "" if width == "page" else f"-{width}"
    return f"figures/{file_name(name)}{ending}.{suffix}"
