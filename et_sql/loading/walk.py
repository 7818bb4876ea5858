"""Goes through the files of a load: unpacks them, reads small ones together, and passes over side files."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.errors import EtSqlError, first_line, lack_of_space
from et_sql.loading import files, json_files, readers, unpacking
from et_sql.loading.options import TOO_LARGE, NoPosts, Reading
from et_sql.loading.records import Records, Reject

_ARCHIVE = re.compile(rb"PK\x03\x04|.{257}ustar[\0 ]", re.DOTALL)
# Planning the SQL for a file costs about as much as going through this many bytes of JSON in Python.
_SMALL_FILE = 2**21
_SIDE_FILES_NAMED = 5


class Walk:
    """Gives `add` the records of each file or sheet, and `reject` what is lost before it becomes one."""

    def __init__(
        self,
        store: Store,
        scratch: Path,
        add: Callable[[Records, Reading], None],
        reject: Callable[[list[Reject]], None],
    ) -> None:
        self._store, self._scratch, self._add, self._reject = store, scratch, add, reject
        self.in_folders: set[str] = set()  # the files that may be side files
        self.has_many = False
        self._waiting: json_files.Sorted = {}
        self._side_files: dict[str, str] = {}
        self.has_posts = False

    def file(self, name: str, path: Path, reading: Reading, side: list[Path] | None = None) -> None:
        """A member of an archive comes with its `side` files."""
        scratch = self._scratch / ("file" if side is None else "member")
        with self.reading(name), _emptied(scratch), Pipeline(self._store) as work:
            beside = side if side is not None else list(filter(Path.is_file, files.beside(Path(name))))
            path = self._unpacked(name, path, scratch)
            if side is None and _ARCHIVE.match(unpacking.head(path)):
                from et_sql.loading.archives import members

                self.has_many = True
                for member, copy, its_side in members(name, path, scratch, work.runner.observer):
                    self.in_folders |= {member} - {name}
                    self.file(member, copy, reading, its_side)
            elif (beside or (self.has_many and path.stat().st_size < _SMALL_FILE)) and readers.is_json(path):
                text = unpacking.as_utf8(path, reading.encoding, scratch)
                json_files.sort_out(name, text, reading, self._scratch, self._waiting, beside)
            else:
                for records in readers.read(work, name, path, reading, scratch):
                    self.give(records, reading)

    def give(self, records: Records, reading: Reading) -> None:
        if records.samples:
            self._add(records, reading)
            self.has_posts = True

    def finish(self) -> None:
        for (_, reading, _), lines in self._waiting.items():
            with self.reading(name := lines.origins[0][0]), Pipeline(self._store) as work:
                self.give(json_files.JsonRecords(work, name, lines), reading)
        for name, cause in list(self._side_files.items())[:_SIDE_FILES_NAMED]:
            if not self.has_posts:
                raise EtSqlError(f"Cannot read {name}. {cause}")
            self._store.runner.observer.note(
                f"Passed over {name}, which seems to hold no posts; if it does, load it by itself. {cause}"
            )
        if (more := len(self._side_files) - _SIDE_FILES_NAMED) > 0:
            self._store.runner.observer.note(f"Passed over {more:,} more such files.")

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        """Name the file in any fault, and pass over a side file."""
        with naming(name):
            try:
                yield
            except NoPosts as cause:
                if name not in self.in_folders:
                    raise
                self._side_files[name] = str(cause)

    def _unpacked(self, name: str, path: Path, scratch: Path) -> Path:
        try:
            return unpacking.decompressed(unpacking.rereadable(path, scratch), scratch)
        except unpacking.CutShort as cut:
            if not readers.is_json(cut.readable):  # half a row of CSV would pass for a shorter post
                unpacking.drop_unfinished_line(cut.readable)
            self._reject([Reject(name, None, "the compressed data is cut short; the rest is lost")])
            return cut.readable


@contextmanager
def _emptied(folder: Path) -> Iterator[None]:
    """A folder for each of many small files would take longer than reading them."""
    folder.mkdir(exist_ok=True)
    yield
    for file in folder.iterdir():
        file.unlink()


class _Unreadable(EtSqlError):
    """A fault whose file has been named."""


@contextmanager
def naming(name: str) -> Iterator[None]:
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
