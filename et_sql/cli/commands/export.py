"""`et-sql export`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.output import counted


@command("Warehouse")
def export(
    out: Annotated[Path, Argument(help="A folder, or for one table a file such as events.csv.")],
    database: Database,
    tables: Annotated[
        list[str] | None,
        Argument(metavar="TABLE", help="The main results by default; for one file, events."),
    ] = None,
    format: Annotated[
        Literal["parquet", "csv", "json", "jsonl", "geojson"] | None,
        Option(help="The format of a folder's files; Parquet by default."),
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace files that exist.")] = False,
) -> None:
    """Write the results as Parquet, CSV, JSON or GeoJSON."""
    with database.open(read_only=True) as engine:
        for _, file, rows in engine.export(out, *tables or (), format=format, overwrite=overwrite).fetchall():
            engine.observer.note(f"Wrote {file}: {counted(rows, 'row')}.")
