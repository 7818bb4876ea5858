"""A floor on quality, on posts that are hard: events that overlap and share words, habits and chatter."""

import json
from datetime import timedelta
from itertools import cycle

import pytest
from detection_support import Talk, records
from streams import FIRE, MATCH, QUAKE
from support import add_posts

from et_sql.demo import demo_posts

# Each is its hour of the day, its posts, its own phrases, and those that it shares with the one beside it.
HAPPENINGS = {
    "quake": (6, 400, QUAKE, "emergency declared, people injured"),
    "derailment": (
        7,
        25,
        "freight derailed, tanker wagons, Millbrook junction, chlorine leak",
        "people injured",
    ),
    "fire": (11, 120, FIRE, "police cordon, city centre"),
    "robbery": (
        12,
        60,
        "jewellery raid, masked gang, getaway scooter, diamonds stolen",
        "police cordon, city centre",
    ),
    "football": (18, 150, MATCH, "fans celebrate, trophy lifted"),
    "tennis": (
        19,
        40,
        "Novakova serves, tiebreak thriller, straight sets, grass court",
        "fans celebrate, trophy lifted",
    ),
}
MORNING = "good morning, coffee brewing, sunrise walk, breakfast toast"
QUIZ = "pub quiz, trivia night, picture round, quizmaster asks"


def hard_posts(seed, days):
    talk = Talk(seed, days=days, per_day=1500 // days + 60)
    # The happenings that share words also share a day.
    on_days = cycle(day for day in (days // 4, days // 2, days * 3 // 4) for _ in range(2))
    for (kind, (hour, posts, own, shared)), day in zip(HAPPENINGS.items(), on_days, strict=False):
        talk.news(kind, day * 24 + hour, posts, talk.saying(f"{own}, {shared}"))
    if days > 1:  # one day cannot show that something is a habit
        for day in range(days):
            talk.news("habit", day * 24 + 7, 15, talk.saying(MORNING, 2), fade=0.5)
        for day in range(2, days, 7):
            talk.news("habit", day * 24 + 20, 40, talk.saying(QUIZ, 2), fade=0.5)
    return talk.between(0, days * 24)


ABSORBED = pytest.mark.xfail(
    strict=True, reason="a seed of their shared words joins the tennis to the football"
)


@pytest.mark.parametrize(("days", "seed"), [(1, 1), (1, 2), (28, 1), pytest.param(28, 2, marks=ABSORBED)])
def test_hard_posts_score_above_the_floor(engine, tmp_path, days, seed):
    talk, labels = hard_posts(seed, days), tmp_path / "labels.csv"
    kinds = [post["kind"] if post["kind"] in HAPPENINGS else "" for post in talk.posts]
    labels.write_text("id,label\n" + "".join(f"{id},{kind}\n" for id, kind in enumerate(kinds, 1)))
    add_posts(engine, talk.rows())
    engine.detect()

    [scores] = records(engine.score(labels))
    assert scores["found"] == len(HAPPENINGS)
    assert scores["f1"] >= 0.9
    assert scores["ari"] >= 0.9
    assert scores["precision"] == 1, "a habit or chatter became an event"


@pytest.mark.parametrize("until", ["2025-03-06", "2025-03-07"])
def test_the_ebb_and_flow_of_everyday_talk_is_no_event_in_a_few_days(engine, tmp_path, until):
    """Three kinds of chatter are each a fifth of the demo's posts. Its news has at most 331."""
    file = tmp_path / "days.json"
    file.write_text(json.dumps([post for post in demo_posts() if post["created_at"] < until]))
    engine.load(file)
    events = records(engine.detect())
    assert all(event["ended_at"] - event["started_at"] < timedelta(days=1) for event in events[:2])
    assert max(event["posts"] for event in events) <= 331
