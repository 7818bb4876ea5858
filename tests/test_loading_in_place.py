"""Tables, queries and Parquet folders are analysed where they lie."""

import duckdb
import pytest
from support import FIXTURES

from et_sql import Engine, EtSqlError
from et_sql.cli.inputs import Inputs
from et_sql.core.runner import quoted
from et_sql.loading.options import Counts

ROWS = """
    select range as id, timestamp '2024-03-01' + to_hours(range) as created_at, 'post ' || range as text
    from range(3)
"""
TEXTS = ["post 0", "post 1", "post 2"]


def texts(engine):
    return [
        text for (text,) in engine.runner.rows(f"select text from {engine.store.table('posts')} order by 1")
    ]


def database(path, sql=f"create table events as {ROWS}"):
    with duckdb.connect(path) as connection:
        connection.execute(sql)
    return path


@pytest.mark.parametrize("name", ["events", "posts", "My Posts", "a\"b'c", "a.b", "select", "$x {{ y }}"])
def test_any_legal_name_is_served_with_no_copy(engine, name):
    engine.runner.rows(f"create table {quoted(name)} as {ROWS}")
    assert engine.use(name) == Counts(added=3)
    assert engine.use(f"main.{quoted(name)}") == Counts(known=3)
    assert texts(engine) == TEXTS
    assert engine.runner.rows("from et.loaded_posts") == []


def test_a_table_that_has_grown_shows_its_new_rows_once(engine):
    engine.runner.rows(f"create table t as select * rename (text as said) from ({ROWS})")
    engine.use("t", text="said")
    engine.runner.rows("""
        insert into t from t;
        insert into t values (7, '2024-03-02', 'new'), (null, '2024-03-02', 'no id'), (8, null, 'no time');
        alter table t add column extra integer
    """)
    assert texts(engine) == ["new", "no id", *TEXTS]
    assert engine.refresh() == Counts(added=2, known=6, rejected=1)
    assert engine.refresh() == Counts(known=8, rejected=1)
    assert engine.runner.rows("from et.rejects") == [("t", 9, "no time")]


@pytest.mark.parametrize(
    "sql",
    [
        "select * from events; -- all",
        "from main.events where events.id >= 0 and text <> $$x$$",
        "with events as (from events), posts as (from events) select * from posts",
        "select * from events where id < 1 union all select e.* from Events as e where id >= 1",
    ],
)
def test_a_query_reads_the_users_tables_not_ours(engine, sql):
    engine.runner.rows(f"create table events as {ROWS}")
    engine.use(sql=sql)
    assert texts(engine) == TEXTS


@pytest.mark.parametrize(
    "sql",
    ["", "drop table t", "from t; drop table t", "from t; from t", "select * into u from t",
     "from t) x, (from t", "select 'open", "from missing", "select nothing from t",
     "with gone as (delete from t returning *) from gone"],
)  # fmt: skip
def test_anything_but_one_sound_query_is_refused(engine, sql):
    engine.runner.rows(f"create table t as {ROWS}")
    with pytest.raises(EtSqlError, match="--sql"):
        engine.use(sql=sql)
    assert engine.runner.rows("select table_name, estimated_size from duckdb_tables()") == [("t", 3)]


def test_an_unknown_table_lists_the_known(engine):
    engine.runner.rows(f"create schema raw; create table raw.t as {ROWS}")
    with pytest.raises(EtSqlError, match=r"no table t\. The tables are: raw\.t\."):
        engine.use("t")


@pytest.mark.parametrize("source", [{"table": "events"}, {"sql": "select * from lake.main.events"}])
def test_a_source_database_is_only_read_and_is_found_again(tmp_path, source):
    lake = database(tmp_path / "lake.duckdb")
    before = lake.read_bytes()
    (tmp_path / "out").mkdir()
    with Engine(tmp_path / "out/lake.duckdb") as engine:
        engine.use(**source, database=lake)
    assert lake.read_bytes() == before
    database(lake, "insert into events values (3, '2024-03-05', 'post 3')")
    with Engine(tmp_path / "out/lake.duckdb", read_only=True) as engine:
        assert texts(engine) == [*TEXTS, "post 3"]
    lake.unlink()
    with Engine(tmp_path / "out/lake.duckdb") as engine:
        assert engine.runner.rows("from et.events") == []


def test_a_file_called_et_works_and_can_be_renamed(tmp_path):
    with Engine(database(tmp_path / "et.duckdb")) as engine:
        engine.use("events")
        assert engine.runner.value("select count(*) from et.posts") == 3
    with duckdb.connect((tmp_path / "et.duckdb").rename(tmp_path / "other.duckdb")) as plain:
        assert plain.sql("select count(*) from et.posts join main.events using (text)").fetchall() == [(3,)]


def test_a_file_of_posts_is_not_taken_for_a_database():
    with pytest.raises(EtSqlError, match="not a DuckDB database"):
        Engine(FIXTURES / "formats/posts.parquet")


def test_files_in_a_query_are_found_from_any_folder(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    engine.runner.rows(f"copy ({ROWS}) to 'p.parquet'")
    engine.use(sql="from 'p.parquet' union from read_parquet(['*.parquet'])")
    monkeypatch.chdir(FIXTURES)
    assert texts(engine) == TEXTS


def test_a_parquet_folder_stays_in_place_and_may_grow(engine, tmp_path):
    folder = tmp_path / "posts [1]"
    engine.runner.rows(
        f"copy (select *, id % 2 as part from ({ROWS})) to '{folder}' (format parquet, partition_by part)"
    )
    (folder / "_SUCCESS").touch()
    assert Inputs([str(folder)]).load_into(engine) == Counts(added=3)
    late = folder / "part=1/late.parquet"
    engine.runner.rows(f"""
        copy (from (values (5, timestamp '2024-03-02', 'late', 1), (6, null, 'bad', 1))
        t(id, created_at, text, x))
        to '{late}'
    """)
    assert texts(engine) == ["late", *TEXTS]
    assert Inputs([str(folder)]).load_into(engine) == Counts(added=1, known=3, rejected=1)
    assert engine.runner.rows("from et.rejects") == [(str(late), 2, "no time")]
    (folder / "later.csv").touch()
    engine.refresh()
    assert "such as later.csv" in engine.observer.notes[-1]
    assert engine.runner.rows("from et.loaded_posts") == []


def test_files_can_be_added_to_a_source_but_a_source_is_not_mixed_into_files(engine, tmp_path):
    engine.runner.rows(f"create table t as {ROWS}; create table u as from t")
    engine.runner.rows(f"copy (from t union select 9, '2024-03-09', 'post 9') to '{tmp_path}/more.csv'")
    engine.use("t")
    assert engine.load(tmp_path / "more.csv") == Counts(added=1, known=3)
    engine.runner.rows("insert into t values (9, '2024-03-09', 'post 9')")
    assert texts(engine) == [*TEXTS, "post 9"]
    with pytest.raises(EtSqlError, match="--schema"):
        engine.use("u")


def test_another_source_clears_the_results_of_the_last(engine):
    engine.runner.rows(f"create table t as {ROWS}")
    engine.use("t")
    engine.runner.rows("insert into et.duplicates (post_id, kept_id) values ('1', '0')")
    engine.use("t")
    assert engine.runner.value("select count(*) from et.duplicates") == 1
    engine.use(sql="from t where id = 2")
    assert texts(engine) == ["post 2"]
    assert engine.runner.value("select count(*) from et.duplicates") == 0


def test_results_go_when_another_zone_gives_other_posts(engine):
    engine.runner.rows(f"create table t as {ROWS}")
    engine.use("t")
    engine.dedupe()
    engine.use("t", undated=True)
    assert engine.store.settings("dedupe")
    engine.use("t", input_zone="Asia/Tokyo")
    assert not engine.store.settings("dedupe")
