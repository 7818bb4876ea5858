"""A database that a release wrote opens, whole, and goes on working."""

import lzma
import os
import signal
import subprocess
import sys

import duckdb
import pytest
from arrivals import posts, write
from support import FIXTURES, ROOT, call_cli

from et_sql import Engine, EtSqlError
from et_sql.core import migration, templates
from et_sql.core.layout import FORMAT_VERSION, TABLES, VIEWS

FORMAT_1 = ("format_1", "format_1_in_place")
RELEASED = sorted(file.name.partition(".")[0] for file in FIXTURES.glob("format_*.duckdb.xz"))
RESULTS = (
    "posts",
    "rejects",
    "events",
    "stories",
    "event_posts",
    "keyword_index",
    "duplicates",
    "post_sentiment",
    "post_entities",
)
SHAPE = """
select table_name, column_name, data_type, comment from duckdb_columns()
where schema_name = 'et' and database_name = current_database() order by table_name, column_index
"""
KILLED_WRITER = """
import os, signal, sys
from et_sql import Engine
from et_sql.runner import Observer

class Killer(Observer):
    def step_started(self, name, sql, values):
        statements = sql.split("\\n;\\n")
        engine.connection.execute("\\n;\\n".join(statements[: round(len(statements) * float(sys.argv[2]))]))
        os.kill(os.getpid(), signal.SIGKILL)

engine = Engine(sys.argv[1], observer=Killer())
engine.dedupe()
"""


@pytest.fixture
def unpack(tmp_path):
    def unpacked(name):
        file = tmp_path / "news.duckdb"
        file.write_bytes(lzma.decompress((FIXTURES / f"{name}.duckdb.xz").read_bytes()))
        return file

    return unpacked


def stored(file):
    """The columns and rows of each result, as DuckDB alone reads them."""
    with duckdb.connect(file, read_only=True) as connection:
        tables = {name: connection.sql(f"from et.{name} order by all") for name in (*RESULTS, "format")}
        return {name: (table.columns, table.fetchall()) for name, table in tables.items()}


def assert_whole(engine, before):
    for name in RESULTS:
        columns, rows = before[name]
        assert engine.query(f"select {', '.join(columns)} from et.{name} order by all").fetchall() == rows
    for name in (*TABLES, *VIEWS):
        engine.query(f"from {name}").fetchall()
    [(id, size)] = engine.events(search="Maren").project("event_id, posts").limit(1).fetchall()
    assert len(engine.query(f"from et.posts_of({id})")) == engine.opinion(id).mood.posts == size


@pytest.mark.parametrize("name", RELEASED)
@pytest.mark.parametrize("read_only", [True, False])
def test_it_opens_whole_and_reading_changes_nothing(unpack, name, read_only):
    file = unpack(name)
    before = stored(file)
    with Engine(file, read_only=read_only) as old:
        assert_whole(old, before)
    assert stored(file) == before


@pytest.mark.parametrize("name", RELEASED)
def test_it_is_whole_after_the_first_write(unpack, name):
    file = unpack(name)
    before = stored(file)
    with Engine(file) as old:
        old.events().fetchall()
        with old.store.writing():
            pass
        assert_whole(old, before)
    assert stored(file)["format"][1] == [(FORMAT_VERSION,)]


@pytest.mark.parametrize("name", FORMAT_1)
def test_the_commands_that_read_work_on_it(unpack, name, tmp_path):
    file = unpack(name)
    before = file.read_bytes()
    for command in (
        ["events"],
        ["events", "--stories"],
        ["show", 1],
        ["topic", "storm"],
        ["query", "select url, short_title from event_post_details join events using (event_id)"],
        ["export", tmp_path / "out"],
        ["report", "-o", tmp_path / "out.html"],
    ):
        ended = call_cli(*command, "--db", file)
        assert ended.returncode == 0, ended.stderr
    assert file.read_bytes() == before


@pytest.mark.parametrize("name", RELEASED)
def test_it_takes_new_posts_and_keeps_its_ids(unpack, name, tmp_path):
    with Engine(unpack(name)) as old:
        ids = old.events(search="landfall").project("event_id").fetchall()
        old.update(write(tmp_path / "later.jsonl", posts(since="06T06")))
        assert old.events(search="landfall").project("event_id").fetchall() == ids != []
        assert len(old.events(search="cup final")) == 1
        assert len(old.query("from post_sentiment")) == len(old.query("from posts"))


@pytest.mark.parametrize("name", [name for name in RELEASED if "in_place" not in name])
def test_its_tables_become_those_of_a_new_database(unpack, name, engine):
    """If this fails for the latest format, `sql/store/` has changed, and FORMAT_VERSION must rise."""
    with Engine(unpack(name)) as old, old.store.writing(), engine.store.writing():
        assert old.runner.rows(SHAPE) == engine.runner.rows(SHAPE)


def test_a_source_that_is_gone_does_not_stop_the_migration(unpack):
    with Engine(unpack("format_1_in_place")) as old:
        old.runner.rows("alter table tweets rename to away")
        assert len(old.query("select short_title from events")) == 5
        with old.store.writing():
            old.runner.rows("alter table away rename to tweets")
        assert len(old.query("select url from posts")) == len(old.query("from tweets"))


@pytest.mark.parametrize("share", [0.5, 1])
def test_a_kill_during_the_migration_leaves_the_old_format(unpack, share):
    file = unpack("format_1")
    before = stored(file)
    command = [sys.executable, "-c", KILLED_WRITER, file, str(share)]
    assert subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}).returncode == -signal.SIGKILL
    assert stored(file) == before
    with Engine(file) as old, old.store.writing():
        assert_whole(old, before)


def test_a_failed_first_write_undoes_the_migration(unpack):
    file = unpack("format_1")
    before = stored(file)
    with Engine(file) as old:
        with pytest.raises(ZeroDivisionError), old.store.writing():
            raise ZeroDivisionError
        assert_whole(old, before)
    assert stored(file) == before


def test_a_backfill_gives_the_same_rows_before_and_after_the_migration(unpack, monkeypatch):
    sql = "select event_id + 100 as old_id, event_id as id from {{ old('events') }} where rank = 1"
    monkeypatch.setitem(migration.BACKFILLS, "merged_ids", templates._environment.from_string(sql))
    with Engine(unpack("format_1")) as old:
        assert old.query("from merged_ids").fetchall() == [(101, 1)]
        with old.store.writing():
            assert old.query("from merged_ids").fetchall() == [(101, 1)]


def test_a_table_of_the_user_is_never_migrated_over(unpack):
    with Engine(unpack("format_1")) as old:
        old.runner.rows("drop view et.event_moods; create table et.event_moods as select 1 as mine")
        with pytest.raises(EtSqlError, match="Rename yours"):
            old.dedupe()
        assert old.runner.rows("from news.et.event_moods") == [(1,)]


def test_what_the_user_writes_before_the_migration_goes_into_the_file(unpack):
    file = unpack("format_1")
    with Engine(file) as old:
        old.query("select url from posts")
        old.connection.execute("create table first as select 1")
        old.query("create table second as from events; delete from rejects")
    with Engine(file, read_only=True) as old:
        assert [len(old.query(f"from {name}")) for name in ("first", "second", "rejects")] == [1, 3, 0]


def test_it_is_read_on_the_connection_of_the_user_and_nothing_stays_attached(unpack):
    with duckdb.connect(unpack("format_1"), read_only=True) as connection:
        connection.begin()
        with Engine(connection) as old:
            assert len(old.show(1, "posts")) == 118
        connection.commit()
        assert connection.execute("show databases").fetchall() == [("news",)]
