"""What every reader gives: numbered records, with the fields that are asked of them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import duckdb
from duckdb.sqltypes import DuckDBPyType

from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import Runner, Values, quoted
from et_sql.loading import columns
from et_sql.loading.options import SAMPLE

# A list shows as [], as it does in the samples of JSON.
_SAMPLE_OF = "if(suffix(typeof({0}), '[]'), '[]', coalesce(left({0}::varchar, 100), ''))"


@dataclass(frozen=True)
class Reject:
    source: str
    line: int | None
    reason: str

    def __str__(self) -> str:
        return f"{self.source}{f', line {self.line}' if self.line else ''}: {self.reason}"


class Field(NamedTuple):
    name: str  # dotted, if it lies in an object
    shape: Any = None  # of a list or an object, as in `from_json`

    @property
    def type(self) -> str:
        return sql_type(self.shape or "varchar")

    @property
    def structure(self) -> str:
        return json.dumps(self.shape)


class Records:
    """The records of one source."""

    is_table = True  # so that a user may have added columns to it
    lines_a_file = 2**40  # `line` runs through this many numbers for each of `files`

    def __init__(self, name: str, samples: columns.Samples, names: Iterable[str] = ()) -> None:
        self.name = name
        self.files = [name]  # several, if they are read together
        self.samples = samples
        self._places = {name: place for place, name in enumerate(names or samples)}

    def read(self, work: Pipeline, fields: Sequence[Field], others: Sequence[str]) -> str:
        """A subquery with `field_0` and so on, the `others` in `extra`, `line`, and a record's `problem`."""
        places = [self._place(field.name) for field in fields]
        extra = {name: self._places[name] for name in others}
        rows = self._cells(work, sorted({place for place in (*places, *extra.values()) if place is not None}))
        work.values.update(cell_rows=rows, fields=fields, places=places, extra=extra)
        return work.subquery("record_fields")

    def stream(self, work: Pipeline, fields: Sequence[Field]) -> str | None:
        """Like `read`, but straight from a file that is too costly to read twice, and with no `line`."""
        return None

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        """The rejects, in order of `line`, with the file and line that a user would look at."""
        return rejects

    def _place(self, name: str) -> int | None:
        return self._places[found] if (found := columns.find(name, self._places)) else None

    def _cells(self, work: Pipeline, places: list[int]) -> str:
        """A table or subquery with `line`, `problem`, and `cell_N` for each of the places."""
        raise NotImplementedError


class Table(Records):
    """The rows of a table, a query or Parquet files."""

    def __init__(self, work: Pipeline, name: str, rows: str, line: str) -> None:
        self._rows, self._line = rows, line
        relation = work.runner.lazy_relation(f"select * from {rows}")
        fields = list(_fields(zip(relation.columns, relation.types, strict=True), ()))
        self._values = {column: cell for column, cell, _ in fields}
        leaves = {column: cell for column, cell, is_leaf in fields if is_leaf}
        texts = ", ".join(_SAMPLE_OF.format(cell) for cell in leaves.values())
        first = work.runner.rows(f"select {texts} from (from {rows} limit {SAMPLE}) as cells")
        super().__init__(
            name, {leaf: [row[n] for row in first] for n, leaf in enumerate(leaves)}, self._values
        )

    def _cells(self, work: Pipeline, places: list[int]) -> str:
        cells = list(self._values.values())
        work.values.update(rows=self._rows, line=self._line, cells={n: cells[n] for n in places})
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
