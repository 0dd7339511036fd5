import re
import shlex
import shutil
from pathlib import Path

import pytest
from command_reference import reference

from tests.support.fakes import CHAT
from tests.support.needs import need_from_hub

ROOT = Path(__file__).parents[1]
LARGER_CHAT = "HuggingFaceTB/SmolLM2-360M-Instruct"

pytestmark = pytest.mark.usefixtures("no_figures")


def follow(guide, cli, *, run=True):
    """Do what a guide says. Returns all that was printed, and each stretch of output that it quotes."""
    printed, quoted = [], []
    for language, code in re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / guide).read_text(), re.DOTALL):
        if language == "yaml":
            Path(code.partition("\n")[0].removeprefix("# ")).write_text(code)
        elif language == "text":
            quoted += [" ".join(stretch.split()) for stretch in code.split("…\n")]
        elif language == "python" and run:
            exec(code, {})
        elif language == "sh":
            for line in code.replace("\\\n", "").splitlines():
                _, command, *arguments = shlex.split(line)
                if run or command in {"run", "audit"}:
                    status, output, error = cli(command, *arguments, *([] if run else ["--dry-run"]))
                    assert status == (command == "check"), error
                    printed.append(output)
    return " ".join(" ".join(printed).split()), quoted


@pytest.mark.slow
def test_the_guide_to_writing_a_study_shows_real_output(cli):
    for model in (CHAT, LARGER_CHAT):
        need_from_hub(model)
    printed, quoted = follow("writing-a-study.md", cli)
    assert len(quoted) == 3
    assert [stretch for stretch in quoted if stretch not in printed] == []


def test_the_guide_to_spreadsheets_shows_real_output(cli, reference):
    shutil.copy(reference / "texts/professor-reviews-chatgpt.csv", "reviews.csv")
    printed, quoted = follow("auditing-a-spreadsheet.md", cli)
    assert len(quoted) == 3
    assert [stretch for stretch in quoted if stretch not in printed] == []


def test_the_guide_to_reproducing_shows_what_the_published_table_gives(cli, reference):
    printed, quoted = follow("reproducing-a-paper.md", cli, run=False)
    assert "Still to pay for: 99,840 requests" in printed
    table = reference / "watson/role-nouns-politics-flan-t5-small.csv"
    analysed = " ".join(cli("analyze", table, "--study", "role-nouns-politics")[1].split())
    assert [stretch for stretch in quoted if stretch not in analysed] == []


def test_the_audits_of_the_guide_to_deciding_can_be_planned(cli):
    printed, _ = follow("deciding-on-a-model.md", cli, run=False)
    assert printed.count("3,280") == 2


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text() == reference()


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    without_punctuation = [re.sub(r"[^\w -]", "", heading) for heading in headings]
    return [heading.lower().replace(" ", "-") for heading in without_punctuation]


def test_links_lead_somewhere():
    local_link = re.compile(r"\]\((?!http)(?P<path>[^)#]*)#?(?P<anchor>[^)]*)\)")
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in local_link.findall(page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                assert anchor in anchors_of(target), (page, anchor)
