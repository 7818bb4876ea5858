"""The commands for a paper."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.event_options import By, Search, time_option
from et_sql.cli.output import FormatOption, print_rows
from et_sql.cli.terminal import plain


@command("Research")
def score(
    database: Database,
    labels: Annotated[
        Path | None,
        Argument(metavar="FILE", help="Ids and labels of posts in --db or, with no --db, posts with labels."),
    ] = None,
    label: Annotated[str, Option(metavar="COLUMN", help="The labels' column.")] = "label",
    id: Annotated[str | None, Option(metavar="COLUMN", help="The file's column of post ids.")] = None,
    stories: Annotated[bool, Option("--stories", help="Score stories, not events.")] = False,
    daily: Annotated[bool, Option("--daily", help="Average ARI and AMI over the days.")] = False,
    each: Annotated[bool, Option("--each", help="Print each label's best match.")] = False,
    format: FormatOption = "table",
) -> None:
    """Compare the events with your own labels: F1, ARI and AMI."""
    with database.open(read_only=True, has_input=bool(labels) and not database.db) as engine:
        if labels and not database.db:
            engine.load(labels, id=id)
            engine.detect()
            labels, id = None, None
        print_rows(engine.score(labels, label=label, id=id, stories=stories, daily=daily, each=each), format)


@command("Research")
def plot(
    output: Annotated[Path, Option("--output", "-o", help="The PNG, SVG or PDF file.", dir_okay=False)],
    database: Database,
    id: Annotated[int | None, Argument(help="An event's or a story's id. With none, the timeline.")] = None,
    by: By = None,
    since: Annotated[datetime | None, time_option("Draw from this UTC time.")] = None,
    until: Annotated[datetime | None, time_option("Draw up to this UTC time.")] = None,
    search: Search = None,
    limit: Annotated[int | None, Option(help="How many events the timeline has; 20 by default.")] = None,
) -> None:
    """Draw the timeline, or one event or story. It needs Matplotlib."""
    with database.open(read_only=True) as engine:
        engine.plot(id, by=by, since=since, until=until, search=search, limit=limit, output=output)
        engine.observer.note(f"Wrote {output}.")


@command("Research")
def methods(database: Database) -> None:
    """Print a paragraph for a methods section, with the version and the settings of the run."""
    with database.open(read_only=True) as engine:
        print(plain(engine.methods()))
