"""Chooses the file of `sql/formats/` that maps a source's records onto posts."""

import re
from collections.abc import Mapping
from functools import cache

from et_sql import templates
from et_sql.loading import columns
from et_sql.loading.options import Reading
from et_sql.loading.records import Records

_SIGNATURE = re.compile(r"^-- Recognised by: (.+)$", re.MULTILINE)


def recognise(samples: Mapping[str, str]) -> str | None:
    """The format with the longest signature that these fields satisfy."""
    values = {columns.key(name): value for name, value in samples.items()}

    def shows(sign: str) -> bool:
        name, _, pattern = sign.partition(" ~ ")
        return columns.key(name) in values and bool(re.match(pattern, values[columns.key(name)]))

    return next((path for signs, path in _signatures() if all(map(shows, signs))), None)


def mapping(records: Records, reading: Reading) -> str:
    """A SELECT on `records`. Naming one of a known format's fields has it read as a plain table."""
    named = any(columns.find(name, records.samples) for name in reading.named.values())
    if not named and (path := recognise(records.samples)):
        return templates.render(path, field=records.field, samples=records.samples)
    found = {role: records.field(name) for role, name in columns.roles(records.samples, reading).items()}
    return templates.render("formats/table.sql", found=found)


@cache
def _signatures() -> list[tuple[list[str], str]]:
    signatures = [
        (line.split(", "), path)
        for path in templates.files_in("formats").values()
        for line in _SIGNATURE.findall((templates.SQL_ROOT / path).read_text(encoding="utf-8"))
    ]
    return sorted(signatures, key=lambda signature: -len(signature[0]))
