"""Adds the posts of files to the database, and accounts for every record."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from et_sql.errors import EtSqlError
from et_sql.loading import cleaning, readers, unpacking
from et_sql.loading.files import STDIN
from et_sql.loading.in_place import LOADED_POSTS
from et_sql.loading.options import TOO_LARGE, Counts, Reading
from et_sql.loading.parquet import read_parquet
from et_sql.loading.records import Records, Reject, subquery
from et_sql.loading.unpacking import CutShort
from et_sql.pipeline import Pipeline
from et_sql.store import Store


class Loader:
    def __init__(self, store: Store, reading: Reading) -> None:
        self.store = store
        self.reading = reading
        self.counts = Counts()
        self._first_reject: Reject | None = None
        self._table = LOADED_POSTS if store.settings("source") else "posts"

    def load(self, files: list[Path]) -> Counts:
        parquet: dict[Path, str] = {}
        for path in files:
            name = "standard input" if path == STDIN else str(path.resolve() if path.is_file() else path)
            with _reading(name):
                if readers.is_parquet(path):
                    parquet[path] = name
                else:
                    self._add_file(name, path)
        if parquet:
            with _reading(next(iter(parquet.values())) if len(parquet) == 1 else "the Parquet files"):
                groups = list(read_parquet(Pipeline(self.store), parquet))
            for records in groups:
                with _reading(records.name):
                    self._add(records)
        if self._first_reject and not (self.counts.added or self.counts.known):
            raise EtSqlError(f"No post could be read. {self._first_reject}.")
        if self.counts == Counts():
            raise EtSqlError(
                f"There are no posts in {name if len(files) == 1 else 'these files'}: it is empty."
            )
        return self.counts

    def load_page(self, name: str, page: bytes) -> Counts:
        """An API's answer, which may well hold no posts."""
        with TemporaryDirectory(prefix="et-sql-") as folder, _reading(name):
            self._add_file(name, unpacking.copy([page], Path(folder)))
        return self.counts

    def _add_file(self, name: str, path: Path) -> None:
        with TemporaryDirectory(prefix="et-sql-") as folder, Pipeline(self.store) as work:
            try:
                path = readers.unpacked(path, Path(folder))
            except CutShort as cut:
                path = cut.readable
                self._reject(work, [Reject(name, None, "the compressed data is cut short; the rest is lost")])
            for records in readers.read(work, name, path, self.reading, Path(folder)):
                if records.samples:
                    self._add(records)

    def _add(self, records: Records) -> None:
        with Pipeline(self.store, {"in_place": False}) as work:
            cleaning.prepare(work, records, self.reading)
            work.make("cleaned_posts")
            tally = cleaning.tally(work)
            if tally.rejected:
                self._reject(work, cleaning.rejects(work, records))
            work.inputs["known_posts"] = posts = self.store.table("posts")
            before = work.runner.value(f"select count(*) from {posts}")
            work.values.update(ids_missing=tally.without_id, ids_repeat=tally.ids_repeat or before)
            self.store.append(self._table, subquery(work, "new_posts"))
            added = work.runner.value(f"select count(*) from {posts}") - before
        self.counts += Counts(added, tally.posts - added, tally.skipped)

    def _reject(self, work: Pipeline, rejects: list[Reject]) -> None:
        cleaning.store_rejects(work, rejects)
        self.counts += Counts(rejected=len(rejects))
        self._first_reject = self._first_reject or next(iter(rejects), None)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Say which file a fault is in."""
    try:
        yield
    except (EtSqlError, OSError, duckdb.InvalidInputException, duckdb.IOException) as error:
        cause = TOO_LARGE if "maximum_object_size" in str(error) else str(error).partition("\n")[0]
        raise EtSqlError(f"Cannot read {name}. {cause.removeprefix('Invalid Input Error: ')}") from error
