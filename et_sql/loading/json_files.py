"""Reads JSON. DuckDB reads a file of like records as it is; Python first sorts out those of any other."""

import json
import re
from collections.abc import Hashable, Sequence
from functools import reduce
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from et_sql.core import templates
from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import file_pattern, literal, quoted
from et_sql.errors import EtSqlError
from et_sql.loading import columns, formats, json_text, unpacking
from et_sql.loading.json_levels import Finder, Level, samples_of
from et_sql.loading.json_text import NO_FIELDS, JsonLines
from et_sql.loading.options import MAX_RECORD_BYTES, SAMPLE, TOO_DEEP, NoPosts, Reading
from et_sql.loading.records import Field, Records, Reject, reads_cleanly, sql_type

Sorted = dict[
    tuple[str | None, Reading, Hashable], JsonLines
]  # by mapping, options and what else sets them apart

_LINES = "newline_delimited"
_SHORT_DATE = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d")


def read_json(work: Pipeline, name: str, path: Path, reading: Reading, scratch: Path) -> list[Records]:
    if records := _directly(work, name, path, reading, scratch):
        return [records]
    kinds: Sorted = {}
    sort_out(name, path, reading, scratch, kinds)
    return [JsonRecords(work, name, lines) for lines in kinds.values()]


def _directly(work: Pipeline, name: str, path: Path, reading: Reading, scratch: Path) -> Records | None:
    """None unless the file is sound, and has posts of one kind at one level."""
    if prefix := json_text.SCRIPT_PREFIX.match(unpacking.head(path).decode("ascii", "replace")):
        with path.open("rb") as file:
            file.seek(prefix.end())
            path = unpacking.copy(unpacking.chunks(file), scratch)
    layout = _layout(path)
    # Between lines DuckDB passes over a broken record. In any other layout it stops, or loses the rest.
    check = templates.render("loading/json_check.sql")
    if layout != _LINES and not reads_cleanly(work, check, _settings(path, layout)):
        return None
    finder = Finder(first := _first(work, path, layout), reading)
    places = {(level, kind) for level, kind, _ in finder.first if kind} or {((), formats.TABLE)}
    if layout == _LINES and len(first) == SAMPLE and finder.first:  # two files may have been run together
        last = map(_parsed, unpacking.tail(path, 2**16).splitlines()[1:])
        places |= {(level, kind) for value in last for level, kind, _ in finder.within(value) if kind}
    level, kind = places.pop()
    if (
        places
        or first == [None]
        or level[:1] == (None,)
        or formats.reads_parent(kind)
        or formats.holds_replies(kind)
        or (level and finder.is_document)
    ):
        return None
    first = [found.record for found in finder.first] if level else first
    return JsonRecords(work, name, path, layout, level, first)


def sort_out(
    name: str, path: Path, reading: Reading, scratch: Path, into: Sorted, beside: Sequence[Path] = ()
) -> None:
    """Add each record to the lines of its kind. The contents of side files go before, as one record."""
    values = json_text.split(path)
    first = list(islice(values, SAMPLE))
    finder = Finder([value for _, _, value in first], reading)
    records = (
        (kind, number if finder.is_document and level else line, json.dumps(record) if level else text)
        for line, text, value in chain(first, values)
        for number, (level, kind, record) in enumerate(finder.records(value), start=1)
    )
    side = [value for file in beside for _, _, value in json_text.split(file)]
    for kind, run in groupby(records, key=lambda record: record[0]):
        # Plain files each have their own columns, and side files speak for their own folder.
        apart = name if kind == formats.TABLE else side and Path(name).parent
        if (group := (kind, reading, apart or None)) not in into:
            into[group] = JsonLines(scratch)
        if side and kind != formats.TABLE:
            into[group].add(name, [(1, json.dumps({"beside": side}))])
        into[group].add(name, (record[1:] for record in run))


class JsonRecords(Records):
    is_table = False
    lines_a_file = 1

    def __init__(
        self,
        work: Pipeline,
        name: str,
        file: Path | JsonLines,
        layout: str = _LINES,
        level: Level = (),
        first: list[Any] | None = None,
    ) -> None:
        """The posts lie at `level` in each record. The `first` of them may have been read already."""
        self._path, self._origins = (file, []) if isinstance(file, Path) else (file.path, file.origins)
        self._layout, self._level = layout, level
        records = (first or _first(work, self._path, layout))[:SAMPLE]
        samples, self._keys = samples_of(records)
        super().__init__(name, samples)
        self.files = [file for file, _ in self._origins] or self.files
        if records and not any(isinstance(record, dict) for record in records):
            [reject] = self.locate([Reject(name, 1, NO_FIELDS)])
            raise (NoPosts if reject.reason == NO_FIELDS else EtSqlError)(
                f"No record could be read. {reject}."
            )
        if len(records) < SAMPLE and all(map(_is_empty_page, records)):
            self.samples = {}
        if len(records) == SAMPLE and not level and not formats.recognise(samples):
            for (late,) in work.rows("json_keys"):  # such as a position, which few posts have
                if not any(keys[0] == late for keys in self._keys.values()):
                    samples[late], self._keys[late] = [""] * len(next(iter(samples.values()), ())), (late,)

    def read(self, work: Pipeline, fields: Sequence[Field], others: Sequence[str]) -> str:
        self._describe_to(work, fields, others, streamed=False)
        work.make("json_rows")
        return work.subquery("json_records")

    def stream(self, work: Pipeline, fields: Sequence[Field]) -> str | None:
        if None in self._level or not formats.recognise(self.samples):
            return None
        if any(_SHORT_DATE.match(values[0]) for values in self.samples.values()):  # their order takes a pass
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
            level = reduce(lambda level, parent: level.setdefault(parent, {}), parents, shape)
            if level == "json":  # the mapping reads the whole object
                return f"({quoted('cells', *parents)} ->> {literal(leaf)})"
            level[leaf] = kind
            return quoted("cells", *parents, leaf)

        values = [value(field.name, field.shape or "varchar") for field in fields]
        telling = self._level[:1] or list(shape)
        # DuckDB cannot tell apart keys that differ only in case.
        spelt = {name.lower(): name for name in [*reversed(others), *(field.name for field in fields)]}
        extra = {name: value(name, "json") for name in others if name and spelt[name.lower()] == name}
        for key in reversed(self._level):
            shape = [shape] if key is None else {key: shape}
        work.values.update(_settings(self._path, self._layout), envelope=self._level, streamed=streamed)
        work.values.update(fields=values, extra=extra, telling=telling, no_fields=NO_FIELDS)
        work.values["types"] = {name: sql_type(inner) for name, inner in shape.items()}

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        if self._layout != _LINES:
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


def _first(work: Pipeline, path: Path, layout: str) -> list[Any]:
    work.values.update(_settings(path, layout), sample=SAMPLE)
    return [_parsed(text or "") for (text,) in work.runner.rows(work.render("json_sample").sql, work.values)]


def _layout(path: Path) -> str:
    """DuckDB's name for how the records are laid out."""
    if unpacking.head(path).lstrip().startswith(b"["):
        return "array"
    with path.open("rb") as file:
        for line in islice(iter(lambda: file.readline(MAX_RECORD_BYTES), b""), 20):
            if line.startswith(b"{") and line.rstrip().endswith(b"}") and _parsed(line):
                return _LINES
    return "unstructured"


def _parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text, parse_int=str, parse_float=str)
    except RecursionError:
        raise EtSqlError(TOO_DEEP) from None
    except ValueError:  # DuckDB allows a little more, such as a trailing comma
        return None


def _is_empty_page(record: Any) -> bool:
    return isinstance(record, dict) and [] in map(record.get, ("posts", "statuses", "feed"))
