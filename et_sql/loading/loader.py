"""Adds the posts of files to the database, and accounts for every record."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.core.scratch import scratch_folder
from et_sql.core.store import Store
from et_sql.errors import EtSqlError, first_line, lack_of_space
from et_sql.loading import cleaning, frames, json_text, readers, stale, unpacking
from et_sql.loading.files import STDIN, expand
from et_sql.loading.json_files import JsonRecords, known_kind
from et_sql.loading.json_text import JsonLines
from et_sql.loading.options import TOO_LARGE, Counts, Options, Reading
from et_sql.loading.parquet import read_parquet
from et_sql.loading.records import Records, Reject
from et_sql.loading.rereading import Rereading
from et_sql.loading.sources import Source, Sources, as_flags, check
from et_sql.loading.storing import Storing

# Planning the SQL for a file costs about as much as going through this many bytes of JSON in Python.
_SMALL_FILE = 2**21


def load(
    store: Store, named: list[str | PathLike[str]], tables: list[frames.Frame], options: Options
) -> Counts:
    """Add the posts of files and data frames: all of them or none."""
    files = expand(named, store.runner.observer)
    with _loading(store, options) as loader:
        for folder in filter(Path.is_dir, (Path(name).expanduser() for name in named)):
            loader.sources.folder(folder.resolve())
        return loader.load(files, tables)


def load_page(store: Store, page: bytes, source: str, options: Options | None = None) -> Counts:
    """Add the posts of one answer from a service, which may well hold none."""
    with _loading(store, options or {}) as loader:
        return loader.load_part(loader.sources.service(source), unpacking.copy([page], loader.scratch))


def load_part(store: Store, file: Path, source: str, options: Options, *, after_line: int = 0) -> Counts:
    """Add the posts, if any, of a copy of the file `source` so far, or of what follows `after_line`."""
    with _loading(store, options) as loader:
        return loader.load_part(loader.sources.file(Path(source), continues=after_line > 0), file, after_line)


@contextmanager
def _loading(store: Store, options: Options) -> Iterator["Loader"]:
    check(store, options)
    with store.writing(), scratch_folder() as scratch:
        yield Loader(store, options, scratch)


class Loader:
    def __init__(self, store: Store, options: Options, scratch: Path) -> None:
        self._store = store
        self.sources = Sources(store, options)
        self.scratch = scratch
        self._table = stale.loaded_table(store)
        self._reading = Reading()
        self._rereading: Rereading | None = None
        self._after_line = 0
        self._has_altered = False
        self._counts = Counts()
        self._first_reject: Reject | None = None
        self._small_files: dict[Hashable, JsonLines] = {}

    def load(self, files: list[Path], tables: list[frames.Frame]) -> Counts:
        alike: dict[Reading, dict[Path, str]] = defaultdict(dict)
        for path in files:
            name = "standard input" if path == STDIN else str(path.resolve() if path.is_file() else path)
            with _naming(name):
                is_file = path != STDIN and path.is_file()
                source = self.sources.file(Path(name)) if is_file else self.sources.passing(name)
            alike[source.reading][path] = name
        if recalled := self.sources.recalled:
            self._store.runner.observer.note(f"Reading with {as_flags(recalled)}, as before.")
        with self._recording():
            for self._reading, names in alike.items():
                self._add_files(names, one_of_many=len(files) > 1)
            for table in tables:
                self._reading = self.sources.passing(name := frames.NAME).reading
                with _naming(name), frames.read_frame(Pipeline(self._store), table) as records:
                    self._add(records)
            if self._counts == Counts():
                raise EtSqlError(f"There are no posts in {name if len(files) <= 1 else 'these files'}.")
            if self._first_reject and replace(self._counts, skipped=0, rejected=0) == Counts():
                raise EtSqlError(f"No post could be read. {self._first_reject}.")
        if self._first_reject:
            self._store.runner.observer.note(
                f"Rejected {self._counts.rejected:,}, such as {self._first_reject}."
            )
        return self._counts

    def load_part(self, source: Source, path: Path, after_line: int = 0) -> Counts:
        self._reading, self._after_line = source.reading, after_line
        with self._recording(), _naming(source.name):
            self._add_file(source.name, path, one_of_many=False)
        return self._counts

    @contextmanager
    def _recording(self) -> Iterator[None]:
        """Around the reading: what is known of the sources, and the results of posts that change."""
        stale.notice_hand_edits(self._store)
        with ExitStack() as stack:
            if again := [source for source in self.sources.opened.values() if source.is_reread]:
                self._rereading = Rereading(stack.enter_context(Pipeline(self._store)), self._table, again)
            yield
            dropped = self._rereading.finish() if self._rereading else Counts()
        self._counts += dropped
        self.sources.save()
        if self._has_altered or dropped.changed:
            stale.sweep(self._store)

    def _add_files(self, names: dict[Path, str], *, one_of_many: bool) -> None:
        parquet: dict[Path, str] = {}
        for path, name in names.items():
            with _naming(name):
                if readers.is_parquet(path):
                    parquet[path] = name
                else:
                    self._add_file(name, path, one_of_many=one_of_many)
        self._add_small_files()
        self._add_parquet(parquet)

    def _add_file(self, name: str, path: Path, *, one_of_many: bool, zipped: bool = False) -> None:
        with scratch_folder(self.scratch) as scratch, Pipeline(self._store) as work:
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
            self._small_files[kind] = JsonLines(self.scratch)
        self._small_files[kind].add(name, records)
        return True

    def _add_small_files(self) -> None:
        for lines in self._small_files.values():
            name = lines.origins[0][0]
            with _naming(name), Pipeline(self._store) as work:
                self._add(JsonRecords(work, name, lines, self._reading))
        self._small_files.clear()

    def _add_parquet(self, files: dict[Path, str]) -> None:
        with _naming(next(iter(files.values())) if len(files) == 1 else "the Parquet files"):
            groups = list(read_parquet(Pipeline(self._store), files)) if files else []
        for records in groups:
            with _naming(records.name):
                self._add(records)

    def _add(self, records: Records) -> None:
        if not records.samples:
            return
        with Pipeline(self._store) as work:
            cleaning.prepare(work, records, self._reading)
            work.make("cleaned_posts")
            tally = cleaning.tally(work)
            if tally.rejected:
                self._reject(work, cleaning.rejects(work, records))
            self._name_sources(work, records)
            storing = Storing(work, self._table, tally)
            self._counts += storing.run()
            self._has_altered |= storing.has_altered
            if self._rereading and work.values["any_doubtful"]:
                self._rereading.meet(work.table("placed_records"))

    def _name_sources(self, work: Pipeline, records: Records) -> None:
        sources = {name: self.sources.holding(name) for name in dict.fromkeys(records.files)}
        for source in sources.values():
            source.date_order = work.values["date_order"]
        ids = [sources[name].source_id for name in records.files]
        reread = {
            source.source_id for source in sources.values() if source.is_reread and not source.is_misread
        }
        work.values.update(
            source_ids=json.dumps(ids) if len(sources) > 1 else ids[0],
            lines_a_file=len(sources) > 1 and records.lines_a_file,
            reread_ids=json.dumps(sorted(reread)),
            continues=self._after_line > 0,
        )

    def _reject(self, work: Pipeline, rejects: list[Reject]) -> None:
        rejects = [replace(reject, line=reject.line and reject.line + self._after_line) for reject in rejects]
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
