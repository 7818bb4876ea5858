"""The stored views and macros, from plain DuckDB connections that have none of our Python."""

import shutil
from datetime import datetime
from itertools import pairwise

import duckdb
import pytest
from arrivals import posts, write
from support import add_posts

from et_sql import Engine, EtSqlError
from et_sql.core.templates import files_in

CALLS = {
    "events_between": "'2025-03-05', '2025-03-07'",
    "posts_of": "1",
    "timeline_of": "1",
    "keyword_pattern": "'cup final'",
    "paper_events": "0.5",
    "search_events": "'storm'",
    "topic": "'storm OR flood -cardiff'",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sql_alone")
    with Engine(folder / "default.duckdb") as engine:
        engine.load(write(folder / "posts.jsonl", posts()))
        engine.detect()
    shutil.copy(folder / "default.duckdb", folder / "paper.duckdb")
    with Engine(folder / "paper.duckdb") as engine:
        engine.detect(method="paper")
    return folder


@pytest.fixture
def default(folder):
    with duckdb.connect(folder / "default.duckdb", read_only=True) as connection:
        yield connection


@pytest.fixture
def paper(folder):
    with duckdb.connect(folder / "paper.duckdb", read_only=True) as connection:
        yield connection


def rows(connection, sql, *values):
    return connection.execute(sql, values).fetchall()


def everything(connection, schema="et", more=""):
    """The rows of every view and macro."""
    return {
        name: rows(connection, f"from {schema}.{name} order by all") for name in files_in("store/views")
    } | {
        name: rows(connection, f"from {schema}.{name}({CALLS[name]}{more})")
        for name in files_in("store/stored_macros")
    }


@pytest.fixture(scope="module")
def expected(folder):
    with duckdb.connect(folder / "paper.duckdb", read_only=True) as connection:
        found = everything(connection)
    assert all(found[name] for name in CALLS)
    return found


def test_events_between_gives_those_that_overlap(default):
    since, until = datetime(2025, 3, 5, 15), datetime(2025, 3, 7)
    events = rows(default, "select event_id, started_at, ended_at from et.events order by rank")
    wanted = [(id,) for id, start, end in events if end >= since and start < until]
    assert 0 < len(wanted) < len(events)
    assert rows(default, "select event_id from et.events_between(?, ?)", since, until) == wanted
    assert len(rows(default, "from et.events_between(null, null)")) == len(events)


@pytest.mark.parametrize(
    "until",
    ["'2025-03-04 12:00'", "'2025-03-04T12:00:00Z'", "'2025-03-04 02:00:00-10'", "to_timestamp(1741089600)"],
)
def test_times_are_utc_in_any_time_zone(default, until):
    for zone in ("Asia/Tokyo", "America/Los_Angeles"):
        default.execute(f"set TimeZone = '{zone}'")
        assert rows(default, f"select day(started_at) from et.events_between({until}, {until})") == [(4,)]


def test_posts_and_timelines_add_up_for_events_and_stories(default):
    sizes = "select event_id, posts from et.events union all select story_id, posts from et.stories"
    for id, size in rows(default, sizes):
        assert rows(default, "select count(text) from et.posts_of(?)", id) == [(size,)]
        assert rows(default, "select sum(posts) from et.timeline_of(?)", id) == [(size,)]
    assert rows(default, "from et.posts_of(999)") == rows(default, "from et.timeline_of(999)") == []


def test_an_id_that_has_merged_leads_to_its_event(folder, tmp_path):
    with duckdb.connect(shutil.copy(folder / "default.duckdb", tmp_path)) as connection:
        connection.execute("insert into et.merged_ids values (999, 1)")
        for macro in ("posts_of", "timeline_of"):
            assert rows(connection, f"from et.{macro}(999)") == rows(connection, f"from et.{macro}(1)") != []


def test_a_timeline_has_its_quiet_slots(default):
    [(story,)] = rows(default, "select story_id from et.stories where events > 1")
    slots = rows(default, "from et.timeline_of(?)", story)
    assert len({later[0] - earlier[0] for earlier, later in pairwise(slots)}) == 1
    busy = rows(
        default, "select slot_start, posts from et.story_timeline where story_id = ? order by 1", story
    )
    assert [slot for slot in slots if slot[1]] == busy != slots


def test_a_pattern_has_every_block(default):
    indexed = dict(
        rows(default, "select block_start, frequency from et.keyword_index where keyword = 'cup final'")
    )
    blocks = rows(default, "select block_start, posts from et.blocks order by 1")
    wanted = [(start, indexed.get(start, 0), size) for start, size in blocks]
    assert 0 < len(indexed) < len(blocks)
    assert rows(default, "from et.keyword_pattern(' Cup  Final')") == wanted
    view = "select * exclude (keyword) from et.keyword_patterns where keyword = 'cup final' order by 1"
    assert rows(default, view) == wanted
    assert rows(default, "select count(*), sum(frequency) from et.keyword_pattern('no such')") == [
        (len(blocks), 0)
    ]


@pytest.mark.parametrize("threshold", [0.4, 0.8])
def test_another_cut_gives_the_clusters_of_a_run_at_that_threshold(folder, paper, engine, threshold):
    cut = rows(paper, "select list_sort(keywords) from et.paper_events(?)", threshold)
    assert cut != rows(paper, "select list_sort(keywords) from et.paper_events(0.6)")
    engine.load(folder / "posts.jsonl")
    engine.detect(method="paper", threshold=threshold)
    run = engine.runner.rows(
        "select list(keyword order by keyword) from et.merges join et.events using (event_id) "
        "group by rank order by rank"
    )
    # A cluster whose posts all went to others is no event.
    assert [cluster for cluster in cut if cluster in run] == run
    assert sum(len(keywords) for (keywords,) in cut) == engine.runner.value("select count(*) from et.merges")


@pytest.mark.parametrize("query", ["from {}", "select count(*) from {}", "from {} where rank = 1 limit 1"])
def test_a_cut_that_cannot_be_made_is_refused(paper, default, query):
    with pytest.raises(duckdb.Error, match=r"stored down to 0\.4.*--threshold 0\.3"):
        rows(paper, query.format("et.paper_events(0.3)"))
    with pytest.raises(duckdb.Error, match="from 0 to 1"):
        rows(paper, query.format("et.paper_events(60)"))
    with pytest.raises(duckdb.Error, match="--method paper"):
        rows(default, query.format("et.paper_events(0.6)"))


def test_a_topic_search_finds_the_posts_that_the_words_say(default):
    texts = rows(default, "select id, lower(text) from et.posts order by created_at desc, id")
    wanted = [(id,) for id, text in texts if "cup final" in text and "okafor" not in text]
    assert wanted
    assert rows(default, "select id from et.topic(?)", '"Cup Final" -okafor') == wanted
    assert rows(default, "select mode(event_id) from et.topic('okafor')") == rows(
        default, "select event_id from et.events where list_contains(keywords, 'cup final')"
    )
    with pytest.raises(duckdb.Error, match="OR needs a term"):
        rows(default, "from et.topic('storm OR')")


def test_attached_under_another_name_beside_tables_with_our_names(folder, expected):
    connection = duckdb.connect()
    connection.execute(
        f"""attach '{folder / "paper.duckdb"}' as "My ""old"" one" (read_only); create schema et"""
    )
    for name in (*files_in("store/schema"), *files_in("store/views")):
        for place in (f"table {name}", f"table et.{name}", f"temp table {name}"):
            connection.execute(f'create {place} as from "My ""old"" one".et.{name} limit 0')
    assert everything(connection, '"My ""old"" one".et', """, db := 'My "old" one'""") == expected
    with pytest.raises(duckdb.Error, match="""add db := 'My "old" one'"""):
        rows(connection, 'from "My ""old"" one".et.posts_of(1)')
    connection.execute('use "My ""old"" one"')
    assert everything(connection) == expected


def test_two_databases_of_results_are_never_confused(folder, default, expected):
    default.execute(f"attach '{folder / 'paper.duckdb'}' as other (read_only)")
    with pytest.raises(duckdb.Error, match="Say which database"):
        rows(default, "from other.et.posts_of(1)")
    assert everything(default, "other.et", ", db := 'other'") == expected


@pytest.mark.parametrize(
    ("file", "schema", "in_sql"),
    [("et.duckdb", "et", "et.et"), ("a b.duckdb", 'It\'s "X".y', '"It\'s ""X"".y"')],
)
def test_any_legal_name_works(folder, tmp_path, expected, file, schema, in_sql):
    with Engine(tmp_path / file, schema=schema) as engine:
        engine.load(folder / "posts.jsonl")
        engine.detect(method="paper")
    with duckdb.connect(tmp_path / file) as connection:
        assert everything(connection, in_sql) == expected


def test_a_macro_of_the_user_is_never_overwritten():
    connection = duckdb.connect()
    connection.execute("create schema et; create macro et.posts_of(x) as table select 'mine'")
    with pytest.raises(EtSqlError, match="already has posts_of"):
        add_posts(Engine(connection), ["hello"])
    assert rows(connection, "from et.posts_of(1)") == [("mine",)]
