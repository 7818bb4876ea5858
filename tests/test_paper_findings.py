"""What the first paper reports, on posts with planted events."""

import pytest
from streams import Stream
from support import add_posts

from et_sql import Engine

FIRE = "warehouse fire, black smoke, harbour road"
MATCH = "cup final, late goal, rovers win"
FAIR = "great deals, large attendance, pretty crowded, long queues"


@pytest.fixture(scope="module")
def planted():
    """A fire and a match on one day, two like conventions on different days, and an everyday phrase."""
    stream = Stream(days=20, per_day=40)
    for day in range(20):
        stream.add("everyday", day, 12, lambda: f"best friend {stream.filler(3)}")
    stream.event("fire", 5, 30, FIRE).event("match", 5, 20, MATCH)
    stream.event("antique", 10, 30, f"antique convention, {FAIR}", each=5)
    stream.event("comic", 15, 25, f"comic convention, {FAIR}", each=5)
    stream.add("video", 18, 9, lambda: f"sandy hook {stream.filler(2)}")
    stream.add("video", 18, 3, lambda: "sandy hook conspiracy video")
    with Engine() as engine:
        add_posts(engine, stream.rows())
        yield engine


def together(engine, first, second, **options):
    engine.detect(method="paper", block="1d", **options)
    events = dict(engine.query("select keyword, event_id from merges").fetchall())
    return events[first] == events[second]


def test_an_everyday_phrase_is_trivial_and_can_still_be_queried(planted):
    events = planted.detect(method="paper", block="1d")
    index = planted.query(
        "select is_trivial, count(*) from keyword_index where keyword = 'best friend' group by 1"
    )
    assert index.fetchall() == [(True, 20)]
    assert not events.filter("list_contains(keywords, 'best friend')").fetchall()


def test_appearance_alone_mixes_events_of_one_day(planted):
    assert together(planted, "warehouse fire", "cup final", alpha=0, beta=1)


def test_content_alone_mixes_like_events_of_different_days(planted):
    assert together(planted, "antique convention", "comic convention", alpha=1, beta=0, co_occurring=5)


def test_the_blend_separates_both(planted):
    assert together(planted, "warehouse fire", "black smoke", co_occurring=5)
    assert not together(planted, "warehouse fire", "cup final", co_occurring=5)
    assert not together(planted, "antique convention", "comic convention", co_occurring=5)


def test_events_rank_by_keywords_and_each_is_its_own_story(planted):
    events = planted.detect(method="paper", block="1d").project("score, story_id").fetchall()
    sizes, stories = zip(*events, strict=True)
    assert list(sizes) == sorted(sizes, reverse=True)
    assert len(set(stories)) == len(events) > 3


def test_an_event_of_one_keyword_is_padded(planted):
    events = planted.detect(method="paper", block="1d")
    [(size, keywords)] = events.filter("keywords[1] = 'sandy hook'").project("score, keywords").fetchall()
    assert size == 1
    assert {"hook conspiracy", "conspiracy video"} <= set(keywords)


def test_merges_show_how_an_event_formed(planted):
    events = planted.detect(method="paper", block="1d", co_occurring=3)
    [(id,)] = events.filter("list_contains(keywords, 'cup final')").project("event_id").fetchall()
    merges = planted.merges(id).fetchall()
    assert {keyword for merge in merges for keyword in merge[:2]} == set(MATCH.split(", "))
    assert [similarity for *_, similarity in merges] == [1, 1]
