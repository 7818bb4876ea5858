"""Times whole processes, and the DuckDB word count that they are compared with."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# It binds no parameter, since that would make DuckDB import numpy and flatter every ratio.
_WORD_COUNT = """
import sys, duckdb
duckdb.read_parquet(sys.argv[1]).query("posts", '''
    select word, count(*) as uses
    from (select unnest(string_split(lower(text), ' ')) as word from posts)
    group by word order by uses desc limit 10
''').fetchall()
"""
_LOOK_SECONDS = 0.01


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    gigabytes: float
    notes: str  # what it wrote to stderr


def run(*command: object) -> Run:
    """One process's wall time and peak memory."""
    with tempfile.TemporaryFile("w+") as notes:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=notes)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        notes.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{notes.read()}")
        return Run(seconds, usage.ru_maxrss / 1e6, notes.read())


def et_sql(*arguments: object) -> Run:
    return run(sys.executable, "-m", "et_sql", *arguments)


def one_core_share(*arguments: object) -> float:
    """The share of an et-sql command's time in which at most one of its threads has work. It needs Linux."""
    command = [sys.executable, "-m", "et_sql", *map(str, arguments)]
    is_alone = []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError):  # a thread has just ended
                threads = Path(f"/proc/{process.pid}/task").glob("*/stat")
                states = [thread.read_text().rpartition(") ")[2][:1] for thread in threads]
                is_alone.append(states.count("R") <= 1)
            time.sleep(_LOOK_SECONDS)
    if process.returncode:
        sys.exit(f"{command} failed.")
    return sum(is_alone) / len(is_alone)


def word_count(parquet: Path) -> Run:
    return median(lambda: run(sys.executable, "-c", _WORD_COUNT, parquet), times=5)


def median(measure: Callable[[], Run], times: int = 3) -> Run:
    return sorted(measure() for _ in range(times))[times // 2]


def show(name: str, measured: Run, baseline: Run) -> None:
    ratio = measured.seconds / baseline.seconds
    print(f"{name:<58} {measured.seconds:7.2f} s {ratio:6.1f}x {measured.gigabytes:5.2f} GB", flush=True)
