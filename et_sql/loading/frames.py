"""Reads a pandas or Polars data frame, an Arrow table or a DuckDB relation."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Protocol

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.errors import EtSqlError
from et_sql.loading.records import Table

NAME = "the data frame"


class Frame(Protocol):
    @property
    def columns(self) -> Any: ...


@dataclass
class _Stream:
    """DuckDB would need pyarrow to read a Polars frame, but not to read the stream that the frame offers."""

    frame: Any

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.frame.__arrow_c_stream__(requested_schema)


@contextmanager
def read_frame(work: Pipeline, frame: Frame) -> Iterator[Table]:
    if not hasattr(frame, "columns"):
        raise EtSqlError(
            f"It is a {type(frame).__name__}. Give each file or frame as an argument of its own."
        )
    connection, view = work.runner.connection, f"et_frame_{secrets.token_hex(8)}"
    is_polars = type(frame).__module__ == "polars.dataframe.frame"
    connection.register(view, _Stream(frame) if is_polars else frame)
    try:
        yield Table(work, NAME, view, "row_number() over ()")
    finally:
        with suppress(duckdb.TransactionException):  # an aborted transaction takes the view with it
            connection.unregister(view)
