"""Reads CSV. DuckDB reads a sound file; Python goes through a damaged one, to lose only its broken lines."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import file_pattern
from et_sql.errors import EtSqlError
from et_sql.loading.options import MAX_RECORD_BYTES, TOO_LARGE, Reading
from et_sql.loading.records import Reject, reads_cleanly
from et_sql.loading.sheets import HEAD_ROWS, Row, Sheet, find_header

_SEPARATORS = ",;\t|"
_DUCKDB_LINE_BYTES = 2**20  # a longer line is left to Python


class Delimited(Sheet):
    def __init__(self, name: str, path: Path, reading: Reading, scratch: Path) -> None:
        self._path = path
        heads = {mark: list(islice(split(path, mark), HEAD_ROWS)) for mark in _SEPARATORS}
        headers = {mark: find_header(head, reading) for mark, head in heads.items()}

        def fit(mark: str) -> tuple[int, int, int]:
            width = len(headers[mark].names)
            even = sum(len(row.cells) == width for row in heads[mark]) if width > 1 else 0
            return headers[mark].recognised, even, width

        self._separator = max(_SEPARATORS, key=fit)
        head, header = heads[self._separator], headers[self._separator]
        super().__init__(name, head, header, reading, scratch)
        self._lines_above = head[header.first_row].line - 1 if header.first_row < len(head) else None
        self._numbered_by_row = False

    def rows(self) -> Iterator[Row]:
        width = len(self.header.names)
        for row in islice(split(self._path, self._separator), self.header.first_row, None):
            if len(row.cells) == width or row.problem or not "".join(row.cells).strip():
                yield row
            else:
                # Programs drop empty cells from the end of a row, so a short one may still hold a post.
                cells = [] if any(row.cells[width:]) else row.cells
                yield Row(row.line, cells, f"{len(row.cells)} cells where {width} are expected")

    def _cells(self, work: Pipeline, places: list[int]) -> str:
        if self._lines_above is not None and self._lines_above <= 1 and self._duckdb_reads(work, places):
            self._numbered_by_row = True
            work.make("csv_rows")
            return work.subquery("csv_records")
        return super()._cells(work, places)

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        if not self._numbered_by_row:
            return rejects
        reasons = {reject.line: reject.reason for reject in rejects}
        rows = enumerate((row for row in self.rows() if row.cells), start=1)
        found = (Reject(self.name, row.line, reasons[number]) for number, row in rows if number in reasons)
        return list(islice(found, len(rejects)))

    def _duckdb_reads(self, work: Pipeline, places: list[int]) -> bool:
        work.values.update(
            path=file_pattern(self._path),
            separator=self._separator,
            skip=self._lines_above,
            width=len(self.header.names),
            used=places,
            limit=_DUCKDB_LINE_BYTES,
        )
        return reads_cleanly(work, f"select max(is_blank) from {work.subquery('csv_rows')}", work.values)


def split(path: Path, separator: str) -> Iterator[Row]:
    """Every row, with the line that it starts on. A quote that is never closed costs that line alone."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    lines = _lines(path)
    number = 1
    taken: list[str] = []

    def noting(source: Iterator[str]) -> Iterator[str]:
        for line in source:
            taken.append(line)
            yield line

    again: list[str] = []
    while True:
        try:
            for cells in _reader(noting(chain(again, lines)), separator):
                yield Row(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            again = taken[1:][-1:]  # the quote that ended it may open a sound cell
            for line in taken[: len(taken) - len(again)]:
                yield _alone(number, line, separator)
                number += 1
            taken.clear()


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _alone(number: int, line: str, separator: str) -> Row:
    try:
        return Row(number, next(_reader([line], separator)))
    except csv.Error:
        # Some scrapers do not double the quotes inside a cell, so only one before a separator closes it.
        mark = re.escape(separator)
        cells = re.findall(f'(?:"(.*?)"|([^"{mark}][^{mark}]*|)|(.*)){mark}', line.rstrip("\r\n") + separator)
        if not any(unclosed for _, _, unclosed in cells):
            return Row(number, [quoted or bare for quoted, bare, _ in cells])
        if separator == "\t":  # such files are often written with no quoting at all
            return Row(number, line.rstrip("\r\n").split(separator))
        return Row(number, [], "a quote is out of place or never closed")


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8", newline="") as file:
            while line := file.readline(MAX_RECORD_BYTES):
                if len(line) == MAX_RECORD_BYTES:
                    raise EtSqlError(TOO_LARGE)
                yield line
    except UnicodeDecodeError as error:
        raise EtSqlError(
            "It is not UTF-8 text. Name its encoding with --encoding; a spreadsheet saved on Windows "
            "in a Western language is windows-1252."
        ) from error
