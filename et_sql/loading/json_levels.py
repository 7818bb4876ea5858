"""Finds the posts in nested data, at whatever level they lie."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from et_sql.errors import EtSqlError
from et_sql.loading import columns, formats
from et_sql.loading.columns import Samples
from et_sql.loading.options import MAX_NESTING, TOO_DEEP, Reading

Keys = tuple[str, ...]
Level = tuple[str | None, ...]  # the keys that lead to a record, with None for each list on the way

# What makes an object a post, from the surest sign to the weakest. A file is read by the first that it shows.
_SIGNS = ("a known format", "a text and a time", "a text", "being in a list")


class Found(NamedTuple):
    level: Level
    kind: str | None  # the path of its mapping
    record: Any


class Finder:
    def __init__(self, first: list[Any], reading: Reading) -> None:
        """`first` are the values at the start of a file. If there is only one, it is the whole document."""
        self._reading, self.is_document = reading, len(first) == 1
        for self._sign in _SIGNS if self.is_document else _SIGNS[:-1]:  # noqa: B020
            self._kinds: dict[tuple[bool, Keys], str | None] = {}
            self.first = [found for value in first for found in self._within(value, (), {})]
            if self.first:
                break
        self._usual = {level: kind for level, kind, _ in reversed(self.first) if kind}

    def records(self, value: Any) -> Iterator[Found]:
        """What is no post is given to the mapping of those beside it, which skips or rejects it."""
        for level, kind, record in self._within(value, (), {}) or [Found((), None, value)]:
            kind = kind or self._usual.get(level) or next(iter(self._usual.values()), formats.TABLE)
            yield Found(level, kind, record)

    def _within(self, value: Any, level: Level, parent: dict[str, Any]) -> list[Found]:
        if len(level) >= MAX_NESTING:
            raise EtSqlError(TOO_DEEP)
        if isinstance(value, list):
            level = (*level, None)
            inside = [self._within(item, level, parent) for item in value]
            if any(found and found[0].level == level for found in inside):
                inside = [
                    found or [Found(level, None, item)] for found, item in zip(inside, value, strict=True)
                ]
            return [each for found in inside for each in found]
        if not isinstance(value, dict):
            return []
        if (shape := (None in level, tuple(value))) not in self._kinds:
            self._kinds[shape] = self._kind({"parent": parent} | value, None in level)
        kind = self._kinds[shape]
        itself = [Found(level, kind, {"parent": parent} | value if formats.reads_parent(kind) else value)]
        if kind and (kind != formats.TABLE or None in level or not self.is_document):
            return itself
        own = {key: item for key, item in value.items() if not isinstance(item, dict | list)}
        below = [
            found for key in value if key not in own for found in self._within(value[key], (*level, key), own)
        ]
        if not kind:
            return below
        # A document's heading may have a text and a time too. Only an id makes it a post of its own.
        listed = [found for found in below if None in found.level]
        return listed if listed and not columns.candidates("id", own, self._reading) else itself + listed

    def _kind(self, record: dict[str, Any], is_listed: bool) -> str | None:
        samples = samples_of([record])[0]
        if signature := formats.recognise(samples):
            return signature.path
        names = [name for name in samples if not name.startswith("parent.")]
        own = [name for name in names if "." not in name or name in self._reading.named.values()]
        text, time = (columns.candidates(role, own, self._reading) for role in ("text", "time"))
        shows = {
            "a known format": False,
            "a text and a time": text and time,
            "a text": columns.candidates("text", names, self._reading, loose=True),
            "being in a list": is_listed,
        }
        is_named = {"text", "time"} <= self._reading.named.keys() and text and time
        return formats.TABLE if shows[self._sign] or is_named else None


def samples_of(records: list[Any]) -> tuple[Samples, dict[str, Keys]]:
    """The values of each field by its dotted name, and the keys that lead to it."""
    rows = [dict(_fields(record, ())) for record in records if isinstance(record, dict)]
    every = dict.fromkeys(keys for row in rows for keys in row)
    objects = {keys[:end] for keys in every for end in range(1, len(keys))}  # though null in some records
    named = {".".join(keys): keys for keys in every if keys not in objects}
    return {name: [row.get(keys, "") for row in rows] for name, keys in named.items()}, named


def _fields(record: dict[str, Any], keys: Keys) -> Iterator[tuple[Keys, str]]:
    if len(keys) >= MAX_NESTING:
        raise EtSqlError(TOO_DEEP)
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, (*keys, name))
        else:
            yield (
                (*keys, name),
                "[]" if isinstance(value, list) else "" if value is None else str(value)[:100],
            )
