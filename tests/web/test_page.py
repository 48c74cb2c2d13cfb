import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="needs Chromium")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def page(browser, address):
    """A narrow window, in which nothing may fail, overflow or come from elsewhere."""
    opened, faults = browser.new_page(base_url=address, viewport={"width": 360, "height": 740}), []
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("request", lambda request: request.url.startswith(address) or faults.append(request))
    yield opened
    assert opened.evaluate("document.documentElement.scrollWidth") <= 360
    opened.close()
    assert faults == []


def test_a_compound_by_keyboard_then_its_family(page):
    page.goto("/")
    expect(page.get_by_label("Compound", exact=True)).to_be_focused()
    page.keyboard.type("supermarket chain")
    page.keyboard.press("Enter")
    expect(page.get_by_text("chain.n.04", exact=True)).to_be_visible()
    page.reload()
    page.get_by_role("link", name="chain", exact=True).first.press("Enter")
    expect(page.get_by_role("heading", name="Family by sense")).to_be_visible()
    expect(page.get_by_role("heading", name="object of")).to_be_visible()


@pytest.mark.parametrize(
    ("query", "answer"),
    [("view=expand&q=green,yellow", "red"), ("view=analogy&q=Paris&domain=Italy", "rome")],
)
def test_links_hold_the_question(page, query, answer):
    page.goto(f"/?{query}")
    expect(page.get_by_role("link", name=answer, exact=True)).to_be_visible()


def test_text_is_highlighted_and_stays_text(page):
    text = "😀 <img src=x onerror=alert(1)> She runs a coal mine."
    page.goto("/?view=text")
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Find").click()
    expect(page.locator(".passage a").last).to_have_text("coal mine")
    expect(page.locator(".passage")).to_have_text(text)
    expect(page.locator("main img")).to_have_count(0)


def test_a_correction_survives_a_reload(page):
    upload = {"name": "<b>items.csv", "mimeType": "text/csv", "buffer": b"compound\notter bank\n"}
    page.goto("/?view=table")
    page.locator("input[type=file]").set_input_files(upload)
    page.get_by_role("button", name="Annotate").click()
    page.get_by_label("Relation").select_option("TIME-OF2")
    expect(page.get_by_role("status")).to_have_text("1 of 1 rows checked")
    page.reload()
    expect(page.get_by_label("Relation")).to_have_value("TIME-OF2")
    with page.expect_download() as download:
        page.get_by_role("link", name="checked relations").click()
    assert download.value.path().read_text() == "modifier,head,relation\notter,bank,TIME-OF2\n"
