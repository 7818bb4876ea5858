"""The methods of `Engine` for this package."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Unpack

from duckdb import DuckDBPyRelation

from et_sql.core.session import Session, attach
from et_sql.errors import EtSqlError
from et_sql.loading import annotating, in_place, loader, unloading
from et_sql.loading.frames import Frame
from et_sql.loading.in_place import Source
from et_sql.loading.options import Counts, Options, Reading
from et_sql.loading.sources import as_flags, given
from et_sql.loading.user_sql import Names


def check_inputs(has_files: bool, is_in_place: bool, options: Options) -> None:
    Reading(**options)
    if has_files and is_in_place:
        raise EtSqlError("Give files or a table (--table, --sql, --source), but not both at once.")
    if given(options) and not (has_files or is_in_place):
        raise EtSqlError(f"{as_flags(given(options))} says how to read posts. Name their files or table too.")


class Loading(Session):
    """Reads files and tables into posts."""

    def load(self, *files: str | PathLike[str] | Frame, **options: Unpack[Options]) -> Counts:
        """Add the posts of files, folders, globs, `-` (standard input) or data frames: all of them or none.

        `text`, `time`, `id` and `author` name columns, or number them from 1. `date_order` (dmy, mdy or ymd),
        `time_format`, `input_zone` and `encoding` settle what a file leaves unclear. `undated` accepts posts
        with no times, and `include_private` those that are not public. Each file's and folder's options are
        remembered.
        """
        if not files:
            raise EtSqlError("Name at least one file to load.")
        with self.store.writing():
            return self._mended(loader.load(self.store, files, options))

    def load_page(self, page: bytes, source: str, **options: Unpack[Options]) -> Counts:
        """Add the posts of one JSON answer from a service, if it has any. `source` is its name."""
        with self.store.writing():
            return self._mended(loader.load_page(self.store, page, source, options))

    def use(
        self,
        table: str | None = None,
        *,
        sql: str | None = None,
        folder: str | PathLike[str] | None = None,
        source: str | PathLike[str] | None = None,
        database: str | PathLike[str] | None = None,
        **options: Unpack[Options],
    ) -> Counts:
        """Analyse a table, a query or a folder of Parquet files where it lies: `posts` becomes a view of it.

        `source`, or `database`, is another DuckDB file that holds the tables; it is only read. The options
        are those of `load`, and are remembered. Another table takes the place of the last and of its results.
        """
        if not isinstance(table, str | None):
            raise EtSqlError("`use` takes a table's name. Give a data frame or a file to `load`.")
        if [table, sql, folder].count(None) != 2:
            raise EtSqlError("Name one source: a table (--table), a query (--sql) or a Parquet folder.")
        if sum(map(bool, (folder, source, database))) > 1:
            raise EtSqlError("A table or a query has one database (--source), and a folder has none.")
        if folder is None:
            served = self._named(table, sql, source or database)
        else:
            served = Source(str(Path(folder).expanduser().resolve()))
        with self.store.writing():
            return self._mended(in_place.use(self.store, served, options))

    def use_parquet(self, *files: str | PathLike[str], **options: Unpack[Options]) -> None:
        """Like `use`, for Parquet files or one folder of them, but only their first rows are read now.

        This is for `detect(spark=...)`, which counts the posts and finds the rejects.
        """
        in_place.use(self.store, in_place.parquet_source(self.store, files), options, counted=False)

    def refresh(self) -> Counts | None:
        """Look again at the source that is in `use`, if there is one, and count what has changed in it.

        `posts` shows a source's new rows even without this.
        """
        if not in_place.stored_source(self.store):
            return None
        with self.store.writing():
            return self._mended(in_place.refresh(self.store) or Counts())

    def annotate(self, frame: Frame, **options: Unpack[Options]) -> DuckDBPyRelation:
        """The frame's rows as they are, each with its post's id, event, story, mood and kept post.

        The frame's ids may be of any type, or missing. The options are by default those of the last frame
        that was loaded.
        """
        self.store.require()
        return annotating.annotate(self.store, frame, options)

    def sources(self) -> DuckDBPyRelation:
        """What the posts came from: each source's number, name, posts and remembered options."""
        return self.store.read("source_list")

    def unload(self, *sources: str | int | PathLike[str]) -> Counts:
        """Take sources out again, with their posts and all that came of them. Their files are not touched.

        Name a file, a folder, or a name or number that `sources` lists. A post that another source has stays.
        """
        if not sources:
            raise EtSqlError("Name at least one source to unload. `sources` lists them.")
        self.store.require()
        with self.store.writing():
            return self._mended(unloading.unload(self.store, list(sources)))

    def _mended(self, counts: Counts) -> Counts:
        """Called after a change to the posts, to make again any results that have lost some."""
        return counts

    def _named(self, table: str | None, sql: str | None, database: str | PathLike[str] | None) -> Source:
        catalog = attach(self.store, database) if database else self.store.catalog
        names = Names(self.store, catalog, Path(database).stem if database else catalog)
        source = Source(table or "--sql", names.query(sql or "") if table is None else names.table(table))
        if database and catalog != self.store.catalog:
            return replace(source, database=str(Path(database).resolve()), catalog=catalog)
        return source
