"""Follows a feed: tells each alert at once, and brings the database up to date behind it."""

import math
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import duckdb

from et_sql.alerts.wishes import Wishes
from et_sql.core.scratch import scratch_folder
from et_sql.core.store import Store
from et_sql.errors import EtSqlError, first_line
from et_sql.runner import Observer
from et_sql.settings import Settings
from et_sql.warehouse.api import Warehouse
from et_sql.warehouse.interrupts import interrupts_deferred
from et_sql.warehouse.keeper import RETRY_SECONDS, Delivery, Keeper, Opener, is_in_files
from et_sql.warehouse.recent import Recent
from et_sql.warehouse.turns import in_turn

Reporter = Callable[[Any, duckdb.DuckDBPyRelation], object]


class Feed(Protocol):
    def resume(self, store: Store) -> None:
        """Look at the database, which may be open for reading only, before the first round."""

    def collect(self, recent: Store, spool: Path) -> Iterable[Delivery]:
        """Load what is new among the recent posts, and give the jobs that load it into the database.

        Files that those jobs need go in the folder `spool`.
        """


def watch(
    open: Opener,
    feed: Feed,
    report: Reporter,
    settings: Settings | None = None,
    *,
    every: float | None = None,
    wishes: Wishes | None = None,
    export: Path | None = None,
    peek: Opener | None = None,
    scratch: Callable[..., Warehouse] | None = None,
    in_background: bool = True,
) -> None:
    """Collect, report and update: once, or `every` so many seconds until interrupted.

    `open` is called for each write, so that others can have the database in between, and `peek` for the
    first look, which only reads. `scratch` makes the database of recent posts. `report` gets an engine and
    the alerts, and they count as told when it has returned. `settings` are for a database with no events yet.
    """
    settings, wishes = settings or Settings(), wishes or Wishes()
    with ExitStack() as stack:
        spool = stack.enter_context(scratch_folder())
        if not (begun := _begin(stack, peek or open, scratch, feed, settings, wishes, spool, every)):
            return None
        recent, observer = begun
        keeper = stack.enter_context(Keeper(open, settings, export, observer))
        # Where history ends is stored first. If this watch fails, the next one then tells what it did not.
        keeper.round.append(recent.delivery())
        if every is not None and in_background:
            keeper.start()
        while True:
            for delivery in feed.collect(recent.engine.store, spool):
                keeper.round.append(delivery)
            if keeper.round:
                with recent.listening():
                    if every is None:
                        return keeper.end_only_round(recent.delivery(), partial(recent.report, report))
                    with interrupts_deferred():  # or the next watch would tell these again
                        recent.report(report)
                        keeper.round.append(recent.delivery())
                keeper.end_round()
                recent.forget()
            keeper.check()
            time.sleep(every or 0)


def _begin(
    stack: ExitStack,
    peek: Opener,
    scratch: Callable[..., Warehouse] | None,
    feed: Feed,
    settings: Settings,
    wishes: Wishes,
    spool: Path,
    every: float | None,
) -> tuple[Recent, Observer] | None:
    """Recall the database's recent posts. A single look gives up if a file of them is still being written."""
    is_noted = False
    while True:
        with ExitStack() as look:
            engine = in_turn(lambda: look.enter_context(peek()), math.inf, Observer())
            _check(engine, settings)
            feed.resume(engine.store)
            try:
                past = Recent.set_aside(engine.store, spool)
                break
            except duckdb.Error as error:
                if not is_in_files(engine.store):
                    raise
                if not is_noted:
                    engine.observer.note(f"Waiting until the posts can be read. {first_line(error)}")
                is_noted = True
        if every is None:
            return None
        time.sleep(RETRY_SECONDS)
    recent = Recent(stack.enter_context((scratch or type(engine))(schema=engine.store.schema)), wishes, spool)
    recent.recall(past)
    return recent, engine.observer


def _check(engine: Warehouse, settings: Settings) -> None:
    if engine.store.exists() and (stored := engine.detection_settings()):
        for name, value in vars(settings).items():
            if value not in (getattr(Settings(), name), getattr(stored, name)):
                raise EtSqlError(
                    f"This database's events were found with another {name.replace('_', ' ')}. "
                    "Run detect to change it."
                )
