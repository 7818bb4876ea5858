"""Reads the sheets of an xlsx, xls or ods workbook."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from et_sql.errors import EtSqlError
from et_sql.loading.options import MAX_DOCUMENT_BYTES, Reading
from et_sql.loading.sheets import HEAD_ROWS, Row, Sheet, find_header

# A sheet is held in memory as a full rectangle of cells.
MAX_CELLS = 50_000_000


class Worksheet(Sheet):
    def __init__(self, name: str, sheet: CalamineSheet, reading: Reading, scratch: Path) -> None:
        self._sheet = sheet
        head = _head(sheet)
        super().__init__(name, head, find_header(head, reading), reading, scratch)

    def rows(self) -> Iterator[Row]:
        return islice(_rows(self._sheet), self.header.first_row, None)


def read_workbook(name: str, path: Path, reading: Reading, scratch: Path) -> Iterator[Worksheet]:
    """Each sheet whose header names the text and the time, or else the likeliest one."""
    try:
        if zipfile.is_zipfile(path):  # an xls sheet is small by its nature
            _check_size(path)
        with (
            path.open("rb") as file,
            CalamineWorkbook.from_filelike(file) as workbook,
        ):
            every = (workbook.get_sheet_by_name(tab, load_merged_cells=False) for tab in workbook.sheet_names)
            sheets = [sheet for sheet in every if sheet.height]
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise EtSqlError(f"It is not a sound workbook: {error}") from error
    fits = [find_header(_head(sheet), reading).recognised for sheet in sheets]
    chosen = [sheet for sheet, fit in zip(sheets, fits, strict=True) if fit == max(fits)]
    for sheet in chosen if 2 in fits else chosen[:1]:
        yield Worksheet(f"{name} ({sheet.name})" if len(chosen) > 1 else name, sheet, reading, scratch)


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_DOCUMENT_BYTES:
            raise EtSqlError("The workbook is larger than the limit of 1 GB unzipped. Save it as CSV.")
        cells = 0
        for member in archive.namelist():
            if member.startswith("xl/worksheets/"):
                xml = archive.read(member)
                letters = set(re.findall(rb' r="([A-Z]{1,3})\d+"[^>]*[^/>]?(?<!/)>', xml)) or {b"A"}
                width = max(sum((c - 64) * 26**n for n, c in enumerate(reversed(name))) for name in letters)
                cells += width * max(map(int, re.findall(rb'row r="(\d{1,9})"', xml)), default=1)
        if cells > MAX_CELLS:
            raise EtSqlError(
                f"The workbook spans more than the limit of {MAX_CELLS:,} cells. Save it as CSV."
            )


def _head(sheet: CalamineSheet) -> list[Row]:
    return list(islice(_rows(sheet), HEAD_ROWS))


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        yield Row(number, [cell if type(cell) is str else _text(cell) for cell in cells])


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # a spreadsheet keeps 15 digits, so a longer id shows as damaged
    return str(cell)
