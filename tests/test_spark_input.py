"""Spark reads the posts that DuckDB reads, and other input is refused."""

import sys
from datetime import datetime

import pytest
from spark_support import needs_spark, session, write_parquet
from support import FIXTURES, add_posts, run_cli

from et_sql import Engine, EtSqlError
from et_sql.spark.run import spark_pipeline

NOON = datetime(2024, 3, 1, 12)
POST = {"id": "1", "created_at": NOON, "text": "hello", "author": "ann"}
TEXTS = [
    "fish &amp;amp; chips &lt;3 &#128512; &#x1F600; &eacute;&nbsp; &#0; &#xD800; &#99999999999; &nothing;",
    "RT @ann: rt @bob the news",
    "RT @ann",
    "\u3000 padded\r\nlines \n",
    "\x0bwith a vertical tab\x0b",
    " &nbsp; ",
    None,
    "it's ${env:HOME} \\ `:name` {braces}",
    " " * 20_000 + "far",
]


def read_on_both(*files, **reading):
    """Posts and rejects, by DuckDB and by Spark."""
    with Engine() as here, Engine() as there:
        here.load(*files, **reading)
        there.use_parquet(*files, **reading)
        with spark_pipeline(there.store, "default", session(), None) as pipeline:
            posts = sorted(there.query(f"from {pipeline.rows_of('posts')}").fetchall())
        assert sorted(there.query("from posts").fetchall()) == posts
        return [
            (found, sorted(engine.query("from rejects").fetchall()))
            for engine, found in ((here, sorted(here.query("from posts").fetchall())), (there, posts))
        ]


@needs_spark
def test_texts_and_ids_are_cleaned_alike_in_a_folder(engine, tmp_path):
    folder = tmp_path / "odd [name] {1} 100% +é"
    ids = [None, None, "NaN", "7.0", " 8 ", "9", "9", "12345678901", "12345678901"]
    posts = [POST | {"id": f"t{place}", "text": text, "author": " @Ann "} for place, text in enumerate(TEXTS)]
    posts += [POST | {"id": id, "text": f"post {place // 2}"} for place, id in enumerate(ids)]
    write_parquet(engine, folder / "lang=en" / "a.parquet", posts)
    write_parquet(engine, folder / "lang=fr" / "b.parquet", [POST, POST | {"created_at": None}, POST])
    write_parquet(engine, folder / "lang=__HIVE_DEFAULT_PARTITION__" / "c.parquet", [POST | {"id": "c"}])

    expected, found = read_on_both(folder)

    assert found == expected
    assert (len(found[0]), len(found[1])) == (18, 1)


@needs_spark
def test_on_spark_a_later_file_takes_no_id_from_a_post(engine, tmp_path):
    def read():
        engine.use_parquet(tmp_path)
        with spark_pipeline(engine.store, "default", session(), None) as pipeline:
            return dict(engine.query(f"select text, id from {pipeline.rows_of('posts')}").fetchall())

    old = write_parquet(engine, tmp_path / "b.parquet", [POST])
    read()
    assert not engine.refresh().changed
    write_parquet(
        engine, tmp_path / "a.parquet", [POST | {"created_at": datetime(2020, 1, 1), "text": "older"}]
    )
    ids = read()
    assert ids["hello"] == "1"
    old.unlink()
    assert read() == {"older": ids["older"]}


@needs_spark
def test_times_that_programs_write_are_read_alike(engine, tmp_path):
    times = [
        *("2024-10-27 01:30:00", "2024-03-31T01:30", "2024-07-01"),  # shown twice, and never, by that clock
        *("2024-03-01T12:00:00.987Z", "2024-03-01 12:00:00+00", "2024-03-01T12:00:00-05:30"),
        *("Fri Mar 01 12:00:00 +0000 2024", "1709294400", "1709294400123", "45352.5"),
        *("20240301", "20240301T120000", "20240301T120000Z", "", "unknown"),
    ]
    posts = [{"No.": place, "When": time, "The `text`": "hello"} for place, time in enumerate(times)]
    file = write_parquet(engine, tmp_path / "posts.parquet", posts)

    expected, found = read_on_both(file, id="No.", time="When", text="The `text`", input_zone="Europe/London")

    assert found == expected
    assert len(found[0]) == len(times) - 2


@needs_spark
@pytest.mark.parametrize(
    ("column", "name"), [("{'at': created_at::timestamp_ns}", "sent.at"), ("created_at::timestamptz", "sent")]
)
def test_typed_times_are_read_alike(engine, tmp_path, column, name):
    file = write_parquet(engine, tmp_path / "posts.parquet", [POST], f"text::blob as text, {column} as sent")
    expected, found = read_on_both(file, time=name)
    assert found == expected
    assert found[0][0][1] == NOON


@needs_spark
def test_a_folder_that_spark_wrote_is_read_alike(tmp_path):
    rows = session().sql("select 5 as id, timestamp '2024-03-01 12:00:00Z' as created_at, 'hello' as text")
    rows.write.parquet(str(tmp_path / "posts"))
    expected, found = read_on_both(tmp_path / "posts")
    assert found == expected
    assert found[0][0][1] == NOON


@needs_spark
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"created_at": "1 March 2024"}, "fewer ways to write a time"),
        ({"created_utc": 1709294400, "body": "hello", "subreddit": "news"}, "in the format reddit"),
        ({"id": 1.5}, "id from a column of type DOUBLE"),
    ],
)
def test_columns_that_spark_would_read_otherwise_are_refused(engine, tmp_path, change, message):
    engine.use_parquet(write_parquet(engine, tmp_path / "posts.parquet", [POST | change]))
    with pytest.raises(EtSqlError, match=message):
        engine.detect(spark=session(), spark_folder=tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["posts.parquet"]


def test_stored_posts_are_refused(engine):
    add_posts(engine, ["hello"])
    with pytest.raises(EtSqlError, match="Spark reads Parquet files"):
        engine.detect(spark="local")


def test_files_with_different_columns_are_refused(engine, tmp_path):
    write_parquet(engine, tmp_path / "a.parquet", [POST])
    write_parquet(engine, tmp_path / "b.parquet", [POST], "text, created_at")
    with pytest.raises(EtSqlError, match="same columns"):
        engine.use_parquet(tmp_path)


def test_a_cluster_needs_a_shared_folder(engine):
    engine.use_parquet(FIXTURES / "formats" / "posts.parquet")
    with pytest.raises(EtSqlError, match="--spark-folder"):
        engine.detect(spark="local-cluster[2,1,1024]")


def test_a_missing_extra_names_the_install_command(engine, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark", None)
    engine.use_parquet(FIXTURES / "formats" / "posts.parquet")
    with pytest.raises(EtSqlError, match=r"pip install 'et-sql\[spark\]'"):
        engine.detect(spark="local")


@needs_spark
def test_missing_java_names_the_install_command_and_leaves_no_database(tmp_path):
    file, database = FIXTURES / "formats" / "posts.parquet", tmp_path / "new.duckdb"
    done = run_cli("detect", file, "--engine", "spark", "--db", database, env={"JAVA_HOME": str(tmp_path)})
    assert done.returncode == 1
    assert "apt-get install" in done.stderr
    assert not database.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--engine", "spark"], "kaggle.csv is not a Parquet file"),
        (["--master", "local"], "need --engine spark"),
    ],
)
def test_the_command_refuses_what_spark_cannot_do(arguments, message):
    done = run_cli("detect", FIXTURES / "formats" / "kaggle.csv", *arguments)
    assert done.returncode == 1
    assert message in done.stderr
