"""The method of `Engine` that takes posts to all results and a report."""

from collections.abc import Callable
from os import PathLike
from typing import Unpack

from duckdb import DuckDBPyRelation

from et_sql.core.memory import limits
from et_sql.core.side_by_side import Wait, side_by_side
from et_sql.core.store import Store
from et_sql.duplicates.stored import store_duplicates
from et_sql.enrichment.stored import store_enrichment
from et_sql.errors import EtSqlError
from et_sql.evidence.groups import column_named
from et_sql.loading import in_place
from et_sql.loading.api import check_inputs
from et_sql.loading.frames import Frame
from et_sql.reporting.api import Reporting, agreed_settings
from et_sql.reporting.document import checked_path
from et_sql.settings import Settings
from et_sql.topics import query
from et_sql.warehouse.api import Warehouse
from et_sql.warehouse.options import LoadAndDetectOptions, split

# Jobs that run together need their memory together. With more posts, each keeps the cores busy by itself.
MOST_POSTS_SIDE_BY_SIDE = 1_000_000
BYTES_A_POST = 8_000


class Workflow(Reporting, Warehouse):
    """Runs every job."""

    def run(
        self,
        *files: str | PathLike[str] | Frame,
        table: str | None = None,
        sql: str | None = None,
        folder: str | PathLike[str] | None = None,
        source: str | PathLike[str] | None = None,
        output: str | PathLike[str] | None = None,
        title: str | None = None,
        topic: str | None = None,
        by: str | None = None,
        **options: Unpack[LoadAndDetectOptions],
    ) -> DuckDBPyRelation:
        """Find the events, repeats, moods and names of posts, write the report, and return the events.

        The posts are named as for `update`, and the options are those of `load`, `detect` and `report`.
        Results that the database has already are brought up to date, and their events keep their ids.
        """
        reading, method = split(options)
        is_in_place = (table, sql, folder, source) != (None, None, None, None)
        check_inputs(bool(files), is_in_place, reading)
        check_report(self.store, output, title, topic, by)
        settings = agreed_settings(method, self.detection_settings())
        if files:
            self.observer.note(f"Posts: {self.load(*files, **reading)}.")
        elif is_in_place:
            self.observer.note(f"Posts: {self.use(table, sql=sql, folder=folder, source=source, **reading)}.")
        self.store.require()
        if by is not None:
            column_named(self.store, by)
        self._complete_results(settings)
        if output is not None:
            self.report(output, title=title, topic=topic, by=by, time_zone=settings.time_zone)
        return self.events()

    def _complete_results(self, settings: Settings) -> None:
        store = self.store
        jobs: dict[str, Callable[[Workflow, Wait], object]] = {}
        if not self.detection_settings():
            jobs["detect"] = lambda engine, _: engine.detect(settings)
        if not store.settings("dedupe"):
            jobs["dedupe"] = lambda engine, _: store_duplicates(engine.store, Settings())
        if not self.runner.rows(f"from {store.table('post_sentiment')} limit 1"):
            jobs["enrich"] = lambda engine, wait: store_enrichment(
                engine.store, await_events=lambda: wait("detect")
            )
        with store.writing():  # an older format is migrated before the jobs begin
            if jobs.keys() != {"detect", "dedupe", "enrich"}:
                self.update()
        if len(jobs) > 1 and self._has_room_for_all_jobs():
            side_by_side(self, jobs)
        else:
            for job in jobs.values():
                job(self, lambda _: None)

    def _has_room_for_all_jobs(self) -> bool:
        """Other connections cannot see all that the user's can, and each job rewrites an in-place view."""
        if not self.store.may_use_lanes or in_place.stored_source(self.store):
            return False
        threads, memory = limits(self.store)
        most_posts = min(MOST_POSTS_SIDE_BY_SIDE, memory / BYTES_A_POST)
        return bool(threads > 1 and self.runner.count(self.store.table("posts")) <= most_posts)


def check_report(
    store: Store, output: str | PathLike[str] | None, title: str | None, topic: str | None, by: str | None
) -> None:
    """Before the work, so that a slip does not cost it."""
    if output is not None:
        checked_path(output)
    elif (title, topic, by) != (None, None, None):
        raise EtSqlError("--title, --topic and --by are for the report. Name its file with --output.")
    if topic is not None:
        query.check(store, topic)
