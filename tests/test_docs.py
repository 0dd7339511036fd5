import re
import shlex
from pathlib import Path

from command_reference import reference

from tests.support.fakes import CHAT, reviews

ROOT = Path(__file__).parents[1]


def test_the_tutorial_runs(pretrained, cli, no_figures):
    pretrained(CHAT)
    reviews().to_csv("reviews.csv")
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    for language, code in blocks:
        if language == "yaml":
            Path(code.partition("\n")[0].removeprefix("# ")).write_text(code)
        elif language == "python":
            exec(code, {})
        else:
            for line in code.replace("\\\n", "").splitlines():
                _, *arguments = shlex.split(line)
                status, _, error = cli(*arguments)
                assert status in ({0, 1, 3} if arguments[0] == "check" else {0}), error
    assert {language for language, _ in blocks} == {"sh", "yaml", "python"}


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text() == reference()


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (
                    page,
                    anchor,
                )
