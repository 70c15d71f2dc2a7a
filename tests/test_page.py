"""The page, in real Chromium against a real server."""

# Fixtures are imported, and then used by name.
# ruff: noqa: F401, F811

from pathlib import Path

import pytest

from serving import HOSTILE, STORY, bengali, browser, home, page, running, tagger

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=15_000)
TOKEN = "a-token"


@pytest.fixture(scope="module")
def address(browser, bengali, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "story.txt").write_text(STORY, "utf-8")
    with running(folder / "review.sqlite", folder / "story.txt", "--token", TOKEN) as (_, address):
        yield address


@pytest.fixture
def site(page, address):
    """The page on its Review view, with no answers."""
    headers = {"authorization": f"Bearer {TOKEN}"}
    while page.request.post(address + "api/undo", headers=headers).json()["groups"]:
        pass
    page.goto(f"{address}#token={TOKEN}")
    expect(page.locator(".question").first).to_be_visible()
    return page


def read(page, text):
    page.click("nav >> text=Read")
    page.fill("#input", text)
    page.click("#tag")


def review(page, lemma):
    page.fill("#wanted", lemma)
    page.keyboard.press("Enter")
    expect(page.locator("#lemma .pd-lemma")).to_have_text(lemma)
    expect(page.locator(".question")).to_have_count(STORY.count(f" {lemma} "))


def answered(page, count):
    expect(page.locator("#progress")).to_contain_text(f"{count} answered")


def test_reading(site):
    read(site, STORY)
    site.locator(".pd-w").first.click()
    expect(site.locator(".pd-details")).to_contain_text("Bengali: কৃষক")
    site.locator(".pd-w", has_text="हार").first.click()
    expect(site.locator(".pd-rival .pd-chance").nth(1)).to_contain_text("%")
    expect(site.locator(".pd-deciding")).to_contain_text(
        site.locator(".pd-decider").first.inner_text()
    )
    site.locator(".pd-best >> text=concordance").click()
    expect(site.locator(".pd-concordance b").first).to_have_text("हार")
    site.locator("#rendered .pd-branch", has_text="Verb").first.click()
    expect(site.locator(".pd-concordance")).to_contain_text("बाँधा")
    site.locator(".pd-legend >> text=Person").click()
    expect(site.locator(".pd-concordance b").first).to_have_text("किसान")


def test_opening_files_in_other_languages_and_encodings(site):
    site.click("nav >> text=Read")
    for content, place, text in (
        ("কৃষক ধান কাটলেন।".encode("utf-16"), "#reading", "Tagged by bn"),
        (b"%PDF-1.7", "#error", "is a PDF"),
    ):
        with site.expect_file_chooser() as chooser:
            site.click("#open")
        chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": content})
        expect(site.locator(place)).to_contain_text(text)


def test_markup_stays_text_in_every_view(site):
    read(site, HOSTILE)
    expect(site.locator(".pd-block")).to_have_text(HOSTILE)
    site.click("#add")
    expect(site.locator("#summary")).to_contain_text("2 texts")
    site.fill("#wanted", "फल")
    site.keyboard.press("Enter")
    expect(site.locator("#questions")).to_contain_text("<img src=x")
    site.click("nav >> text=Corpus")
    expect(site.locator("#texts")).to_contain_text("</script><img")
    assert site.locator("img").count() == 0
    site.on("dialog", lambda dialog: dialog.accept())
    site.locator("#texts >> text=Remove").last.click()
    expect(site.locator("#summary")).to_contain_text("1 text")


def test_keys_answer_settle_several_and_undo(site):
    review(site, "फल")
    lines = site.locator(".question").count()
    for key in ("Enter", "2", "0"):
        site.keyboard.press(key)
    answered(site, 3)
    expect(site.locator(".saved .verdict").nth(1)).to_contain_text("✓ 2")
    expect(site.locator(".saved .verdict").nth(2)).to_contain_text("no sense fits")
    site.keyboard.press("u")
    expect(site.locator(".saved")).to_have_count(2)
    site.keyboard.press("a")
    site.keyboard.press("1")
    answered(site, lines)
    expect(site.locator("#lemma .pd-lemma")).not_to_have_text("फल")
    site.reload()
    answered(site, lines)
    site.keyboard.press("Control+z")
    answered(site, 2)
    expect(site.locator(".question")).to_have_count(lines - 2)


def test_keys_work_under_an_inscript_layout(site):
    review(site, "फल")
    keyboard = site.context.new_cdp_session(site)
    for key, code, count in (("२", "Digit2", 1), ("ह", "KeyU", 0)):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
        answered(site, count)


def test_an_answer_that_fails_is_not_shown_as_saved(site):
    site.route("**/api/answers", lambda route: route.abort())
    site.keyboard.press("Enter")
    expect(site.locator("#error")).to_contain_text("does not answer")
    assert site.locator(".saved").count() == 0
    assert "Saved" not in site.inner_text("#status")


def test_corpus_view_exports_and_opens_concordances(site):
    site.keyboard.press("0")
    answered(site, 1)
    site.click("nav >> text=Corpus")
    with site.expect_download() as download:
        site.click("#export-conllu")
    assert Path(download.value.path()).read_text("utf-8").count("Sense=none") == 1
    site.locator("#profile .pd-branch").first.click()
    site.locator("#corpus-lines .pd-line").first.click()
    expect(site.locator(".pd-given")).to_have_count(1)


def test_narrow_screen_needs_no_sideways_scrolling(site):
    site.set_viewport_size({"width": 360, "height": 700})
    read(site, STORY)
    site.locator(".pd-w").first.click()
    expect(site.locator(".pd-details")).to_be_in_viewport()
    for view, content in (("Read", ".pd-w"), ("Review", ".option"), ("Corpus", "#profile .pd-bar")):
        site.click(f"nav >> text={view}")
        expect(site.locator(content).first).to_be_visible()
        assert site.evaluate("document.documentElement.scrollWidth") <= 360


def test_api_documentation_asks_for_the_token_and_works_offline(page, address):
    page.goto(address + "docs")
    page.fill("#token", TOKEN)
    page.keyboard.press("Enter")
    tagging = page.locator("details", has_text="POST /api/tag")
    tagging.locator("summary").click()
    tagging.locator("button").click()
    expect(tagging.locator(".result")).to_contain_text('"lemma": "किसान"')
