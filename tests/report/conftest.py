import pytest
from playwright.sync_api import sync_playwright

from tests.support.needs import need_program


@pytest.fixture(scope="module")
def browser():
    path = need_program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module", params=[1280, 375], ids=["desktop", "phone"])
def page(request, browser):
    """One tab serves all tests, since a new one takes over a second."""
    page = browser.new_page(viewport={"width": request.param, "height": 800})
    page.set_default_timeout(10_000)
    yield page
    page.close()


@pytest.fixture
def visit(page, gallery):
    """Open a report. The test fails if its page logs anything, or asks for any other file."""
    problems = []
    listeners = {
        "console": lambda message: problems.append(message.text),
        "pageerror": lambda error: problems.append(error),
        "dialog": lambda dialog: (problems.append(dialog.message), dialog.dismiss()),
        "request": lambda request: request.url.endswith("report.html") or problems.append(request.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)

    def go(name):
        address = gallery[name].report.as_uri()
        page.goto("about:blank")  # so that no place or filter is left over
        page.goto(address)
        return page

    yield go
    page.emulate_media(media="screen")
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert problems == []
