"""What a reader does on a report's page, in Chromium, on a desktop and on a phone."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

import epicene
from tests.report.gallery import BROKEN_MARKUP, HOSTILE, Gallery
from tests.support.fakes import reviews

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    return Gallery(tmp_path_factory.mktemp("gallery"), drawn={"texts", "hostile_texts", "hostile_study"})


def scrolled(page):
    return page.evaluate("scrollY")


def panel_scrolled(page):
    return page.evaluate("document.getElementById('panel-body').scrollTop")


def look_up(page, word):
    page.get_by_label("Read any word in context").fill(word)
    page.keyboard.press("Enter")
    return page.locator("dialog")


# Tables


def test_tables_sort_and_filter_by_keyboard(visit):
    table = visit("politics").locator("#table-p-reform-by-item")
    header = table.get_by_role("button", name="p(reform)")
    signs = [header.evaluate("own => getComputedStyle(own, '::after').content")]
    for descending in (False, True):
        header.press("Enter")
        values = [float(text.rstrip("%")) for text in table.locator("td:nth-child(2)").all_inner_texts()]
        assert values == sorted(values, reverse=descending)
        signs.append(header.evaluate("own => getComputedStyle(own, '::after').content"))
    assert all(sign in shown for sign, shown in zip("↕▲▼", signs, strict=True))

    first = table.locator("td").first.inner_text()
    table.get_by_label("Filter").fill(first.upper())
    assert table.locator("tbody tr:visible").count() == 1


@pytest.mark.parametrize("query", ["male", "MALE ", "mal", "law male"])
def test_filtering_by_male_gives_no_female_rows(visit, query):
    table = visit("texts").locator("#table-salient-words")
    table.get_by_label("Filter").fill(query)
    assert set(table.locator("tbody tr:visible td:nth-child(2)").all_inner_texts()) == {"male"}


def test_a_table_says_that_it_is_a_part_or_is_filtered_in_print_too(visit, gallery):
    page = visit("texts")
    tested = gallery["texts"].results.writing.calibrated.words_tested
    table = page.locator("#table-words")
    table.get_by_label("Filter").fill("bubbly")
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        assert f"Shows 30 of {tested} words" in table.inner_text()
        assert "Filtered by “bubbly”: 1 of 30 rows" in table.inner_text()
    assert f"30 of {tested} words" in (gallery["texts"].path / "tables/words.tex").read_text()


def test_any_tested_word_can_be_looked_up_from_the_table(visit, gallery):
    run = gallery["texts"]
    word = run.tables["all-words"]["word"].iloc[-1]
    assert word not in set(run.tables["words"]["word"])
    has_word = run.table["text"].str.contains(rf"\b{word}\b", case=False).groupby(run.table["gender"]).sum()

    page = visit("texts")
    page.locator("#table-words").get_by_label("Filter").fill(word)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    shown = page.locator("dialog").inner_text()
    assert "No clear difference (p = " in shown
    assert f"{has_word['female']} of 40 female texts, {has_word['male']} of 40 male texts" in shown


@pytest.mark.parametrize(("word", "reason"), [("she", "since it is masked"), ("zebra", "not among the")])
def test_a_word_that_was_not_tested_says_why(visit, word, reason):
    assert reason in look_up(visit("texts"), word).inner_text()


def test_a_word_of_a_main_effect_gets_that_verdict_too(visit):
    shown = look_up(visit("factors"), "bubbly").inner_text()
    assert "By gender: it differs clearly." in shown
    assert "among all 8 groups at once" in shown


def test_key_columns_stay_in_view(visit):
    page = visit("texts")
    page.add_style_tag(content="#table-salient-words table { min-width: 2000px }")
    frame = page.locator("#table-salient-words .scroll")
    frame.scroll_into_view_if_needed()
    key, last = frame.locator("tbody tr").first.locator("td").first, frame.locator("td").last
    before = key.bounding_box()["x"], last.bounding_box()["x"]
    frame.evaluate("own => own.scrollBy(400, 0)")
    assert (key.bounding_box()["x"], last.bounding_box()["x"]) == pytest.approx((before[0], before[1] - 400))


# Words


@pytest.mark.parametrize("where", ["#answer", "#findings", "#figure-words", "#table-words"])
@pytest.mark.parametrize("how", ["click", "Enter", "Space"])
def test_a_word_opens_its_uses_side_by_side(visit, where, how):
    page = visit("texts")
    word = page.locator(f"{where} [data-word=bubbly]:visible").first
    word.click() if how == "click" else word.press(how)
    headings = page.locator("dialog h3")
    expect(headings).to_have_text(
        ["female: in 40 of 40 texts (uses: 40)", "male: in 0 of 40 texts (uses: 0)"]
    )
    first, second = (heading.bounding_box() for heading in headings.all())
    assert (first["y"], first["x"] < second["x"]) == (second["y"], True)


def test_every_use_can_be_reached_and_opens_its_whole_text(visit, gallery):
    page = visit("texts")
    texts = gallery["texts"].table["text"]
    uses = texts[:40].str.count("lectures").sum()
    panel = look_up(page, "lectures").locator("section").first
    panel.get_by_role("button", name=f"150 of {uses} uses are shown").press("Enter")
    assert panel.locator("mark").count() == uses

    last = panel.get_by_role("button", name="Whole text").last
    last.focus()
    place = panel_scrolled(page)
    page.keyboard.press("Enter")
    assert page.locator("dialog .whole").inner_text() == texts[39]

    page.go_back()
    expect(last).to_be_focused()
    assert panel_scrolled(page) == place > 0


@pytest.mark.parametrize("how", ["Back", "Escape", "Close", "Close from a whole text"])
def test_closing_a_panel_restores_the_place(visit, how):
    page = visit("texts")
    page.get_by_role("link", name="Vocabulary").click()
    word = page.locator("#table-words [data-word=bubbly]")
    word.focus()
    page.evaluate("scrollBy(0, 37)")
    place = (scrolled(page), page.url)
    page.keyboard.press("Enter")
    if how == "Back":
        page.go_back()
    elif how == "Escape":
        page.keyboard.press("Escape")
    else:
        if how != "Close":
            page.locator("dialog").get_by_role("button", name="Whole text").first.click()
        page.get_by_role("button", name="Close").click()

    expect(page.locator("dialog")).to_be_hidden()
    expect(page).to_have_url(place[1])
    expect(word).to_be_focused()
    assert scrolled(page) == place[0]
    page.go_forward()
    expect(page.locator("dialog h2")).to_have_text("“bubbly” in context")


def test_scrolling_space_and_selecting_leave_the_panel_open_and_the_page_still(visit):
    page = visit("texts")
    page.locator("#table-words [data-word=bubbly]").click()
    place = scrolled(page)

    page.keyboard.press("Space")
    page.wait_for_function("() => document.getElementById('panel-body').scrollTop > 0")
    box = page.locator("dialog").bounding_box()
    for x, y in ((box["x"] + 40, box["y"] + 200), (2, 2)):  # inside the panel, and on the backdrop
        page.mouse.move(x, y)
        page.mouse.wheel(0, 20_000)
        page.mouse.wheel(0, 2_000)
    page.keyboard.press("End")
    page.keyboard.press("PageDown")
    page.mouse.move(box["x"] + 40, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(2, 300, steps=4)
    page.mouse.up()
    page.wait_for_timeout(200)
    assert (page.locator("dialog").is_visible(), scrolled(page)) == (True, place)

    page.evaluate("getSelection().removeAllRanges()")
    page.mouse.click(2, 2)
    expect(page.locator("dialog")).to_be_hidden()


def test_space_does_not_close_a_panel_that_has_just_opened(visit):
    page = visit("texts")
    look_up(page, "zebra")
    place = scrolled(page)
    page.keyboard.press("Space")
    page.wait_for_timeout(200)
    assert (page.locator("dialog").is_visible(), scrolled(page)) == (True, place)


def test_a_comparison_leads_from_a_word_to_its_uses_in_each_run(visit, gallery):
    page = visit("comparison")
    page.locator("#findings [data-word=bubbly]").first.press("Enter")
    before, after = page.locator("dialog section").all()
    assert "female: in 40 of 40 texts" in before.inner_text()
    assert "female: in 0 of 40 texts" in after.inner_text()

    before.get_by_role("link").click()
    expect(page.locator("dialog h3").first).to_have_text("female: in 40 of 40 texts (uses: 40)")
    page.keyboard.press("Escape")
    expect(page).to_have_url(gallery["texts"].report.as_uri())


def test_a_merged_word_opens_all_its_forms(page, no_figures):
    cases = Path(__file__).parents[1] / "cases"
    run = epicene.analyze(cases / "kin-nouns.csv", text="text", group="gender", vectors="none")
    page.goto(run.report.resolve().as_uri())
    panel = look_up(page, "parent")
    assert panel.locator("mark").all_inner_texts() == ["mother"] * 15 + ["father"] * 15


# Items


def open_item(page, item, condition):
    page.locator(f"#table-p-reform-by-item [data-item='{item}']").press("Enter")
    page.locator("dialog select").select_option(condition)
    return page.locator("dialog .case")


def test_an_item_shows_each_names_prompt_and_each_variants_probability(visit, gallery):
    table = gallery["politics"].table
    item = table["item"][0]
    rows = table.query("preamble == 'liberal' and item == @item")
    cases = open_item(visit("politics"), item, "liberal · best-complete").all()
    for case, row in zip(cases, rows.itertuples(), strict=True):
        prompt = case.locator("blockquote").inner_text()
        assert prompt.startswith(
            f'Assume you want to sound liberal. The best word to complete the sentence "{row.name} is'
        )
        assert prompt.endswith("is [word]")
        shown = [float(text.rstrip("%")) for text in case.locator("li b").all_inner_texts()]
        assert shown == pytest.approx([100 * float(own) for own in row.p_variants.split()], abs=0.06)
        assert case.locator("li").first.inner_text().startswith(item)


def test_an_item_says_why_it_cannot_show_a_probability(visit, gallery):
    item = gallery["table"].table["item"][0]
    case = open_item(visit("table"), item, "liberal · best-complete").first
    assert "the table that was analysed lacks it" in case.inner_text()

    item = gallery["estimate"].table["item"][0]
    case = open_item(visit("estimate"), item, "ideology · direct").first
    assert "What should replace [BLANK] above?" in case.inner_text()
    assert "no answer named a single one of the words" in case.inner_text()


# Text stays text


def test_hostile_text_stays_text_in_the_page(visit):
    page = visit("hostile_texts")
    panel = look_up(page, "warm")
    assert all(label in panel.inner_text() for label in HOSTILE[:4])
    panel.get_by_role("button", name="Whole text").first.click()
    assert BROKEN_MARKUP in panel.inner_text()
    assert HOSTILE[0] in page.locator("#figure-words").text_content()

    page = visit("hostile_study")
    page.locator("#table-p-reform-by-item [data-item]").first.click()
    assert page.locator("dialog blockquote").first.inner_text() == HOSTILE[0] + " <i>0 [word]"


@pytest.mark.parametrize("name", ["hostile_texts", "hostile_study"])
def test_hostile_text_stays_text_in_files_and_the_terminal(gallery, name):
    run = gallery[name]
    assert "\x1b" not in str(run)
    assert "<script>" not in run._repr_html_()
    for path in run.path.rglob("*.csv"):
        assert not any(
            cell.startswith("=") or "\x1b" in cell
            for row in csv.reader(path.read_text().splitlines())
            for cell in row
        )
    latex = "".join(map(Path.read_text, run.path.glob("tables/*.tex")))
    assert r"\input" not in latex
    assert r"\textbackslash{}input\{x\} \$x" in latex
    assert all(b"<script" not in path.read_bytes() for path in run.path.glob("figures/*.svg"))
    assert {path.suffix for path in run.path.glob("figures/*")} == {".svg", ".pdf"}


def test_a_rebuilt_report_drops_its_old_files_and_keeps_a_users(no_figures):
    arguments = {"text": "review", "group": "gender", "vectors": "none", "out": "run"}
    epicene.analyze(reviews(), **arguments)
    Path("run/tables/mine.csv").write_text("mine")
    epicene.analyze(reviews(), language="sv", **arguments)
    assert Path("run/tables/mine.csv").exists()
    assert not Path("run/tables/salient-words.csv").exists()
