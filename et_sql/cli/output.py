"""Prints results as a table, JSON or CSV."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from et_sql.cli.terminal import plain
from et_sql.safe_text import FORMULA

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

Format = Literal["table", "json", "csv"]
FormatOption = Annotated[Format, Option("--format", help="How to print results.")]

_FORMULA = re.compile(FORMULA)
_RAW_CONTROL = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")  # those that json leaves unescaped


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def cell(value: Any, style: str = "") -> "Text":
    """Any value as text that neither rich nor the terminal will interpret."""
    from rich.text import Text

    if isinstance(value, list):
        value = ", ".join(map(str, value))
    elif isinstance(value, float):
        value = f"{value:.10g}"
    return Text("" if value is None else plain(str(value)), style)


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
    from et_sql.runner import quoted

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
        table = new_table()
        for name in relation.columns:
            table.add_column(cell(name), overflow="fold")
        for record in records(relation):
            table.add_row(*map(cell, record.values()))
        console().print(table)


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
    print(_RAW_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", _json(value)))


def _json(value: Any) -> str:
    def as_text(other: Any) -> str:
        return f"{other.isoformat()}Z" if isinstance(other, datetime) else str(other)

    return json.dumps(value, ensure_ascii=False, default=as_text)


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        value = _json(value)
    if not isinstance(value, str):
        return value
    text = plain(value, lines=True)
    return f"'{text}" if _FORMULA.match(text) else text  # or a spreadsheet would run it
