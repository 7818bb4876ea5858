"""Input and requests that are odd, but that a user may well have."""

import json

import duckdb
import pytest
from streams import FIRE, MATCH, Stream
from support import FIXTURES, add_posts, run_cli

from et_sql import Engine, EtSqlError, __version__
from et_sql.cli.output import print_rows


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_very_long_post_does_not_stop_detection(engine, method):
    stream = Stream(days=12).event("fire", 9, 80, FIRE)
    stream.add("essay", 3, 1, lambda: stream.filler(25_000))
    add_posts(engine, stream.rows())
    engine.detect(method=method)
    assert "fire" in stream.kinds(engine)[0]


def test_json_is_valid_for_any_value(engine, capsys):
    sql = """select 0 / 0 as nan, 1.5 as part, 3.0 as whole, map {date '2020-01-01': 2} as by_day,
        [timestamptz '2020-01-01 12:00:00+01'] as times"""
    print_rows(engine.query(sql), "json")
    assert json.loads(capsys.readouterr().out) == [
        {"nan": None, "part": 1.5, "whole": 3, "by_day": {"2020-01-01": 2}, "times": ["2020-01-01T11:00:00Z"]}
    ]


@pytest.mark.parametrize("columns", [1, 12])
def test_a_table_keeps_short_values_whole_and_cuts_what_is_endless(engine, capsys, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", "80")
    times = ", ".join(f"timestamp '2024-03-01' as time_{number}" for number in range(columns))
    print_rows(
        engine.query(f"select {times}, repeat('word ', if(range, 30, 1e5::int)) as text from range(999)"),
        "table",
    )
    screen, notes = capsys.readouterr()
    assert screen.count("2024-03-01 00:00:00") == 200 * columns
    assert screen.count("word") == 200 + 199 * 30
    assert "first 200 rows" in notes


def test_help_starts_with_posts_and_gives_flags_no_value():
    assert "<bool>" not in run_cli("detect", "--help").stdout
    screen = run_cli("--help").stdout
    assert ("<bool>" in screen, screen.index("demo") < screen.index("dedupe")) == (False, True)
    assert run_cli("--version").stdout == f"et-sql {__version__}\n"


def test_a_frame_is_copied_in_and_its_bad_rows_are_rejected(engine):
    rows = "values ('2024-03-01 10:00', 'hello'), ('soon', 'lost'), ('2024-03-01 11:00', 'again')"
    frame = engine.query(f"from ({rows}) as posts (time, body)")
    assert str(engine.load(frame, text="body")) == "2 added, 0 known already, 0 skipped, 1 rejected"
    assert engine.load(frame, text="body").known == 2
    assert engine.query("select distinct source, line from rejects").fetchall() == [("the data frame", 2)]
    assert engine.query("from duckdb_views() where temporary and not internal").fetchall() == []


def test_what_is_given_in_the_wrong_place_is_pointed_to_the_right_one(engine, tmp_path):
    duckdb.connect(tmp_path / "news.duckdb").close()
    with pytest.raises(EtSqlError, match="Name it with --db"):
        engine.load(tmp_path / "news.duckdb")
    with pytest.raises(EtSqlError, match="an argument of its own"):
        engine.load(["a.csv", "b.csv"])
    with pytest.raises(EtSqlError, match="to `load`"):
        engine.use(engine.query("select 'hello' as text"))


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    database = tmp_path_factory.mktemp("found") / "found.duckdb"
    with Engine(database) as engine:
        add_posts(engine, Stream(days=14).event("fire", 9, 80, FIRE).event("match", 12, 60, MATCH).rows())
        engine.detect()
    return database


@pytest.mark.parametrize(("words", "count"), [("smoke  WAREHOUSE", 1), ("#fïre", 1), ("fire goal", 0)])
def test_a_search_of_events_takes_words_in_any_order(found, words, count):
    with Engine(found, read_only=True) as engine:
        assert len(engine.events(search=words)) == count


def test_events_takes_a_time_with_an_offset_and_says_when_it_prints_only_some(found):
    # The fire's posts end just before 06:00 UTC.
    some = run_cli("events", "--db", found, "--since", "2024-03-10T07:00+02:00", "--limit", 1)
    assert "Events: 2. Stories: 2. These are the top 1" in some.stderr
    assert "Write it like 2020-03-23" in run_cli("events", "--db", found, "--since", "Monday").stderr


def test_load_says_that_the_events_are_behind(found):
    post = "time,text\n2024-03-02 10:00,late\n"
    assert "`update` takes them in" in run_cli("load", "-", "--db", found, stdin=post).stderr


def test_a_folder_that_has_moved_is_named_and_a_link_mends_it(engine, tmp_path):
    lake, moved, database = tmp_path / "lake", tmp_path / "moved", tmp_path / "results.duckdb"
    lake.mkdir()
    engine.query("select '2024-03-01' as time, 'hello' as text").write_parquet(str(lake / "day.parquet"))
    with Engine(database) as results:
        results.use(folder=lake)
    lake.rename(moved)
    assert "lake is gone" in run_cli("update", "--db", database).stderr
    lake.symlink_to(moved)
    with Engine(database) as results:
        assert results.refresh().known == 1


def test_output_is_utf_8_whatever_the_code_page(found):
    legacy = {"PYTHONIOENCODING": "cp1252"}
    assert (
        run_cli("query", "select '🔥' as a", "--db", found, "--format", "csv", env=legacy).stdout == "a\n🔥\n"
    )


def test_an_xls_workbook_with_a_title_row_and_date_cells(engine):
    engine.load(FIXTURES / "titled.xls")
    assert engine.query("select created_at::varchar, author, text from posts order by 1").fetchall() == [
        ("2024-03-01 09:30:00", "ana", "Café closed after the flood"),
        ("2024-03-02 18:05:00", "bo", "Open again"),
    ]


def test_a_large_csv_of_posts_with_line_breaks_is_read_whole(engine, tmp_path):
    text = "x,y\n" * 500 + "z"
    (tmp_path / "posts.csv").write_text("date,text\n" + f'2024-03-01,"{text}"\n' * 4500, newline="")
    assert engine.load(tmp_path / "posts.csv").added == 4500
    assert engine.query("select distinct text from posts").fetchall() == [(text,)]
