"""The commands that add posts, list their sources and take them out again."""

from typing import Annotated

from typer import Argument

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.output import FormatOption, counted, print_record, print_rows
from et_sql.errors import EtSqlError


@command("Posts")
def load(inputs: Inputs, database: Database, format: FormatOption = "table") -> None:
    """Add posts to the database. Without --db, only check that they can be read."""
    from et_sql.loading import stale

    if not inputs.given:
        raise EtSqlError("Name at least one file to load.")
    with database.open(has_input=True) as engine:
        counts = inputs.read(engine, copy=True)
        if database.db is None:
            engine.observer.note("Nothing was stored. Name a database with --db to keep the posts.")
        elif counts and counts.added and stale.are_behind(engine.store) and engine.detection_settings():
            engine.observer.note("The events do not have these posts yet. `update` takes them in.")
    print_record(counts, format)


@command("Posts")
def sources(database: Database, format: FormatOption = "table") -> None:
    """List what the posts came from, with the options that are remembered for each."""
    with database.open(read_only=True) as engine:
        print_rows(engine.sources(), format)


@command("Posts")
def unload(
    names: Annotated[
        list[str],
        Argument(metavar="SOURCE", help="A file, a folder, or a name or number that `sources` lists."),
    ],
    database: Database,
    format: FormatOption = "table",
) -> None:
    """Take a source out again, with its posts and all that came of them. Its files are not touched."""
    with database.open() as engine:
        counts = engine.unload(*names)
    print_record(f"{counted(counts.deleted, 'post')} taken out" if format == "table" else counts, format)
