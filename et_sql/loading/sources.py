"""Remembers where posts were loaded from, and with which options."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from et_sql.core import templates
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.loading import unpacking
from et_sql.loading.options import DateOrder, Options, Reading

# What is read inside a file is named after it: a member of a zip file, a sheet of a workbook.
ITS_OWN = "(source = $name or starts_with(source, $name || '/') or starts_with(source, $name || ' ('))"

NO_ENCODING = "--encoding is for text files. Tables, data frames and Parquet files need none."

_OPENING_BYTES = 2**16


@dataclass
class Source:
    """A row of the table `sources`, and how it is being read."""

    source_id: int
    name: str
    options: dict[str, Any] = field(default_factory=dict)
    date_order: DateOrder | None = None
    size: int | None = None
    opening: str | None = None
    stamp: str | None = None
    is_reread: bool = False  # a file that was loaded before is read from its start
    is_misread: bool = False  # and its posts are not those that today's options give

    @property
    def reading(self) -> Reading:
        reading = Reading(**self.options)
        return replace(reading, date_order=reading.date_order or self.date_order)


def check(store: Store, options: Options) -> None:
    zone = Reading(**options).input_zone
    known = "from pg_timezone_names() where lower(name) = lower($zone)"
    if zone and not store.runner.rows(known, {"zone": zone}):
        raise EtSqlError(f"There is no time zone {zone}. Name one such as Europe/London.")


def given(options: Options) -> dict[str, Any]:
    """The options that were set."""
    return {name: value for name, value in options.items() if value is not None and value is not False}


def as_flags(options: dict[str, Any]) -> str:
    flags = {f"--{name.replace('_', '-')}": value for name, value in options.items()}
    return " ".join(flag if value is True else f"{flag} {value}" for flag, value in flags.items())


class Sources:
    """The sources of one load. Options that are given go before a file's own, and those before a folder's."""

    def __init__(self, store: Store, options: Options) -> None:
        self._store, self._given = store, given(options)
        sql = f"select * exclude (loaded_at) from {store.table('sources')} order by source_id"
        rows = store.runner.rows(sql) if store.exists() else []
        self._stored = {name: Source(id, name, json.loads(saved), *rest) for id, name, saved, *rest in rows}
        self._last_id = max((row[0] for row in rows), default=0)
        self.opened: dict[str, Source] = {}
        self.recalled: dict[str, Any] = {}  # the options that apply without having been given
        self.any_undated = False  # some jobs always set `undated`, so it is kept only where it is needed

    def options_of(self, path: Path | str) -> dict[str, Any]:
        places = (self._stored.get(str(place)) for place in (*reversed(Path(path).parents), path))
        return {name: value for source in places if source for name, value in source.options.items()}

    def is_unchanged(self, path: Path) -> bool:
        """Whether a file is as it was when it was loaded, and would be read in the same way."""
        earlier, options = self._stored.get(str(path)), self.options_of(path) | self._given
        return bool(earlier and (earlier.stamp, earlier.options) == (stamp(path), options))

    def file(self, path: Path, *, continues: bool = False) -> Source:
        """A file that is about to be read: from its start, unless this `continues` it."""
        name, recalled = str(path), self.options_of(path)
        self.recalled |= {option: value for option, value in recalled.items() if option not in self._given}
        earlier, size = self._stored.get(name), path.stat().st_size
        source = self._open(name, recalled | self._given, earlier)
        source.size, source.opening, source.stamp = size, _opening(path, size), stamp(path)
        if earlier:
            is_same_file = continues or earlier.opening == _opening(path, earlier.size or 0)
            source.date_order = earlier.date_order if is_same_file else None
            source.is_reread = not continues
            is_read_otherwise = not source.reading.gives_same_posts(earlier.reading)
            source.is_misread = source.is_reread and is_same_file and is_read_otherwise
        return source

    def folder(self, path: Path) -> None:
        """Let the options apply to files that come later, too."""
        if self._given.keys() - {"undated"}:
            earlier = self._stored.get(str(path))
            self._open(str(path), (earlier.options if earlier else {}) | self._given, earlier)

    def service(self, name: str) -> Source:
        return self._open(name, self._given, self._stored.get(name))

    def passing(self, name: str) -> Source:
        """A pipe or a data frame, which is another one each time."""
        return self._open(name, self._given, None)

    def holding(self, name: str) -> Source:
        """The source of a file, or of a sheet or member of it."""
        return self.opened.get(name) or self.opened[max(filter(name.startswith, self.opened), key=len)]

    def save(self) -> None:
        runner, table = self._store.runner, self._store.table("sources")
        if not self.any_undated:
            for source in self.opened.values():
                source.options = {name: value for name, value in source.options.items() if name != "undated"}
        values = {"sources": json.dumps([vars(source) for source in self.opened.values()])}
        rows = f"(\n{templates.render('identity/read_sources.sql')}\n)"
        runner.rows(f"delete from {table} where source_id in (select source_id from {rows})", values)
        runner.rows(f"insert into {table} by name from {rows}", values)

    def _open(self, name: str, options: dict[str, Any], earlier: Source | None) -> Source:
        if name not in self.opened:
            self._last_id += not earlier
            self.opened[name] = Source(earlier.source_id if earlier else self._last_id, name, options)
        return self.opened[name]


def remember_folder(store: Store, folder: Path, options: Options) -> None:
    with store.writing():
        sources = Sources(store, options)
        sources.folder(folder)
        sources.save()


def remembered(store: Store, path: Path) -> dict[str, Any]:
    """The options that apply to a file or a folder when none are given."""
    return Sources(store, {}).options_of(path)


def stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _opening(path: Path, size: int) -> str:
    return hashlib.sha256(unpacking.head(path, min(size, _OPENING_BYTES))).hexdigest()
