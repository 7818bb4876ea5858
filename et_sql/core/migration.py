"""Brings a database of an older stored format to the one in `sql/store/`, or shows it as if it had been.

A table that is missing is made, and a column that is missing is added, with its default or NULL. A file of
`sql/store/backfills/` gives all the rows of the table that it is named after, read from `old('name')`.
"""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from et_sql.core import templates
from et_sql.core.layout import FORMAT_VERSION, LOADED_POSTS, MACROS, TABLES, VIEWS, Layout
from et_sql.core.runner import Runner, quoted, script
from et_sql.errors import EtSqlError

BACKFILLS = templates.files_in("store/backfills")

_SET_ASIDE = "et_work_served_posts"


class Column(NamedTuple):
    name: str
    type: str
    default: str


def migrate(old: Layout) -> None:
    """To be called in a transaction."""
    objects, macros, stored = old.objects(), old.macros(), _stored_columns(old)
    taken = [name for name in (*TABLES, *VIEWS) if not objects.get(name, True)]
    if taken := taken + [name for name in MACROS if not macros.get(name, True)]:
        raise EtSqlError(
            f"This version of et-sql stores {', '.join(taken)} in the schema {old.schema}, where you have "
            "something of that name. Rename yours, and try again."
        )
    tables = [name for name in stored if objects[name]]
    views = [name for name, is_ours in objects.items() if is_ours and name not in {*stored, "posts"}]
    in_place = LOADED_POSTS in tables
    filled = {name: f"temp.main.et_work_backfill_{name}" for name in BACKFILLS}

    def statements() -> Iterator[str]:
        for name, rows in filled.items():
            yield f"create temp table {rows} as\n{templates.render(BACKFILLS[name], old=old.name)}"
        yield from (f"drop view {old.name(name)}" for name in views)
        yield from (f"drop macro table {old.name(name)}" for name, is_ours in macros.items() if is_ours)
        yield from (f"drop table {old.name(name)}" for name in tables if name not in {*TABLES, LOADED_POSTS})
        if in_place:  # the views are made over the table, so the source need not be within reach
            yield f"alter view {old.name('posts')} rename to {_SET_ASIDE}"
            yield f"alter table {old.name(LOADED_POSTS)} rename to posts"
            stored["posts"] = stored[LOADED_POSTS]
        for name in TABLES:
            create, *comments = old.create_table(name)
            if name in stored:
                yield from _added_columns(old, name, stored[name])
            else:
                yield create
            yield from comments
        yield from old.create_views()
        yield from old.create_macros()
        if in_place:
            yield f"alter table {old.name('posts')} rename to {LOADED_POSTS}"
            yield f"alter view {old.name(_SET_ASIDE)} rename to posts"
        for name, rows in filled.items():
            yield f"delete from {old.name(name)}"
            yield f"insert into {old.name(name)} by name from {rows}"
            yield f"drop table {rows}"
        yield f"update {old.name('format')} set version = {FORMAT_VERSION}"

    old.runner.rows(script(statements()), step="migrate the stored format")


def stand_in(old: Layout) -> Layout:
    """A database in memory whose views show the old one in today's format. Nothing is copied."""
    catalog = f"et_format_{FORMAT_VERSION}_{secrets.token_hex(4)}"
    new = replace(old, catalog=catalog, is_throwaway=True, is_stand_in=True)
    stored, files = _stored_columns(old), {name: name for name in TABLES}
    if old.objects().get(LOADED_POSTS):
        stored["posts"], files[LOADED_POSTS] = stored[LOADED_POSTS], "posts"
    statements = [f"attach ':memory:' as {quoted(new.catalog)} (read_write)", new.create_schema()]
    for name, file in files.items():
        if name in BACKFILLS:
            rows = f"(\n{templates.render(BACKFILLS[name], old=old.name)}\n)"
            present = [column for column, *_ in old.runner.rows(f"describe from {rows}")]
        elif name in stored:
            rows, present = old.name(name), stored[name]
        else:
            rows, present = "range(0)", []
        columns = ", ".join(
            f"cast({quoted(column) if column in present else default} as {type}) as {quoted(column)}"
            for column, type, default in _columns(old.runner, file)
        )
        summary = templates.render(TABLES[file], this=name).partition("\n")[0]
        statements += new.create_view(name, f"{summary}\nselect {columns} from {rows}")
    statements += [*new.create_views(), *new.create_macros()]
    # A transaction can write to only one database, and the caller's may be open.
    with old.runner.connection.cursor() as apart:
        Runner(apart, old.runner.observer).rows(script(statements))
    return new


def _added_columns(old: Layout, table: str, present: list[str]) -> Iterator[str]:
    for name, type, default in _columns(old.runner, table):
        if name not in present:
            value = "" if default == "null" else f" default {default}"
            yield f"alter table {old.name(table)} add column {quoted(name)} {type}{value}"


def _columns(runner: Runner, table: str) -> list[Column]:
    """Today's columns of a table, as DuckDB reads them from its file."""
    empty = "temp.main.et_work_shape"
    runner.rows(templates.render(TABLES[table], this=empty).replace("create table", "create temp table", 1))
    described = runner.rows(f"describe {empty}")
    runner.rows(f"drop table {empty}")
    return [Column(name, type, default or "null") for name, type, _, _, default, _ in described]


def _stored_columns(old: Layout) -> dict[str, list[str]]:
    return dict(old.read("schema_columns"))
