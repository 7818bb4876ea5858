"""`et-sql load`."""

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.output import FormatOption, print_record
from et_sql.errors import EtSqlError


@command("Posts")
def load(inputs: Inputs, database: Database, format: FormatOption = "table") -> None:
    """Add posts to the database. Without --db, only check that they can be read."""
    if not inputs.given:
        raise EtSqlError("Name at least one file to load.")
    with database.open(has_input=True) as engine:
        counts = inputs.read(engine, copy=True)
        if database.db is None:
            engine.observer.note("Nothing was stored. Name a database with --db to keep the posts.")
        elif counts.added and engine.detection_settings():
            engine.observer.note("The events do not have these posts yet. `update` takes them in.")
    print_record(counts, format)
