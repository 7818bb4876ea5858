"""Takes what a watch has heard into the database, whenever no other program has it open."""

import math
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import duckdb

from et_sql.core.store import Store
from et_sql.errors import Busy, EtSqlError, first_line, lack_of_space
from et_sql.loading import in_place
from et_sql.loading.options import Counts
from et_sql.runner import Observer
from et_sql.settings import Settings
from et_sql.warehouse import exporting
from et_sql.warehouse.api import Warehouse
from et_sql.warehouse.turns import in_turn

Opener = Callable[[], AbstractContextManager[Warehouse]]
Delivery = Callable[[Store], Counts]

RETRY_SECONDS = 0.25
_LAST_TRY_SECONDS = 1
_NICENESS = 5  # an alert gets the processor before the upkeep does


class _Unreadable(EtSqlError):
    """A file of the source in place is still being written."""


def is_in_files(store: Store) -> bool:
    """Whether the posts are Parquet files in place, of which one may be half written at any time."""
    source = in_place.stored_source(store)
    return bool(source and not source.rows)


class Keeper:
    """However its `with` block ends, it tries to store what it has been given."""

    def __init__(self, open: Opener, settings: Settings, export: Path | None, observer: Observer) -> None:
        self._open, self._settings, self._export, self._observer = open, settings, export, observer
        self.round: list[Delivery] = []  # held back until the round's alerts have been told
        self._waiting: deque[Delivery] = deque()
        self._thread: threading.Thread | None = None
        self._has_work, self._is_stopping = threading.Event(), threading.Event()
        self._updating: Warehouse | None = None
        self._fault: BaseException | None = None
        self._obstacle: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_stopping.set()
        self._has_work.set()
        while self._thread and self._thread.is_alive():
            if engine := self._updating:
                with suppress(duckdb.Error):  # it has just been closed
                    engine.runner.connection.interrupt()
            self._thread.join(0.02)
        self._release()
        if self._waiting and not self._fault:
            try:
                with self._opened(_LAST_TRY_SECONDS) as engine:
                    self._store(engine.store)
            except (EtSqlError, duckdb.Error, OSError):
                self._observer.note("The last posts were not stored. The next watch reads them again.")

    def start(self) -> None:
        """From now on, do the work in another thread."""
        self._thread = threading.Thread(target=self._run, name="et-sql keeper")
        self._thread.start()

    def end_round(self) -> None:
        self._release()
        if self._thread:
            self._has_work.set()
        else:
            self._keep()

    def end_only_round(self, alerts: Delivery, report: Callable[[Warehouse | None], None]) -> None:
        """If the database is free, alerts are told from there, with their events. If not, they go first."""
        self._release()
        with suppress(Busy, _Unreadable), self._opened(0) as engine:
            self._store(engine.store)
            with engine.store.writing():
                alerts(engine.store)
                self._update(engine)
                report(engine)
            return
        report(None)
        self._waiting.append(alerts)
        self._keep(math.inf)

    def check(self) -> None:
        """Raise what has stopped the other thread, if anything has."""
        if self._fault:
            raise self._fault

    def _release(self) -> None:
        self._waiting.extend(self.round)
        self.round.clear()

    def _keep(self, seconds: float = 0) -> bool:
        """Store what is waiting and update the results, if that can be done within so many seconds."""
        try:
            with self._opened(seconds) as engine:
                self._store(engine.store)
                self._update(engine)
        except Busy:
            return self._wait("Waiting for another process to finish with the database. Alerts go on.")
        except _Unreadable as error:
            return self._wait(f"{error}\nThe database is updated when that file is whole. Alerts go on.")
        self._obstacle = None
        return True

    def _run(self) -> None:
        if sys.platform == "linux":  # only there does it leave the other thread's priority alone
            with suppress(OSError):
                os.nice(_NICENESS)
        try:
            while self._has_work.wait() and not self._is_stopping.is_set():
                self._has_work.clear()
                started = time.monotonic()
                if self._keep():  # it rests as long as it worked, so that other programs get their turn
                    self._is_stopping.wait(time.monotonic() - started)
                else:
                    self._is_stopping.wait(RETRY_SECONDS)
                    self._has_work.set()
        except BaseException as fault:
            self._fault = None if self._is_stopping.is_set() else fault

    def _store(self, store: Store) -> None:
        counts = Counts()
        if is_in_files(store):
            try:
                counts = in_place.refresh(store) or counts
            except EtSqlError as error:
                raise _Unreadable(str(error)) from error
        while self._waiting:
            counts += self._waiting[0](store)
            self._waiting.popleft()
        if counts.changed or counts.rejected:
            self._observer.note(f"Posts: {counts}.")

    def _update(self, engine: Warehouse) -> None:
        store = engine.store
        if self._is_stopping.is_set():
            return
        self._updating = engine
        try:
            if engine.runner.rows(f"from {store.table('posts')} where created_at is not null limit 1"):
                engine._update_results(self._settings)
            if self._export:
                exporting.export(store, self._export, (), "parquet", overwrite=True)
        finally:
            self._updating = None

    @contextmanager
    def _opened(self, seconds: float) -> Iterator[Warehouse]:
        with ExitStack() as stack:
            engine = in_turn(lambda: stack.enter_context(self._open()), seconds, self._observer)
            try:
                yield engine
            except (duckdb.IOException, duckdb.InvalidInputException) as error:
                if lack_of_space(error) or not is_in_files(engine.store):
                    raise
                raise _Unreadable(first_line(error)) from error

    def _wait(self, reason: str) -> bool:
        if reason != self._obstacle:
            self._observer.note(reason)
        self._obstacle = reason
        return False
