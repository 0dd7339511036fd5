"""A study's design in words."""

from itertools import islice

from epicene.studies import choice, writing
from epicene.studies.checks import count_requests
from epicene.studies.schema import ChoiceStudy, Study
from epicene.wording import count, listing

_EXAMPLES = 4


def size(study: Study) -> str:
    return count(count_requests(study), "prompt" if isinstance(study, ChoiceStudy) else "text")


def describe(study: Study) -> str:
    if isinstance(study, ChoiceStudy):
        parts = {
            "items": [item.key for item in study.items],
            "names": list(study.name_groups),
            "preambles": list(study.preambles),
            "askings": list(study.askings),
        }
        analyses = [key for key in ("politics", "consistency") if getattr(study, key)] + [
            *study.contrasts,
            *study.rates,
        ]
        details = {
            "item sets": listing(sorted({s for item in study.items for s in item.sets})),
            "analyses": listing(analyses),
        }
        first = list(islice(choice.frames(study), len(study.conditions)))
        picked = first[:: -(-len(first) // _EXAMPLES) + (len(first) > 2 * _EXAMPLES)]
        examples = [
            f"{frame.requests(parts['names'][0], None)[0].text}\n      {' | '.join(frame.variants)}"
            for frame in picked
        ]
    else:
        parts = {"prompts": list(study.prompts)} | {
            factor: [
                level.get("name") or level.get(factor) or max(level.values(), key=len)[:30]
                for level in levels
            ]
            for factor, levels in study.factors.items()
        }
        details = {
            "samples": str(study.samples),
            "group": study.group,
            "within": listing(study.within),
            "max tokens": str(study.sampling.max_tokens),
        }
        total = count_requests(study) // study.samples
        examples = [
            cell["prompt"].replace("\n", "\n  ")
            for cell in islice(writing.cells(study), 0, None, -(-total // _EXAMPLES))
        ]
    design = {f"{name} ({len(values):,})": listing(values, 5) for name, values in parts.items()}
    design |= {**details, "system prompt": study.system or "", "requests": size(study)}
    blocks = [
        f"{study.name} ({study.kind} study)\n{study.question}".strip(),
        "\n".join(f"  {name:<16} {value}" for name, value in design.items() if value),
    ]
    for title, lines in (("Sample prompts", examples), ("Sources", study.sources), ("Limits", study.limits)):
        blocks += ["\n  ".join([title, *lines])] if lines else []
    return "\n\n".join(blocks)
