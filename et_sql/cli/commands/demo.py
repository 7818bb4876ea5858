"""The command that shows the whole product on invented posts."""

from pathlib import Path
from typing import Annotated

from typer import Option

from et_sql.cli.app import command
from et_sql.cli.commands.events import print_event, print_top
from et_sql.cli.database import Database
from et_sql.cli.output import FormatOption


@command("Start here")
def demo(
    database: Database,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT.html", help="Write the report too.")
    ] = None,
    format: FormatOption = "table",
) -> None:
    """Run everything on a week of invented posts. It needs no file and no network."""
    from et_sql.reporting.document import checked_path

    if output:
        checked_path(output)
    with database.open(has_input=True) as engine:
        engine.observer.note("The demo's posts, people and happenings are invented.")
        engine.demo()
        print_top(engine, format=format)
        if format == "table":
            print_event(engine, 1)
        if output:
            engine.report(output, topic="storm OR flood", title="An invented week by the Severn")
            engine.observer.note(f"Wrote {output}.")
        else:
            engine.observer.note("To see them with a timeline and a map, add -o demo.html.")
        if database.db is None:
            engine.observer.note("To keep these results and query them, add --db demo.duckdb.")
