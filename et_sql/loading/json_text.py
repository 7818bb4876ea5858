"""Cuts JSON into records in Python, for the files that DuckDB cannot read as they are."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

from et_sql.errors import EtSqlError
from et_sql.loading import unpacking
from et_sql.loading.options import MAX_DOCUMENT_BYTES, TOO_DEEP

SCRIPT_PREFIX = re.compile(r"\s*(window\.YTD|Grailbird\.data)\.[\w.]+\s*=")  # X's archives
NO_FIELDS = "not a JSON object with the fields of a post"

_BETWEEN = re.compile(r"[\s,;\[\]]*")
_OPENING = re.compile(r"[ \t]*(?=\[?\{)")
_DECODER = json.JSONDecoder()


class JsonLines:
    """A scratch file with a record a line, and where each one came from."""

    def __init__(self, scratch: Path) -> None:
        self.path = unpacking.copy([], scratch)
        self.origins: list[tuple[str, int]] = []

    def add(self, name: str, records: Iterable[tuple[int, str]]) -> None:
        with self.path.open("a", encoding="utf-8", errors="surrogateescape", newline="") as file:
            for line, record in records:
                self.origins.append((name, line))
                file.write(record.replace("\n", " ") + "\n")


def split(path: Path) -> Iterator[tuple[int, str, Any]]:
    """Each record's first line, text and value. A broken one has no value, and ends at its fault."""
    with path.open(encoding="utf-8", errors="surrogateescape") as file:
        for line, text in _stretches(iter(lambda: file.readline(MAX_DOCUMENT_BYTES + 1), "")):
            start = 0
            end = prefix.end() if (prefix := SCRIPT_PREFIX.match(text)) else 0
            while (ahead := _BETWEEN.match(text, end)) and ahead.end() < len(text):
                line += text.count("\n", start, ahead.end())
                start = ahead.end()
                try:
                    value, end = _DECODER.raw_decode(text, start)
                except RecursionError:
                    raise EtSqlError(TOO_DEEP) from None
                except ValueError as error:
                    yield line, text[start : getattr(error, "pos", start) + 1], None
                    break
                yield line, text[start:end], value


def fault(record: bytes) -> str:
    """Why DuckDB found no fields in a record."""
    with suppress(RecursionError, ValueError):
        try:
            json.dumps(_DECODER.decode(record.decode()), ensure_ascii=False).encode()
        except UnicodeDecodeError:
            return "not UTF-8 text; name the encoding with --encoding"
        except UnicodeEncodeError:
            return "not valid JSON: half of a surrogate pair"
        except json.JSONDecodeError as error:
            return f"not valid JSON: {error.msg}".removesuffix(" at").removesuffix(" starting")
    return NO_FIELDS


def _stretches(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text, cut before each line that opens an object as far to the left as the first that does."""
    first, margin, taken = 1, None, StringIO()
    for number, line in enumerate(lines, start=1):
        opening = _OPENING.match(line)
        if opening and margin is None:
            # After `[{` or `= [{`, the first such line is deep inside a record.
            margin = 0 if "{" in taken.getvalue() else opening.end()
        if opening and opening.end() == margin:
            yield first, taken.getvalue()
            first, taken = number, StringIO()
        if taken.write(line) and taken.tell() > MAX_DOCUMENT_BYTES:
            raise EtSqlError("A JSON document is larger than the limit of 1 GB. Export it in parts.")
    yield first, taken.getvalue()
