"""The options that say which database a command works in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from et_sql.errors import EtSqlError

if TYPE_CHECKING:
    from et_sql.engine import Engine

_PANEL = "Database"


@dataclass(frozen=True)
class Database:
    db: Annotated[
        Path | None,
        Option(help="The DuckDB file that holds posts and results.", dir_okay=False, rich_help_panel=_PANEL),
    ] = None
    schema: Annotated[str, Option(help="The schema for results.", rich_help_panel=_PANEL)] = "et"
    memory_limit: Annotated[
        str | None, Option(help="DuckDB's memory limit, such as 2GB.", rich_help_panel=_PANEL)
    ] = None
    threads: Annotated[
        int | None, Option(min=1, help="Threads to use; all cores by default.", rich_help_panel=_PANEL)
    ] = None
    timings: Annotated[bool, Option("--timings", help="Show each step's time.", rich_help_panel=_PANEL)] = (
        False
    )

    @contextmanager
    def open(self, *, read_only: bool = False, has_input: bool = False) -> Iterator["Engine"]:
        """An engine that shows its progress. Only a command with input may start a new database."""
        import duckdb

        from et_sql.cli.progress import TerminalObserver
        from et_sql.engine import Engine

        if not has_input and self.db is None:
            raise EtSqlError("There are no posts to work on. Name a database with --db, or give files.")
        if not has_input and self.db and not self.db.exists():
            raise EtSqlError(f"There is no database {self.db}.")
        try:
            with (
                TerminalObserver(timings=self.timings) as observer,
                Engine(
                    self.db,
                    schema=self.schema,
                    read_only=read_only and not has_input,
                    memory_limit=self.memory_limit,
                    threads=self.threads,
                    observer=observer,
                ) as engine,
            ):
                yield engine
        except duckdb.Error as error:
            raise EtSqlError(str(error)) from error
