"""Opens a database file, or a scratch database."""

from contextlib import ExitStack, suppress
from os import PathLike, fspath
from os.path import lexists
from pathlib import Path
from typing import Any

import duckdb

from et_sql.core.runner import literal, quoted
from et_sql.core.scratch import remove_abandoned, scratch_folder
from et_sql.core.standard_settings import OWN_CONNECTION
from et_sql.errors import Busy, EtSqlError

OLDEST_READER = "v1.4.0"


def connect(
    resources: ExitStack,
    path: str | PathLike[str] | None,
    schema: str,
    read_only: bool,
    limits: dict[str, Any],
) -> duckdb.DuckDBPyConnection:
    """A connection with the standard settings. Closing `resources` closes it."""
    config = {"autoinstall_known_extensions": False} | {
        name: value for name, value in limits.items() if value
    }
    # DuckDB names a database after its file, and in et.duckdb could not tell what et.events means.
    renamed = path is not None and Path(path).name.partition(".")[0].lower() == schema.lower()
    # Left to itself, DuckDB would spill into the working folder, or beside a file that is only read.
    spill = resources.enter_context(scratch_folder()) if path is None or renamed or read_only else None
    try:
        if path and not read_only:
            _create_if_missing(path)
        if path and renamed:
            connection, name = resources.enter_context(duckdb.connect(config=config)), quoted(f"{schema}_db")
            mode = " (read_only)" if read_only else ""
            connection.execute(f"attach {literal(fspath(path))} as {name}{mode}; use {name}; detach memory")
        else:
            file = fspath(path or ":memory:")
            connection = resources.enter_context(duckdb.connect(file, read_only=read_only, config=config))
    except duckdb.Error as error:
        raise cannot_open(path or "a scratch database", error) from error
    stored = "select path from duckdb_databases() where database_name = current_database()"
    if path and Path(path).is_file() and connection.execute(stored).fetchall() == [(None,)]:
        # DuckDB shows a CSV or Parquet file in a database that would vanish with all that we store.
        raise EtSqlError(f"{path} is not a DuckDB database. Files of posts are given without --db.")
    connection.execute(OWN_CONNECTION)
    if spill:  # this is not in `config`, which all of a process's readers of one file must agree on
        with suppress(duckdb.NotSupportedError):  # another reader has spilled already
            connection.execute(f"set temp_directory = {literal(str(spill))}")
    else:
        remove_abandoned()
        _remove_old_spill(connection, Path(f"{path}.tmp"))
    return connection


def cannot_open(path: object, error: duckdb.Error) -> EtSqlError:
    if "Could not set lock" in str(error):
        return Busy(f"Another process is using {path}. Try again when it has finished.")
    if "Permission denied" in str(error) or "Read-only file system" in str(error):
        return EtSqlError(
            f"There is no permission to open {path} for this. To analyse a database that can only be read, "
            "name it with --source, and another for the results with --db."
        )
    return EtSqlError(f"Cannot open {path}: {error}")


def _create_if_missing(path: str | PathLike[str]) -> None:
    """A file keeps the storage version that it is made with, whichever DuckDB opens it later."""
    if not lexists(path):
        config: dict[str, Any] = {"storage_compatibility_version": OLDEST_READER, "threads": 1}
        duckdb.connect(fspath(path), config=config).close()


def _remove_old_spill(connection: duckdb.DuckDBPyConnection, folder: Path) -> None:
    """What a killed writer spilled. No other process has the database open now."""
    in_use = "from duckdb_memory() where temporary_storage_bytes > 0"
    if folder.is_dir() and not connection.execute(in_use).fetchall():
        with suppress(OSError):
            for file in folder.glob("duckdb_temp_*"):
                file.unlink()
            folder.rmdir()
