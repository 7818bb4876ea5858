"""One state, kept in the address, that the list, the timeline and the map follow."""

import re

import pytest
from newsroom import STORIES, TITLES
from playwright.sync_api import expect


def expect_listed(page, *ids):
    expect(page.locator(".row .rank")).to_have_text([str(id) for id in ids])


def expect_open(page, id):
    expect(page.locator("#panel h3")).to_have_text(TITLES[id][1])


def expect_in_bars(page, posts):
    expect(page.locator("#volume svg")).to_have_attribute("aria-label", re.compile(f": {posts} in "))


def test_an_address_opens_afresh_and_back_returns(page, visit):
    page.locator("#row-2").click()
    page.get_by_label("Search").press_sequentially("cardiff")
    page.locator("#row-3").click()
    page.get_by_role("link", name="Method").click()
    assert page.url.endswith("#event=3&search=cardiff")

    afresh = visit("#" + page.url.partition("#")[2])
    expect_open(afresh, 3)
    expect(afresh.locator("#panel")).to_be_in_viewport()
    expect(afresh.get_by_label("Search", exact=True)).to_have_value("cardiff")

    page.go_back()
    page.go_back()  # the typing was one step
    expect_open(page, 2)
    expect(page.get_by_label("Search", exact=True)).to_have_value("")
    page.go_back()
    expect_open(page, 1)


def test_an_address_that_means_nothing_shows_everything(visit):
    page = visit("#event=99&story=x&mood=constructor&order=toString&from=soon&search=%22")
    expect_listed(page, *TITLES)
    expect(page.get_by_role("status")).to_contain_text("not on this page")


def test_the_bars_and_the_map_follow(page):
    expect_in_bars(page, 170)
    page.get_by_label("Search").fill("standoff")
    expect_in_bars(page, 30)
    page.get_by_role("link", name="Map").click()
    expect(page.locator(".spots li")).to_have_text([re.compile("Cardiff.*30 posts")])
    expect(page.locator(".cluster")).to_have_count(0)

    page.locator("#map-scope .chip").click()
    page.get_by_label("From day").fill("2024-03-03")
    page.get_by_label("To time").fill("02:20")
    expect_in_bars(page, 10)
    page.get_by_role("link", name="Map").click()
    expect(page.locator(".cluster")).to_have_text([re.compile("2$")])
    expect(page.locator(".spots li", has_text="Swansea").last).to_contain_text("10 posts")


def test_days_count_whole_and_a_range_holds_all_that_posted_in_it(page):
    page.get_by_label("From day").fill("2024-03-02")
    page.get_by_label("To day").fill("2024-03-02")
    expect_listed(page, 5)  # it started and peaked the day before
    expect(page.locator(".row")).to_contain_text("30 of 40 posts in the range")
    page.get_by_label("To day").fill("2024-03-05")
    expect_listed(page, 1, 2, 3, 5)
    page.get_by_label("To day").fill("2024-03-01")
    expect(page.get_by_role("status")).to_have_text("The time range ends before it begins.")


def test_a_date_can_be_typed_key_by_key(visit):
    page = visit(locale="en-US")
    page.get_by_label("From day").press_sequentially("03062024")
    expect_listed(page, 4)
    page.go_back()
    expect_listed(page, *TITLES)


def test_dragging_sets_the_range(page):
    box = page.locator("#volume").bounding_box()
    page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.5 * box["width"], box["y"] + 100)
    page.mouse.up()
    expect_listed(page, 1)
    page.locator("#timeline-scope .chip").click()
    expect_listed(page, *TITLES)


def test_the_range_stays_when_a_name_or_a_story_is_chosen(visit):
    page = visit("#to=2024-03-04")
    page.locator("#panel .chip", has_text=re.compile(r"^Swansea\d")).click()
    expect_listed(page, 1)
    page.get_by_text("Read its 2 events in order").click()
    expect_listed(page, 1)
    assert page.url.endswith("#story=11&to=2024-03-04&order=time")


def test_story_rows_are_in_the_order_of_what_they_name(page):
    rows = page.locator(".lane bdi")
    expect(rows).to_have_text([TITLES[5][2], STORIES[11], TITLES[3][2], STORIES[12]])
    page.get_by_label("Search").fill("inquiry")
    expect(rows).to_have_text([TITLES[4][2]])


@pytest.mark.parametrize(
    ("searches", "ids", "why"),
    [
        (["HIT and run", "run, hit and"], [3, 4, 2], "Found in the title, 20 of 20 posts"),
        (["hit-and-run", '"hit and run"', "“hit–and–run”"], [3, 2], "Found in the title, 20 of 20 posts"),
        (["don't", "don’t", "dont"], [2, 4], "Found in 29 of 30 posts: .*police don’t know"),
        (["SWÁNSEA", "swansea's", "swan"], [1, 4], "Found in the title"),
        (["destroy home", "DESTROYS homes"], [1], "Found in the title"),
        (["@brigade"], [1], "Found in @brigade"),
    ],
)
def test_spellings_of_a_search_find_the_same_and_say_why(page, searches, ids, why):
    for search in searches:
        page.get_by_label("Search", exact=True).fill(search)
        expect_listed(page, *ids)
        expect(page.locator(".why").first).to_have_text(re.compile(why))


def test_mood_and_order(page):
    page.locator("[name=order]").select_option("time")
    expect_listed(page, 6, 5, 1, 3, 2, 4)
    expect(page.locator("#row-6")).to_contain_text("Under way by Fri 1 Mar, 10:00")
    page.locator("[name=mood]").select_option("negative")
    expect(page.locator("#row-1")).to_be_visible()
    assert set(page.locator(".row .tag").all_text_contents()) == {"▼Negative"}
    page.get_by_text("Clear the filters").click()
    expect(page.locator(".row")).to_have_count(6)


@pytest.mark.parametrize("key", ["Enter", "ArrowDown"])
def test_the_keyboard_goes_from_the_search_to_a_hit_and_back(page, key):
    page.get_by_label("Search").fill("standoff")
    page.keyboard.press(key)
    expect(page.locator("#row-2")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#panel")).to_be_focused()
    expect(page.locator("#panel")).to_have_css("outline-style", "solid")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowUp")
    expect(page.get_by_label("Search", exact=True)).to_be_focused()
