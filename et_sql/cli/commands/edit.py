"""`et-sql edit`."""

from typing import Annotated, Any

from typer import Argument, Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.output import FormatOption, cell, console, new_table, print_rows, records


@command("Events")
def edit(
    database: Database,
    id: Annotated[
        int | None, Argument(help="An event's or a story's id. With none, lists the edits.")
    ] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="Give it this title.")] = None,
    short_title: Annotated[
        str | None, Option(metavar="TEXT", help="Give it this short title; --title's by default.")
    ] = None,
    hide: Annotated[bool, Option("--hide", help="Leave it out of all results. Its posts stay.")] = False,
    merge_into: Annotated[
        int | None, Option(metavar="ID", help="Merge it into this one, or move an event to this story.")
    ] = None,
    undo: Annotated[bool, Option("--undo", help="Take back its last edit, or the last of all.")] = False,
    number: Annotated[int | None, Option(metavar="N", help="With --undo, the edit to take back.")] = None,
    format: FormatOption = "table",
) -> None:
    """Rename, hide or merge an event or a story. Edits outlast update and detect, and can be undone."""
    with database.open(read_only=id is None and not undo) as engine:
        before = {row["edit_id"]: row for row in records(engine.edit())}
        edits = engine.edit(
            id,
            title=title,
            short_title=short_title,
            hide=hide,
            merge_into=merge_into,
            undo=undo,
            number=number,
        )
        after = {row["edit_id"]: row for row in records(edits)}
        if format != "table":
            print_rows(edits, format)
        elif undo:
            [undone] = before.keys() - after.keys()
            console().print(cell(f"Took back edit {undone}: {_in_words(before[undone])}."))
        elif id is not None:
            console().print(cell(f"Edit {max(after)}: {_in_words(after[max(after)])}."))
        elif after:
            _print_edits(list(after.values()))
        else:
            engine.observer.note("There are no edits.")


def _print_edits(edits: list[dict[str, Any]]) -> None:
    table = new_table()
    table.add_column("Number", justify="right", no_wrap=True)
    table.add_column("Made (UTC)", no_wrap=True)
    table.add_column("Edit", overflow="fold")
    for row in edits:
        table.add_row(cell(row["edit_id"]), cell(f"{row['made_at']:%Y-%m-%d %H:%M}"), cell(_in_words(row)))
    console().print(table)


def _in_words(edit: dict[str, Any]) -> str:
    ids = " and ".join(map(str, edit["ids"]))
    subject = f"{edit['kind']} {ids} ({edit['subject']})"
    change = {
        "title": f'is called "{edit["title"] or edit["short_title"]}"',
        "hide": "is hidden",
        "merge": f"is merged into {edit['into_kind']} {edit['into_id'] or ''}",
    }[edit["action"]]
    return f"{subject} {change}" + "; not in force, since its posts are no longer together" * (not ids)
