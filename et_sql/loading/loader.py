"""Adds the posts of files to the database, and accounts for every record."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.errors import EtSqlError, first_line, lack_of_space
from et_sql.loading import cleaning, frames, json_text, readers, unpacking
from et_sql.loading.files import STDIN
from et_sql.loading.in_place import LOADED_POSTS
from et_sql.loading.json_files import JsonRecords, known_kind
from et_sql.loading.json_text import JsonLines
from et_sql.loading.options import TOO_LARGE, Counts, Reading
from et_sql.loading.parquet import read_parquet
from et_sql.loading.records import Records, Reject

# Planning the SQL for a file costs about as much as going through this many bytes of JSON in Python.
_SMALL_FILE = 2**21


class Loader:
    def __init__(self, store: Store, reading: Reading, scratch: Path) -> None:
        self._store = store
        self._reading = reading
        self._scratch = scratch
        self._table = LOADED_POSTS if store.settings("source") else "posts"
        self._counts = Counts()
        self._first_reject: Reject | None = None
        self._small_files: dict[Hashable, JsonLines] = {}

    def load(self, files: list[Path], tables: list[frames.Frame]) -> Counts:
        parquet: dict[Path, str] = {}
        for path in files:
            name = "standard input" if path == STDIN else str(path.resolve() if path.is_file() else path)
            with _naming(name):
                if readers.is_parquet(path):
                    parquet[path] = name
                else:
                    self._add_file(name, path, one_of_many=len(files) > 1)
        self._add_small_files()
        self._add_parquet(parquet)
        for table in tables:
            name = frames.NAME
            with _naming(name), frames.read_frame(Pipeline(self._store), table) as records:
                self._add(records)
        if self._counts == Counts():
            raise EtSqlError(f"There are no posts in {name if len(files) <= 1 else 'these files'}.")
        if self._first_reject and not (self._counts.added or self._counts.known):
            raise EtSqlError(f"No post could be read. {self._first_reject}.")
        if self._first_reject:
            self._store.runner.observer.note(
                f"Rejected {self._counts.rejected:,}, such as {self._first_reject}."
            )
        return self._counts

    def load_page(self, name: str, page: bytes) -> Counts:
        """An API's answer, which may well hold no posts."""
        return self.load_part(name, unpacking.copy([page], self._scratch))

    def load_part(self, name: str, path: Path) -> Counts:
        with _naming(name):
            self._add_file(name, path, one_of_many=False)
        return self._counts

    def _add_file(self, name: str, path: Path, *, one_of_many: bool, zipped: bool = False) -> None:
        with TemporaryDirectory(dir=self._scratch) as folder, Pipeline(self._store) as work:
            scratch = Path(folder)
            try:
                path = unpacking.decompressed(unpacking.rereadable(path, scratch), scratch)
            except unpacking.CutShort as cut:
                path = cut.readable
                if not readers.is_json(path):  # half a row of CSV would pass for a shorter post
                    unpacking.drop_unfinished_line(path)
                self._reject(work, [Reject(name, None, "the compressed data is cut short; the rest is lost")])
            if not zipped and unpacking.head(path, 4) == b"PK\x03\x04":
                from et_sql.loading.zip_files import members

                for member, copy in members(name, path, scratch, work.runner.observer):
                    with _naming(member):
                        self._add_file(member, copy, one_of_many=True, zipped=True)
            elif not (one_of_many and self._put_aside(name, path)):
                for records in readers.read(work, name, path, self._reading, scratch):
                    self._add(records)

    def _put_aside(self, name: str, path: Path) -> bool:
        """Small files of one platform's JSON, such as a page each, are read together at the end."""
        as_written = not (self._reading.named or self._reading.encoding)
        if not (as_written and path.stat().st_size < _SMALL_FILE and readers.is_json(path)):
            return False
        records = list(json_text.split(path))
        if not (kind := records and known_kind(records[0][1])):
            return False
        if kind not in self._small_files:
            self._small_files[kind] = JsonLines(self._scratch)
        self._small_files[kind].add(name, records)
        return True

    def _add_small_files(self) -> None:
        for lines in self._small_files.values():
            name = lines.origins[0][0]
            with _naming(name), Pipeline(self._store) as work:
                self._add(JsonRecords(work, name, lines, self._reading))

    def _add_parquet(self, files: dict[Path, str]) -> None:
        with _naming(next(iter(files.values())) if len(files) == 1 else "the Parquet files"):
            groups = list(read_parquet(Pipeline(self._store), files)) if files else []
        for records in groups:
            with _naming(records.name):
                self._add(records)

    def _add(self, records: Records) -> None:
        if not records.samples:
            return
        with Pipeline(self._store, {"in_place": False}) as work:
            cleaning.prepare(work, records, self._reading)
            work.make("cleaned_posts")
            tally = cleaning.tally(work)
            if tally.rejected:
                self._reject(work, cleaning.rejects(work, records))
            work.inputs["known_posts"] = self._store.table("posts")
            table = self._store.table(self._table)
            before = work.runner.count(table)
            may_repeat = tally.ids_repeat or before or self._table == LOADED_POSTS
            work.values.update(ids_missing=tally.without_id, ids_repeat=may_repeat)
            self._store.append(self._table, work.subquery("new_posts"))
            added = work.runner.count(table) - before
        self._counts += Counts(added, tally.posts - added, tally.skipped)

    def _reject(self, work: Pipeline, rejects: list[Reject]) -> None:
        cleaning.store_rejects(work, rejects)
        self._counts += Counts(rejected=len(rejects))
        self._first_reject = self._first_reject or next(iter(rejects), None)


class _Unreadable(EtSqlError):
    """A fault whose file has been named."""


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Say which file a fault is in."""
    try:
        yield
    except (_Unreadable, duckdb.OutOfMemoryException, duckdb.InterruptException):
        raise
    except (EtSqlError, OSError, RuntimeError, duckdb.Error) as error:
        if lack_of_space(error):
            raise _Unreadable(f"The disk is full, so nothing was loaded. {error}") from error
        cause = TOO_LARGE if "maximum_object_size" in str(error) else first_line(error)
        raise _Unreadable(f"Cannot read {name}. {cause.removeprefix('Invalid Input Error: ')}") from error
