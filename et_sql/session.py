"""The connection, schema and observer that every part of `Engine` shares."""

from os import PathLike, fspath
from tempfile import TemporaryDirectory
from typing import Any, Self

import duckdb

from et_sql import templates
from et_sql.errors import EtSqlError
from et_sql.runner import Observer, Runner
from et_sql.store import Store

Database = duckdb.DuckDBPyConnection | str | PathLike[str] | None


class Session:
    def __init__(
        self,
        database: Database = None,
        *,
        schema: str = "et",
        read_only: bool = False,
        memory_limit: str | None = None,
        threads: int | None = None,
        observer: Observer | None = None,
    ) -> None:
        """Work on your own connection, on a database file, or with neither in a scratch database.

        `read_only`, `memory_limit` and `threads` are for a database that is opened here. The settings of
        your own connection are left alone.
        """
        if not schema:
            raise EtSqlError("The schema needs a name.")
        self._owns_connection = not isinstance(database, duckdb.DuckDBPyConnection)
        self._spill: TemporaryDirectory[str] | None = None
        if isinstance(database, duckdb.DuckDBPyConnection):
            self.connection = database
        else:
            self.connection = self._connect(database, read_only, memory_limit, threads)
        self.observer = observer or Observer()
        self.runner = Runner(self.connection, self.observer)
        self.store = Store(self.runner, schema)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the database, unless the connection is your own."""
        if self._owns_connection:
            self.connection.close()
        if self._spill:
            self._spill.cleanup()

    def read(self, name: str, /, **values: Any) -> duckdb.DuckDBPyRelation:
        """Run a file of `sql/queries/` on the stored results."""
        self.store.require()
        sql = templates.render(f"queries/{name}.sql", stored=self.store.table, **values)
        return self.runner.relation(sql, values)

    def _connect(
        self, path: str | PathLike[str] | None, read_only: bool, memory_limit: str | None, threads: int | None
    ) -> duckdb.DuckDBPyConnection:
        config: dict[str, Any] = {"autoinstall_known_extensions": False}
        if path is None:
            # Left to itself, DuckDB would spill into the working folder.
            self._spill = TemporaryDirectory(prefix="et-sql-")
            config["temp_directory"] = self._spill.name
        if memory_limit:
            config["memory_limit"] = memory_limit
        if threads:
            config["threads"] = threads
        try:
            connection = duckdb.connect(fspath(path or ":memory:"), read_only=read_only, config=config)
        except duckdb.Error as error:
            raise EtSqlError(f"Cannot open {path or 'a scratch database'}: {error}") from error
        connection.execute("set enable_progress_bar = false; set TimeZone = 'UTC'")
        return connection
