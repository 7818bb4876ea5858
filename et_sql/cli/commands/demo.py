"""The command that shows the whole product on invented posts."""

from et_sql.cli.app import command
from et_sql.cli.commands.events import print_event, print_top
from et_sql.cli.database import Database
from et_sql.cli.output import FormatOption


@command("Posts")
def demo(database: Database, format: FormatOption = "table") -> None:
    """Run everything on a week of invented posts. It needs no file and no network."""
    with database.open(has_input=True) as engine:
        engine.observer.note("The demo's posts, people and happenings are invented.")
        engine.demo()
        print_top(engine, format=format)
        if format == "table":
            print_event(engine, 1)
        if database.db is None:
            engine.observer.note("To keep these results and query them, add --db demo.duckdb.")
