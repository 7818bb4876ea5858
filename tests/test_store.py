from functools import partial

import duckdb
import pytest
from support import add_posts

from et_sql import Engine, EtSqlError


def test_every_column_has_a_comment(engine):
    add_posts(engine, ["hello"])
    bare = engine.runner.rows(
        "select table_name, column_name from duckdb_columns() c semi join duckdb_tables() using (table_oid) "
        "where c.schema_name = 'et' and c.comment is null"
    )
    assert bare == []


def test_a_failed_write_changes_nothing(engine):
    add_posts(engine, ["hello"])
    with pytest.raises(ZeroDivisionError), engine.store.writing():
        engine.store.replace("posts", "(select 'new' as id)")
        raise ZeroDivisionError
    assert engine.runner.rows("select id from et.posts") == [("1",)]


def test_a_table_of_the_user_is_never_overwritten():
    connection = duckdb.connect()
    connection.execute("create schema et; create table et.Events as select 1 as mine")
    with pytest.raises(EtSqlError, match="did not make"):
        add_posts(Engine(connection), ["hello"])
    assert connection.execute("from et.events").fetchall() == [(1,)]


def test_a_write_joins_the_open_transaction_of_the_user():
    connection = duckdb.connect()
    engine = Engine(connection)
    connection.begin()
    add_posts(engine, ["hello"])
    connection.rollback()
    assert not engine.store.exists()


def test_a_newer_format_is_refused(engine):
    add_posts(engine, ["hello"])
    engine.runner.rows("update et.format set version = 99")
    with pytest.raises(EtSqlError, match="stored format 99"):
        engine.store.require()


def test_settings_come_back_as_they_were_saved(engine):
    values = {"alpha": 0.6, "block": "1d", "gamma": None, "stop_words": ["it's"]}
    with engine.store.writing():
        engine.store.save_settings("detect", values)
    assert engine.store.settings("detect") == values


def test_readers_share_a_file_and_spill_elsewhere(tmp_path):
    with Engine(tmp_path / "posts.duckdb") as writer:
        add_posts(writer, ["hello"])
    large = "create or replace temp table large as select md5(range::varchar) from range(1000000)"
    reader = partial(Engine, tmp_path / "posts.duckdb", read_only=True, memory_limit="16MB", threads=1)
    with reader() as first:
        reader().close()
        first.runner.rows(large)
        assert first.runner.rows("from duckdb_temporary_files()")
        with reader() as second:
            assert second.runner.count("et.posts") == 1
        assert [file.name for file in tmp_path.iterdir()] == ["posts.duckdb"]


def test_a_write_to_a_database_that_is_only_read_is_explained(tmp_path):
    with Engine(tmp_path / "posts.duckdb") as writer:
        add_posts(writer, ["hello"])
    with (
        Engine(tmp_path / "posts.duckdb", read_only=True) as reader,
        pytest.raises(EtSqlError, match="reading only"),
    ):
        reader.dedupe()
