"""Chooses the file of `sql/formats/` that maps a source's records onto posts."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from et_sql.core import templates
from et_sql.loading import columns
from et_sql.loading.options import Reading
from et_sql.loading.records import Field, Records

TABLE = "formats/table.sql"

# A column that only hints at one of a post's own is the user's too.
_HINTS = ("kind", "original_id", "privacy")


class Signature(NamedTuple):
    path: str
    signs: tuple[str, ...]


class Mapping(NamedTuple):
    sql: str  # a SELECT on `records`
    fields: list[Field]  # what it reads there as field_0, field_1 and so on
    others: list[str]  # the fields that are kept in `extra`
    reading: Reading  # the user's, with what the format settles
    account: str  # of where the text, time, id and author come from
    has_extra: bool


def recognise(samples: columns.Samples) -> Signature | None:
    """The longest signature that these fields satisfy."""
    values = {_key(name): next(filter(None, values), "") for name, values in samples.items()}

    def shows(sign: str) -> bool:
        name, _, pattern = sign.partition(" ~ ")
        return _key(name) in values and bool(re.match(pattern, values[_key(name)]))

    return next((signature for signature in _signatures() if all(map(shows, signature.signs))), None)


def known_format(records: Records, reading: Reading) -> Signature | None:
    """Naming one of a table's columns has it read as a plain table, whatever it looks like."""
    named = any(columns.find(name, records.samples) for name in reading.named.values())
    return None if named and records.is_table else recognise(records.samples)


@cache
def reads_parent(path: str | None) -> bool:
    """Whether a format needs the fields of the object around its records."""
    return any(signature.path == path and "parent." in str(signature.signs) for signature in _signatures())


def holds_replies(path: str | None) -> bool:
    """Whether any record may have others inside it, though the first ones have none."""
    return bool(path and _stated("Holds replies", path))


def mapping(records: Records, reading: Reading) -> Mapping:
    fields: dict[str, Field] = {}

    def field(name: str, shape: Any = None) -> str:
        fields.setdefault(name, Field(name, shape))
        return f"field_{list(fields).index(name)}"

    samples, known = records.samples, known_format(records, reading)
    path = known.path if known else TABLE
    if known:
        named = {role: columns.find(name, samples) for role, name in reading.named.items()}
        roles = {role: [name] for role, name in named.items() if name}
        zone = reading.input_zone or next(iter(_stated("Local time", path)), None)
        time_format = reading.time_format if records.is_table or "time" in roles else None
        reading = replace(reading, input_zone=zone, time_format=time_format)
    else:
        roles = columns.roles(samples, reading)
    context = {"field": field, "samples": samples, "roles": roles, "is_table": records.is_table}
    sql = templates.render("formats/named.sql" if known and roles else path, format=path, **context)
    read = {columns.find(name, samples) for name in fields}
    others = [name for name in samples if name not in read or any(name in roles.get(r, ()) for r in _HINTS)]
    if known:  # what a user has added to a platform's file is a plain column of a table
        others = [name for name in others if records.is_table and "." not in name]
    has_extra = bool(others or known or "extra" in roles)
    return Mapping(sql, list(fields.values()), others, reading, _account(known, roles), has_extra)


def _account(known: Signature | None, roles: dict[str, list[str]]) -> str:
    taken = {role: " or ".join(f'"{name}"' for name in names) for role, names in roles.items()}
    if "time_of_day" in taken:
        taken["time"] += f" with {taken['time_of_day']}"
    shown = [role for role in ("text", "time", "id", "author") if role in taken or not known]
    parts = [f"{role} from {taken[role]}" if role in taken else f"no {role}" for role in shown]
    return ", ".join([f"the format {Path(known.path).stem}", *parts] if known else parts)


@lru_cache(maxsize=4096)
def _key(name: str) -> tuple[str, ...]:
    """The dots count: a column called user_screen_name does not make a table X's own format."""
    return tuple(map(columns.key, name.split(".")))


def _stated(label: str, path: str) -> list[str]:
    text = (templates.SQL_ROOT / path).read_text(encoding="utf-8")
    return re.findall(f"^-- {label}: (.+)$", text, re.MULTILINE)


@cache
def _signatures() -> list[Signature]:
    signatures = [
        Signature(path, tuple(line.split(", ")))
        for path in templates.files_in("formats").values()
        for line in _stated("Recognised by", path)
    ]
    return sorted(signatures, key=lambda signature: -len(signature.signs))
