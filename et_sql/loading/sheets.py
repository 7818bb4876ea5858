"""What CSV files and spreadsheets share: rows of cells under a header that has to be found."""

import json
import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import file_pattern
from et_sql.loading import columns
from et_sql.loading.options import MAX_RECORD_BYTES, NoPosts, Reading
from et_sql.loading.records import Records

HEAD_ROWS = 50
_DATE = re.compile(r"\d:\d\d|\d[-/.]\d+[-/.]\d|^\d{10,}$")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    problem: str | None = None


@dataclass(frozen=True)
class Header:
    names: list[str]
    first_row: int  # the place, among the rows, of the first one under it
    recognised: int  # how many of the text and the time it names


def find_header(rows: Sequence[Row], reading: Reading) -> Header:
    """The first row that names the text and the time, or else the first that is not a title."""
    for needed in (2, 1):
        for place, row in enumerate(rows):
            found = sum(
                bool(columns.candidates(role, row.cells, reading, loose=needed == 2))
                for role in ("text", "time")
            )
            numbered = reading.named.get("text", "").isdecimal()
            if found >= needed and not (numbered and found == 1) and not _holds_data(row):
                return Header(_names(row.cells), place + 1, found)
    filled = [sum(map(bool, row.cells)) for row in rows]
    place = next(place for place, count in enumerate(filled) if count * 2 > max(filled) or not any(filled))
    if _holds_data(rows[place]):
        return Header([str(number + 1) for number in range(len(rows[place].cells))], place, 0)
    return Header(_names(rows[place].cells), place + 1, 0)


class Sheet(Records):
    """Rows that Python has cut into cells."""

    def __init__(
        self, name: str, head: Sequence[Row], header: Header, reading: Reading, scratch: Path
    ) -> None:
        if header.names[:1] == ["1"] and not header.recognised and "text" not in reading.named:
            cells = enumerate(head[header.first_row].cells[:12], start=1)
            shown = ", ".join(f"{number}={cell[:30]!r}" for number, cell in cells)
            raise NoPosts(
                "There is no header. Give the columns by number with --text and --time, and if you like "
                f"--id and --author. The first row is: {shown}."
            )
        body = [row.cells for row in head[header.first_row :] if row.cells]
        samples = {
            column: ["".join(cells[place : place + 1]).strip()[:100] for cells in body]
            for place, column in enumerate(header.names)
        }
        super().__init__(name, samples)
        self.header = header
        self._scratch = scratch

    def rows(self) -> Iterator[Row]:
        """The rows under the header."""
        raise NotImplementedError

    def _cells(self, work: Pipeline, places: list[int]) -> str:
        return staged(work, self.rows(), places, self._scratch)


def staged(work: Pipeline, rows: Iterable[Row], used: Sequence[int], scratch: Path) -> str:
    """A table of the rows that are not empty, with the cells at the places `used`."""
    path = scratch / secrets.token_hex(8)
    encode = json.JSONEncoder(ensure_ascii=False).encode
    with path.open("w", encoding="utf-8") as file:
        for line, cells, problem in rows:
            if problem or "".join(cells).strip():
                kept = [cells[place] if place < len(cells) else "" for place in used]
                file.write(encode({"line": line, "problem": problem, "cells": kept}) + "\n")
    work.values.update(path=file_pattern(path), used=used, limit=MAX_RECORD_BYTES)
    work.make("sheet_records")
    return work.table("sheet_records")


def _holds_data(row: Row) -> bool:
    return any(_DATE.search(cell[:100]) for cell in row.cells)


def _names(cells: Iterable[str]) -> list[str]:
    """Every column gets a name of its own. Spaces, which `columns.key` ignores, set repeats apart."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, start=1):
        name = cell.strip() or f"({number})"
        while name in names:
            name += " "
        names[name] = None
    return list(names)
