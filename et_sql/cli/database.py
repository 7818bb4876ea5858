"""The options that say which database a command works in."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from et_sql.cli.app import options_in
from et_sql.errors import EtSqlError

if TYPE_CHECKING:
    from et_sql.engine import Engine

_option = options_in("Database")


@dataclass(frozen=True)
class Database:
    db: Annotated[Path | None, _option("The DuckDB file that holds posts and results.", dir_okay=False)] = (
        None
    )
    schema: Annotated[str, _option("The schema for results.")] = "et"
    memory_limit: Annotated[str | None, _option("DuckDB's memory limit, such as 2GB.")] = None
    threads: Annotated[int | None, _option("Threads to use; all cores by default.", min=1)] = None
    timings: Annotated[bool, _option("Show each step's time.", "--timings")] = False
    wait: Annotated[float, _option("How long to wait for a database in use.", min=0, metavar="SECONDS")] = 3

    @contextmanager
    def open(self, *, read_only: bool = False, has_input: bool = False) -> Iterator["Engine"]:
        """An engine that shows its progress. Only a command with input may start a new database."""
        import duckdb

        from et_sql.cli.progress import TerminalObserver
        from et_sql.engine import Engine
        from et_sql.warehouse.turns import in_turn

        if not has_input and self.db is None:
            raise EtSqlError("There are no posts to work on. Name a database with --db, or give files.")
        if not has_input and self.db and not self.db.exists():
            raise EtSqlError(f"There is no database {self.db}.")
        observer = TerminalObserver(timings=self.timings)
        connect = partial(
            Engine,
            self.db,
            schema=self.schema,
            read_only=read_only and not has_input,
            memory_limit=self.memory_limit,
            threads=self.threads,
            observer=observer,
        )
        try:
            with observer, self.removed_if_unused(), in_turn(connect, self.wait, observer) as engine:
                engine.store.is_throwaway = self.db is None
                yield engine
        except duckdb.Error as error:
            raise EtSqlError(str(error)) from error

    @contextmanager
    def removed_if_unused(self) -> Iterator[None]:
        """A command that fails leaves no new database behind, even if it could not be opened or closed."""
        from et_sql.core.session import remove_if_unused

        if self.db and self.db.is_file() and not self.db.stat().st_size:
            self.db.unlink()  # a process was killed as it made the file, and DuckDB refuses an empty one
        is_new = self.db and not os.path.lexists(self.db)
        try:
            yield
        except BaseException:
            if self.db and is_new:
                remove_if_unused(self.db, self.schema)
            raise
