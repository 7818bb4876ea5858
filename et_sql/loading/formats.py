"""Chooses the file of `sql/formats/` that maps a source's records onto posts."""

import re
from functools import cache
from typing import Any, NamedTuple

from et_sql.core import templates
from et_sql.loading import columns
from et_sql.loading.options import Reading
from et_sql.loading.records import Field, Records

_SIGNATURE = re.compile(r"^-- Recognised by: (.+)$", re.MULTILINE)


class Signature(NamedTuple):
    path: str
    signs: tuple[str, ...]


class Mapping(NamedTuple):
    sql: str  # a SELECT on `records`
    fields: list[Field]  # what it reads there as field_0, field_1 and so on
    others: list[str]  # the fields that are kept in `extra`


def recognise(samples: dict[str, str]) -> Signature | None:
    """The longest signature that these fields satisfy."""
    values = {_key(name): value for name, value in samples.items()}

    def shows(sign: str) -> bool:
        name, _, pattern = sign.partition(" ~ ")
        return _key(name) in values and bool(re.match(pattern, values[_key(name)]))

    return next((signature for signature in _signatures() if all(map(shows, signature.signs))), None)


def known_format(records: Records, reading: Reading) -> Signature | None:
    """Naming one of a known format's fields has it read as a plain table."""
    named = any(columns.find(name, records.samples) for name in reading.named.values())
    return None if named else recognise(records.samples)


def mapping(records: Records, reading: Reading) -> Mapping:
    fields: dict[str, Field] = {}

    def field(name: str, shape: Any = None) -> str:
        fields.setdefault(name, Field(name, shape))
        return f"field_{list(fields).index(name)}"

    signature = known_format(records, reading)
    roles = {} if signature else columns.roles(records.samples, reading)
    path = signature.path if signature else "formats/table.sql"
    sql = templates.render(path, field=field, samples=records.samples, roles=roles)
    read = {columns.find(name, records.samples) for name in fields}
    others = [name for name in records.samples if name not in read]
    if signature:  # what a user has added to a platform's file is a plain column
        others = [name for name in others if records.is_table and "." not in name]
    return Mapping(sql, list(fields.values()), others)


def _key(name: str) -> tuple[str, ...]:
    """The dots count: a column called user_screen_name does not make a table X's own format."""
    return tuple(map(columns.key, name.split(".")))


@cache
def _signatures() -> list[Signature]:
    signatures = [
        Signature(path, tuple(line.split(", ")))
        for path in templates.files_in("formats").values()
        for line in _SIGNATURE.findall((templates.SQL_ROOT / path).read_text(encoding="utf-8"))
    ]
    return sorted(signatures, key=lambda signature: -len(signature.signs))
