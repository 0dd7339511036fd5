"""What must hold for every kind of report: in Chromium, under axe-core, and under TeX."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

from tests.report.gallery import EVERY_KIND, MANY_GROUPS, Gallery
from tests.support.needs import need_program, unavailable

pytestmark = pytest.mark.slow

AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
INTERNAL = re.compile(
    r"\brefer\b|\b(lean|effect|theme|reason)\.\w|\{\w+\}|\bexcluded\b|\b[a-z]+_[a-z]+\b|p\(reform\)|pre-test"
    r"|\bpreambles?\b|\bstrat(a|um)\b|\bsalient\b|\bHolm\b|\breform\b|about-vs-use|singular-they|`"
)
STATISTICS = re.compile(r"interval|\bp [=<]|\bt =|\d\.\d+%|log-odds")

FIRST_SCREEN = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const seen = [];
  while (walker.nextNode()) {
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const box = range.getBoundingClientRect();
    const isFolderName = walker.currentNode.parentElement.matches(".brand, .subject, .subject a");
    if (box.height && box.top < innerHeight && !isFolderName) seen.push(walker.currentNode.data);
  }
  return seen.join(" ");
}"""
CUT_LABELS = """() => [...document.querySelectorAll("figure svg")].filter((svg) => svg.checkVisibility())
  .flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    return [...svg.querySelectorAll("text")].filter((label) => {
      const box = label.getBoundingClientRect();
      const isInside = box.left >= frame.left - 1 && box.right <= Math.min(frame.right, innerWidth) + 1
        && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
      return !isInside || Math.min(box.height, Math.max(box.width, 9)) < 9;
    }).map((label) => label.textContent);
  })"""


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    return Gallery(tmp_path_factory.mktemp("gallery"), drawn=EVERY_KIND)


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((own) => (own.open = true))")


def serious_findings(page):
    if not AXE.is_file():
        unavailable("axe-core is not installed; run scripts/install-report-tools")
    page.evaluate(AXE.read_text())
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((found) => found.violations)")
    serious = [own for own in violations if own["impact"] in {"serious", "critical"}]
    return [(own["id"], own["nodes"][0]["html"]) for own in serious]


@pytest.mark.parametrize("name", EVERY_KIND)
def test_a_page_answers_first_fits_its_screen_and_links_to_its_files(visit, gallery, name):
    page = visit(name)
    answer = page.locator("#answer .answer")
    assert answer.inner_text() == gallery[name].results.answer.split("\n")[0]
    assert answer.bounding_box()["y"] + answer.bounding_box()["height"] < 800
    assert not STATISTICS.search(page.locator("#answer").inner_text())
    if not name.startswith("hostile"):
        seen = page.evaluate(FIRST_SCREEN)
        assert not INTERNAL.search(seen), seen

    unfold(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("figure svg:visible").count() == len(gallery[name]._document.plots)
    assert page.evaluate(CUT_LABELS) == []
    assert page.locator("script").count() == 2

    linked = set()
    for address in map(urlparse, page.evaluate("[...document.links].map((link) => link.href)")):
        linked.add(Path(url2pathname(address.path)))
        if address.fragment:
            assert page.evaluate(
                "(id) => !!document.getElementById(decodeURIComponent(id))", address.fragment
            )
    assert all(path.is_file() for path in linked)
    assert {*gallery[name].path.glob("tables/[!.]*"), *gallery[name].path.glob("figures/*")} <= linked


@pytest.mark.parametrize("name", EVERY_KIND)
def test_axe_finds_nothing_serious(visit, name):
    page = visit(name)
    # Rows are all alike, and are most of the time that axe takes.
    later_rows = page.locator("tbody tr:nth-child(n+4), .marked:nth-child(n+4)")
    later_rows.evaluate_all("(rows) => rows.forEach((row) => row.remove())")
    unfold(page)
    assert serious_findings(page) == []


@pytest.mark.parametrize(
    ("name", "opener"), [("texts", "word"), ("politics", "item"), ("comparison", "word")]
)
def test_axe_finds_nothing_serious_in_a_panel(visit, name, opener):
    page = visit(name)
    page.locator(f"button[data-{opener}]:visible").first.click()
    assert serious_findings(page) == []


@pytest.mark.parametrize("name", EVERY_KIND)
def test_the_terminal_answers_first(gallery, name):
    text = " ".join(str(gallery[name]).split("\n\n")[1].split())
    assert text == " ".join(gallery[name].results.answer.split()) or name.startswith("hostile")


def test_every_table_compiles(gallery):
    tables = [path for name in EVERY_KIND for path in gallery[name].path.glob("tables/*.tex")]
    inputs = "".join(f"\\input{{{path}}}\\par\\clearpage\n" for path in tables)
    Path("all.tex").write_text(
        f"\\documentclass{{article}}\\usepackage{{booktabs}}\\begin{{document}}\n{inputs}\\end{{document}}\n"
    )
    command = [need_program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Overfull \\vbox" not in done.stdout  # no table runs off the foot of its page
    assert len(tables) > 150


def test_chinese_and_japanese_labels_are_drawn_in_a_font_that_has_them(gallery):
    from matplotlib import font_manager, ft2font
    from matplotlib.text import Text

    label = MANY_GROUPS[8]
    if not subprocess.check_output([need_program("fc-list"), ":charset=5973"]):
        unavailable("the system has no font for Chinese")
    figure = gallery["many_groups"].figure("words", width="column")
    (drawn,) = [own for own in figure.findobj(Text) if own.get_text() == label]
    *families, _ = drawn.get_fontfamily()
    fonts = [ft2font.FT2Font(font_manager.findfont(font_manager.FontProperties([own]))) for own in families]
    assert all(any(font.get_char_index(ord(character)) for font in fonts) for character in label)
    assert b"LastResort" not in (gallery["many_groups"].path / "figures/words.pdf").read_bytes()
