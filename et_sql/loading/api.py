"""The methods of `Engine` for this package."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

from et_sql.core.session import Session
from et_sql.errors import EtSqlError
from et_sql.loading import in_place
from et_sql.loading.files import expand
from et_sql.loading.frames import Frame
from et_sql.loading.in_place import Source
from et_sql.loading.loader import Loader
from et_sql.loading.options import Counts, Options, Reading
from et_sql.loading.user_sql import Names


class Loading(Session):
    """Reads files and tables into posts."""

    def load(self, *files: str | PathLike[str] | Frame, **options: Unpack[Options]) -> Counts:
        """Add the posts of files, folders, globs, `-` (standard input) or data frames: all of them or none.

        `text`, `time`, `id` and `author` name columns, or number them from 1. `date_order` (dmy or mdy),
        `input_zone` and `encoding` settle what a file leaves unclear. `undated` accepts posts with no times.
        """
        if not files:
            raise EtSqlError("Name at least one file to load.")
        named = [file for file in files if isinstance(file, str | PathLike)]
        frames = [file for file in files if not isinstance(file, str | PathLike)]
        paths = expand(named, self.observer)
        with self._loader(options) as loader:
            return loader.load(paths, frames)

    def load_page(self, page: bytes, source: str) -> Counts:
        """Add the posts of one JSON answer from a service, if it has any. `source` names it in rejects."""
        with self._loader({}) as loader:
            return loader.load_page(source, page)

    def load_part(self, file: Path, source: str, **options: Unpack[Options]) -> Counts:
        """Add the posts, if there are any, of a file that holds a part of `source`."""
        with self._loader(options) as loader:
            return loader.load_part(source, file)

    def use(
        self,
        table: str | None = None,
        *,
        sql: str | None = None,
        folder: str | PathLike[str] | None = None,
        database: str | PathLike[str] | None = None,
        **options: Unpack[Options],
    ) -> Counts:
        """Analyse a table, a query or a folder of Parquet files where it lies: `posts` becomes a view of it.

        `database` is another DuckDB file that holds the tables; it is only read. The options are those of
        `load`, and are remembered. A different source takes the place of the last one and of its results.
        """
        if not isinstance(table, str | None):
            raise EtSqlError("`use` takes a table's name. Give a data frame or a file to `load`.")
        if [table, sql, folder].count(None) != 2:
            raise EtSqlError("Name one source: a table (--table), a query (--sql) or a Parquet folder.")
        self._reading(options)
        catalog = self.attach(database) if database else self.store.catalog
        names = Names(self.store, catalog, Path(database).stem if database else catalog)
        if folder is not None:
            source = Source(str(Path(folder).resolve()))
        else:
            source = Source(table or "--sql", names.query(sql or "") if table is None else names.table(table))
        if database and catalog != self.store.catalog:
            source = replace(source, database=str(Path(database).resolve()), catalog=catalog)
        with self.store.writing():
            return in_place.use(self.store, source, options)

    def use_parquet(self, *files: str | PathLike[str], **options: Unpack[Options]) -> None:
        """Like `use`, for Parquet files or one folder of them, but only their first rows are read now.

        This is for `detect(spark=...)`, which counts the posts and finds the rejects.
        """
        self._reading(options)
        source = in_place.parquet_source(self.store, files)
        with self.store.writing():
            in_place.use(self.store, source, options, counted=False)

    def refresh(self) -> Counts | None:
        """Look again at the source that is in `use`, if there is one, and count its new posts and rejects.

        `posts` shows a source's new rows even without this.
        """
        if not (source := in_place.stored_source(self.store)):
            return None
        with self.store.writing():
            return in_place.use(self.store, source, {})

    def can_use(self, folder: str | PathLike[str]) -> bool:
        """Whether `use` would read all that `load` would of a folder, and replace no other posts."""
        return in_place.suits(self.store, Path(folder).resolve())

    @contextmanager
    def _loader(self, options: Options) -> Iterator[Loader]:
        reading = self._reading(options)
        with self.store.writing(), TemporaryDirectory(prefix="et-sql-") as scratch:
            yield Loader(self.store, reading, Path(scratch))

    def _reading(self, options: Options) -> Reading:
        reading = Reading(**options)
        known = "select count(*) from pg_timezone_names() where lower(name) = lower($zone)"
        if reading.input_zone and not self.runner.value(known, {"zone": reading.input_zone}):
            raise EtSqlError(f"There is no time zone {reading.input_zone}. Name one such as Europe/London.")
        return reading
