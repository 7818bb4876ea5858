"""The methods of `Engine` for this package."""

from os import PathLike
from pathlib import Path
from typing import Unpack

from duckdb import DuckDBPyRelation

from et_sql.detection.api import Detection
from et_sql.duplicates.api import Duplicates
from et_sql.enrichment.api import Enrichment
from et_sql.loading.api import Loading
from et_sql.loading.frames import Frame
from et_sql.loading.options import Options
from et_sql.settings import Settings
from et_sql.warehouse import exporting
from et_sql.warehouse.exporting import FileFormat


class Warehouse(Enrichment, Duplicates, Detection, Loading):
    """Keeps results current and exports them."""

    def update(self, *files: str | PathLike[str] | Frame, **options: Unpack[Options]) -> DuckDBPyRelation:
        """Add posts, and bring each result that the database has up to date: all of this or none.

        `files` and `options` are those of `load`; a source in `use` is read again. A database with no results
        gets its events. Returns the events that are new or have changed in size, with `posts_before`.
        """
        if not files:
            self.store.require()
        with self.store.writing():
            before = dict(self.runner.rows(f"select event_id, posts from {self.store.table('events')}"))
            for counts in (self.refresh(), self.load(*files, **options) if files else None):
                if counts and (counts.added or files):
                    self.observer.note(f"Posts: {counts}.")
            self.update_results()
        return self.read("changed_events", ids=list(before), sizes=list(before.values()))

    def update_results(self, first: Settings | None = None) -> None:
        """The second half of `update`. If events were never looked for, the settings `first` ask for them."""
        with self.store.writing():
            deduped = self.store.settings("dedupe")
            enriched = self.runner.rows(f"from {self.store.table('post_sentiment')} limit 1")
            if self.detection_settings():
                self.update_events()
            elif first or not (deduped or enriched):
                self.detect(first)
            if deduped:
                self.dedupe_new()
            if enriched:
                self.enrich_new()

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
