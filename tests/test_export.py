import csv
import io
import json
import shutil
from pathlib import Path

import duckdb
import pytest
from arrivals import posts, write
from hypothesis import given
from hypothesis import strategies as st
from support import add_posts, call_cli

from et_sql import Engine, EtSqlError
from et_sql.cli.output import print_rows
from et_sql.warehouse.exporting import RESULTS


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    file = tmp_path_factory.mktemp("export") / "demo.duckdb"
    with Engine(file) as engine:
        engine.update(write(file.with_suffix(".jsonl"), posts(until="06")))
    return file


@pytest.fixture
def results(demo):
    with Engine(demo, read_only=True) as engine:
        yield engine


def csv_rows(file):
    with file.open(newline="", encoding="utf-8") as lines:
        return list(csv.DictReader(lines))


def test_parquet_files_have_the_rows_of_the_tables(demo, results, tmp_path):
    out = tmp_path / "it's new" / "results"
    assert call_cli("export", out, "--db", demo).returncode == 0
    assert sorted(file.name for file in out.iterdir()) == sorted(f"{name}.parquet" for name in RESULTS)
    for name in RESULTS:
        exported = duckdb.execute("from read_parquet(?) order by all", [str(out / f"{name}.parquet")])
        assert exported.fetchall() == results.runner.rows(f"from et.{name} order by all")


def test_json_and_csv_keep_lists_and_times(results, tmp_path):
    first = "select keywords, started_at from et.events where rank = 1"
    [(keywords, start)] = results.runner.rows(first)
    for name in ("e.json", "e.jsonl", "e.CSV"):
        [(table, _, rows)] = results.export(tmp_path / name).fetchall()
        assert (table, rows) == ("events", len(results.events()))
    events = json.loads((tmp_path / "e.json").read_text())
    assert events == list(map(json.loads, (tmp_path / "e.jsonl").read_text().splitlines()))
    assert events[0]["keywords"] == json.loads(csv_rows(tmp_path / "e.CSV")[0]["keywords"]) == keywords
    assert events[0]["started_at"] == f"{start:%Y-%m-%dT%H:%M:%S.%f}Z"


def test_csv_keeps_formulas_as_text(engine, tmp_path):
    texts = ["=1+1", " @SUM(A1)", "-2", "+3", "\t=cmd", "a = b", 'two\r\n"lines", \x1b[2J']
    add_posts(engine, [{"text": text, "lon": -0.5} for text in texts])
    engine.export(tmp_path / "posts.csv", "posts")
    rows = csv_rows(tmp_path / "posts.csv")
    assert [row["text"] for row in rows] == [
        *(f"'{t}" for t in texts[:5]),
        "a = b",
        'two\n"lines", \ufffd[2J',
    ]
    assert {row["lon"] for row in rows} == {"-0.5"}


def test_exported_and_printed_csv_follow_one_rule(engine, tmp_path, capsys):
    @given(
        st.lists(
            st.text("=+-@' a,\"\\\t\r\n\x00\x1b\x85\xa0\u202e\u3000", max_size=5), min_size=1, max_size=20
        )
    )
    def check(texts):
        with engine.store.writing():
            engine.runner.rows("delete from et.rejects")
            engine.runner.rows("insert into et.rejects select unnest($texts), 1, 'why'", {"texts": texts})
        engine.export(tmp_path / "out.csv", "rejects", overwrite=True)
        print_rows(engine.query("from et.rejects"), "csv")
        assert csv_rows(tmp_path / "out.csv") == list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    check()


def test_a_file_is_replaced_only_when_asked(results, tmp_path):
    (tmp_path / "stories.csv").write_text("mine")
    with pytest.raises(EtSqlError, match="--overwrite"):
        results.export(tmp_path, format="csv")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
    results.export(tmp_path, format="csv", overwrite=True)
    assert len(csv_rows(tmp_path / "stories.csv")) == len(results.stories())


def test_the_database_is_never_overwritten(demo, tmp_path):
    database = shutil.copy(demo, tmp_path / "store")
    (tmp_path / "events.csv").symlink_to(database)
    with Engine(database) as engine:
        for target in (database, tmp_path / "events.csv", tmp_path):
            with pytest.raises(EtSqlError, match=r"is the database|is a file"):
                engine.export(target, format="csv", overwrite=True)
    assert database.read_bytes() == demo.read_bytes()


def test_results_never_land_among_the_posts(results, engine, tmp_path):
    results.export(tmp_path, "posts")
    engine.use(folder=tmp_path)
    with pytest.raises(EtSqlError, match="outside it"):
        engine.export(tmp_path / "results")


@pytest.mark.parametrize(
    ("name", "tables", "format", "message"),
    [
        ("out", ["nothing"], None, "no result table nothing"),
        ("out", [], "xml", "Unknown format"),
        ("out.csv", ["events", "stories"], None, "Name a folder"),
        ("out.csv", [], "json", "does not fit"),
        ("out.xlsx", [], None, "cannot write .xlsx"),
    ],
)
def test_a_bad_request_writes_nothing(results, tmp_path, name, tables, format, message):
    with pytest.raises(EtSqlError, match=message):
        results.export(tmp_path / name, *tables, format=format)
    assert not list(tmp_path.iterdir())


def test_geojson_has_a_point_for_each_row_with_a_position(engine, tmp_path):
    add_posts(engine, [{"text": "here", "lat": 51.5, "lon": -3.2}, "nowhere"])
    [(_, file, rows)] = engine.export(tmp_path / "posts.geojson", "posts").fetchall()
    [feature] = json.loads(Path(file).read_text())["features"]
    assert (rows, feature["geometry"]) == (1, {"type": "Point", "coordinates": [-3.2, 51.5]})
    assert feature["properties"]["text"] == "here"
    with pytest.raises(EtSqlError, match="Run `enrich` first"):
        engine.export(tmp_path / "events.geojson")
    with pytest.raises(EtSqlError, match="no positions"):
        engine.export(tmp_path / "blocks.geojson", "blocks")
