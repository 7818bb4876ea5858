"""A watch's own database of recent posts. Alerts are raised there, so no history or lock delays them."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyRelation

from et_sql.alerts import describing, keeping
from et_sql.alerts.listener import ALERT_IDS_FROM, Listener, last_id
from et_sql.alerts.tuning import TUNING
from et_sql.alerts.wishes import Wishes
from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.loading import stale
from et_sql.loading.options import Counts
from et_sql.warehouse.api import Warehouse

# The options that files were read with, and how far each search has come.
_PROGRESS = ("sources", "fetches")


@dataclass(frozen=True)
class Past:
    """What a watch takes from the database when it starts: rows in Parquet files, by their table."""

    files: dict[str, Path] = field(default_factory=dict)
    heard_until: datetime = datetime.min
    last_id: int = 0


class Recent:
    def __init__(self, engine: Warehouse, wishes: Wishes, spool: Path) -> None:
        self.engine, self._store, self._wishes, self._spool = engine, engine.store, wishes, spool
        self._store.is_throwaway = True
        self._listener = Listener(self._store, wishes, live=True)
        self._handed_id = self._told_id = self._last_id = 0
        self._heard_until = datetime.min

    @staticmethod
    def set_aside(store: Store, spool: Path) -> Past:
        """The posts that a database had before its first watch are history: they raise no alert."""
        if not store.exists():
            return Past()
        until = keeping.heard_until(store) or keeping.latest_time(store)
        is_open = f"raised_at >= $until::timestamp - interval {TUNING.follow_hours} hour"
        with keeping.recalling(store, until) as work:
            rows = {name: f"from {store.table(name)}" for name in _PROGRESS}
            posts = work.table("recalled_posts")
            rows["posts"] = f"from {posts}"
            rows["post_sources"] = f"from {store.table('post_sources')} semi join {posts} on id = post_id"
            rows["alerts"] = f"from {store.table('alerts')} where {is_open}"
            files = {name: _copy(store, sql, spool, until=until) for name, sql in rows.items()}
        return Past(files, until, last_id(store))

    def recall(self, past: Past) -> None:
        """Hear again, in silence, the posts that were heard before."""
        store = self._store
        with store.writing():
            for name, file in past.files.items():
                store.append(name, "read_parquet($file)", {"file": str(file)})
                file.unlink()
            stale.sweep(store)
            # Each load would look for its own among posts of unknown source.
            store.runner.rows(
                f"update {store.table('post_sources')} set source_id = 0 where source_id is null"
            )
            store.runner.rows(
                f"insert into {store.table('reported_events')} values ($id, null)",
                {"id": ALERT_IDS_FROM + past.last_id},
            )
        self._handed_id = self._told_id = self._last_id = past.last_id
        self._heard_until = past.heard_until
        self._listener.recall(past.heard_until)

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Raise the alerts of the new posts, for the block to report."""
        with self._listener.hearing_new():
            self._last_id = last_id(self._store)
            self._heard_until = max(self._heard_until, keeping.latest_time(self._store))
            yield

    def report(
        self, report: Callable[[Any, DuckDBPyRelation], object], engine: Warehouse | None = None
    ) -> None:
        """Tell the alerts that are untold, as they stand here or in another engine's database."""
        engine = engine or self.engine
        if self._last_id > self._told_id:
            report(
                engine, engine.store.read("alert_list", last_id=self._told_id, alert_ids_from=ALERT_IDS_FROM)
            )
            self._told_id = self._last_id

    def delivery(self) -> Callable[[Store], Counts]:
        """The job that stores the latest alerts in the database, and how far the posts have been heard."""
        store, files = self._store, {}
        if self._last_id > self._handed_id:
            with Pipeline(store, {"last_id": self._handed_id}) as work:
                rows = {
                    "alerts": f"from {store.table('alerts')} where alert_id > $last_id",
                    "alert_posts": f"from {work.subquery('handed_alert_posts')}",
                }
                files = {name: _copy(store, sql, self._spool, **work.values) for name, sql in rows.items()}
            self._handed_id = self._last_id
        now = datetime.now(UTC).replace(tzinfo=None)
        return partial(_deliver, files, self._wishes, self._heard_until, now)

    def forget(self) -> None:
        """Keep this database small, however long the watch runs."""
        if not (heard := self._listener.forget()):
            return
        store = self._store
        with store.writing():
            store.runner.rows(f"delete from {store.table('posts')} where id not in (select id from {heard})")
            store.runner.rows(f"delete from {store.table('rejects')}")
            stale.sweep(store)
        store.runner.rows("checkpoint")


def _copy(store: Store, rows: str, spool: Path, **values: Any) -> Path:
    file = spool / f"{secrets.token_hex(8)}.parquet"
    store.runner.rows(f"copy ({rows}) to $file", values | {"file": str(file)})
    return file


def _deliver(
    files: dict[str, Path], wishes: Wishes, until: datetime, told_at: datetime, store: Store
) -> Counts:
    paths = {name: str(file) for name, file in files.items()}
    values = {**paths, "told_at": told_at, "alert_ids_from": ALERT_IDS_FROM}
    with store.writing(), Pipeline(store, values) as work:
        keeping.record(store, wishes, until)
        if files:
            work.make("placed_alert_posts", "placed_alerts")
            alerts, members = work.table("placed_alerts"), work.table("placed_alert_posts")
            describing.replace(store, alerts, f"(select * exclude (is_title) from {members})")
            told = "$alert_ids_from + coalesce(follows, alert_id) as event_id, $told_at as reported_at"
            store.append("reported_events", f"(select {told} from {alerts})", values)
    for file in files.values():
        file.unlink()
    return Counts()
