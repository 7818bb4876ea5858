"""Cuts JSON into records in Python, for damaged files that DuckDB gives up on and for very small ones."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from et_sql.errors import EtSqlError
from et_sql.loading import unpacking
from et_sql.loading.options import TOO_DEEP

SCRIPT_PREFIX = re.compile(r"\s*(window\.YTD|Grailbird\.data)\.[\w.]+\s*=")  # X's archives
NO_FIELDS = "not a JSON object with the fields of a post"

_BETWEEN = re.compile(r"[\s,;\[\]]*")
_OPENING = re.compile(r"[ \t]*(?=\[?\{)")
_DECODER = json.JSONDecoder(parse_int=str)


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


def split(path: Path) -> Iterator[tuple[int, str]]:
    """Each record with the line that it starts on. A broken one reaches to where the next one opens."""
    with path.open(encoding="utf-8", errors="surrogateescape") as file:
        for line, text in _stretches(file):
            start = 0
            end = prefix.end() if (prefix := SCRIPT_PREFIX.match(text)) else 0
            while (ahead := _BETWEEN.match(text, end)) and ahead.end() < len(text):
                line += text.count("\n", start, ahead.end())
                start = ahead.end()
                try:
                    end = _DECODER.raw_decode(text, start)[1]
                except RecursionError:
                    raise EtSqlError(TOO_DEEP) from None
                except json.JSONDecodeError as error:
                    yield line, text[start : error.pos + 1]
                    break
                yield line, text[start:end]


def fault(record: bytes) -> str:
    """Why DuckDB found no fields in a record."""
    with suppress(RecursionError):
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
    first, margin = 1, None
    taken: list[str] = []
    for number, line in enumerate(lines, start=1):
        opening = _OPENING.match(line)
        if opening and margin is None:
            # After `[{` or `= [{`, the first such line is deep inside a record.
            margin = 0 if any("{" in earlier for earlier in taken) else opening.end()
        if opening and opening.end() == margin:
            yield first, "".join(taken)
            first, taken = number, []
        taken.append(line)
    yield first, "".join(taken)
