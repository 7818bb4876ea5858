"""The commands that keep results up with new posts."""

import math
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.event_tables import TOP_EVENTS, print_events
from et_sql.cli.inputs import Columns, Inputs
from et_sql.cli.method import Method
from et_sql.cli.output import Format, FormatOption, print_csv, print_json, print_rows, records
from et_sql.cli.services import Services

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from et_sql.engine import Engine
    from et_sql.warehouse.watching import Feed

_FOLDER_SECONDS = 2
_SERVICE_SECONDS = 60


@command("Warehouse")
def update(inputs: Inputs, database: Database, format: FormatOption = "table") -> None:
    """Add posts and bring every result up to date, keeping event ids. Prints the events that changed."""
    with database.open(has_input=inputs.given) as engine:
        changed = inputs.update(engine)
        new, others = changed.filter("posts_before is null"), changed.filter("posts_before is not null")
        if format == "table":
            print_events(engine, new.limit(TOP_EVENTS), "New events")
            print_events(engine, others.limit(TOP_EVENTS), "Changed events")
        else:
            print_rows(changed, format)
        engine.observer.note(f"Up to date. New events: {len(new):,}. Changed events: {len(others):,}.")


@command("Warehouse")
def watch(
    target: Annotated[str, Argument(metavar="FOLDER|QUERY", help="A folder or, with --from, a search.")],
    services: Services,
    columns: Columns,
    method: Method,
    database: Database,
    every: Annotated[
        float | None,
        Option(
            min=0.01, max=86_400, metavar="SECONDS", help="The pause between looks: 2, or 60 for a service."
        ),
    ] = None,
    once: Annotated[bool, Option("--once", help="Look once and stop, as for a scheduled job.")] = False,
    format: Annotated[
        Format, Option("--format", help="How to print events; json gives one a line.")
    ] = "table",
) -> None:
    """Follow a folder or a service, and print each new event once. Ctrl-C stops it."""
    from et_sql.cli.progress import TerminalObserver
    from et_sql.warehouse import watching
    from et_sql.warehouse.folder import Folder

    settings = method.settings
    with ExitStack() as stack:
        feed: Feed
        if search := services.search(target, new_only=True):
            from et_sql.fetching.fetcher import Fetcher
            from et_sql.warehouse.service import Service

            feed = Service(stack.enter_context(Fetcher(search, stack.enter_context(TerminalObserver()))))
        else:
            feed = Folder(target, **columns.options())
        file = database.db or Path(stack.enter_context(TemporaryDirectory(prefix="et-sql-")), "watch.duckdb")
        stack.enter_context(database.removed_if_unused())
        watching.watch(
            partial(replace(database, db=file, wait=math.inf).open, has_input=True),
            feed,
            _Printer(format),
            settings,
            every=None if once else every or (_SERVICE_SECONDS if search else _FOLDER_SECONDS),
        )


class _Printer:
    def __init__(self, format: Format) -> None:
        self._format = format
        self._has_begun = False

    def __call__(self, engine: "Engine", events: "DuckDBPyRelation") -> None:
        if self._format == "json":
            for event in records(events):
                print_json(event)
        elif self._format == "csv":
            print_csv(None if self._has_begun else events.columns, (row.values() for row in records(events)))
        else:
            print_events(engine, events, "New events")
        self._has_begun = True
        sys.stdout.flush()
