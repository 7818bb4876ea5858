"""Prints results as a table, JSON or CSV."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from decimal import Decimal
from math import isfinite
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from et_sql.cli.terminal import plain
from et_sql.safe_text import FORMULA, UNSAFE

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

Format = Literal["table", "json", "csv"]
FormatOption = Annotated[Format, Option("--format", help="How to print results.")]

_MOST_ROWS = 200
_READABLE_WIDTH = 20  # of a column: enough for a time or an id
_MOST_CHARACTERS = 1_000
_FORMULA = re.compile(FORMULA)


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def cell(value: Any, style: str = "") -> "Text":
    """Any value as text that neither rich nor the terminal will interpret, cut if it is very long."""
    from rich.text import Text

    if isinstance(value, list):
        value = ", ".join(map(str, value))
    elif isinstance(value, float):
        value = f"{value:.10g}"
    text = "" if value is None else plain(str(value))
    return Text(text[:_MOST_CHARACTERS] + "…" * (len(text) > _MOST_CHARACTERS), style)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def new_table(title: str | None = None) -> "Table":
    from rich import box
    from rich.table import Table

    return Table(
        title=cell(title, "bold") if title else None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )


def records(relation: "DuckDBPyRelation") -> Iterator[dict[str, Any]]:
    """Rows as dictionaries. Times with a zone become UTC, and a repeated column name gets a number."""
    from et_sql.core.runner import quoted

    relation = relation.project("*")
    if zoned := [
        f"timezone('UTC', {quoted(name)}) as {quoted(name)}"
        for name, kind in zip(relation.columns, relation.types, strict=True)
        if str(kind) == "TIMESTAMP WITH TIME ZONE"
    ]:
        relation = relation.project(f"* replace ({', '.join(zoned)})")
    columns = relation.columns
    for row in relation.iter_rows():
        yield dict(zip(columns, row, strict=True))


def print_rows(relation: "DuckDBPyRelation", format: Format) -> None:
    if format == "json":
        print_json(list(records(relation)))
    elif format == "csv":
        print_csv(relation.columns, (record.values() for record in records(relation)))
    else:
        rows = [list(map(cell, row.values())) for row in records(relation.limit(_MOST_ROWS + 1))]
        console().print(_fitting_table(list(map(cell, relation.columns)), rows[:_MOST_ROWS]))
        if len(rows) > _MOST_ROWS:
            print(f"These are the first {_MOST_ROWS:,} rows. JSON and CSV have all.", file=sys.stderr)


def _fitting_table(names: list["Text"], rows: list[list["Text"]]) -> "Table":
    """With a line for each value, if the columns are too many to be read side by side."""
    table = new_table()
    widths = [max(value.cell_len for value in column) for column in zip(names, *rows, strict=True)]
    if not rows or sum(min(width, _READABLE_WIDTH) + 2 for width in widths) <= console().width + 2:
        for name, width in zip(names, widths, strict=True):
            table.add_column(name, overflow="fold", no_wrap=bool(rows) and width <= _READABLE_WIDTH)
        for row in rows:
            table.add_row(*row)
        return table
    table.show_header = False
    table.add_column(style="dim", overflow="fold")
    table.add_column(overflow="fold")
    for row in rows:
        for name, value in zip(names, row, strict=True):
            table.add_row(name, value)
        table.add_row()
    return table


def print_csv(columns: Iterable[str] | None, rows: Iterable[Iterable[Any]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    if columns is not None:
        writer.writerow(map(_csv_cell, columns))
    writer.writerows(map(_csv_cell, row) for row in rows)


def print_record(record: object, format: Format) -> None:
    """One dataclass: its fields in JSON and CSV, or else its own words."""
    if format == "json":
        print_json(vars(record))
    elif format == "csv":
        print_csv(vars(record), [vars(record).values()])
    else:
        print(record)


def print_json(value: Any) -> None:
    """json leaves some characters that a terminal obeys unescaped."""
    print(re.sub(UNSAFE, lambda found: f"\\u{ord(found[0]):04x}", _json(value)))


def _json(value: Any) -> str:
    return json.dumps(_portable(value), ensure_ascii=False, default=str)


def _portable(value: Any) -> Any:
    """JSON has no times, decimals or NaN, and its keys are text."""
    match value:
        case dict():
            return {str(_portable(key)): _portable(item) for key, item in value.items()}
        case list() | tuple():
            return list(map(_portable, value))
        case datetime():
            return f"{(value.astimezone(UTC) if value.tzinfo else value).replace(tzinfo=None).isoformat()}Z"
        case Decimal() if value == int(value):
            return int(value)
        case float() | Decimal():
            return float(value) if isfinite(value) else None
    return value


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        value = _json(value)
    if not isinstance(value, str):
        return value
    text = plain(value, lines=True)
    return f"'{text}" if _FORMULA.match(text) else text  # or a spreadsheet would run it
