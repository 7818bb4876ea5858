"""The command that writes the results as one page."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.method import Method
from et_sql.errors import EtSqlError

if TYPE_CHECKING:
    from et_sql.engine import Engine
    from et_sql.settings import Settings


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
    from et_sql.reporting.document import checked_path

    checked_path(output)
    settings = method.settings

    def write(engine: "Engine") -> None:
        engine.report(
            output,
            settings,
            topic=topic,
            title=title,
            by=by,
            limit=limit,
            posts=posts,
            time_zone=method.time_zone,
        )
        engine.observer.note(f"Wrote {output}.")

    if not inputs.given:
        with database.open(read_only=True) as engine:
            if _has_events(engine, method, settings):
                return write(engine)
    with database.open(has_input=inputs.given) as engine:
        had_events = _has_events(engine, method, settings)
        with engine.store.writing():
            counts = inputs.load_into(engine)
            if had_events and counts and counts.changed:
                engine._update_results(settings)
        return write(engine)


def _has_events(engine: "Engine", method: Method, settings: "Settings") -> bool:
    """A report never replaces stored events with those of other settings."""
    stored = engine.detection_settings()
    for name, given in asdict(method).items():
        if (
            stored
            and given is not None
            and name != "time_zone"
            and getattr(stored, name) != getattr(settings, name)
        ):
            raise EtSqlError(
                f"This database's events were found with another value of {name.replace('_', ' ')}. "
                "Leave that option out, or give it to `detect` first."
            )
    return stored is not None
