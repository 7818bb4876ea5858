"""Times each job as a command, in Python and in SQL: python -m benchmarks.interfaces CORPORA_DIR [FILE...]

With no Parquet files it takes vast2014 and congress2020. Over a million posts, the jobs that write run only
as commands.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks import timing
from et_sql import Engine

TOPIC = "police"
MOST_TO_REPEAT = 1_000_000


def seconds(job: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - started


def measure(file: Path, scratch: Path) -> None:
    database = scratch / "commands.duckdb"
    writing = {
        "load": ([file], lambda engine: engine.load(file), None),
        "detect": ([], lambda engine: engine.detect().fetchall(), None),
        "dedupe": ([], Engine.dedupe, None),
        "enrich": ([], Engine.enrich, None),
        "update": ([], Engine.update, None),
    }
    reading = {
        "events": ([], lambda engine: engine.events().fetchall(), "from et.events_between(null, null)"),
        "show": ([1], lambda engine: (engine.show(1).fetchall(), engine.opinion(1)), "from et.posts_of(1)"),
        "topic": ([TOPIC], lambda engine: engine.topic(TOPIC), f"from et.topic('{TOPIC}')"),
        "query": (
            ["from event_moods"],
            lambda engine: engine.query("from event_moods").fetchall(),
            "from et.event_moods",
        ),
        "export": ([scratch / "a"], lambda engine: engine.export(scratch / "b"), None),
        "report": (["-o", scratch / "a.html"], lambda engine: engine.report(scratch / "b.html"), None),
    }
    posts = len(duckdb.read_parquet(str(file)))
    words = timing.word_count(file)
    print(
        f"{file.stem}: {posts:,} posts, word count {words.seconds:.2f} s",
        " " * 9 + "command  Python     SQL      GB",
        sep="\n",
    )
    with Engine(scratch / "python.duckdb") as writer:
        for name, (arguments, method, sql) in (writing | reading).items():
            format = ("--format", "csv") if name == "query" else ()
            command = timing.et_sql(name, *arguments, *format, "--db", database)
            in_python = in_sql = None
            if name in reading:
                with Engine(database, read_only=True) as reader:
                    in_python = seconds(method, reader)
                    in_sql = sql and seconds(reader.runner.rows, sql)
            elif posts <= MOST_TO_REPEAT:
                in_python = seconds(method, writer)
            figures = (command.seconds, in_python, in_sql, command.gigabytes)
            print(
                f"{name:<8}" + "".join(f"{figure:8.2f}" if figure else " " * 8 for figure in figures),
                flush=True,
            )


def main(corpora: str, *files: str) -> None:
    for file in files or (f"{corpora}/vast2014.parquet", f"{corpora}/congress2020.parquet"):
        with TemporaryDirectory() as scratch:
            measure(Path(file), Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
