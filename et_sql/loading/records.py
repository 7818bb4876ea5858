"""What every reader gives: numbered records, and the SQL for a field of them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import duckdb
from duckdb.sqltypes import DuckDBPyType

from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import Runner, Values, literal, quoted
from et_sql.loading import columns


@dataclass(frozen=True)
class Reject:
    source: str
    line: int | None
    reason: str

    def __str__(self) -> str:
        return f"{self.source}{f', line {self.line}' if self.line else ''}: {self.reason}"


class Records:
    """The records of one source, with their fields in columns."""

    def __init__(self, name: str, samples: dict[str, str], fields: Iterable[str] = ()) -> None:
        self.name = name
        self.samples = samples  # a value of each field, by its dotted name
        self._fields = list(fields or samples)
        self.used: set[int] = set()  # the places of the fields that have been asked for

    def field(self, name: str, shape: Any = None) -> str:
        """The SQL for a field; NULL if there is none. A list or object needs a `shape`, as in `from_json`."""
        if not (found := columns.find(name, self._fields)):
            return f"(null::{sql_type(shape or 'varchar')})"
        self.used.add(place := self._fields.index(found))
        value = f"cell_{place}"
        return f"try(from_json({value}::json, {literal(json.dumps(shape))}))" if shape else value

    def read(self, work: Pipeline) -> str:
        """A subquery with the fields asked for so far, `line`, and the `problem` of a damaged record."""
        raise NotImplementedError

    def stream(self, work: Pipeline) -> str | None:
        """Like `read`, but straight from a file that is too costly to read twice, and with no `line`."""
        return None

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        """The rejects, in order of `line`, with the file and line that a user would look at."""
        return rejects


class Table(Records):
    """The rows of a table, a query or Parquet files."""

    def __init__(self, work: Pipeline, name: str, rows: str, line: str) -> None:
        self._rows, self._line = rows, line
        relation = work.runner.relation(f"select * from {rows}")
        fields = list(_fields(zip(relation.columns, relation.types, strict=True), ()))
        self._cells = {column: cell for column, cell, _ in fields}
        leaves = {column: cell for column, cell, is_leaf in fields if is_leaf}
        texts = ", ".join(f"coalesce(any_value(nullif({cell}::varchar, '')), '')" for cell in leaves.values())
        [values] = work.runner.rows(f"select {texts} from (from {rows} limit 20) as cells")
        super().__init__(name, dict(zip(leaves, values, strict=True)), self._cells)

    def read(self, work: Pipeline) -> str:
        cells = list(self._cells.values())
        work.values.update(rows=self._rows, line=self._line, cells={n: cells[n] for n in sorted(self.used)})
        return work.subquery("table_records")


def _fields(types: Iterable[tuple[str, Any]], path: tuple[str, ...]) -> Iterable[tuple[str, str, bool]]:
    """Each column and each field of a struct: its dotted name, its SQL, and whether it has no fields."""
    for name, kind in types:
        value = quoted("cells", *path, name)
        is_struct = isinstance(kind, DuckDBPyType) and kind.id == "struct"
        yield ".".join((*path, name)), f"try(decode({value}))" if kind == "blob" else value, not is_struct
        if is_struct:
            yield from _fields(kind.children, (*path, name))


def sql_type(shape: Any) -> str:
    if isinstance(shape, dict):
        return f"struct({', '.join(f'{quoted(name)} {sql_type(inner)}' for name, inner in shape.items())})"
    return f"{sql_type(shape[0])}[]" if isinstance(shape, list) else str(shape)


def reads_cleanly(work: Pipeline, sql: str, values: Values) -> bool:
    """Try a file on another connection, where a fault does not end our transaction."""
    try:
        with work.runner.connection.cursor() as trial:
            Runner(trial, work.runner.observer).rows(sql, values, step="check the file")
    # The last is how DuckDB gives up on some large CSV files whose cells have line breaks.
    except (duckdb.DataError, duckdb.InvalidInputException, duckdb.NotImplementedException):
        return False
    return True


def file_pattern(path: object) -> str:
    """A path that DuckDB will not take for a glob."""
    return "".join(f"[{char}]" if char in "*?[" else char for char in str(path))
