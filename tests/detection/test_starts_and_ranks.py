"""When an event began, what stays apart from it, and where it ranks."""

import pytest
from detection_support import Talk, found_in, hours
from streams import FIRE, MATCH, QUAKE

PLOT = "governor Halloran, kidnap plot, militia arrested, agents foiled, federal charges, lakeside cabin"


@pytest.mark.parametrize(("days", "hour", "run_up"), [(1, 15, 6), (14, 7 * 24 + 15, 12)])
def test_a_run_up_stays_in_the_event_and_does_not_move_its_start(engine, days, hour, run_up):
    talk = Talk(days=days, per_day=1000 // days)
    talk.news("plot", hour, 120, talk.saying(PLOT))
    talk.add("run-up", (hour - run_up) / 24, 10, talk.saying(PLOT), hours=run_up - 1)
    [event] = found_in(engine, talk)
    assert event["kinds"].get("run-up", 0) >= 5
    assert hour <= hours(event["started_at"]) <= hour + 0.25
    first = talk.posts[int(event["first_post_id"]) - 1]
    assert (first["kind"], first["created_at"]) == ("plot", event["started_at"])
    assert not event["is_under_way"]


def test_rank_does_not_favour_the_weeks_in_which_more_was_collected(engine):
    talk = Talk(days=0)
    for day in range(28):
        talk.chatter(day, 40 if day < 14 else 200)
    talk.news("quake", 6 * 24 + 9, 50, talk.saying(QUAKE))  # more than the chatter of its day
    talk.news("match", 21 * 24 + 9, 90, talk.saying(MATCH))  # under half of it
    assert [event["kind"] for event in found_in(engine, talk)] == ["quake", "match"]


@pytest.mark.parametrize("opening", ["Ten years ago today", "On the anniversary of the"])
def test_an_anniversary_gives_way_to_news_of_like_size(engine, opening):
    talk = Talk(days=14, per_day=70)
    talk.news("anniversary", 4 * 24 + 9, 75, talk.saying(QUAKE, 3, opening))
    talk.news("news", 9 * 24 + 9, 60, talk.saying(FIRE))
    assert [event["kind"] for event in found_in(engine, talk)] == ["news", "anniversary"]
