import json
import threading

import pytest
from arrivals import posts, write
from support import Heard, call_cli

from et_sql import Engine, EtSqlError
from et_sql.core.layout import TABLES
from et_sql.core.side_by_side import side_by_side


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return write(tmp_path_factory.mktemp("run") / "posts.jsonl", posts("04", "06"))


def contents(engine):
    return {name: engine.runner.rows(f"from et.{name} order by all") for name in TABLES.keys() - {"sources"}}


def test_it_stores_and_reports_what_the_jobs_do_one_by_one(engine, file, tmp_path):
    engine.load(file)
    expected = engine.detect().fetchall()
    engine.dedupe()
    engine.enrich()
    with Engine(tmp_path / "et.duckdb", threads=2, observer=Heard()) as together:
        assert together.run(file, output=tmp_path / "report.html").fetchall() == expected
        assert contents(together) == contents(engine)
        steps = together.observer.steps
        for step in ("location_mentions", "local_clock"):
            assert steps.index("store event_posts") < steps.index(step)
        assert steps.count("tagged_names") == 1
        assert "detect: done | dedupe: done | enrich: done" in together.observer.statuses
    assert (tmp_path / "report.html").read_bytes() == engine.report(tmp_path / "other.html").read_bytes()


def test_a_second_run_keeps_ids(engine, file, tmp_path):
    storm = engine.run(file, block="6h").filter("title like '%Maren%'").project("event_id").fetchall()
    engine.runner.rows("update et.settings set value = '900' where name = 'last_id'")
    events = engine.run(write(tmp_path / "more.jsonl", posts("06", "07")), block="6h")
    ids = events.project("event_id").fetchall()
    assert storm[0] in ids and max(ids) > (900,)
    pieces = engine.query("select old_id from merged_ids where id = $id", id=storm[0][0]).fetchall()
    assert set(storm) <= {storm[0], *pieces}
    assert len(engine.query("from post_sentiment")) == len(engine.query("from posts"))
    with pytest.raises(EtSqlError, match="another value of block"):
        engine.run(block="3h")


def test_a_job_that_fails_undoes_those_that_are_running(engine, file):
    engine.load(file)
    has_begun = threading.Event()

    def endless(worker, _):
        with worker.store.writing():
            worker.runner.rows("delete from et.posts")
            has_begun.set()
            worker.runner.rows("select sum(range) from range(1000000000000000)")

    def failing(worker, _):
        has_begun.wait()
        raise EtSqlError("broken")

    with pytest.raises(EtSqlError, match="broken"):
        side_by_side(engine, {"endless": endless, "failing": failing})
    assert len(engine.query("from posts")) == len(posts("04", "06"))


def test_the_command_takes_a_table_in_place(file, tmp_path):
    options = ("--db", tmp_path / "news.duckdb", "-o", tmp_path / "report.html", "--format", "json")
    ended = call_cli("run", "--sql", f"from '{file}'", *options, "--title", "My week")
    assert any("Maren" in event["title"] for event in json.loads(ended.stdout))
    assert "My week" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--title", "Week"), "--output"),
        (("-o", "missing/report.html"), "missing"),
        (("-o", "report.html", "--topic", "flood OR"), "OR needs"),
    ],
)
def test_a_slip_is_told_before_the_work(file, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    ended = call_cli("run", file, *options)
    assert ended.returncode == 1
    assert message in ended.stderr and "Posts:" not in ended.stderr
