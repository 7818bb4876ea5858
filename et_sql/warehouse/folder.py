"""Follows a folder whose files arrive, grow and are replaced."""

import os
import stat
import time
from contextlib import suppress
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple, Unpack

import duckdb

from et_sql.errors import EtSqlError, lack_of_space
from et_sql.loading.files import holds_posts, is_hidden
from et_sql.loading.in_place import stored_source
from et_sql.loading.loader import load_part
from et_sql.loading.options import Counts, Options
from et_sql.warehouse import growing
from et_sql.warehouse.growing import Progress

if TYPE_CHECKING:
    from et_sql.engine import Engine
    from et_sql.warehouse.watching import Opener

# A file that cannot be read in part must have been left alone for this long.
SETTLE_SECONDS = 0.5
# After this long, a last line with no line end is taken as it is.
ABANDON_SECONDS = 600


class Stamp(NamedTuple):
    size: int
    modified: int

    @property
    def age(self) -> float:
        return time.time() - self.modified / 1e9


class Folder:
    """A feed of the files in a folder and below it. `options` are those of `Engine.load`."""

    def __init__(self, path: str | PathLike[str], **options: Unpack[Options]) -> None:
        self.path = Path(path).expanduser().resolve()
        if not self.path.is_dir():
            raise EtSqlError(f"There is no folder {path}. To follow a service, add --from.")
        self._options = options
        self._seen: dict[Path, Stamp] = {}
        self._unfinished: set[Path] = set()

    def collect(self, open: "Opener") -> bool:
        """Store what is new, and tell whether there was any. The database is opened only for a change."""
        changed = self._changed()
        if any(abs(stamp.age) < SETTLE_SECONDS for stamp in changed.values()):
            time.sleep(SETTLE_SECONDS)
        if not changed:
            return False
        with open() as engine:
            source = stored_source(engine.store)
            if source and source.place == (str(self.path), None):
                self._seen |= changed
                counts = self._refresh(engine)
            else:
                counts = self._load(engine, changed)
            if counts.added or counts.rejected:
                engine.observer.note(f"Posts: {counts}.")
        return counts.changed

    def _changed(self) -> dict[Path, Stamp]:
        files = (Path(folder, name) for folder, _, names in os.walk(self.path) for name in names)
        wanted = (file for file in files if holds_posts(file) and not is_hidden(file.relative_to(self.path)))
        stamps = {file: _stamp(file) for file in sorted(wanted)}
        return {
            file: stamp
            for file, stamp in stamps.items()
            if stamp
            and (stamp != self._seen.get(file) or (file in self._unfinished and stamp.age > ABANDON_SECONDS))
        }

    def _refresh(self, engine: "Engine") -> Counts:
        try:
            return engine.refresh() or Counts()
        except EtSqlError as error:
            _pass_over(engine, error)
            return Counts()

    def _load(self, engine: "Engine", files: dict[Path, Stamp]) -> Counts:
        store, counts = engine.store, Counts()
        rows = engine.runner.rows(f"from {store.table('watched_files')}")
        stored = {Path(row[0]): (Stamp(*row[1:3]), Progress(*row[3:])) for row in rows}
        for file, stamp in files.items():
            earlier, progress = stored.get(file, (None, Progress()))
            self._seen[file] = stamp
            self._unfinished.discard(file)
            if earlier == stamp and progress.bytes_read >= stamp.size:
                continue
            try:
                with store.writing():
                    counts += self._load_file(engine, file, stamp, progress)
            except (EtSqlError, OSError, duckdb.DataError) as error:
                _pass_over(engine, error)
        return counts

    def _load_file(self, engine: "Engine", file: Path, stamp: Stamp, start: Progress) -> Counts:
        store, is_json = engine.store, growing.is_json_lines(file)
        start = growing.resumed(file, start) if is_json else Progress()
        with TemporaryDirectory(prefix="et-sql-") as scratch:
            if is_json or growing.is_delimited(file):
                part, abandoned = Path(scratch, "part"), stamp.age > ABANDON_SECONDS
                end = growing.copy_finished(file, start, part, abandoned=abandoned)
            elif _stamp(file) == stamp:
                part, end = file, Progress(stamp.size)
            else:
                return Counts()
            if end.bytes_read < stamp.size:
                self._unfinished.add(file)
                if not is_json and _stamp(file) == stamp:
                    engine.observer.note(
                        f"The last line of {file} has no line end. It is read when it gets one, "
                        f"or after {ABANDON_SECONDS // 60} minutes."
                    )
            counts = load_part(store, part, str(file), self._options, after_line=start.lines_read)
        table, values = store.table("watched_files"), {"path": str(file), **stamp._asdict(), **vars(end)}
        store.runner.rows(f"delete from {table} where path = $path", values)
        store.runner.rows(f"insert into {table} values ({', '.join(f'${name}' for name in values)})", values)
        return counts


def _stamp(file: Path) -> Stamp | None:
    """None for a file that is gone, empty or not an ordinary one, or that our own output goes to."""
    with suppress(OSError):
        status = file.stat()
        if stat.S_ISREG(status.st_mode) and status.st_size and not os.path.samestat(status, os.fstat(1)):
            return Stamp(status.st_size, status.st_mtime_ns)
    return None


def _pass_over(engine: "Engine", error: Exception) -> None:
    if lack_of_space(error):
        raise error
    engine.observer.note(f"{error}\nIt is tried again when it changes.")
