"""Keeps a database up to date with a feed, and reports each new event once."""

import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Protocol

from duckdb import DuckDBPyRelation

from et_sql.core import templates
from et_sql.errors import EtSqlError
from et_sql.runner import Observer
from et_sql.settings import Settings
from et_sql.warehouse.turns import in_turn

if TYPE_CHECKING:
    from et_sql.engine import Engine

Opener = Callable[[], AbstractContextManager["Engine"]]
Reporter = Callable[["Engine", DuckDBPyRelation], None]


class Feed(Protocol):
    def collect(self, open: Opener) -> bool:
        """Store what is new, and tell whether there was any."""


def watch(
    open: Opener,
    feed: Feed,
    report: Reporter,
    settings: Settings | None = None,
    *,
    every: float | None = None,
) -> None:
    """Collect, update and report: once, or `every` so many seconds until interrupted.

    `open` is called for each write, so that others can have the database in between. `settings` are for a
    database that has no events yet. An event counts as reported when `report` has returned.
    """
    settings, open = settings or Settings(), partial(in_turn, open, math.inf, Observer())
    with open() as engine, engine.store.writing():
        _check(engine, settings)
    is_behind = True  # an earlier run may have stopped between storing posts and reporting
    while True:
        if feed.collect(open) or is_behind:
            with open() as engine:
                _update(engine, settings)
                _report(engine, report)
        if every is None:
            return
        is_behind = False
        time.sleep(every)


def _check(engine: "Engine", settings: Settings) -> None:
    if stored := engine.detection_settings():
        for name, value in vars(settings).items():
            if value not in (getattr(Settings(), name), getattr(stored, name)):
                raise EtSqlError(
                    f"This database's events were found with another {name.replace('_', ' ')}. "
                    "Run detect to change it."
                )


def _update(engine: "Engine", settings: Settings) -> None:
    store = engine.store
    with store.writing():
        if not store.settings("watch"):  # `detect` clears them: the events that it found are not news
            store.replace("reported_events", f"(select event_id from {store.table('events')})")
            store.runner.rows(f"delete from {store.table('reported_posts')}")
        told = templates.render("store/queries/newly_reported_posts.sql", stored=store.table)
        store.append("reported_posts", f"(\n{told}\n)")
        if engine.runner.rows(f"from {store.table('posts')} where created_at is not null limit 1"):
            engine._update_results(settings)
        store.save_settings("watch", {"begun": True})


def _report(engine: "Engine", report: Reporter) -> None:
    events = engine.read("unreported_events")
    if ids := [id for (id,) in engine.read("unreported_events").project("event_id").fetchall()]:
        with engine.store.writing():
            report(engine, events)
            table = engine.store.table("reported_events")
            engine.runner.rows(
                f"insert into {table} select unnest($ids), timezone('UTC', now())", {"ids": ids}
            )
