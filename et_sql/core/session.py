"""The connection, schema and observer that every part of `Engine` shares."""

from contextlib import suppress
from os import PathLike, fspath
from os.path import lexists
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import duckdb

from et_sql.core import templates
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

        `read_only`, `memory_limit` and `threads` are for a database that is opened here. The settings of
        your own connection are left alone.
        """
        if not schema:
            raise EtSqlError("The schema needs a name.")
        self._owns_connection = not isinstance(database, duckdb.DuckDBPyConnection)
        self._spill: TemporaryDirectory[str] | None = None
        self._new_file: Path | None = None
        if isinstance(database, duckdb.DuckDBPyConnection):
            self.connection = database
        else:
            self._new_file = Path(database).absolute() if database and not lexists(database) else None
            self.connection = self._connect(database, schema, read_only, memory_limit, threads)
        self.observer = observer or Observer()
        self.runner = Runner(self.connection, self.observer)
        self.store = Store(self.runner, schema)
        if database is not None:
            self._attach_source()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        self.close()
        if fault and self._new_file:
            remove_if_unused(self._new_file, self.store.schema)

    def close(self) -> None:
        """Close the database, unless the connection is your own."""
        self.store.close()
        if self._owns_connection:
            self.connection.close()
        if self._spill:
            self._spill.cleanup()

    def read(self, name: str, /, **values: Any) -> duckdb.DuckDBPyRelation:
        """Run a file of `sql/store/queries/` on the stored results."""
        self.store.require()
        sql = templates.render(f"store/queries/{name}.sql", stored=self.store.table, **values)
        return self.runner.relation(sql, values)

    def attach(self, file: str | PathLike[str], name: str | None = None) -> str:
        """Open another database for reading, unless it is open already, and give its name in SQL."""
        path = Path(file).resolve()
        attached = dict(self.runner.rows("select lower(database_name), path from duckdb_databases()"))
        name = name or path.stem
        while name.lower() in {*attached, self.store.schema.lower(), "main"}:
            name += "_source"
        try:
            if not any(other and Path(other).resolve() == path for other in attached.values()):
                self.runner.rows(f"attach {literal(str(path))} as {quoted(name)} (type duckdb, read_only)")
        except duckdb.Error as error:
            raise _cannot_open(file, error) from error
        opened = self.runner.rows("select database_name, path from duckdb_databases() where path is not null")
        return next(str(name) for name, other in opened if Path(other).resolve() == path)

    def _attach_source(self) -> None:
        """Posts that stay in another database are read through it. The results open without it."""
        source = self.store.settings("source") if self.store.exists() else {}
        if source.get("database"):
            try:
                self.attach(source["database"], source["catalog"])
            except EtSqlError as error:
                self.observer.note(f"The posts cannot be read. {error}")
        elif source and not source["rows"] and not Path(source["name"]).exists():
            self.observer.note(
                f"The posts cannot be read: {source['name']} is gone. Put it, or a link, back."
            )

    def _connect(
        self,
        path: str | PathLike[str] | None,
        schema: str,
        read_only: bool,
        memory_limit: str | None,
        threads: int | None,
    ) -> duckdb.DuckDBPyConnection:
        config: dict[str, Any] = {"autoinstall_known_extensions": False}
        # DuckDB names a database after its file, and in et.duckdb could not tell what et.events means.
        renamed = path is not None and Path(path).name.partition(".")[0].lower() == schema.lower()
        if memory_limit:
            config["memory_limit"] = memory_limit
        if threads:
            config["threads"] = threads
        try:
            if path and renamed:
                connection, name = duckdb.connect(config=config), quoted(f"{schema}_db")
                mode = " (read_only)" if read_only else ""
                connection.execute(
                    f"attach {literal(fspath(path))} as {name}{mode}; use {name}; detach memory"
                )
            else:
                connection = duckdb.connect(fspath(path or ":memory:"), read_only=read_only, config=config)
        except duckdb.Error as error:
            raise _cannot_open(path or "a scratch database", error) from error
        stored = "select path from duckdb_databases() where database_name = current_database()"
        if path and Path(path).is_file() and connection.execute(stored).fetchall() == [(None,)]:
            # DuckDB shows a CSV or Parquet file in a database that would vanish with all that we store.
            connection.close()
            raise EtSqlError(f"{path} is not a DuckDB database. Files of posts are given without --db.")
        connection.execute("set enable_progress_bar = false; set TimeZone = 'UTC'")
        if path is None or renamed or read_only:
            # Left to itself, DuckDB would spill into the working folder, or beside a file that is only read.
            # This is not in `config`, which all of a process's readers of one file must agree on.
            self._spill = TemporaryDirectory(prefix="et-sql-")
            with suppress(duckdb.NotSupportedError):  # another reader has spilled already
                connection.execute(f"set temp_directory = {literal(self._spill.name)}")
        return connection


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


def _cannot_open(path: object, error: duckdb.Error) -> EtSqlError:
    if "Could not set lock" in str(error):
        return Busy(f"Another process is using {path}. Try again when it has finished.")
    if "Permission denied" in str(error) or "Read-only file system" in str(error):
        return EtSqlError(
            f"There is no permission to open {path} for this. To analyse a database that can only be read, "
            "name it with --source, and another for the results with --db."
        )
    return EtSqlError(f"Cannot open {path}: {error}")
