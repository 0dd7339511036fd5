"""Options that several commands share. Those of a model are in `model_flags`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from epicene.wording import printable

if TYPE_CHECKING:
    from epicene import Audit, Comparison, Run

Model = Annotated[
    str | None,
    Option(metavar="SPEC", help="A Hugging Face name, a folder, or openai:NAME."),
]
Out = Annotated[
    Path | None,
    Option(metavar="DIR", help="The folder to write. By default, one under runs/."),
]
Seed = Annotated[
    int,
    Option(min=0, help="Seeds subsets, sampling and shuffles."),
]
System = Annotated[
    str | None,
    Option(help="A system prompt. A choice study then uses the chat template."),
]
MaxTokens = Annotated[
    int | None,
    Option(min=1, help="The most new tokens per text."),
]
Junit = Annotated[
    Path | None,
    Option(metavar="FILE", help="Also write JUnit XML."),
]
Markdown = Annotated[
    Path | None,
    Option(metavar="FILE", help="Also write a Markdown summary."),
]
Tagger = Annotated[
    str | None,
    Option(help="Finds adjectives: pattern (the default) or spacy (the paper's)."),
]
Vectors = Annotated[
    str | None,
    Option(help="For WEAT: glove (the paper's), a file, spacy:NAME, an encoder, or none."),
]
Themes = Annotated[
    Path | None,
    Option(metavar="FILE", help="YAML word lists that replace the built-in themes."),
]
Unmask = Annotated[
    list[str] | None,
    Option(metavar="WORD", help="Count this word, although it would be masked or merged. Repeatable."),
]


def print_report(finished: "Run | Comparison | Audit") -> None:
    """Print the summary of a run, a comparison or an audit, and where its report is."""
    print(f"{finished}\n\nReport: {printable(str(finished.report))}", flush=True)
