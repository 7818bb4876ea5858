"""`et-sql enrich`."""

from typing import Annotated

from typer import Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.opinion import print_summary
from et_sql.cli.output import FormatOption, print_rows


@command("Opinion")
def enrich(
    inputs: Inputs,
    database: Database,
    names: Annotated[int, Option(min=0, help="How many names of each kind the table shows.")] = 5,
    again: Annotated[bool, Option("--again", help="Also redo the posts that are already enriched.")] = False,
    format: FormatOption = "table",
) -> None:
    """Find each post's sentiment and names. Prints a summary; JSON and CSV have a row for each post."""
    with database.open(has_input=inputs.given) as engine:
        inputs.load_into(engine, undated=True)
        posts = engine.enrich() if again else engine.enrich_new()
        if format == "table":
            print_summary(engine.summary(names=names), names=names)
        else:
            print_rows(posts, format)
