"""The methods of `Engine` for this package."""

from os import PathLike
from pathlib import Path
from typing import Unpack

from duckdb import DuckDBPyRelation

from et_sql.alerts import keeping
from et_sql.detection.api import Detection
from et_sql.duplicates.api import Duplicates
from et_sql.duplicates.stored import store_duplicates
from et_sql.enrichment.api import Enrichment
from et_sql.enrichment.stored import store_enrichment
from et_sql.loading import in_place, loader, stale
from et_sql.loading.api import Loading, check_inputs
from et_sql.loading.frames import Frame
from et_sql.loading.options import Counts, Options
from et_sql.settings import Settings
from et_sql.warehouse import exporting
from et_sql.warehouse.exporting import FileFormat


class Warehouse(Enrichment, Duplicates, Detection, Loading):
    """Keeps results current and exports them."""

    def update(
        self,
        *files: str | PathLike[str] | Frame,
        table: str | None = None,
        sql: str | None = None,
        folder: str | PathLike[str] | None = None,
        source: str | PathLike[str] | None = None,
        **options: Unpack[Options],
    ) -> DuckDBPyRelation:
        """Add posts, and bring each result that the database has up to date: all of this or none.

        The arguments are those of `load` or of `use`. A source in place is read again, and posts that have
        changed or gone are noticed. A database with no results gets its events. Returns the events that are
        new or have changed in size, with `posts_before`.
        """
        is_in_place = (table, sql, folder, source) != (None, None, None, None)
        check_inputs(bool(files), is_in_place, options)
        if not (files or is_in_place):
            self.store.require()
        with self.store.writing():
            before = dict(self.runner.rows(f"select event_id, posts from {self.store.table('events')}"))
            if is_in_place:
                counts = self.use(table, sql=sql, folder=folder, source=source, **options)
                self.observer.note(f"Posts: {counts}.")
            elif refreshed := in_place.refresh(self.store):
                if refreshed.changed:
                    self.observer.note(f"Posts: {refreshed}.")
            else:
                stale.sweep(self.store)
            if files:
                self.observer.note(f"Posts: {loader.load(self.store, files, options, only_changed=True)}.")
            keeping.extend(self.store)
            self._update_results()
        return self.store.read("changed_events", ids=list(before), sizes=list(before.values()))

    def _update_results(self, first: Settings | None = None) -> None:
        """The second half of `update`. If events were never looked for, the settings `first` ask for them."""
        store, rows = self.store, self.runner.rows
        with store.writing():
            stale.drop_unverified(store)
            is_behind, gaps = stale.are_behind(store), stale.gaps(store)
            detected, deduped = self.detection_settings(), store.settings("dedupe")
            enriched = "post_sentiment" in gaps or rows(f"from {store.table('post_sentiment')} limit 1")
            usable = f"from {store.table('posts')} {'where created_at is not null' if detected else ''}"
            if gaps and not rows(f"{usable} limit 1"):
                stale.clear_results(store)
                return
            if not detected and (first or not (deduped or enriched)):
                self.detect(first)
            elif detected and is_behind:
                self._update_events()
            if deduped and is_behind:
                store_duplicates(store)
            if enriched and is_behind:
                store_enrichment(store)
            if is_behind:
                stale.catch_up(store)
            keeping.tend(store)

    def _mended(self, counts: Counts) -> Counts:
        if stale.gaps(self.store):
            self._update_results()
        return counts

    def export(
        self,
        path: str | PathLike[str],
        *tables: str,
        format: FileFormat | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """Write result tables into a folder, a file for each, and return the files.

        A `path` that ends in .parquet, .csv, .json or .jsonl is one file, for `events` or the table named.
        """
        self.store.require()
        written = exporting.export(self.store, Path(path).expanduser(), tables, format, overwrite)
        names, files, rows = zip(*written, strict=True)
        return self.runner.relation(
            "select unnest($names) as name, unnest($files) as file, unnest($rows) as rows",
            {"names": list(names), "files": list(map(str, files)), "rows": list(rows)},
        )
