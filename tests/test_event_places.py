"""Where an event took place, from the places that its posts name."""

import pytest
from support import add_posts


def place_of(engine, texts):
    add_posts(engine, [f"{text} ({number})" for number, text in enumerate(texts)])
    engine.enrich()
    engine.runner.rows("insert into et.event_posts select 1, id, 1 from et.posts")
    engine.runner.rows("insert into et.events (event_id, story_id) values (1, 2)")
    found = engine.runner.rows("select place, place_type, country from et.event_places")
    assert found == engine.runner.rows("select place, place_type, country from et.story_places")
    return found


@pytest.mark.parametrize(
    ("texts", "place"),
    [
        (["Floods in Boulder, Colorado"] * 6 + ["Floods in Colorado"] * 3, ("Boulder", "town")),
        (
            ["Floods in Denver", "Floods in Colorado Springs", "Floods in Colorado"] * 4,
            ("Colorado", "region"),
        ),
        (["Floods in Denver", "Floods in Chicago", "Floods in the USA"] * 3, ("United States", "country")),
    ],
)
def test_an_event_lies_in_the_smallest_place_that_most_posts_agree_on(engine, texts, place):
    assert place_of(engine, texts) == [(*place, "United States")]


@pytest.mark.parametrize(
    "texts",
    [
        ["Floods in Denver", "Floods in Berlin", "Floods in Tokyo"] * 4,
        ["Floods in Denver"] * 2,
        ["Floods in Denver"] * 3 + ["The water is rising"] * 80,
    ],
)
def test_an_event_has_no_place_unless_the_evidence_is_clear(engine, texts):
    assert place_of(engine, texts) == []
