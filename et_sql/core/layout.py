"""The statements that make the tables, views and macros of `sql/store/` in one schema."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from et_sql.core import templates
from et_sql.core.portable import portable
from et_sql.core.runner import Runner, literal, quoted

FORMAT_VERSION = 2

# Every object that we make carries this in its comment. One without it is the user's, and is never touched.
MARK = "[et-sql]"

# The name of the table of posts while `posts` is a view of a source that stays where it is.
LOADED_POSTS = "loaded_posts"

TABLES = templates.files_in("store/schema")
VIEWS = templates.files_in("store/views")
MACROS = templates.files_in("store/stored_macros")

_COLUMN_COMMENT = re.compile(r"^ +\"?(\w+)\"? [^\n]*? -- ([^\n]+)$", re.MULTILINE)


@dataclass(frozen=True)
class Layout:
    runner: Runner
    catalog: str
    schema: str
    is_throwaway: bool = False  # only this process reads it, so it needs no comments, checks or portable SQL
    is_stand_in: bool = False  # it shows another database, and is never known by another name

    def name(self, name: str) -> str:
        return quoted(self.catalog, self.schema, name)

    def objects(self) -> dict[str, bool]:
        """The schema's tables and views by lower-case name, and whether each is ours."""
        return dict(self.read("schema_objects"))

    def macros(self) -> dict[str, bool]:
        """The same for its macros."""
        return dict(self.read("schema_macros")) if self.read("schema_names") else {}  # listing them is slow

    def read(self, query: str) -> list[Any]:
        values = {"catalog": self.catalog, "schema": self.schema, "mark": MARK}
        return self.runner.rows(templates.render(f"store/catalog/{query}.sql"), values)

    def create_schema(self) -> str:
        return f"create schema if not exists {quoted(self.catalog, self.schema)}"

    def create_table(self, name: str) -> list[str]:
        sql = templates.render(TABLES[name], this=self.name(name))
        return [sql, *self._comments("table", name, sql)]

    def create_view(self, name: str, sql: str) -> list[str]:
        definition = f"with (defer_binding) as\n{sql}" if self.is_throwaway else f"as\n{portable(sql)}"
        return [f"create or replace view {self.name(name)} {definition}", *self._comments("view", name, sql)]

    def create_views(self) -> Iterator[str]:
        """Each comes after those that it reads."""
        stored, made = partial(quoted, *self._view_qualifier()), set(TABLES)

        def create(name: str) -> Iterator[str]:
            needs: list[str] = []

            def read(other: str) -> str:
                needs.append(other)
                return stored(other)

            if name not in made:
                made.add(name)
                sql = templates.render(VIEWS[name], stored=read)
                for need in needs:
                    yield from create(need)
                yield from self.create_view(name, sql)

        for name in VIEWS:
            yield from create(name)

    def create_macros(self) -> Iterator[str]:
        """See sql/macros/stored_macros.sql for how a macro finds its tables."""
        home = literal(self.catalog) if self.is_stand_in else "current_database()"

        def stored(name: str) -> str:
            database = f"""'"' || replace(coalesce(db, {home}), '"', '""') || '".'"""
            return f"query_table({database} || {literal(quoted(self.schema, name))})"

        context = {"schema": self.schema, "mark": MARK, "is_stand_in": self.is_stand_in}
        for name, path in MACROS.items():
            sql = templates.render(
                path, this=self.name(name), stored=stored, step=_step, cte=quoted, **context
            )
            yield portable(sql)
            yield from self._comments("macro table", name, sql)

    def _comments(self, kind: str, name: str, sql: str) -> Iterator[str]:
        """COMMENT statements from a file's own: its first line, and those that follow a table's columns."""
        summary = sql.partition("\n")[0].removeprefix("-- ")
        yield f"comment on {kind} {self.name(name)} is {literal(f'{summary} {MARK}')}"
        if kind == "table" and not self.is_throwaway:
            for column, comment in _COLUMN_COMMENT.findall(sql):
                yield f"comment on column {self.name(name)}.{quoted(column)} is {literal(comment)}"

    def _view_qualifier(self) -> list[str]:
        """What goes before a table's name in a view, which must hold whatever the file is later called.

        The schema keeps a user's temporary table from standing in for ours. DuckDB refuses it as ambiguous
        beside a database of the same name, as in et.duckdb.
        """
        if self.is_stand_in:
            return [self.catalog, self.schema]
        return [] if self.read("databases_named_as_schema") else [self.schema]


def _step(name: str, variant: str | None = None, /, **context: Any) -> str:
    """A step's SQL, for a stored macro that runs it."""

    def inline(other: str, **arguments: Any) -> str:
        return f"(\n{_step(other, variant, **context | arguments)}\n)"

    return templates.render(templates.step_path(name, variant), inline=inline, **context)
