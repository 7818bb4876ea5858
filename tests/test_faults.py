"""Whatever stops a command, the database opens with the old results or the new ones, whole.

FAULT_POINTS=50 tries more points of each kind.
"""

import os
import random
import resource
import shutil
import signal
import time
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest
from arrivals import posts, write
from support import run_cli, start_cli

from et_sql import Engine
from et_sql.core.templates import files_in

POINTS = range(int(os.environ.get("FAULT_POINTS", 2)))


@dataclass
class Case:
    database: Path
    more: Path
    old: dict
    new: dict
    seconds: float


def contents(database):
    """Every stored row. The time of a load is the clock's, so it differs between two runs of one update."""
    columns = {"sources": "* replace (loaded_at is not null as loaded_at)"}
    with duckdb.connect(database) as connection:
        return {
            name: connection.execute(
                f"select {columns.get(name, '*')} from et.{name} order by all"
            ).fetchall()
            for name in files_in("store/schema")
        }


@pytest.fixture(scope="module")
def case(tmp_path_factory):
    """A database with every result, and an update of it that nothing disturbs."""
    folder = tmp_path_factory.mktemp("faults")
    database, more = folder / "old.duckdb", write(folder / "more.jsonl", posts("05", "06"))
    with Engine(database) as engine:
        engine.load(write(folder / "first.jsonl", posts(until="05")))
        engine.detect(block="6h")
        engine.dedupe()
        engine.enrich()
    updated = shutil.copy(database, folder / "new.duckdb")
    started = time.monotonic()
    assert run_cli("update", more, "--db", updated).returncode == 0
    seconds = time.monotonic() - started
    old, new = contents(database), contents(updated)
    assert all(old[name] != new[name] for name in ("posts", "events", "duplicates", "post_entities"))
    return Case(database, more, old, new, seconds)


@pytest.fixture
def database(case, tmp_path):
    return shutil.copy(case.database, tmp_path / "posts.duckdb")


def limited_to(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def finished(process):
    notes = process.communicate()[1]
    assert "Traceback" not in notes
    return process.returncode, notes


def wait_for_commit(database, process):
    log = Path(f"{database}.wal")
    while process.poll() is None and not log.exists():
        time.sleep(0.0005)


@pytest.mark.parametrize("point", POINTS)
def test_killed(case, database, point):
    """Every other kill is aimed at the commit and the checkpoint, which chance would seldom hit."""
    chance = random.Random(point).random()
    process = start_cli("update", case.more, "--db", database)
    if point % 2:
        wait_for_commit(database, process)
    time.sleep(chance * (0.03 if point % 2 else case.seconds))
    process.kill()
    finished(process)
    assert contents(database) in (case.old, case.new)


@pytest.mark.parametrize("point", POINTS)
def test_interrupted(case, database, point):
    process = start_cli(
        "update", case.more, "--db", database, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    assert process.stderr.readline().startswith("Read more.jsonl")
    assert process.stderr.readline().startswith("Posts:")
    time.sleep(point and random.Random(point).random() * case.seconds * 0.7)
    process.send_signal(signal.SIGINT)
    code, notes = finished(process)
    if point and "Up to date" in notes:
        assert contents(database) == case.new
    else:
        assert (code, notes.splitlines()[-1][:12]) == (130, "Interrupted.")
        assert contents(database) in (case.old, case.new)


@pytest.mark.parametrize("point", POINTS)
def test_the_disk_fills(case, database, point):
    """The first limit stops the commit. Others may stop only the checkpoint that follows it."""
    size = int(random.Random(point).random() * database.stat().st_size * 1.5) if point else 150_000
    code, notes = finished(start_cli("update", case.more, "--db", database, **limited_to(size)))
    if code or not point:
        assert notes.splitlines()[-1].startswith("error: The disk is full")
    assert contents(database) == (case.old if code else case.new)


def test_a_second_writer_is_told_and_changes_nothing(case, database):
    with Engine(database) as first, first.store.writing():
        first.runner.rows("delete from et.duplicates")
        code, notes = finished(start_cli("update", case.more, "--db", database, "--wait", 0.1))
    assert code == 1
    assert "Another process is using" in notes
    assert contents(database) == case.old | {"duplicates": []}


def test_an_export_that_does_not_fit_leaves_the_earlier_files(database, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "events.csv").write_text("earlier")
    export = ("export", out, "--format", "csv", "--overwrite", "--db", database)
    code, notes = finished(start_cli(*export, **limited_to(5000)))
    assert (code, notes[:23]) == (1, "error: The disk is full")
    assert [file.read_text() for file in out.iterdir()] == ["earlier"]


def test_output_that_does_not_fit_is_explained(database, tmp_path):
    with (tmp_path / "out.csv").open("w") as out:
        query = ("query", "from posts", "--format", "csv", "--db", database)
        code, notes = finished(start_cli(*query, stdout=out, **limited_to(100)))
    assert (code, notes[:23]) == (1, "error: The disk is full")


@pytest.mark.parametrize("size", [5_000, 13_000, None])
def test_a_failed_command_leaves_no_new_database(case, tmp_path, size):
    file, limit = (case.more, limited_to(size)) if size else (tmp_path / "missing.csv", {})
    code, notes = finished(start_cli("load", file, "--db", tmp_path / "new.duckdb", **limit))
    assert code == 1
    assert ("disk is full" if size else "no file") in notes
    assert list(tmp_path.iterdir()) == []


def test_the_empty_file_of_a_killed_start_is_no_obstacle(case, tmp_path):
    (tmp_path / "new.duckdb").touch()
    assert run_cli("load", case.more, "--db", tmp_path / "new.duckdb").returncode == 0
    assert len(contents(tmp_path / "new.duckdb")["posts"]) == len(posts("05", "06"))
