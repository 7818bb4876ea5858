"""The command that writes the results as one page."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.method import Method

if TYPE_CHECKING:
    from et_sql.engine import Engine


@command("Events")
def report(
    inputs: Inputs,
    output: Annotated[Path, Option("--output", "-o", metavar="OUT.html", help="The page to write.")],
    method: Method,
    database: Database,
    topic: Annotated[str | None, Option(metavar="QUERY", help="Add the answer to this search.")] = None,
    title: Annotated[str | None, Option(help="The page's headline.")] = None,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="Compare the groups of this column, such as party.")
    ] = None,
    limit: Annotated[int, Option(min=1, help="How many of the top events to show.")] = 500,
    posts: Annotated[
        int, Option(min=0, help="About how many of their posts the page holds, to read and download.")
    ] = 9000,
) -> None:
    """Write one page with a timeline, the events and a map. It opens offline."""
    from et_sql.reporting.api import agreed_settings
    from et_sql.reporting.document import checked_path

    checked_path(output)
    options = asdict(method)

    def write(engine: "Engine") -> None:
        engine.report(output, topic=topic, title=title, by=by, limit=limit, posts=posts, **options)
        engine.observer.note(f"Wrote {output}.")

    if not inputs.given:
        with database.open(read_only=True) as engine:
            if engine.detection_settings():
                return write(engine)
    with database.open(has_input=inputs.given) as engine:
        stored = engine.detection_settings()
        agreed_settings(options, stored)  # before any post is added
        with engine.store.writing():
            counts = inputs.load_into(engine)
            if stored and counts and counts.changed:
                engine._update_results()
        return write(engine)
