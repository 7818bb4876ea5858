"""Reads JSON: a record a line, one array, or pages of an API with the posts inside."""

import json
import re
from collections.abc import Hashable, Iterator, Sequence
from functools import reduce
from itertools import islice
from pathlib import Path
from typing import Any

from et_sql.core import templates
from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import quoted
from et_sql.errors import EtSqlError
from et_sql.loading import columns, formats, json_text, unpacking
from et_sql.loading.json_text import NO_FIELDS, JsonLines
from et_sql.loading.options import MAX_NESTING, MAX_RECORD_BYTES, TOO_DEEP, TOO_LARGE, Reading
from et_sql.loading.records import Field, Records, Reject, file_pattern, reads_cleanly, sql_type

Keys = tuple[str, ...]

_SAMPLE = 200
_SHORT_DATE = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d")


def read_json(work: Pipeline, name: str, path: Path, reading: Reading, scratch: Path) -> "JsonRecords":
    if prefix := json_text.SCRIPT_PREFIX.match(unpacking.head(path).decode("ascii", "replace")):
        with path.open("rb") as file:
            file.seek(prefix.end())
            path = unpacking.copy(unpacking.chunks(file), scratch)
    layout = _layout(path)
    # Between lines DuckDB passes over a broken record. In any other layout it stops, or loses the rest.
    check = templates.render("loading/json_check.sql")
    if layout == "newline_delimited" or reads_cleanly(work, check, _settings(path, layout)):
        return JsonRecords(work, name, path, reading, layout)
    lines = JsonLines(scratch)
    lines.add(name, json_text.split(path))
    return JsonRecords(work, name, lines, reading)


def known_kind(record: str) -> Hashable:
    """What the records of a platform's files have in common if they can be read as one file; else None."""
    envelope, listed, posts = _unwrapped([_parsed(record)], Reading(), sample=1)
    signature = formats.recognise(_samples(posts, {}))
    return signature and (signature, envelope, listed)


class JsonRecords(Records):
    is_table = False
    lines_a_file = 1

    def __init__(
        self,
        work: Pipeline,
        name: str,
        file: Path | JsonLines,
        reading: Reading,
        layout: str = "newline_delimited",
    ) -> None:
        self._path, self._origins = (file, []) if isinstance(file, Path) else (file.path, file.origins)
        self._layout = layout
        self._settings = _settings(self._path, layout)
        work.values.update(self._settings, sample=_SAMPLE)
        texts = [text for (text,) in work.rows("json_sample")]
        records = [_parsed(text) for text in texts if text]
        self._envelope, self._listed, records = _unwrapped(records, reading)
        self._keys: dict[str, Keys] = {}
        super().__init__(name, _samples(records, self._keys))
        self.files = [file for file, _ in self._origins] or self.files
        if texts and not any(isinstance(record, dict) for record in records):
            reason = json_text.fault(texts[0].encode()) if texts[0] else NO_FIELDS
            raise EtSqlError(f"No record could be read. {self.locate([Reject(name, 1, reason)])[0]}.")
        if len(records) < _SAMPLE and all(map(_is_empty_page, records)):
            self.samples = {}
        if len(records) == _SAMPLE and not self._envelope and not formats.recognise(self.samples):
            for (late,) in work.rows("json_keys"):  # such as a position, which few posts have
                if not any(keys[0] == late for keys in self._keys.values()):
                    self.samples[late], self._keys[late] = "", (late,)

    def read(self, work: Pipeline, fields: Sequence[Field], others: Sequence[str]) -> str:
        self._describe_to(work, fields, others, streamed=False)
        work.make("json_rows")
        return work.subquery("json_records")

    def stream(self, work: Pipeline, fields: Sequence[Field]) -> str | None:
        if self._listed or not formats.recognise(self.samples):
            return None
        if any(map(_SHORT_DATE.match, self.samples.values())):  # their order takes a pass of its own
            return None
        self._describe_to(work, fields, (), streamed=True)
        return work.subquery("json_records")

    def _describe_to(
        self, work: Pipeline, fields: Sequence[Field], others: Sequence[str], *, streamed: bool
    ) -> None:
        shape: Any = {}

        def value(name: str, kind: Any) -> str:
            # A field that the first records lack may still come later.
            *parents, leaf = self._keys.get(columns.find(name, self._keys) or "", name.split("."))
            reduce(lambda level, parent: level.setdefault(parent, {}), parents, shape)[leaf] = kind
            return quoted("cells", *parents, leaf)

        values = [value(field.name, field.shape or "varchar") for field in fields]
        telling = [self._envelope] if self._envelope else list(shape)
        extra = {name: value(name, "json") for name in others}
        if self._envelope:
            shape = {self._envelope: [shape] if self._listed else shape}
        work.values.update(self._settings, types={name: sql_type(inner) for name, inner in shape.items()})
        work.values.update(
            fields=values, extra=extra, telling=telling, no_fields=NO_FIELDS, streamed=streamed
        )
        work.values["envelope"] = [self._envelope, None][: bool(self._envelope) + self._listed]

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        if self._layout != "newline_delimited":
            return rejects
        located: list[Reject] = []
        with self._path.open("rb", buffering=2**20) as file:
            lines = ((number, line) for number, line in enumerate(file, start=1) if not line.isspace())
            passed = 0
            for reject in rejects:
                if ahead := (reject.line or 0) - passed:
                    number, line = next(islice(lines, ahead - 1, None), (passed + ahead, b"{}"))
                    passed += ahead
                reason = json_text.fault(line) if reject.reason == NO_FIELDS else reject.reason
                origin = self._origins[number - 1] if self._origins else (self.name, number)
                located.append(Reject(*origin, reason))
        return located


def _settings(path: Path, layout: str) -> dict[str, Any]:
    return {"path": file_pattern(path), "layout": layout, "limit": MAX_RECORD_BYTES}


def _layout(path: Path) -> str:
    """DuckDB's name for how the records are laid out."""
    if unpacking.head(path).lstrip().startswith(b"["):
        return "array"
    with path.open("rb") as file:
        for line in islice(iter(lambda: file.readline(MAX_RECORD_BYTES), b""), 20):
            if len(line) == MAX_RECORD_BYTES:
                raise EtSqlError(TOO_LARGE)
            if line.startswith(b"{") and line.rstrip().endswith(b"}") and _parsed(line):
                return "newline_delimited"
    return "unstructured"


def _parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text, parse_int=str, parse_float=str)
    except RecursionError:
        raise EtSqlError(TOO_DEEP) from None
    except ValueError:  # DuckDB allows a little more, such as a trailing comma
        return None


def _unwrapped(
    records: list[Any], reading: Reading, sample: int = _SAMPLE
) -> tuple[str | None, bool, list[Any]]:
    """The key that holds the posts if the records only wrap them, whether it holds a list, and the posts."""

    def are_posts(found: list[Any]) -> bool:
        samples = _samples(found, {})
        return bool(formats.recognise(samples) or columns.candidates("text", samples, reading))

    if are_posts(records):
        return None, False, records
    objects = [record for record in records if isinstance(record, dict)]
    for name in dict.fromkeys(name for record in objects for name in record):
        values = [record.get(name) for record in objects]
        items = [item for value in values if isinstance(value, list) for item in value[:sample]]
        if are_posts(items or values):
            return name, bool(items), items or values
    return None, False, records


def _is_empty_page(record: Any) -> bool:
    return isinstance(record, dict) and [] in map(record.get, ("posts", "statuses", "feed"))


def _samples(records: list[Any], keys: dict[str, Keys]) -> dict[str, str]:
    """A value of each field by its dotted name. The keys that lead to it are put in `keys`."""
    samples: dict[str, str] = {}
    for record in records:
        for path, value in _fields(record, ()) if isinstance(record, dict) else ():
            name = ".".join(path)
            if not samples.get(name):
                samples[name], keys[name] = "" if value is None else str(value)[:100], path
    parents = {".".join(path[:end]) for path in keys.values() for end in range(1, len(path))}
    for name in parents & samples.keys():  # null in some records, and an object in others
        del samples[name], keys[name]
    return samples


def _fields(record: dict[str, Any], path: Keys) -> Iterator[tuple[Keys, Any]]:
    if len(path) >= MAX_NESTING:
        raise EtSqlError(TOO_DEEP)
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, (*path, name))
        else:
            yield (*path, name), "[]" if isinstance(value, list) else value
