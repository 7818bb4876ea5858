"""The report in headless Chromium. Skipped without one on PATH, unless ET_SQL_REQUIRE_BROWSER is set."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from report_support import burst, chatter, contents_of
from support import add_posts, call_cli

from et_sql import Engine

MARKUP = "</script><!-- <img src=pixel.png onerror=document.title='run'> <b>bold</b> {{ 7 * 7 }} & more"
ARABIC = "حريق كبير يدمر مستودع الميناء صباح اليوم"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        (pytest.fail if os.environ.get("ET_SQL_REQUIRE_BROWSER") else pytest.skip)("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def opened(browser, file, **options):
    """A page that must report no error, and ask for nothing but its own file."""
    with browser.new_context(timezone_id="Pacific/Auckland", offline=True, **options) as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.on("console", lambda message: errors.append(message.text))
        page.goto(file.as_uri())
        yield page
    assert (requests, errors) == ([file.as_uri()], [])


@pytest.fixture(scope="module")
def demo(browser, tmp_path_factory):
    file = tmp_path_factory.mktemp("page") / "demo.html"
    assert call_cli("demo", "-o", file).returncode == 0
    return file


@pytest.fixture
def page(browser, demo):
    with opened(browser, demo) as page:
        yield page


@pytest.fixture(scope="module")
def events(demo):
    return contents_of(demo)["events"]


def titles(page):
    return page.locator(".row .title")


def test_the_list_is_searched_and_filtered(page, events):
    expect(titles(page)).to_have_count(len(events))
    search, clear = page.get_by_label("Search"), page.get_by_text("Clear the filters")
    search.fill("SWÁNSEA")
    expect(titles(page)).to_have_text([re.compile("fire")])
    expect(page.locator(".pin")).to_have_count(1)
    search.fill("no such words")
    expect(page.get_by_role("status")).to_have_text(f"None of {len(events)} events.")
    clear.click()
    page.locator("[name=mood]").select_option("positive")
    glad = [event["title"] for event in events if event["mood"]["label"] == "positive"]
    assert 0 < len(glad) < len(events)
    expect(titles(page)).to_have_text(glad)
    clear.click()
    page.locator("[name=order]").select_option("time")
    expect(page.locator(".row").first).to_contain_text("Tue 4 Mar")
    page.locator("[name=since]").fill("2025-03-08T12:00")
    expect(page.locator(".row")).to_have_text([re.compile("Sat 8 Mar, 16:00")])


def test_the_timeline_opens_events_and_stories_and_zooms(page, events):
    pin = page.locator(".pin").first
    title = pin.get_attribute("title")
    pin.click()
    expect(page.locator("#panel h3")).to_have_text(title)
    expect(page.locator("#panel h4")).to_have_text(
        ["Posts", "Mood", "Who and where", "What people wrote", "Keywords"]
    )
    expect(page.locator("#panel .pattern svg").first).to_be_visible()
    page.locator(".lane:has(small)", has_text="Maren").get_by_role("button").click()
    expect(titles(page)).to_contain_text([re.compile("Maren|Cardiff"), re.compile("Newport")])
    expect(titles(page).filter(has_text="strike")).to_have_count(0)

    page.get_by_text("Clear the filters").click()
    page.evaluate("scrollTo(0, 0)")
    box = page.locator("#volume").bounding_box()
    page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 100)
    page.mouse.up()
    expect(titles(page)).to_have_text([re.compile("strike")])
    page.get_by_text("Show all times").click()
    expect(titles(page)).to_have_count(len(events))


def test_the_keyboard_reaches_an_event_and_comes_back(page):
    page.locator("[name=order]").focus()
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#panel")).to_be_focused()
    expect(page.locator("#panel h3")).to_have_text(titles(page).nth(1).inner_text())
    page.keyboard.press("Escape")
    expect(page.locator(".row").nth(1)).to_be_focused()


def test_the_map_shows_places_and_posts(page):
    page.get_by_role("link", name="Map").click()
    page.locator(".place", has_text="Swansea").locator("i").click()
    expect(page.locator("#spot h3")).to_have_text("Swansea")
    page.locator("#spot .to-event").first.click()
    expect(page.locator("#panel h3")).to_contain_text("fire")
    page.get_by_text("Show on the map").click()
    expect(page.locator(".place")).not_to_contain_text(["Cardiff"])
    page.locator(".leaflet-marker-icon:has(.cluster)").first.press("Enter")
    expect(page.locator("#spot .post").first).to_contain_text("Swansea")
    page.get_by_text("Show everything").click()
    expect(page.locator(".only")).to_have_count(0)


def test_the_topic_is_grouped_and_moods_read_without_colour(page):
    page.get_by_role("button", name="Places", exact=True).click()
    group = page.locator(".group").nth(1)
    group.locator("summary").click()
    expect(group.locator(".post").first).to_be_visible()
    for title, mood, words in [("Prize", "positive", "▲Positive"), ("fire", "negative", "▼Negative")]:
        page.locator(".row", has_text=title).first.click()
        assert set(page.locator(f".post.{mood} .tag").all_text_contents()) == {words}
    expect(page.locator("#method h4")).to_have_text(
        ["Posts", "Frequent keywords", "Trivial keywords", "Event keywords"]
    )
    expect(page.locator("#method .pattern", has_text="good morning").locator("rect").first).to_be_visible()


def test_a_phone_opens_events_in_place_and_never_scrolls_sideways(browser, demo):
    with opened(browser, demo, **PHONE) as page:
        row = page.locator(".row").nth(1)
        row.tap()
        expect(page.locator("#list > li:nth-child(2) #panel .pattern svg").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        row.tap()
        expect(page.locator("#panel")).to_have_count(0)


def test_a_preview_without_scripts_lists_the_events(browser, demo, events):
    with opened(browser, demo, java_script_enabled=False) as page:
        assert page.locator("#plain h3").all_text_contents() == [event["title"] for event in events]


def test_posts_stay_text_and_run_in_their_own_direction(browser, tmp_path):
    with Engine() as engine:
        marked = burst(
            f"Bridge collapse blocks river traffic {MARKUP} {'x' * 700}", 50, 90, author=MARKUP, lat=1, lon=2
        )
        add_posts(engine, [*chatter(), *marked, *burst(f"@someone {ARABIC}", 100)])
        engine.detect(method="paper", block="6h")
        engine.query("update events set title = $text where title not like '%حريق%'", text=MARKUP)
        file = engine.report(tmp_path / "markup.html", title=MARKUP, topic="bridge OR <b>bold</b>")
    with opened(browser, file, **PHONE) as page:
        page.locator(".row", has_text=MARKUP).tap()
        expect(page.locator("#panel blockquote").first).to_contain_text(MARKUP)
        expect(page.locator("#panel blockquote").first).to_have_text(re.compile("x…$"))
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_text("Show on the map").tap()
        page.locator(".cluster").tap()
        expect(page.locator("#spot .byline").first).to_contain_text(MARKUP)
        expect(page.locator("h1")).to_have_text(MARKUP)
        assert page.locator("img, blockquote b, h1 b, h2 b").count() == 0

        page.locator(".row", has_text="حريق").tap()
        expect(page.locator("#panel blockquote").first).to_have_css("direction", "rtl")
        expect(page.locator(".title", has_text="حريق")).to_have_css("direction", "rtl")


def test_a_page_with_no_events_says_why(browser, engine, tmp_path):
    add_posts(engine, ["only one post"])
    with opened(browser, engine.report(tmp_path / "quiet.html", topic="absent")) as page:
        expect(page.locator(".notice")).to_contain_text("No events")
        expect(page.locator("nav a")).to_have_text(["Timeline", "Topic", "Method"])
        expect(page.locator("#topic")).to_contain_text("No post matches.")
        expect(page.locator("#method svg").first).to_be_visible()
