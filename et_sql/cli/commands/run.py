"""The command that takes posts to all results and a report."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from et_sql.cli.app import command, options_in
from et_sql.cli.commands.events import print_top
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.method import Method
from et_sql.cli.output import FormatOption

_report = options_in("Report")


@command("Start here")
def run(
    inputs: Inputs,
    method: Method,
    database: Database,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT.html", help="Write the report.")
    ] = None,
    title: Annotated[str | None, _report("The page's headline.")] = None,
    topic: Annotated[str | None, _report("Add the answer to this search.", metavar="QUERY")] = None,
    by: Annotated[str | None, _report("Compare the groups of this column.", metavar="COLUMN")] = None,
    format: FormatOption = "table",
) -> None:
    """Do everything: load posts, find events, repeats, moods and names, and write the report."""
    from et_sql.reporting.api import agreed_settings
    from et_sql.workflow import check_report

    options = asdict(method)
    with database.open(has_input=inputs.given) as engine:
        check_report(engine.store, output, title, topic, by)
        agreed_settings(options, engine.detection_settings())
        inputs.load_into(engine)
        engine.run(output=output, title=title, topic=topic, by=by, **options)
        print_top(engine, format=format)
        engine.observer.note(f"Wrote {output}." if output else "For a report too, add -o report.html.")
        if database.db is None:
            engine.observer.note("To keep these results and query them, add --db news.duckdb.")
