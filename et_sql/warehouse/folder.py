"""Follows a folder whose files arrive, grow and are replaced."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import duckdb

from et_sql.core.store import Store
from et_sql.errors import EtSqlError, lack_of_space
from et_sql.loading.files import holds_posts, is_hidden
from et_sql.loading.in_place import stored_source
from et_sql.loading.loader import load_part
from et_sql.loading.options import Counts, Options
from et_sql.loading.sources import given, remember_folder
from et_sql.runner import Observer
from et_sql.warehouse import growing
from et_sql.warehouse.growing import Progress
from et_sql.warehouse.keeper import Delivery

PAUSE_SECONDS = 0.02  # a look costs next to nothing, and the pause is part of every alert's delay
# A file that does not show whether it is finished must have been left alone for this long.
SETTLE_SECONDS = 0.5
# After this long, a last line with no line end is taken as it is.
ABANDON_SECONDS = 600
# In a folder of very many files, looks are spaced so that they take this share of the time at most.
_LOOKING_SHARE = 0.2


class Stamp(NamedTuple):
    size: int
    modified: int

    @property
    def age(self) -> float:
        return time.time() - self.modified / 1e9


@dataclass(frozen=True)
class Part:
    """A copy of what is new and finished in a file."""

    file: Path
    stamp: Stamp
    copy: Path
    start: Progress
    end: Progress

    def load(self, store: Store, options: Options) -> Counts:
        return load_part(store, self.copy, str(self.file), options, after_line=self.start.lines_read)

    def record(self, store: Store) -> None:
        table = store.table("watched_files")
        values = {"path": str(self.file), **self.stamp._asdict(), **vars(self.end)}
        store.runner.rows(f"delete from {table} where path = $path", values)
        store.runner.rows(f"insert into {table} values ({', '.join(f'${name}' for name in values)})", values)


class Folder:
    """A feed of the files in a folder and below it. `options` are those of `Engine.load`."""

    def __init__(self, path: str | PathLike[str], **options: Unpack[Options]) -> None:
        self.path = Path(path).expanduser().resolve()
        if not self.path.is_dir():
            raise EtSqlError(f"There is no folder {path}. To follow a service, add --from.")
        self._options: Any = given(options)
        self._observer, self._is_in_place = Observer(), False
        self._has_new_options = False
        self._read: dict[Path, tuple[Stamp, Progress]] = {}
        self._seen: dict[str, Stamp] = {}
        self._unfinished: set[str] = set()
        self._next_look = 0.0

    def resume(self, store: Store) -> None:
        self._observer, source = store.runner.observer, stored_source(store)
        self._is_in_place = bool(source and source.place == (str(self.path), None))
        if self._is_in_place:
            self._options = store.settings("source")["reading"] | self._options
        self._has_new_options = bool(self._options) and not self._is_in_place
        rows = store.runner.rows(f"from {store.table('watched_files')}") if store.exists() else []
        self._read = {Path(row[0]): (Stamp(*row[1:3]), Progress(*row[3:])) for row in rows}
        self._seen, self._next_look = {}, 0.0

    def collect(self, recent: Store, spool: Path) -> Iterator[Delivery]:
        if self._has_new_options:
            self._has_new_options = False
            yield self._remember_options
        if (started := time.monotonic()) < self._next_look:
            return
        changed = self._changed()
        self._next_look = started + (time.monotonic() - started) / _LOOKING_SHARE * (not changed)
        young = (file for file, stamp in changed.items() if abs(stamp.age) < SETTLE_SECONDS)
        if not all(map(growing.can_be_read_now, young)):
            time.sleep(SETTLE_SECONDS)
        for file, stamp in changed.items():
            copy, deliveries = spool / f"{secrets.token_hex(8)}{file.suffix}", []
            with self._passing_over_faults():
                if part := self._take(file, stamp, copy):
                    part.load(recent, self._options)
                    self._read[file] = stamp, part.end
                    deliveries.append(partial(self._deliver, part))
            if not deliveries:
                copy.unlink(missing_ok=True)
            yield from deliveries

    def _changed(self) -> dict[Path, Stamp]:
        changed = {}
        for name, stamp in _files(str(self.path)):
            if stamp != self._seen.get(name) or (name in self._unfinished and stamp.age > ABANDON_SECONDS):
                self._seen[name] = stamp
                self._unfinished.discard(name)
                if self._is_wanted(file := Path(name)):
                    changed[file] = stamp
        return dict(sorted(changed.items()))

    def _is_wanted(self, file: Path) -> bool:
        with suppress(OSError):
            if os.path.samestat(file.stat(), os.fstat(1)):  # our own output
                return False
        is_readable = file.suffix.lower() == ".parquet" if self._is_in_place else holds_posts(file)
        return is_readable and not is_hidden(file.relative_to(self.path))

    def _take(self, file: Path, stamp: Stamp, copy: Path) -> Part | None:
        """The copy lets the database be loaded later, whatever becomes of the file."""
        earlier, progress = self._read.get(file, (None, Progress()))
        if earlier == stamp and progress.bytes_read >= stamp.size:
            return None
        is_json = growing.is_json_lines(file)
        start = growing.resumed(file, progress) if is_json else Progress()
        if is_json or growing.is_delimited(file):
            end = growing.copy_finished(file, start, copy, abandoned=stamp.age > ABANDON_SECONDS)
        else:
            end = Progress(shutil.copyfile(file, copy).stat().st_size)
            if _stamp(file.stat()) != stamp:
                return None
        if end.bytes_read < stamp.size:
            self._unfinished.add(str(file))
            if not is_json and _stamp(file.stat()) == stamp:
                self._observer.note(
                    f"The last line of {file} has no line end. It is read when it gets one, "
                    f"or after {ABANDON_SECONDS // 60} minutes."
                )
        return Part(file, stamp, copy, start, end)

    def _deliver(self, part: Part, store: Store) -> Counts:
        counts = Counts()
        with self._passing_over_faults(), store.writing():
            counts = counts if self._is_in_place else part.load(store, self._options)
            part.record(store)
        part.copy.unlink()
        return counts

    @contextmanager
    def _passing_over_faults(self) -> Iterator[None]:
        try:
            yield
        except (EtSqlError, OSError, duckdb.DataError) as error:
            if lack_of_space(error):
                raise
            self._observer.note(f"{error}\nIt is tried again when it changes.")

    def _remember_options(self, store: Store) -> Counts:
        remember_folder(store, self.path, self._options)
        return Counts()


def _files(folder: str) -> Iterator[tuple[str, Stamp]]:
    """The ordinary files that are not empty. Any may go while they are listed."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.is_dir(follow_symlinks=False):
                    yield from _files(entry.path)
                elif entry.is_file() and (stamp := _stamp(entry.stat())).size:
                    yield entry.path, stamp


def _stamp(status: os.stat_result) -> Stamp:
    return Stamp(status.st_size, status.st_mtime_ns)
