"""The stages that describe events and keep their ids: a few rows in, and the rows out."""

from datetime import timedelta
from math import log, sqrt

import pytest
from detection_support import rows_out, table
from support import START

from et_sql.detection.tuning import TUNING


def test_an_event_starts_where_its_share_of_the_posts_jumps(engine):
    """Three days of ten posts a minute. Event 1 has two strays and a burst, and 2 is there all along."""
    minutes = {1: [600, 1500, *range(2000, 2060, 2)], 2: range(0, 4320, 10)}
    first_minute = int((START - START.replace(year=1970, month=1, day=1)).total_seconds() // 60)
    members = [
        (group, f"{group}:{at}", START + timedelta(minutes=at), 0.9)
        for group in minutes
        for at in minutes[group]
    ]
    found = rows_out(
        engine,
        "onsets",
        "group_id, started_at, first_post_id, is_under_way, suddenness, busiest_share",
        {"all_posts": 43_200, "file_days": 3},
        member_posts=table("group_id, post_id, created_at, score", *members),
        post_minutes=f"(select {first_minute} + n as minute, 10 posts, 60 as seconds from range(4320) t(n))",
    )
    assert found == [
        (1, START + timedelta(minutes=2000), "1:2000", False, 30 / 32, 30 / 32),
        (2, START, "2:0", True, *[pytest.approx(0, abs=0.1)] * 2),
    ]


def test_a_word_tells_more_the_rarer_it_is_in_the_file_and_in_the_language(engine):
    samples = TUNING.samples
    words = {
        "today": (1.0, 0.2, 0.001),
        "quake": (0.5, 0.01, 0.00002),
    }  # its share, the file's, the language's
    posts = [(1, n, ["today", *["quake"] * (n % 2), f"own{n}"], 1 / 20) for n in range(20)]
    found = rows_out(
        engine,
        "group_words",
        "word, share, weight",
        {"all_posts": 4000},
        event_samples=table("group_id, author, words, share", *posts),
        event_slots=table("group_id, posts", (1, 20)),
        word_weights=table("word, file_share", *((word, row[1]) for word, row in words.items())),
        language_words=table("word, rate", *((word, row[2]) for word, row in words.items())),
    )

    def weight(share, file_share, rate):
        rarity = min(max(log(samples.telling_rate / rate), 1), samples.highest_rarity)
        elsewhere = file_share - samples.own_part_removed * share * 20 / 4000
        return (share - samples.least_rise * elsewhere) * sqrt(log(1 + share / elsewhere)) * rarity

    assert found == [
        pytest.approx((word, words[word][0], weight(*words[word])), abs=1e-3) for word in sorted(words)
    ]


def test_voices_count_authors_and_even_out_the_volume(engine):
    """Event 1 is ten people, 2 is one person ten times, and 3 is ten people at twice the usual volume."""
    members = [(post // 10 + 1, post, 99 if 10 <= post < 20 else post, False) for post in range(30)]
    found = rows_out(
        engine,
        "voices",
        "group_id, voices",
        member_posts=table("group_id, post, author, is_repost", *members),
        weighted_posts=table(
            "post, weight, day", *((post, 1.0, 5 if post < 20 else 25) for post in range(30))
        ),
        day_checksums=table("day, post_count", *((day, 100 if day < 20 else 200) for day in range(30))),
    )
    typical = (20 * 100**2 + 10 * 200**2) / (20 * 100 + 10 * 200)
    quiet = [
        heard * (typical / 100) ** (heard / (heard + TUNING.ranks.few_voices)) for heard in (10, 1 + log(10))
    ]
    assert found == [pytest.approx(row, abs=1e-3) for row in [*enumerate(quiet, 1), (3, 10 * typical / 200)]]


def test_ids_follow_the_ranks_and_stories_come_after_the_events(engine):
    groups = [(70, "a", 9.0, 1), (50, "b", 6.0, 2), (60, "b", 5.0, 3)]
    found = rows_out(
        engine,
        "found_ids",
        "group_id, event_id, story_id",
        ranked_groups=table("group_id, story, score, place", *groups),
        onsets=table("group_id", (50,), (60,), (70,)),
    )
    assert found == [(50, 2, 4), (60, 3, 4), (70, 1, 5)]


def test_the_window_is_the_changed_days_and_their_neighbours(engine):
    with engine.store.writing():
        stored = table("day, post_count, checksum", *((day, 10, 7) for day in range(8)))
        engine.store.replace("analysed_days", stored)
    now = [(day, 10, 8 if day == 2 else 7) for day in range(9)]  # a post of day 2 is edited, and day 8 is new
    found = rows_out(
        engine,
        "changed_days",
        "day, is_changed, in_window",
        day_checksums=table("day, post_count, checksum", *now),
    )
    assert [day for day, is_changed, _ in found if is_changed] == [2, 8]
    assert [day for day, _, in_window in found if in_window] == [1, 2, 3, 7, 8]


def test_a_new_event_takes_the_id_that_claims_it_or_one_that_was_never_used(engine):
    found = rows_out(
        engine,
        "kept_ids",
        "group_id, event_id, story_id",
        {"last_id": 20},
        found_ids=table("group_id, event_id, story_id", (50, 1, 3), (60, 2, 3)),
        id_claims=table("old_id, found_id, keeps_id", (7, 2, True), (8, 1, False), (9, 3, True)),
    )
    assert found == [(50, 21, 9), (60, 7, 9)]
