"""Tells what a file is by its content, and hands it to the reader for that."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from et_sql.errors import EtSqlError
from et_sql.loading import unpacking
from et_sql.loading.files import STDIN
from et_sql.loading.options import Reading
from et_sql.loading.parquet import read_parquet
from et_sql.loading.records import Records
from et_sql.pipeline import Pipeline

_JSON = re.compile(rb"\s*(\{\s*[\"}]|\[\s*[{\]\[]|window\.YTD\.|Grailbird\.data\.)|[^\n]*\}\r?\n\{\"")


def is_parquet(path: Path) -> bool:
    return path != STDIN and path.is_file() and unpacking.head(path, 4) == b"PAR1"


def unpacked(path: Path, scratch: Path) -> Path:
    """A file that can be read more than once, and is not compressed."""
    if path == STDIN:
        path = unpacking.copy(unpacking.chunks(sys.stdin.buffer), scratch)  # type: ignore[arg-type]
    elif not path.is_file():
        with path.open("rb") as pipe:
            path = unpacking.copy(unpacking.chunks(pipe), scratch)
    return unpacking.decompressed(path, scratch)


def read(work: Pipeline, name: str, path: Path, reading: Reading, scratch: Path) -> Iterator[Records]:
    """The records of an unpacked file; of each sheet, if it is a workbook. An empty file has none."""
    if is_parquet(path):
        yield from read_parquet(work, {path: name})
        return
    if unpacking.head(path, 4) == b"PK\x03\x04":
        from et_sql.loading.workbooks import read_workbook

        yield from read_workbook(name, path, reading, scratch)
        return
    text = unpacking.as_utf8(path, reading.encoding, scratch)
    start = unpacking.head(text, 2**16)
    if _JSON.match(start):
        from et_sql.loading.json_files import JsonRecords

        yield JsonRecords(work, name, text, reading, scratch)
    elif re.match(rb"\s*<[?!\w]", start):
        from et_sql.loading.xml_files import XmlRecords

        yield XmlRecords(work, name, text, reading, scratch, decoded=text != path)
    elif b"\0" in start[:64]:
        raise EtSqlError(
            "It is not Parquet, xlsx or UTF-8 text. If it is text, name its encoding with --encoding."
        )
    elif start.strip():
        from et_sql.loading.delimited import Delimited

        yield Delimited(name, text, reading, scratch)
