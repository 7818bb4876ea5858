"""Every job takes the same things for a link, a mention and a repost's prefix."""

from support import add_posts

TEXT = "Bridge closed after harbour fire in Cardiff"
VARIANTS = [
    f"{TEXT} http://bbc.in/great1",
    f"{TEXT} bbc.in/great1",
    f"{TEXT} HTTPS://example.org/London/wonderful?day=tomorrow",
    f"{TEXT} www.example.org/Paris",
    f"{TEXT} example.news/Paris/happy/2024-03-05",
    f"{TEXT} @happy@great.social",
    f"{TEXT} @love.bsky.social",
    f"RT @lovely: {TEXT}",
    f"rt @lovely.bsky.social: RT @joy {TEXT}",
]


def test_none_of_them_changes_a_mood_or_a_repeat_or_adds_a_place(engine):
    add_posts(engine, [TEXT, *VARIANTS])
    assert len(engine.dedupe()) == len(VARIANTS)
    engine.enrich()
    assert len(engine.query("select distinct label, score from post_sentiment")) == 1
    places = "select distinct name from post_entities where kind in ('location', 'date')"
    assert not engine.query(f"{places} except {places} and post_id = '1'")
    assert [len(engine.search(word)) for word in ("wonderful", "paris", "great1")] == [0, 0, 0]
