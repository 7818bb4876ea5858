"""Finds the posts in nested data, at whatever level they lie."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from et_sql.errors import EtSqlError
from et_sql.loading import columns, formats
from et_sql.loading.columns import Samples
from et_sql.loading.options import MAX_NESTING, TOO_DEEP, Reading

Keys = tuple[str, ...]
Level = tuple[str | None, ...]  # the keys that lead to a record, with None for each list on the way

# What makes an object a post, if its format is not known. A file is read by the surest sign that it shows.
_SIGNS = ("a text and a time", "a text", "being in a list")
_MOST_FIELDS = 150  # an object with more has data for keys, such as ids, and stays whole


class Found(NamedTuple):
    level: Level
    kind: str | None  # the path of its mapping
    record: Any


class Finder:
    def __init__(self, first: list[Any], reading: Reading) -> None:
        """`first` are the values at the start of a file. If there is only one, it is the whole document."""
        self._reading, self.is_document = reading, len(first) == 1
        for sign in _SIGNS if self.is_document else _SIGNS[:-1]:
            self._sign = sign
            self._kinds: dict[tuple[bool, int, Keys], str | None] = {}
            self.first = [found for value in first for found in self.within(value)]
            if self.first:
                break
        known = (found for found in reversed(self.first) if found.kind not in (None, formats.TABLE))
        self._known = {level: kind for level, kind, _ in known}  # the first kind at each level

    def records(self, value: Any) -> Iterator[Found]:
        """What is no post goes to the mapping of those beside it, which skips or rejects it."""
        found = self.first if self.is_document else self.within(value)
        for level, kind, record in found or [Found((), None, value)]:
            if kind == formats.TABLE and level and self._known and level not in self._known:
                continue  # another part of a platform's export, such as the account's drafts
            usual = self._known.get(level) or next(iter(self._known.values()), formats.TABLE)
            yield Found(level, kind or usual, record)

    def within(self, value: Any, level: Level = (), parent: dict[str, Any] | None = None) -> list[Found]:
        if len(level) >= MAX_NESTING:
            raise EtSqlError(TOO_DEEP)
        if isinstance(value, list):
            level = (*level, None)
            inside = [(self.within(item, level, parent), item) for item in value]
            has_posts = any(found and found[0].level == level for found, _ in inside)
            return [
                each for found, item in inside for each in found or [Found(level, None, item)] * has_posts
            ]
        if not isinstance(value, dict):
            return []
        if self.is_document and not level and (rows := _rows_of_columns(value)):
            return self.within(rows, level, parent)
        if (shape := (None in level, len(level), tuple(value))) not in self._kinds:
            self._kinds[shape] = self._kind({"parent": parent} | value, None in level)
        kind = self._kinds[shape]
        itself = [Found(level, kind, {"parent": parent} | value if formats.reads_parent(kind) else value)]
        if kind and kind != formats.TABLE:
            replies = self.within(value["replies"], (*level, "replies")) if "replies" in value else []
            return itself + [found for found in replies if found.kind == kind]
        if kind and (None in level or not self.is_document):
            return itself
        own = {key: item for key, item in value.items() if not isinstance(item, dict | list)}
        below = [
            each for key in value if key not in own for each in self.within(value[key], (*level, key), own)
        ]
        if not kind:
            return below
        # A document's heading may have a text and a time too. Only an id makes it a post of its own.
        listed = [found for found in below if None in found.level]
        return listed if listed and not columns.candidates("id", own, self._reading) else itself + listed

    def _kind(self, record: dict[str, Any], is_listed: bool) -> str | None:
        samples, reading = samples_of([record])[0], self._reading
        if signature := formats.recognise(samples):
            return signature.path
        names = [name for name in samples if not name.startswith("parent.")]
        own = [name for name in names if "." not in name or name in reading.named.values()]
        shows = {
            "a text and a time": all(columns.candidates(role, own, reading) for role in ("text", "time")),
            "a text": columns.candidates("text", names, reading, loose=True),
            "being in a list": is_listed,
        }
        return formats.TABLE if shows[self._sign] else None


def _rows_of_columns(table: dict[str, Any]) -> list[dict[str, Any]]:
    """pandas writes a table column by column, with each value under the number of its row."""
    if not all(isinstance(column, dict) and all(map(str.isdecimal, column)) for column in table.values()):
        return []
    return [{name: table[name].get(row) for name in table} for row in next(iter(table.values()), ())]


def samples_of(records: list[Any]) -> tuple[Samples, dict[str, Keys]]:
    """The values of each field by its dotted name, and the keys that lead to it."""
    rows = [dict(_fields(record, ())) for record in records if isinstance(record, dict)]
    every = dict.fromkeys(keys for row in rows for keys in row)
    objects = {keys[:end] for keys in every for end in range(1, len(keys))}  # though null in some records
    sizes = Counter(keys[:-1] for keys in every)
    maps = {keys for keys in objects if sizes[keys] > _MOST_FIELDS}
    every = dict.fromkeys(keys[:-1] if keys[:-1] in maps else keys for keys in every if keys not in objects)
    named = {".".join(keys): keys for keys in every}
    return {name: [row.get(keys, "") for row in rows] for name, keys in named.items()}, named


def _fields(record: dict[str, Any], keys: Keys) -> Iterator[tuple[Keys, str]]:
    if len(keys) >= MAX_NESTING:
        raise EtSqlError(TOO_DEEP)
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, (*keys, name))
        else:
            text = "[]" if isinstance(value, list) else "" if value is None else str(value)
            yield (*keys, name), text[:100]
