"""A pipeline that keeps every core busy: it runs independent steps together, and shares out small tables."""

import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import duckdb

from et_sql.core.lanes import Lanes, further_runner
from et_sql.core.memory import limits
from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import Runner, bound_values, file_pattern, literal, quoted
from et_sql.core.scratch import scratch_folder
from et_sql.core.steps import Step
from et_sql.core.store import Store

# One thread scans one row group, and those of a temporary table have 122,880 rows.
ROWS_A_GROUP = 8192
FEWEST_TO_SPREAD = 2 * ROWS_A_GROUP
MOST_LANES = 4
# Steps that run together need their memory together. With more posts, each keeps the cores busy by itself.
BYTES_A_POST = 2_000
# DuckDB counts what its log would hold, even with no log. Past a threshold it writes every table to the file.
USUAL_LOGGED_BYTES = 16 << 20
LOGGED_BYTES_A_POST = 20

_WORK = "et_work_"
_attaching = Lock()


@contextmanager
def parallel_pipeline(
    store: Store,
    values: Mapping[str, Any] | None = None,
    *,
    posts: int,
    may_hand_over: bool = False,
    **options: Any,
) -> Iterator[Pipeline]:
    """A `Pipeline` for a job on that many posts. Make its tables first, and then open `store.writing()`.

    It is a plain one on a user's connection or inside a transaction, where lanes would not see all the data.
    If the job reads its results by `rows_of` and does all else on the pipeline's own runner, it
    `may_hand_over` the data of a transaction to the lanes.
    The value `is_spreading` is defined if a copy of the posts in a work table would speed up a costly step.
    """
    threads, memory = limits(store)
    count = min(threads, MOST_LANES) if posts * BYTES_A_POST <= memory else 1
    is_spreading = count > 1 and posts > FEWEST_TO_SPREAD
    hands_over = may_hand_over and is_spreading and store.is_opened_here and store.runner.in_transaction()
    with ExitStack() as resources:
        runner, database = store.runner, None
        if hands_over:
            runner = resources.enter_context(further_runner(store, runner.observer))
        if hands_over or (threads > 1 and store.may_use_lanes):
            with suppress(duckdb.Error, OSError):  # the settings are locked, or no file can be made
                folder = resources.enter_context(scratch_folder())
                database = resources.enter_context(_work_database(runner, folder, posts))
        if database is None:
            yield resources.enter_context(Pipeline(store, values, **options))
            return
        if is_spreading:
            values = {**(values or {}), "is_spreading": True}
        lanes = resources.enter_context(Lanes(store, count))
        kind = partial(_HandingPipeline, runner, folder) if hands_over else _ParallelPipeline
        yield resources.enter_context(kind(store, values, lanes, database, **options))


@contextmanager
def _work_database(runner: Runner, folder: Path, posts: int) -> Iterator[str]:
    """Only a database with a file takes a size for its row groups. No table is ever written to that file.

    Like temporary tables, they stay in memory, and spill if they must.
    """
    name = f"{_WORK}{secrets.token_hex(4)}"
    logged = max(USUAL_LOGGED_BYTES, posts * LOGGED_BYTES_A_POST)
    with ExitStack() as undo:
        file = literal(str(folder / "work.duckdb"))
        options = f"read_write, row_group_size {ROWS_A_GROUP}, recovery_mode no_wal_writes"
        with _attaching:
            runner.rows(f"set enable_optimistic_write = false; set checkpoint_threshold = '{logged} bytes'")
            undo.callback(_write_early_again, runner)
            runner.rows(f"attach {file} as {name} ({options})")
        undo.callback(runner.rows, f"detach {name}")
        yield name


def _write_early_again(runner: Runner) -> None:
    """All connections share the settings, so they stay while a job beside this one needs them."""
    with _attaching:
        if not runner.rows(f"from duckdb_databases() where prefix(database_name, '{_WORK}')"):
            runner.rows("reset enable_optimistic_write; reset checkpoint_threshold")


class _ParallelPipeline(Pipeline):
    """The observer hears of every step on the caller's thread."""

    def __init__(
        self, store: Store, values: Mapping[str, Any] | None, lanes: Lanes, database: str, **options: Any
    ) -> None:
        super().__init__(store, values, **options)
        self._lanes, self._home = lanes, f"{quoted(database)}.main"

    def table(self, name: str) -> str:
        return self.inputs.get(name) or self._own_table(name)

    def make(self, *names: str, **options: Any) -> None:
        try:
            super().make(*names, **options)
        finally:
            self._lanes.stop()  # after a fault, before anything that the other steps use is taken away

    def _run_all(self, steps: Sequence[Step], after: Mapping[str, str]) -> Iterator[Step]:
        if self.runner.in_transaction():
            raise RuntimeError("A transaction would not see the tables that lanes make after it began.")
        if self._lanes.count == 1:
            after = {}  # a step that waits would only keep more tables in memory
        waiting = {step: step.parameters for step in steps}
        unmade = {step.name for step in steps}
        running: dict[Future[float], Step] = {}
        while waiting or running:
            # A value that is missing is one that an earlier step will choose.
            ready = [
                step
                for step, parameters in waiting.items()
                if unmade.isdisjoint((*step.needs, after.get(step.name))) and parameters <= self.values.keys()
            ]
            if not ready and not running:
                ready = [next(iter(waiting))]  # DuckDB will say what it lacks
            for step in ready[: self._lanes.count - len(running)]:
                del waiting[step]
                running[self._start(step)] = step
            for ended in wait(running, return_when=FIRST_COMPLETED).done:
                step = running.pop(ended)
                self.runner.observer.step_finished(step.name, ended.result())
                unmade.remove(step.name)
                yield step

    def _start(self, step: Step) -> Future[float]:
        table, values = self._own_table(step.name), bound_values(step.sql, self.values)
        macros = dict(self.runner.macros)

        def timed(lane: Runner) -> float:
            started = time.perf_counter()
            for name, definition in macros.items():
                lane.define(name, definition)
            step.run(lane, table, values)
            return time.perf_counter() - started

        self.runner.observer.step_started(step.name, step.creating(table), values)
        self._made.add(step.name)
        return self._lanes.start(timed)


class _HandingPipeline(_ParallelPipeline):
    """Works beside an open transaction, on a runner of its own. Rows cross between the two as Parquet."""

    def __init__(self, runner: Runner, folder: Path, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.runner, self._folder = runner, folder
        self._handed: dict[str, str] = {}
        self.inputs = {name: self._handed_over(rows) for name, rows in self.inputs.items()}

    def rows_of(self, name: str) -> str:
        return self._copy(self.runner, self.table(name))

    def _stored(self, name: str) -> str:
        return self._handed_over(self.store.table(name))

    def _handed_over(self, rows: str) -> str:
        if rows not in self._handed:
            self._handed[rows] = self._copy(self.store.runner, rows)
        return self._handed[rows]

    def _copy(self, reader: Runner, rows: str) -> str:
        file = self._folder / f"{secrets.token_hex(4)}.parquet"
        options = f"row_group_size {ROWS_A_GROUP}, compression uncompressed, dictionary_size_limit 0"
        reader.rows(f"copy (from {rows}) to {literal(str(file))} ({options})")
        return f"(from read_parquet({literal(file_pattern(file))}, hive_partitioning = false))"
