"""Chooses the file of `sql/formats/` that maps a source's records onto posts."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from et_sql.core import templates
from et_sql.loading import columns
from et_sql.loading.options import Reading
from et_sql.loading.records import Records

_SIGNATURE = re.compile(r"^-- Recognised by: (.+)$", re.MULTILINE)


class Signature(NamedTuple):
    path: str
    signs: tuple[str, ...]


def recognise(samples: Mapping[str, str]) -> Signature | None:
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


def mapping(records: Records, reading: Reading) -> str:
    """A SELECT on `records`."""
    if signature := known_format(records, reading):
        return templates.render(signature.path, field=records.field, samples=records.samples)
    found = {role: records.field(name) for role, name in columns.roles(records.samples, reading).items()}
    return templates.render("formats/table.sql", found=found)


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
