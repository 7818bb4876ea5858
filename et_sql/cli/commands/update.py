"""The commands that keep results up with new posts."""

import math
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from et_sql.cli.alerting import Alerting, print_alert
from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.event_tables import TOP_EVENTS, print_events
from et_sql.cli.inputs import Columns, Inputs
from et_sql.cli.method import Method
from et_sql.cli.output import Format, FormatOption, print_csv, print_json, print_rows, records
from et_sql.cli.services import Services
from et_sql.runner import Observer

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation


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
    alerting: Alerting,
    services: Services,
    columns: Columns,
    method: Method,
    database: Database,
    every: Annotated[
        float | None,
        Option(metavar="SECONDS", help="The pause between looks: 0.02 for a folder, 60 for most services."),
    ] = None,
    once: Annotated[bool, Option("--once", help="Look once and stop, as for a scheduled job.")] = False,
    export: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Keep the results there as Parquet files, for dashboards to read."),
    ] = None,
    format: Annotated[
        Format, Option("--format", help="How to print alerts; json gives one a line.")
    ] = "table",
) -> None:
    """Follow a folder or a service, and print an alert when something happens. Ctrl-C stops it."""
    from et_sql.cli.progress import TerminalObserver
    from et_sql.core.scratch import scratch_folder
    from et_sql.engine import Engine
    from et_sql.warehouse.watch_api import Plan

    given = vars(services) | vars(alerting)
    plan = Plan(target=target, every=every, once=once, export=export, options=columns.options(), **given)
    with ExitStack() as stack:
        observer = stack.enter_context(TerminalObserver())
        file = database.db or stack.enter_context(scratch_folder()) / "watch.duckdb"
        stack.enter_context(database.removed_if_unused())
        open = partial(replace(database, db=file, wait=0).open, has_input=True)
        peek = partial(replace(database, db=file, wait=math.inf).open, read_only=True)
        plan.carry_out(
            open,
            _Printer(format, observer),
            method.settings,
            observer,
            peek=peek if file.exists() and file.stat().st_size else None,
            scratch=partial(Engine, memory_limit=database.memory_limit, threads=database.threads),
        )


class _Printer:
    def __init__(self, format: Format, observer: Observer) -> None:
        self._format, self._observer = format, observer
        self._has_begun = False

    def __call__(self, _: object, alerts: "DuckDBPyRelation") -> None:
        self._observer.status("")
        if self._format == "csv":
            print_csv(None if self._has_begun else alerts.columns, (row.values() for row in records(alerts)))
        else:
            for alert in records(alerts):
                (print_json if self._format == "json" else print_alert)(alert)
        self._has_begun = True
        sys.stdout.flush()
