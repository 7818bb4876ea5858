"""How posts are cut into words and placed in blocks."""

from datetime import datetime, timedelta

import pytest
from support import add_posts

from et_sql import EtSqlError, Settings
from et_sql.core.pipeline import Pipeline
from et_sql.detection.stages import BLOCKS, WORDS, values_of, walk


def words_of(engine, text, **options):
    add_posts(engine, [text])
    with Pipeline(engine.store, values_of(Settings(**{"languages": ("en",)} | options))) as steps:
        walk(steps, (BLOCKS, WORDS))
        return engine.runner.value(f"select words from {steps.table('post_words')}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("RT @a_b: The FIRE at #Harbour Road! https://t.co/x1 via @c@d.social", "fire harbour road"),
        ("Magnitude 7.4 quake, 100,000 homes &amp; roads", "magnitude 7.4 quake 100,000 homes roads"),
        ("Crews don't know what caused the explos…", "crews know caused"),
        ("Déjà vu à Zürich 🔥🔥 भूकंप आया", "déjà vu à zürich भूकंप आया"),
        ("東京で地震速報 ニュース", "東京 地震 震速 速報 ニュース"),
        ("https://example.com @someone 🙂", ""),
    ],
)
def test_words(engine, text, words):
    assert words_of(engine, text) == words.split()


def test_users_can_add_stop_words(engine):
    assert words_of(engine, "Covid cases rise in London", stop_words=("COVID", "#london")) == [
        "cases",
        "rise",
    ]


def blocks_of(engine, times, **options):
    add_posts(engine, [{"created_at": time, "text": "some words"} for time in times])
    engine.detect(method="paper", **options)
    return [
        tuple(map(str, row)) for row in engine.query("select block_start, block_end from blocks").fetchall()
    ]


@pytest.mark.parametrize(
    ("block", "zone", "start", "end"),
    [
        ("15m", "UTC", "2024-03-10 12:00:00", "2024-03-10 12:15:00"),
        ("1w", "UTC", "2024-03-04 00:00:00", "2024-03-11 00:00:00"),
        ("1h", "Asia/Kolkata", "2024-03-10 11:30:00", "2024-03-10 12:30:00"),
        ("1d", "america/new_york", "2024-03-10 05:00:00", "2024-03-11 04:00:00"),  # a day of 23 hours
    ],
)
def test_blocks_follow_the_calendar(engine, block, zone, start, end):
    assert blocks_of(engine, [datetime(2024, 3, 10, 12, 7)], block=block, time_zone=zone) == [(start, end)]


@pytest.mark.parametrize(("hours", "block"), [(1 / 60, "2s"), (5, "10m"), (24 * 7, "6h"), (24 * 90, "1d")])
def test_the_block_length_suits_the_span(engine, hours, block):
    blocks_of(engine, [datetime(2024, 3, 1) + timedelta(hours=hours) * step / 2000 for step in range(2000)])
    assert engine.detection_settings().block == block


def test_an_empty_block_counts_as_zero(engine):
    days = [1] * 6 + [2] * 8 + [4] * 5
    add_posts(engine, [{"created_at": datetime(2024, 3, day), "text": "red balloon"} for day in days])
    engine.detect(method="paper", block="1d", gamma=0)
    index = engine.query("select day(block_start), frequency, increase from keyword_index").fetchall()
    assert index == [(1, 6, 6), (2, 8, 2), (4, 5, 5)]


def test_a_keyword_is_not_frequent_because_its_block_is_tiny(engine):
    add_posts(
        engine, [{"created_at": datetime(2024, 3, day), "text": f"red balloon{day}"} for day in (1, 2, 2)]
    )
    engine.detect(method="paper", block="1d", gamma=0.01)
    assert engine.query("from keyword_index").fetchall() == []


@pytest.mark.parametrize(
    "options",
    [
        {"block": "soon"},
        {"block": "0h"},
        {"time_zone": "Mars"},
        {"alpha": 2},
        {"gamma": float("nan")},
        {"method": "x"},
    ],
)
def test_a_bad_setting_is_refused(options):
    with pytest.raises(EtSqlError):
        Settings(**options)
