"""`et-sql dedupe`."""

from typing import Annotated, Literal

from typer import Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.output import FormatOption, cell, console, new_table, print_rows, records

_GROUPS_ON_SCREEN = 10


@command("Opinion")
def dedupe(
    inputs: Inputs,
    database: Database,
    measure: Annotated[
        Literal["jaro-winkler", "levenshtein", "needleman-wunsch", "smith-waterman"],
        Option(help="The measure that verifies each copy."),
    ] = "jaro-winkler",
    threshold: Annotated[
        float | None,
        Option(help="The least similarity of a copy, up to 1. Each measure has its own default."),
    ] = None,
    limit: Annotated[
        int | None, Option(min=0, help=f"Rows to print: {_GROUPS_ON_SCREEN} in a table, all in JSON and CSV.")
    ] = None,
    format: FormatOption = "table",
) -> None:
    """Find near-duplicates. A table shows the most repeated posts; JSON and CSV list every repeat."""
    from et_sql.duplicates.api import dedupe_settings
    from et_sql.duplicates.stored import store_duplicates

    settings = dedupe_settings(None, measure, threshold)  # a bad one is refused before loading
    with database.open(has_input=inputs.given) as engine:
        inputs.load_into(engine, undated=True)
        store_duplicates(engine.store, settings)
        [(posts, copies, kept)] = engine.store.read("duplicate_counts").fetchall()
        engine.observer.note(f"Repeats: {copies:,} of {posts:,} posts, folded into {kept:,}.")
        if format != "table":
            repeats = engine.store.read("duplicate_posts")
            print_rows(repeats if limit is None else repeats.limit(limit), format)
        elif copies:
            table = new_table()
            table.add_column("Repeats", justify="right")
            table.add_column("Kept post", overflow="fold", max_width=20)
            table.add_column("Text", overflow="fold")
            for group in records(
                engine.duplicate_groups().limit(_GROUPS_ON_SCREEN if limit is None else limit)
            ):
                table.add_row(f"{group['repeats']:,}", cell(group["kept_id"]), cell(group["text"]))
            console().print(table)
