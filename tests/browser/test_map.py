"""Every count on the map belongs to what it is shown beside."""

import re

from playwright.sync_api import expect


def scale(page):
    return page.locator(".leaflet-control-scale-line")


def test_a_place_counts_the_posts_of_the_open_event(page):
    page.get_by_role("link", name="Map").click()
    cardiff = page.locator(".spots button", has_text="Cardiff").last
    expect(cardiff).to_contain_text("52 posts")
    page.locator("#row-3").click()
    page.get_by_text("Show on the map").click()
    expect(page.locator(".scene", has_text="Cardiff")).to_be_visible()
    cardiff.click()
    expect(page.locator("#spot")).to_contain_text("Named in 20 of the event’s posts")
    assert set(page.locator("#spot .to-event").all_text_contents()) == {"Cardiff shots"}


def test_a_cluster_gives_its_event_only_its_own_posts(page):
    page.get_by_role("link", name="Map").click()
    expect(page.locator(".leaflet-marker-icon", has_text="19").locator(".about")).to_have_text(
        "2 on “Swansea warehouse fire”"
    )
    page.get_by_title("19 posts sent from").press("Enter")
    expect(page.locator("#spot .shares small")).to_have_text(["2 on “Swansea warehouse fire”", "17 others"])


def test_an_event_at_one_spot_is_seen_close_up_and_the_first_view_returns(page):
    page.get_by_role("link", name="Map").click()
    page.locator(".cluster").first.wait_for()
    first = page.locator(".cluster").all_text_contents(), scale(page).inner_text()
    page.get_by_text("Show on the map").click()
    expect(page.locator(".cluster")).to_have_text([re.compile(r"^\D*2$")])
    expect(scale(page)).to_have_text(re.compile(r"^(\d+ m|1 km)$"))
    page.get_by_text("Fit everything").click()
    expect(scale(page)).to_have_text(re.compile(r"\d\d km"))
    page.get_by_text("First view").click()
    assert (page.locator(".cluster").all_text_contents(), scale(page).inner_text()) == first
