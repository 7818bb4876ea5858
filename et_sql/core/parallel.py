"""A pipeline that keeps every core busy: it runs independent steps together, and shares out small tables."""

import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from threading import Lock
from typing import Any

import duckdb

from et_sql.core.lanes import Lanes
from et_sql.core.memory import limits
from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import Runner, bound_values, literal, quoted
from et_sql.core.scratch import scratch_folder
from et_sql.core.steps import Step
from et_sql.core.store import Store

# One thread scans one row group, and those of a temporary table have 122,880 rows.
ROWS_A_GROUP = 8192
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
    store: Store, values: Mapping[str, Any] | None = None, *, posts: int, **options: Any
) -> Iterator[Pipeline]:
    """A `Pipeline` for a job on that many posts. Make its tables first, and then open `store.writing()`.

    It is a plain one on a user's connection or inside a transaction, where lanes would not see all the data.
    The value `is_spreading` is defined if a copy of the posts in a work table would speed up a costly step.
    """
    threads, memory = limits(store)
    with ExitStack() as resources:
        database = None
        if threads > 1 and store.may_use_lanes:
            with suppress(duckdb.Error, OSError):  # the settings are locked, or no file can be made
                database = resources.enter_context(_work_database(store.runner, posts))
        if database is None:
            yield resources.enter_context(Pipeline(store, values, **options))
            return
        count = min(threads, MOST_LANES) if posts * BYTES_A_POST <= memory else 1
        if count > 1 and posts > 2 * ROWS_A_GROUP:
            values = {**(values or {}), "is_spreading": True}
        lanes = resources.enter_context(Lanes(store, count))
        yield resources.enter_context(_ParallelPipeline(store, values, lanes, database, **options))


@contextmanager
def _work_database(runner: Runner, posts: int) -> Iterator[str]:
    """Only a database with a file takes a size for its row groups. No table is ever written to that file.

    Like temporary tables, they stay in memory, and spill if they must.
    """
    name = f"{_WORK}{secrets.token_hex(4)}"
    logged = max(USUAL_LOGGED_BYTES, posts * LOGGED_BYTES_A_POST)
    with ExitStack() as undo:
        file = literal(str(undo.enter_context(scratch_folder()) / "work.duckdb"))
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

    def __exit__(self, *fault: object) -> None:
        self._lanes.stop()
        super().__exit__(*fault)

    def table(self, name: str) -> str:
        return self.inputs.get(name) or self._own_table(name)

    def run(self, step: Step) -> None:
        list(self._run_all([step], {}))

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
