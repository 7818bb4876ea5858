"""The page as a whole: its other sections, small screens, assistive technology, and odd contents."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from newsroom import TITLES, fill
from playwright.sync_api import expect
from report_support import burst, chatter, contents_of, phone
from support import add_posts

MARKUP = "</script><!-- <img src=pixel.png onerror=document.title='run'> <b>bold</b> {{ 7 * 7 }} & more"
ARABIC = "حريق كبير يدمر مستودع الميناء صباح اليوم"

# The words outside posts that are broken over two lines, or that lie outside their box or the screen.
DAMAGED_WORDS = """() => {
    const damaged = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode, box = node.parentElement;
        if (!box.checkVisibility() || box.closest("blockquote, .links, #land, svg, select, h3")) continue;
        const edge = (box.closest("button") ?? document.body).getBoundingClientRect().right;
        for (const { 0: word, index } of node.data.matchAll(/[A-Za-z]+/g)) {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            const lines = range.getClientRects();
            if (lines.length > 1 || lines[0]?.right > edge + 1) damaged.push(word);
        }
    }
    return damaged;
}"""


def test_the_topic_gives_dates_in_words_and_counts_reposts(visit, engine, tmp_path):
    add_posts(
        engine,
        [
            *[f"The ferry {doing} next week" for doing in ("sails again", "gets a new captain and crew")],
            *[f"Ferry {news} tomorrow" for news in ("tickets go on sale", "passengers face a long wait")],
            *[
                {"text": "No ferry", "author": f"a{n}", "is_repost": True, "original_author": "port"}
                for n in range(3)
            ],
        ],
    )
    page = visit(file=engine.report(tmp_path / "topic.html", topic="ferry"))
    page.get_by_role("button", name="Dates").click()
    names = page.locator(".group summary b").all_text_contents()
    assert sorted(names) == ["Saturday 2 March 2024", "The week of 4 March 2024"]
    page.get_by_role("button", name="Most reposted").click()
    expect(page.locator("#topic .post")).to_contain_text([re.compile("@port.*3 reposts")])


def test_trivial_keywords_are_the_steady_ones(page):
    trivial = page.locator("#method figure", has_text="Trivial keywords")
    expect(trivial.locator(".pattern bdi")).to_have_text(["good morning"])
    expect(trivial.locator("rect")).to_have_count(24)


@pytest.mark.parametrize("width", [390, 320])
def test_a_phone_shows_whole_words_and_never_scrolls_sideways(visit, width):
    page = visit(**phone(width))
    page.locator("#row-1").tap()
    expect(page.locator("#list > li:first-child #panel .pattern svg").first).to_be_visible()
    assert page.evaluate(DAMAGED_WORDS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.locator("#row-1").tap()
    expect(page.locator("#panel")).to_have_count(0)


@pytest.mark.parametrize(
    ("state", "options"),
    [("#event=1&search=fire&to=2024-03-05", {}), ("#story=12", phone(390)), ("#event=1", phone(320))],
)
def test_axe_finds_nothing(visit, state, options):
    page = visit(state, **options)
    page.get_by_role("link", name="Map").click()
    page.locator(".spots").first.wait_for()
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_a_preview_without_scripts_lists_the_events(visit):
    page = visit(java_script_enabled=False, is_ready=False)
    assert page.locator("#plain h2").all_text_contents() == [title for _, title, _ in TITLES.values()]


def test_posts_stay_text_and_run_in_their_own_direction(visit, engine, tmp_path):
    text = f"Bridge collapse blocks river traffic {MARKUP} {'x' * 5000}"
    marked = burst(text, 50, 90, author=MARKUP, url=MARKUP, extra={MARKUP: MARKUP}, lat=1, lon=2)
    add_posts(engine, [*chatter(), *marked, *burst(f"@someone {ARABIC}", 100)])
    engine.detect(method="paper", block="6h")
    engine.query(
        "update events set title = $text, short_title = $text where title not like '%حريق%'", text=MARKUP
    )
    file = engine.report(tmp_path / "markup.html", title=MARKUP, by=MARKUP, topic="bridge OR <b>bold</b>")
    page = visit(file=file, **phone(360))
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


def test_a_page_with_no_events_says_why(visit, engine, tmp_path):
    add_posts(engine, ["only one post"])
    page = visit(file=engine.report(tmp_path / "quiet.html", topic="absent"))
    expect(page.locator(".notice")).to_contain_text("No events")
    expect(page.locator("nav a")).to_have_text(["Timeline", "Topic", "Method"])
    expect(page.locator("#topic")).to_contain_text("No post matches.")
    expect(page.locator("#method svg").first).to_be_visible()


def test_a_notebook_shows_the_page_inline(visit, news, tmp_path):
    notebook = tmp_path / "notebook.html"
    notebook.write_text(f'<meta charset="utf-8">{news._repr_html_()}', encoding="utf-8")
    page = visit(file=notebook, is_ready=False)
    report = page.frame_locator("iframe")
    report.locator("#row-2").click()
    report.get_by_role("link", name="Map").click()
    expect(report.locator(".only")).to_contain_text(TITLES[2][2])
    assert page.url == notebook.as_uri()


def test_corrections_show_and_what_is_hidden_is_gone(visit, engine, tmp_path):
    fill(engine)
    engine.edit(1, hide=True)
    engine.edit(3, merge_into=2)
    engine.edit(2, title="Siege in the capital")
    file = engine.report(tmp_path / "corrected.html")
    assert "warehouse" not in (file.read_text(encoding="utf-8") + str(contents_of(file))).lower()
    page = visit("#event=3", file=file)
    expect(page.locator("#panel")).to_contain_text(
        re.compile("Siege in the capital.*Corrected: .* title and merged.*Posts50")
    )
    expect(page.locator("#methods")).to_have_text(engine.methods())
