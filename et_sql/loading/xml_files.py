"""Reads XML whose root holds one element per post, by turning each into a line of JSON."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.parsers import expat

from et_sql.errors import EtSqlError
from et_sql.loading import unpacking
from et_sql.loading.json_files import JsonRecords
from et_sql.loading.options import MAX_NESTING, MAX_RECORD_BYTES, TOO_DEEP, TOO_LARGE, Reading
from et_sql.loading.records import Reject
from et_sql.pipeline import Pipeline


class XmlRecords(JsonRecords):
    def __init__(
        self, work: Pipeline, name: str, path: Path, reading: Reading, scratch: Path, *, decoded: bool
    ) -> None:
        self._converter = _Converter("utf-8" if decoded else None)
        super().__init__(work, name, unpacking.copy(self._converter.json_lines(path), scratch), reading)

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        lines, fault = self._converter.lines, self._converter.fault
        return [
            Reject(self.name, lines[(r.line or 0) - 1], fault if fault and r.line == len(lines) else r.reason)
            for r in rejects
        ]


class _Converter:
    def __init__(self, encoding: str | None) -> None:
        self.lines: list[int] = []  # where each record starts
        self.fault: str | None = None
        self._open: list[dict[str, Any]] = []
        self._text: list[str] = []
        self._done: list[str] = []
        self._parser = expat.ParserCreate(encoding)
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text.append
        self._parser.EntityDeclHandler = self._refuse_entities

    def json_lines(self, path: Path) -> Iterator[bytes]:
        unfinished = written = 0
        try:
            with path.open("rb") as file:
                for chunk in unpacking.chunks(file):
                    self._parser.Parse(chunk)
                    unfinished = 0 if self._done else unfinished + len(chunk)
                    if unfinished > MAX_RECORD_BYTES:
                        raise EtSqlError(TOO_LARGE)
                    written += len(self._done)
                    yield "".join(self._done).encode()
                    self._done.clear()
            self._parser.Parse(b"", True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            if not (written := written + len(self._done)):
                raise EtSqlError(f"It is not sound XML: {error}.") from error
            self.fault = f"not sound XML, so nothing after it was read: {error}"
            self.lines[written:] = [self._parser.ErrorLineNumber]
            self._done.append("{}\n")
        yield "".join(self._done).encode()

    def _start(self, _name: str, attributes: dict[str, str]) -> None:
        depth = len(self._open)
        if depth == 1:
            self.lines.append(self._parser.CurrentLineNumber)
        elif depth > MAX_NESTING:
            raise EtSqlError(TOO_DEEP)
        self._open.append(attributes if depth == 1 else {})
        self._text.clear()

    def _end(self, name: str) -> None:
        children = self._open.pop()
        if len(self._open) > 1:
            self._open[-1][name.rpartition(":")[2]] = children or "".join(self._text) or None
        elif self._open:
            self._done.append(json.dumps(children) + "\n")

    def _refuse_entities(self, *_: object) -> None:
        raise EtSqlError("It declares XML entities, which et-sql never expands.")
