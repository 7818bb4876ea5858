"""From an event to its posts: who wrote each, where it is, and how to take it away."""

import csv
import re

from newsroom import LINK, TITLES
from playwright.sync_api import expect

from et_sql import Engine


def part(page, title):
    return page.locator("#panel figure", has=page.get_by_role("heading", name=title))


def test_a_post_can_be_traced_and_cited(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    first = part(page, "First post").locator(".post").first
    expect(first).to_contain_text(re.compile("@witness.*3 Mar 2024, 02:00 UTC.*id 1-0"))
    expect(first.get_by_role("link")).to_have_attribute("href", "https://social.example/witness/1")
    first.get_by_text("Copy").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(
        "“Terrible .*” — @witness, 3 Mar 2024, 02:00 UTC, https://social.example/witness/1", copied
    )
    expect(part(page, "First post").locator("summary")).to_contain_text("Then @brigade at 02:02")


def test_every_post_can_be_read_and_only_whole_web_links_are_live(page):
    posts = part(page, "More posts")
    for _ in range(3):
        posts.get_by_text("Show more").click()
    expect(posts.locator(".post")).to_have_count(48)
    expect(posts.locator(".post").last).to_contain_text(re.compile("@brigade ?reposted by @fan7"))
    expect(posts.locator("blockquote a").first).to_have_text(LINK)
    addresses = page.locator("#events a").evaluate_all("links => links.map((link) => link.href)")
    assert set(addresses) == {LINK, "https://social.example/witness/1"}


def test_a_download_is_safe_in_a_spreadsheet_and_loads_again(page):
    with page.expect_download() as download:
        page.get_by_text("Download 48 posts").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), rows[0]["created_at"], rows[3]["text"][:5]) == (
        48,
        "2024-03-03T02:00:00+00:00",
        "'=1+1",
    )
    with Engine() as engine:
        engine.load(download.value.path())
        assert engine.query("select count(*), count(original_author) from posts").fetchall() == [(48, 8)]


def test_the_panel_says_who_spread_it_and_what_it_carried(page):
    spread = part(page, "Who spread it")
    expect(spread.locator(".post")).to_contain_text(
        re.compile("@brigade.*8 reposts.*by @fan0, .* and 2 more")
    )
    expect(part(page, "Hashtags and links").locator("dd")).to_have_text(
        ["#SwanseaFire9", "news.example9", f"{LINK}9"]
    )


def test_groups_are_set_against_their_usual_share(page):
    red, blue = part(page, "By party").locator(".groups > li").all()
    expect(red).to_contain_text(re.compile("Red 36 posts75% of the event; usually 54%.*Came first"))
    expect(blue).to_contain_text(
        re.compile("Blue 12 posts25% of the event; usually 46%.*First post: Sun 3 Mar, 02:06")
    )


def test_a_story_unfolds_in_order_with_its_first_posts(page):
    page.locator(".lane", has_text="The bank").get_by_role("button").click()
    steps = page.locator(".unfolding > li")
    expect(steps).to_have_text(
        [
            re.compile(f"Under way by Fri 1 Mar, 10:00.*{TITLES[6][1]}.*id 6-0"),
            re.compile(f"Tue 5 Mar, 05:00.*{TITLES[2][1]}.*id 2-0"),
        ]
    )
    steps.last.get_by_role("button", name=TITLES[2][1]).click()
    expect(page.locator("#panel h3")).to_have_text(TITLES[2][1])


def test_a_run_up_is_owned_up_to(visit):
    page = visit("#event=3")
    expect(part(page, "First post")).to_contain_text(re.compile("earlier posts of it: 2.*04:04 UTC"))
    expect(page.locator("#panel")).to_contain_text("2 posts came before the start")
