"""The one place that executes SQL, so that progress, timing and `explain` see every step."""

import re
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from numbers import Integral
from typing import Any

import duckdb

from et_sql.core.results import held
from et_sql.core.standard_settings import standard_settings
from et_sql.runner import Observer

Values = Mapping[str, Any]

# Comments, strings and quoted names are matched first, so that a `$word` inside them is passed over.
_PARAMETER = re.compile(r"""--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|\$(\w+)""", re.DOTALL)


class Runner:
    """Runs SQL on one connection. `values` may hold more than a statement names as `$parameters`."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, observer: Observer) -> None:
        self.connection = connection
        self.observer = observer
        self.trusts_settings = False  # whether the connection is known to have the standard settings
        self.macros: dict[str, str] = {}  # the temporary ones, which another connection has to define again
        self.helpers: list[Runner] = []  # those that are working for this one, and stop with it

    def rows(self, sql: str, values: Values | None = None, *, step: str | None = None) -> list[Any]:
        """Run a statement and return its rows. Naming a `step` shows it to the observer."""
        bound = bound_values(sql, values)
        with self._standard_settings(), self.observed(step, sql, bound):
            try:
                return self.connection.execute(sql, bound or None).fetchall()
            except RuntimeError as error:
                if str(error) == "Query interrupted":  # DuckDB's form of Ctrl-C, which is no fault in a file
                    raise KeyboardInterrupt from None
                raise

    def value(self, sql: str, values: Values | None = None, *, step: str | None = None) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, values, step=step)
        return rows[0][0] if rows else None

    def count(self, table: str) -> int:
        return int(self.value(f"select count(*) from {table}"))

    def relation(self, sql: str, values: Values | None = None) -> duckdb.DuckDBPyRelation:
        """A result for the caller to hold."""
        with self._standard_settings():
            return held(self.lazy_relation(sql, values))

    def lazy_relation(self, sql: str, values: Values | None = None) -> duckdb.DuckDBPyRelation:
        """A query that has not run: for its columns and types, or to read inside a transaction."""
        return self.connection.sql(sql, params=bound_values(sql, values) or None)

    def users_statement(self, sql: str, values: Values) -> duckdb.DuckDBPyRelation | None:
        """Run the user's own SQL under their own settings, which it may change."""
        self.trusts_settings = False
        rows: duckdb.DuckDBPyRelation | None = self.lazy_relation(sql, values)
        return None if rows is None else held(rows)

    def interrupt(self) -> None:
        """For another thread to call."""
        for helper in list(self.helpers):
            helper.interrupt()
        with suppress(duckdb.ConnectionException):  # it has just been closed
            self.connection.interrupt()

    def only_reads(self, sql: str) -> bool:
        return all(
            part.type == duckdb.StatementType.SELECT for part in self.connection.extract_statements(sql)
        )

    @contextmanager
    def function(self, name: str, udf: Callable[..., Any], types: list[Any], result: str) -> Iterator[None]:
        """Let SQL call `udf` as `name` inside the block. No closure: DuckDB crashes once Python frees it."""
        # A connection cannot register again a name that a rollback took away, so `name` is a macro.
        registered = f"et_work_{secrets.token_hex(4)}"
        arguments = ", ".join(f"argument_{number}" for number in range(len(types)))
        self.connection.create_function(registered, udf, types, result, side_effects=True)
        try:
            self.define(name, f"({arguments}) as {registered}({arguments})")
            yield
        finally:
            self.macros.pop(name, None)
            with suppress(duckdb.Error):  # in an aborted transaction, the rollback removes them
                self.rows(f"drop macro if exists temp.main.{name}")
                self.connection.remove_function(registered)

    def define(self, macro: str, definition: str) -> None:
        if self.macros.get(macro) != definition:
            self.rows(f"create or replace temp macro {macro}{definition}")
            self.macros[macro] = definition

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block or none of it. Inside an open transaction, the user's too, it joins that one."""
        with self._standard_settings():
            if self.in_transaction():
                yield
                return
            self.connection.begin()
            try:
                yield
                self.connection.commit()
            except BaseException:
                with suppress(duckdb.Error):  # a failed commit has rolled back already
                    self.connection.rollback()
                raise

    @contextmanager
    def _standard_settings(self) -> Iterator[None]:
        if self.trusts_settings:
            yield
            return
        with standard_settings(self.connection):
            self.trusts_settings = True
            try:
                yield
            finally:
                self.trusts_settings = False

    def in_transaction(self) -> bool:
        # A second BEGIN would abort the open transaction, so compare ids instead.
        return bool(self.value("select txid_current()") == self.value("select txid_current()"))

    @contextmanager
    def observed(self, step: str | None, sql: str, values: Values) -> Iterator[None]:
        """Show the block to the observer as a step."""
        if step is None:
            yield
            return
        self.observer.step_started(step, sql, values)
        started = time.perf_counter()
        yield
        self.observer.step_finished(step, time.perf_counter() - started)


def parameters_of(sql: str) -> set[str]:
    return set(_PARAMETER.findall(sql)) - {""}


def bound_values(sql: str, values: Values | None) -> dict[str, Any]:
    """The values that `sql` names. DuckDB refuses any others."""
    if not values:
        return {}
    return {name: _plain(values[name]) for name in sorted(parameters_of(sql)) if name in values}


def _plain(value: Any) -> Any:
    """DuckDB cannot bind NumPy's integers, and an id that is taken from a data frame is one."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, int) else value


def script(statements: Iterable[str]) -> str:
    """Several statements as one. Any of them may end in a comment."""
    return "\n;\n".join(statements)


def quoted(*names: str) -> str:
    """A qualified SQL name. Written out because importing sqlglot would slow every command's start."""
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def literal(text: str) -> str:
    """A SQL string, for the few statements that take no parameters, such as COMMENT and CREATE VIEW."""
    return "'" + text.replace("'", "''") + "'"


def file_pattern(path: object) -> str:
    """A path that DuckDB will not take for a glob."""
    return "".join(f"[{char}]" if char in "*?[" else char for char in str(path))
