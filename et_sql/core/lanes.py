"""Further connections to one database, each of which works on a thread of its own."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from queue import SimpleQueue
from typing import Self, TypeVar

from et_sql.core.runner import Runner, quoted
from et_sql.core.standard_settings import OWN_CONNECTION
from et_sql.core.store import Store
from et_sql.runner import Observer

Result = TypeVar("Result")

_LOOK_SECONDS = 0.05


class Lanes:
    """A lane sees only what is committed, and no temporary table of another connection.

    Leaving the `with` block interrupts the work that is still running, and waits for it to end.
    """

    def __init__(self, store: Store, count: int) -> None:
        self.count = count
        self._runners: list[Runner] = []
        self._free: SimpleQueue[Runner] = SimpleQueue()
        self._started: list[Future[object]] = []
        with ExitStack() as resources:
            for _ in range(count):
                cursor = resources.enter_context(store.runner.connection.cursor())
                cursor.execute(f"use {quoted(store.catalog)}; {OWN_CONNECTION}")
                self._runners.append(runner := Runner(cursor, Observer()))
                runner.trusts_settings = True
                self._free.put(runner)
                store.runner.helpers.append(runner)
                resources.callback(store.runner.helpers.remove, runner)
            self._threads = resources.enter_context(ThreadPoolExecutor(count))
            self._resources = resources.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._resources:
            self.stop()

    def start(self, work: Callable[[Runner], Result]) -> Future[Result]:
        """Give `work` the next lane that is free."""

        def in_lane() -> Result:
            runner = self._free.get()
            try:
                return work(runner)
            finally:
                self._free.put(runner)

        future = self._threads.submit(in_lane)
        self._started.append(future)  # type: ignore[arg-type]
        return future

    def stop(self) -> None:
        """An interrupt between two statements is lost, so it is repeated."""
        seconds = 0.0
        while wait(self._started, seconds).not_done:
            seconds = _LOOK_SECONDS
            for runner in self._runners:
                runner.interrupt()
        self._started.clear()
