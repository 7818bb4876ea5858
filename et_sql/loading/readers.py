"""Tells what a file is by its content, and hands it to the reader for that."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from et_sql.core.pipeline import Pipeline
from et_sql.errors import EtSqlError
from et_sql.loading import unpacking
from et_sql.loading.delimited import Delimited
from et_sql.loading.files import STDIN
from et_sql.loading.json_files import read_json
from et_sql.loading.options import Reading
from et_sql.loading.parquet import read_parquet
from et_sql.loading.records import Records

# The first line may be something else: a heading, or the end of a record in a file that was split.
_JSON = re.compile(rb"\s*(\[\s*[{\]\[]|window\.YTD\.|Grailbird\.data\.)|([^\n]*\n)?\s*(\[\s*)?\{\s*[\"}]")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def is_parquet(path: Path) -> bool:
    return path != STDIN and path.is_file() and unpacking.head(path, 4) == b"PAR1"


def is_json(path: Path) -> bool:
    return bool(_JSON.match(unpacking.head(path, 2**16).removeprefix(codecs.BOM_UTF8)))


def read(work: Pipeline, name: str, path: Path, reading: Reading, scratch: Path) -> Iterator[Records]:
    """The records of an unpacked file; of each sheet, if it is a workbook. An empty file has none."""
    if is_parquet(path):
        yield from read_parquet(work, {path: name})
        return
    if unpacking.head(path, 4) in _WORKBOOKS:
        from et_sql.loading.workbooks import read_workbook

        yield from read_workbook(name, path, reading, scratch)
        return
    if unpacking.head(path, 12)[8:] == b"DUCK":
        raise EtSqlError("It is a DuckDB database. Name it with --db or, for a --table in it, with --source.")
    text = unpacking.as_utf8(path, reading.encoding, scratch)
    start = unpacking.head(text, 2**16)
    if is_json(text):
        yield from read_json(work, name, text, reading, scratch)
    elif re.match(rb"\s*<[?!\w]", start):
        from et_sql.loading.xml_files import FEED, XmlRecords, read_feed

        encoding = "utf-8" if text != path else None  # or else the one that it declares
        if FEED.match(start):
            yield read_feed(work, name, text, scratch, encoding)
        else:
            yield XmlRecords(name, text, reading, scratch, encoding)
    elif start[:512].count(b"\0") > 4:
        raise EtSqlError(
            "It is not Parquet, a workbook or UTF-8 text. If it is text, name its encoding with --encoding."
        )
    elif start.strip():
        yield Delimited(name, text, reading, scratch)
