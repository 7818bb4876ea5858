"""The connection, schema and observer that every part of `Engine` shares."""

from contextlib import ExitStack
from os import PathLike
from os.path import lexists
from pathlib import Path
from typing import Self

import duckdb

from et_sql.core.connecting import cannot_open, connect
from et_sql.core.runner import Runner, literal, quoted
from et_sql.core.store import Store
from et_sql.errors import Busy, EtSqlError
from et_sql.runner import Observer

Database = duckdb.DuckDBPyConnection | str | PathLike[str] | None

_HEADER_BYTES = 3 * 4096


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

        `read_only`, `memory_limit` and `threads` are for a database that is opened here.
        """
        if not schema:
            raise EtSqlError("The schema needs a name.")
        is_ours = not isinstance(database, duckdb.DuckDBPyConnection)
        self._new_file: Path | None = None
        with ExitStack() as resources:
            if not isinstance(database, duckdb.DuckDBPyConnection):
                self._new_file = Path(database).absolute() if database and not lexists(database) else None
                limits = {"memory_limit": memory_limit, "threads": threads}
                connection = connect(resources, database, schema, read_only, limits)
            elif read_only or memory_limit or threads:
                raise EtSqlError("Set read_only, memory_limit and threads on your own connection, not here.")
            else:
                connection = database
            self.observer = observer or Observer()
            self.runner = Runner(connection, self.observer)
            self.store = Store(self.runner, schema)
            self.runner.trusts_settings = self.store.is_opened_here = is_ours
            self.store.may_limit_memory = is_ours and not memory_limit
            resources.callback(self.store.close)
            if database is not None:
                self._attach_source()
            self._resources = resources.pop_all()

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """DuckDB's own connection, for SQL of yours."""
        self.runner.trusts_settings = False
        return self.runner.connection

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        self.close()
        if fault and self._new_file:
            remove_if_unused(self._new_file, self.store.schema)

    def close(self) -> None:
        """Close the database, unless the connection is your own."""
        self._resources.close()

    def _attach_source(self) -> None:
        """Posts that stay in another database are read through it. The results open without it."""
        source = self.store.settings("source") if self.store.exists() else {}
        if source.get("database"):
            try:
                attach(self.store, source["database"], source["catalog"])
            except EtSqlError as error:
                self.observer.note(f"The posts cannot be read. {error}")
        elif source and not source["rows"] and not Path(source["name"]).exists():
            self.observer.note(
                f"The posts cannot be read: {source['name']} is gone. Put it, or a link, back."
            )


def attach(store: Store, file: str | PathLike[str], name: str | None = None) -> str:
    """Open another database for reading, unless it is open already, and give its name in SQL."""
    path = Path(file).resolve()
    attached = dict(store.runner.rows("select lower(database_name), path from duckdb_databases()"))
    name = name or path.stem
    while name.lower() in {*attached, store.schema.lower(), "main"}:
        name += "_source"
    try:
        if not any(other and Path(other).resolve() == path for other in attached.values()):
            store.runner.rows(f"attach {literal(str(path))} as {quoted(name)} (type duckdb, read_only)")
    except duckdb.Error as error:
        raise cannot_open(file, error) from error
    opened = store.runner.rows("select database_name, path from duckdb_databases() where path is not null")
    return next(str(name) for name, other in opened if Path(other).resolve() == path)


def remove_if_unused(file: Path, schema: str) -> None:
    """For a new database whose first job failed: it stays only if something was stored there."""
    if file.is_file() and _is_unused(file, schema):
        file.unlink()
        Path(f"{file}.wal").unlink(missing_ok=True)


def _is_unused(file: Path, schema: str) -> bool:
    """Whether a database has no posts and no one else's tables, or was never made whole."""
    try:
        with Session(file, schema=schema, read_only=True) as session:
            store, rows = session.store, session.runner.rows
            others = "from information_schema.tables where lower(table_schema) != lower($schema)"
            if rows(others, {"schema": schema}) or not all(store.objects().values()):
                return False
            return not (
                store.exists() and (store.settings("source") or rows(f"from {store.table('posts')} limit 1"))
            )
    except Busy:
        return False
    except (EtSqlError, duckdb.Error):
        return file.stat().st_size < _HEADER_BYTES
