import json
import signal
import time
from contextlib import nullcontext

import duckdb
import pytest
from arrivals import posts, write
from support import call_cli, start_cli

from et_sql import EtSqlError, Settings
from et_sql.warehouse.folder import Folder
from et_sql.warehouse.watching import watch


def look(engine, folder, settings=None):
    """One run of watch. Gives the keywords of each event that it reports, by id."""
    reported = {}

    def report(_, events):
        reported.update(events.project("event_id, array_to_string(keywords, ' ')").fetchall())

    watch(lambda: nullcontext(engine), Folder(folder), report, settings)
    return reported


def mentions(reported, *words):
    return [any(word in keywords for keywords in reported.values()) for word in words]


def test_each_event_is_reported_once_across_restarts(engine, tmp_path):
    assert look(engine, tmp_path) == {}
    write(tmp_path / "1.jsonl", posts(until="06"))
    with pytest.raises(ZeroDivisionError):  # a report that fails is made again
        watch(lambda: nullcontext(engine), Folder(tmp_path), lambda *_: 1 / 0, Settings(block="6h"))
    first = look(engine, tmp_path)
    assert mentions(first, "temple meads", "landfall", "marsh") == [True, True, False]
    assert look(engine, tmp_path) == {}
    write(tmp_path / "2.jsonl", posts("06", "07"))
    second = look(engine, tmp_path)
    assert mentions(second, "temple meads", "landfall", "marsh") == [False, False, True]
    assert not first.keys() & second.keys()
    with pytest.raises(EtSqlError, match="another block"):
        look(engine, tmp_path, Settings(block="1h"))


def test_what_detect_found_is_not_news_even_under_another_id(engine, tmp_path):
    engine.load(write(tmp_path / "1.jsonl", posts(until="06")))
    assert len(engine.detect(block="6h")) > 0
    assert look(engine, tmp_path) == {}
    for table in ("events", "event_posts"):
        engine.runner.rows(f"update et.{table} set event_id = event_id + 100")
    assert look(engine, tmp_path) == {}


def test_a_running_watch_shares_the_database(tmp_path):
    database = tmp_path / "live.duckdb"
    write(tmp_path / "1.jsonl", posts(until="05T12"))
    with start_cli(
        "watch", tmp_path, "--db", database, "--block", "6h", "--format", "json", "--every", 0.1
    ) as process:
        try:
            assert "temple meads" in " ".join(json.loads(process.stdout.readline())["keywords"])
            with reader(database):
                write(tmp_path / "2.jsonl", posts("08", "09"))
                assert any("Waiting for another process" in line for line in process.stderr)
            assert json.loads(process.stdout.readline())["started_at"].startswith("2025-03-08")
            with reader(database) as connection:
                assert connection.execute("from et.events_between('2025-03-08', null)").fetchall()
        finally:
            process.send_signal(signal.SIGTERM)
        notes = process.communicate()[1]
    assert process.returncode == 143
    assert "Traceback" not in notes


def reader(database):
    for _ in range(600):
        try:
            return duckdb.connect(database, read_only=True)
        except duckdb.IOException:
            time.sleep(0.05)
    pytest.fail("the database was never let go")


def test_a_missing_folder_is_refused(tmp_path):
    result = call_cli("watch", tmp_path / "nowhere", "--db", tmp_path / "new.duckdb")
    assert result.returncode == 1
    assert "There is no folder" in result.stderr
    assert not list(tmp_path.iterdir())
