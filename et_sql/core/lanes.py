"""Further connections to one database, each of which works on a thread of its own."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from typing import Self, TypeVar

from et_sql.core.runner import Runner, quoted
from et_sql.core.standard_settings import OWN_CONNECTION
from et_sql.core.store import Store
from et_sql.runner import Observer

Result = TypeVar("Result")

_LOOK_SECONDS = 0.05


@contextmanager
def further_runner(store: Store, observer: Observer) -> Iterator[Runner]:
    """A runner on another connection, which is interrupted with the store's own."""
    with store.runner.connection.cursor() as cursor:
        cursor.execute(f"use {quoted(store.catalog)}; {OWN_CONNECTION}")
        runner = Runner(cursor, observer)
        runner.trusts_settings = True
        store.runner.helpers.append(runner)
        try:
            yield runner
        finally:
            store.runner.helpers.remove(runner)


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
                self._runners.append(runner := resources.enter_context(further_runner(store, Observer())))
                self._free.put(runner)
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
