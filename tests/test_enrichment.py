import json
from datetime import datetime

import pytest
from support import add_posts, call_cli

from et_sql import Engine
from et_sql.cli.opinion import print_opinion
from et_sql.enrichment.results import Mood
from et_sql.errors import EtSqlError

GRIM = "Terrible floods in Paris have destroyed homes, what a horrible tragedy"
POSTS = [
    GRIM,
    {"text": GRIM + " https://t.co/abc", "is_repost": True},
    "So happy and grateful to the wonderful volunteers in Paris, thank you! [/b] \x1b[31m",
    "Las inundaciones han destruido muchas casas en la ciudad",
    "Barack Obama is scheduled to speak in London on Tuesday",
    "I love this wonderful song",
]
TABLES = ["post_sentiment", "post_entities", "duplicates"]


def add_events(engine):
    """Story 3 has event 1, of the first four posts, and event 2, of the fifth."""
    add_posts(engine, POSTS)
    engine.connection.execute("""
        insert into et.events (event_id, story_id, rank, posts) values (1, 3, 1, 4), (2, 3, 2, 1);
        insert into et.event_posts (event_id, post_id) values (1, 1), (1, 2), (1, 3), (1, 4), (2, 5);
        insert into et.event_examples values (1, 1, 2), (1, 2, 1), (1, 3, 3), (2, 1, 5);
    """)


def rows(engine, sql):
    return engine.connection.sql(sql).fetchall()


def stored(engine):
    return [rows(engine, f"from et.{name} order by all") for name in TABLES]


@pytest.fixture(scope="module")
def enriched():
    with Engine() as engine:
        add_events(engine)
        engine.enrich()
        engine.dedupe()
        yield engine


def test_enrich_returns_each_post_with_its_mood_and_names(engine):
    add_posts(engine, POSTS)
    engine.enrich()
    found = engine.enrich().project("label, people, places").fetchall()
    assert [label for label, *_ in found] == ["negative", "negative", "positive", None, "neutral", "positive"]
    assert found[4][1:] == (["Barack Obama"], ["London"])
    assert rows(engine, "from duckdb_tables() where temporary") == []


def test_enrich_new_leaves_enriched_posts_alone(engine, enriched):
    add_posts(engine, POSTS)
    engine.enrich()
    engine.connection.execute("update et.post_sentiment set score = 0.5 where post_id = '1'")
    add_posts(engine, [{"id": "new", "text": "What a horrible day in Paris"}])
    found = dict(engine.enrich_new().project("post_id, (score, places)").fetchall())
    assert found["1"] == (0.5, ["Paris"])
    assert found["new"][0] < 0
    assert rows(engine, "from et.post_entities where post_id <> 'new' order by all") == stored(enriched)[1]


def test_views_join_moods_and_names_to_events(enriched):
    assert rows(enriched, "select * exclude (score, coverage) from et.event_moods order by event_id") == [
        (1, 4, 1, 0, 2, 1, "negative"),
        (2, 1, 0, 1, 0, 0, "neutral"),
    ]
    paris = (
        "select event_id, posts, positive, negative, round(lat) from et.event_entities where name = 'Paris'"
    )
    assert rows(enriched, paris) == [(1, 3, 1, 2, 49)]
    highlights = "select post_id, label, repeats from et.event_highlights order by event_id, example"
    assert rows(enriched, highlights) == [("2", "negative", 1), ("3", "positive", 0), ("5", "neutral", 0)]


def test_an_events_opinion_agrees_with_the_view(enriched):
    opinion = enriched.opinion(1)
    [mood] = rows(enriched, "select * exclude (event_id, coverage) from et.event_moods where event_id = 1")
    assert opinion.mood == Mood(*mood)
    assert [(post.id, post.label, post.repeats) for post in opinion.posts] == [
        ("1", "negative", 1),
        ("3", "positive", 0),
    ]
    assert [(period.started_at, period.mood.label) for period in opinion.timeline] == [
        (datetime(2024, 3, 1, 0, minute), label)
        for minute, label in enumerate(["negative", "negative", "positive", None], start=1)
    ]


def test_a_story_gathers_its_events(enriched):
    opinion = enriched.opinion(3, names=1, examples=2)
    assert opinion.mood.posts == 5
    assert [name.name for name in opinion.people + opinion.places] == ["Barack Obama", "Paris"]
    assert [post.id for post in opinion.posts] == ["1", "5"]


def test_opinion_finds_what_is_not_stored_on_a_read_only_database(tmp_path, enriched):
    with Engine(tmp_path / "posts.duckdb") as engine:
        add_events(engine)
    with Engine(tmp_path / "posts.duckdb", read_only=True) as engine:
        assert engine.opinion(3) == enriched.opinion(3)
        assert stored(engine) == [[], [], []]
        assert rows(engine, "from duckdb_tables() where temporary") == []


def test_an_unknown_id_is_refused(enriched):
    with pytest.raises(EtSqlError, match="no event or story 9"):
        enriched.opinion(9)


def test_an_opinion_reads_without_colour_and_keeps_text_as_text(enriched, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    print_opinion(enriched.opinion(3))
    screen = capsys.readouterr().out
    assert "Mood: [-] 25% positive, 25% neutral, 50% negative; 1 not judged" in screen
    assert "[-] Terrible floods" in screen
    assert "1 repeat · 1 repost" in screen
    assert "[/b]" in screen
    assert "\x1b" not in screen


def test_the_command_takes_a_file_with_no_times(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.csv").write_text(f'id,text\n1,"{GRIM}"\n', encoding="utf-8")
    [post] = json.loads(call_cli("enrich", "posts.csv", "--format", "json").stdout)
    assert (post["post_id"], post["label"], post["places"]) == ("1", "negative", ["Paris"])
    assert "100% negative" in call_cli("enrich", "posts.csv").stdout
    assert [path.name for path in tmp_path.iterdir()] == ["posts.csv"]


def test_a_group_that_is_mostly_unjudged_has_no_label(engine):
    add_posts(engine, [POSTS[5]] + [POSTS[3]] * 4)
    mood = engine.summary().mood
    assert (mood.positive, mood.unjudged, mood.label) == (1, 4, None)
