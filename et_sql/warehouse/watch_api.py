"""The method `watch` of `Engine`."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from duckdb import DuckDBPyRelation

from et_sql.alerts.wishes import Wishes
from et_sql.core.session import Session
from et_sql.detection.options import settings_from
from et_sql.errors import EtSqlError
from et_sql.fetching.search import DEFAULT_LIMIT, Search, ServiceName
from et_sql.loading.options import Options
from et_sql.loading.sources import as_flags, check, given
from et_sql.runner import Observer
from et_sql.settings import Settings
from et_sql.warehouse import watching
from et_sql.warehouse.api import Warehouse
from et_sql.warehouse.folder import PAUSE_SECONDS, Folder
from et_sql.warehouse.keeper import Opener
from et_sql.warehouse.options import LoadAndDetectOptions, split

Alert = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The options of `watch`, from the command or from Python."""

    target: str | PathLike[str]
    service: ServiceName | None
    server: str | None
    max_posts: int
    every: float | None
    once: bool
    per_day: float | None
    topic: str | Iterable[str] | None
    export: str | PathLike[str] | None
    options: Options

    def __post_init__(self) -> None:
        if self.every is not None and (self.once or not 0.01 <= self.every <= 86_400):
            raise EtSqlError("--every is a pause of 0.01 to 86,400 seconds, and does not go with --once.")
        if not self.service and (self.server or self.max_posts != DEFAULT_LIMIT):
            raise EtSqlError("--server and --max-posts are for a service. Name one with --from.")
        if self.service and given(self.options):
            raise EtSqlError(f"{as_flags(given(self.options))} is for files, and does not go with --from.")

    def carry_out(
        self,
        open: Opener,
        report: watching.Reporter,
        settings: Settings,
        observer: Observer,
        **how: Any,
    ) -> None:
        """Watch. `how` has further arguments of `watching.watch`."""
        with Session() as session:
            wishes = Wishes.of(session.store, self.per_day, self.topic)
            check(session.store, self.options)
        export = Path(self.export).expanduser().resolve() if self.export else None
        if export and export.is_file():
            raise EtSqlError(f"{export} is a file. Name a folder for --export.")
        with ExitStack() as stack:
            feed: watching.Feed
            if self.service:
                from et_sql.fetching.fetcher import Fetcher
                from et_sql.warehouse.service import Service

                search = Search(self.service, str(self.target), "latest", self.max_posts, self.server, True)
                feed, pause = Service(stack.enter_context(Fetcher(search, observer))), search.pause
            else:
                feed, pause = (folder := Folder(self.target, **self.options)), PAUSE_SECONDS
                if export and export.is_relative_to(folder.path):
                    raise EtSqlError("Name a folder for --export outside the one that is watched.")
            every = None if self.once else self.every or pause
            watching.watch(open, feed, report, settings, every=every, wishes=wishes, export=export, **how)


class Watching(Warehouse):
    """Follows a folder or a service."""

    def watch(
        self,
        target: str | PathLike[str],
        on_alert: Callable[[Alert], object] | None = None,
        *,
        service: ServiceName | None = None,
        server: str | None = None,
        max_posts: int = DEFAULT_LIMIT,
        every: float | None = None,
        once: bool = False,
        per_day: float | None = None,
        topic: str | Iterable[str] | None = None,
        export: str | PathLike[str] | None = None,
        **options: Unpack[LoadAndDetectOptions],
    ) -> list[Alert]:
        """Follow a folder, or with `service` a search, and give each alert to `on_alert` as a dictionary.

        It runs until it is interrupted or `on_alert` raises. With `once` it looks once, and returns the
        alerts. `per_day` and `topic` are those of `alerts`. `export` is a folder that is kept filled with
        the results. `options` are those of `load`, and those of `detect` for a database with no events yet.
        """
        reading, method = split(options)
        settings = settings_from(method)
        plan = Plan(
            target=target, service=service, server=server, max_posts=max_posts, every=every, once=once,
            per_day=per_day, topic=topic, export=export, options=reading,
        )  # fmt: skip
        told: list[Alert] = []

        def report(_: object, alerts: DuckDBPyRelation) -> None:
            for row in alerts.fetchall():
                alert = dict(zip(alerts.columns, row, strict=True))
                if on_alert:
                    on_alert(alert)
                if once:
                    told.append(alert)

        # With no second thread, `on_alert` is free to use this engine.
        plan.carry_out(lambda: nullcontext(self), report, settings, self.observer, in_background=False)
        return told
