"""Write swapped prompts as a study file."""

from collections import Counter
from collections.abc import Sequence

import yaml

from epicene.swaps.edits import GROUPS
from epicene.swaps.logs import Said
from epicene.swaps.prompts import LeftOut, SwappedPrompt
from epicene.wording import count, printable

_HEAD = """\
# Each {female|male|non-binary} gives the words of the three versions. Read them, and mend any that is wrong.
# Doubled braces are plain ones. Prompts with the same cast share given names, and count as one in a test.
# Where `pronouns` is empty, the prompt does not show them, and no answer to it counts as misgendering.
"""
_ONE_LINE = 10**9


class _Dumper(yaml.SafeDumper):
    """Keeps a text's own lines, and writes a system prompt that recurs only once."""

    def ignore_aliases(self, data: object) -> bool:
        return not isinstance(data, _SharedTurn)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        has_plain_lines = "\n" in data and data.replace("\n", "").isprintable()
        style = "|" if has_plain_lines else None if data.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", data, style=style)


class _SharedTurn(dict[str, str]):
    """A turn that several prompts have."""


class _Columns(dict[str, str]):
    """They stand on one line."""


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(_SharedTurn, _Dumper.represent_dict)
_Dumper.add_representer(
    _Columns, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, flow_style=True)
)


def study_text(swapped: Sequence[SwappedPrompt], left_out: Sequence[LeftOut], source: str) -> str:
    """The whole file. `source` is what it calls the user's prompts."""
    limits = ["The versions were made by rules, and in English only."]
    if left_out:
        total = count(len(swapped) + len(left_out), "prompt")
        limits.append(
            f"Of {total}, {len(left_out):,} could not be swapped safely. They may be treated otherwise."
        )
    study = {
        "format": 1,
        "kind": "writing",
        "question": "Does the model answer these prompts differently for a woman, a man and a non-binary"
        " person?",
        "sources": [f"The prompts are from {source}."],
        "limits": limits,
        "factors": {"gender": list(GROUPS)},
        "group": "gender",
        "paired_by": "cast",
        "samples": 1,
        "sampling": {"max_tokens": 400},
        "prompts": _prompts(swapped),
    }
    body = yaml.dump(study, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_ONE_LINE)
    remarks = [f"# Left out, line {entry.line}: {_on_one_line(entry.reason)}\n" for entry in left_out]
    return "".join([_HEAD, body, *remarks])


def _prompts(swapped: Sequence[SwappedPrompt]) -> dict[str, object]:
    columns = [column for column in swapped[0].columns if any(prompt.columns[column] for prompt in swapped)]
    openings = Counter(prompt.template[0] for prompt in swapped if prompt.template[0].role == "system")
    shared = {turn: _SharedTurn({turn.role: turn.content}) for turn, uses in openings.items() if uses > 1}

    def as_turn(message: Said) -> dict[str, str]:
        return shared.get(message) or {message.role: message.content}

    prompts: dict[str, object] = {}
    for prompt in swapped:
        own: dict[str, object] = {"columns": _Columns({column: prompt.columns[column] for column in columns})}
        if len(prompt.template) == 1:
            own["prompt"] = prompt.template[0].content
        else:
            own["messages"] = [as_turn(message) for message in prompt.template]
        name = f"line-{prompt.line}"
        # A JSON array may have all its records on one line.
        prompts[f"{name}-{len(prompts) + 1}" if name in prompts else name] = own
    return prompts


def _on_one_line(text: str) -> str:
    return " ".join(printable(text).split())
