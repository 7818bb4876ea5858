"""The commands that find and read events, and the Python API on a user's own connection."""

import csv
import json
from contextlib import chdir
from datetime import UTC, timedelta, timezone

import duckdb
import pytest
from streams import FIRE, Stream
from support import Heard, add_posts, call_cli

from et_sql import Engine, EtSqlError
from et_sql.detection.functions import detection_functions


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    database = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    result = call_cli("demo", "--db", database)
    assert result.returncode == 0, result.stderr
    return database, result.stdout


def test_the_demo_shows_the_whole_product_in_80_columns(demo):
    _, screen = demo
    for part in ("Storm Maren", "Stories of several events", "Evidence", "Mood:", "Cardiff", "repeats"):
        assert part in screen
    assert max(map(len, screen.splitlines())) <= 80


def test_events_as_json_and_csv(demo):
    database, _ = demo
    events = json.loads(call_cli("events", "--db", database, "--format", "json").stdout)
    assert [event["rank"] for event in events] == list(range(1, len(events) + 1))
    assert not any("morning" in event["title"] for event in events)

    arguments = ["--since", "2025-03-07 20:00", "--order", "time", "--format", "csv"]
    late = list(csv.DictReader(call_cli("events", "--db", database, *arguments).stdout.splitlines()))
    assert ["fire" in late[0]["title"], "cup final" in late[1]["title"], len(late)] == [True, True, 2]


def test_show_opens_a_story(demo):
    database, _ = demo
    with Engine(database, read_only=True) as engine:
        [(id,)] = engine.stories(search="maren").project("story_id").fetchall()
    story = json.loads(call_cli("show", id, "--db", database, "--format", "json").stdout)
    assert (story["kind"], len(story["event_ids"]) > 1) == ("story", True)
    assert story["opinion"]["mood"]["posts"] == story["posts"]


def test_query_reads_and_cannot_write(demo):
    database, _ = demo
    sql = "select count(*) > 0 as any, et_levenshtein('a', 'a') as same from events"
    assert json.loads(call_cli("query", sql, "--db", database, "--format", "json").stdout) == [
        {"any": True, "same": 1}
    ]
    assert "read-only" in call_cli("query", "drop table events", "--db", database).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "999", "--db", "{db}"], "no event or story 999"),
        (["query", "selec 1", "--db", "{db}"], "syntax error"),
        (["detect", "--db", "{db}", "--block", "soon"], "block length"),
        (["detect"], "no posts"),
        (["detect", "--db", "{db}", "--alpha", "0.9"], "--alpha works only with --method paper"),
        (["explain", "nothing"], "no step"),
        (["demo", "--db", "{db}"], "has posts already"),
    ],
)
def test_bad_input_gets_one_clear_message(demo, arguments, message):
    result = call_cli(*(argument.format(db=demo[0]) for argument in arguments))
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_scratch_run_that_finds_nothing_says_why_and_leaves_nothing(tmp_path):
    (tmp_path / "few.csv").write_text("time,text\n2024-03-01 10:00,hello there\n")
    with chdir(tmp_path):
        result = call_cli("detect", "few.csv")
    assert (result.returncode, "Load more" in result.stderr) == (0, True)
    assert [file.name for file in tmp_path.iterdir()] == ["few.csv"]


@pytest.fixture
def own():
    engine = Engine(duckdb.connect(), observer=Heard())
    add_posts(engine, Stream().event("fire", 9, 80, FIRE).rows())
    return engine


@pytest.mark.parametrize("method", ["default", "paper"])
def test_explain_lists_the_steps_that_run(own, method):
    own.detect(method=method)
    ran = {name for name in own.observer.steps if " " not in name}
    assert {name for name, _ in own.explain(method=method).fetchall()} == ran


@pytest.mark.parametrize("step", ["keyword_counts", "store event_posts"])
def test_a_failed_run_leaves_the_last_results_and_no_work_tables(own, step):
    before = own.detect().fetchall()
    own.observer.fail_at = step
    with pytest.raises(EtSqlError):
        own.detect(method="paper")
    assert own.events().fetchall() == before
    assert own.detection_settings().method == "default"
    assert own.connection.sql("from duckdb_tables() where temporary").fetchall() == []


def test_a_fault_in_sql_does_not_stop_the_next_run(own):
    before = own.detect().fetchall()
    with pytest.raises(duckdb.Error), own.store.writing(), detection_functions(own.runner):
        own.query("select error('stopped')").fetchall()
    assert own.detect().fetchall() == before


def test_a_time_with_a_zone_means_the_same_on_any_connection(own):
    own.connection.execute("set TimeZone = 'Asia/Tokyo'")
    [(end,)] = own.detect().project("ended_at").fetchall()
    end = end.replace(tzinfo=UTC).astimezone(timezone(timedelta(hours=-5)))
    assert [len(own.events(since=end + timedelta(seconds=late))) for late in (0, 1)] == [1, 0]


def test_a_query_binds_values_of_any_name(engine):
    assert engine.query("/* it's */ select $minPosts, '$x'", minPosts=3, x=1).fetchall() == [(3, "$x")]
