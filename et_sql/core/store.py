"""Our schema in the user's database: its tables, their format version, and how results get there."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from et_sql.core import templates
from et_sql.core.runner import Runner, literal, quoted
from et_sql.errors import EtSqlError

FORMAT_VERSION = 1

# Every object that we make carries this in its comment. One without it is the user's, and is never touched.
MARK = "[et-sql]"

_COLUMN_COMMENT = re.compile(r"^ +\"?(\w+)\"? [^\n]*? -- ([^\n]+)$", re.MULTILINE)


class Store:
    def __init__(self, runner: Runner, schema: str) -> None:
        self.runner = runner
        self.schema = schema
        self.catalog: str = runner.value("select current_database()")
        self.with_macros = True  # a database that no one will query is made sooner without them
        self._installed = False

    def table(self, name: str) -> str:
        """The full SQL name of a result table."""
        return quoted(self.catalog, self.schema, name)

    def exists(self) -> bool:
        """Whether the schema holds our tables. A newer format is refused."""
        if not self.objects().get("format"):
            return False
        version = self.runner.value(f"select version from {self.table('format')}")
        if version > FORMAT_VERSION:
            raise EtSqlError(
                f"This database has stored format {version}, and this et-sql reads up to "
                f"{FORMAT_VERSION}. Upgrade et-sql to open it."
            )
        return True

    def objects(self) -> dict[str, bool]:
        """The schema's tables and views by lower-case name, and whether each is ours."""
        values = {"catalog": self.catalog, "schema": self.schema, "mark": MARK}
        return dict(self.runner.rows(templates.render("store/queries/schema_objects.sql"), values))

    def require(self) -> None:
        """For commands that only read."""
        if not (self._installed or self.exists()):
            raise EtSqlError(f"There are no posts in the schema {self.schema}. Load some first.")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction in which our tables exist. Every change to the database happens inside one."""
        was_installed = self._installed
        try:
            with self.runner.transaction():
                if not was_installed and not self.exists():
                    self._install()
                self._installed = True
                yield
        finally:
            self._installed = was_installed

    def replace(self, name: str, source: str) -> None:
        """Give a result table the rows of `source`, a table name or a subquery."""
        self.runner.rows(f"delete from {self.table(name)}")
        self.append(name, source)

    def append(self, name: str, source: str) -> None:
        self.runner.rows(f"insert into {self.table(name)} by name from {source}", step=f"store {name}")

    def clear_results(self, *, keep: Collection[str]) -> None:
        """Empty our tables, when the posts that they describe are replaced."""
        for name in templates.files_in("store/schema").keys() - {"format", *keep}:
            self.runner.rows(f"delete from {self.table(name)}")

    def save_settings(self, job: str, values: Mapping[str, Any]) -> None:
        """Record the values that a job used, in place of those of its last run."""
        self.runner.rows(f"delete from {self.table('settings')} where job = $job", {"job": job})
        self.runner.rows(
            f"insert into {self.table('settings')} select $job, key, value from json_each($settings)",
            {"job": job, "settings": json.dumps(values, default=str)},
        )

    def settings(self, job: str) -> dict[str, Any]:
        """The values that a job last used; empty if it has not run."""
        sql = f"select name, value from {self.table('settings')} where job = $job order by name"
        return {name: json.loads(value or "null") for name, value in self.runner.rows(sql, {"job": job})}

    def _install(self) -> None:
        tables, views = templates.files_in("store/schema"), templates.files_in("store/views")
        macros = templates.files_in("store/stored_macros") if self.with_macros else {}
        if taken := sorted(self.objects().keys() & {*tables, *views} | self._macros() & macros.keys()):
            raise EtSqlError(
                f"The schema {self.schema} already has {', '.join(taken)}, which et-sql did not make. "
                "Choose another schema with --schema."
            )
        statements = [f"create schema if not exists {quoted(self.catalog, self.schema)}"]
        for name, path in tables.items():
            sql = templates.render(path, this=self.table(name))
            statements += [sql, *self.comments("table", name, sql)]
        qualifier = self._view_qualifier()
        for name, path in views.items():
            sql = templates.render(path, stored=partial(quoted, *qualifier))
            statements += [f"create view {self.table(name)} as\n{sql}", *self.comments("view", name, sql)]
        for name, path in macros.items():
            context = {"this": self.table(name), "schema": self.schema, "mark": MARK}
            sql = templates.render(path, stored=self._table_in_macro, step=_step, cte=quoted, **context)
            statements += [sql, *self.comments("macro table", name, sql)]
        statements.append(f"insert into {self.table('format')} values ({FORMAT_VERSION})")
        self.runner.rows("\n;\n".join(statements), step="create the schema")

    def _macros(self) -> set[str]:
        place = "database_name = $catalog and lower(schema_name) = lower($schema)"
        values = {"catalog": self.catalog, "schema": self.schema}
        if not self.runner.rows(f"from duckdb_schemas() where {place}", values):
            return set()  # listing the functions is slow
        sql = f"select lower(function_name) from duckdb_functions() where {place}"
        return {name for (name,) in self.runner.rows(sql, values)}

    def _view_qualifier(self) -> list[str]:
        """What goes before a table's name in a view, which must hold whatever the file is later called.

        The schema keeps a user's temporary table from standing in for ours. DuckDB refuses it as ambiguous
        beside a database of the same name, as in et.duckdb.
        """
        clash = self.runner.value(
            "select count(*) from duckdb_databases() where lower($schema) "
            "in (lower(database_name), lower(split_part(parse_filename(path), '.', 1)))",
            {"schema": self.schema},
        )
        return [] if clash else [self.schema]

    def _table_in_macro(self, name: str) -> str:
        """A table of the database that the macro's `db` names; see sql/macros/stored_macros.sql."""
        database = """'"' || replace(coalesce(db, current_database()), '"', '""') || '".'"""
        return f"query_table({database} || {literal(quoted(self.schema, name))})"

    def comments(self, kind: str, name: str, sql: str) -> Iterator[str]:
        """COMMENT statements from a file's own: its first line, and those that follow a table's columns."""
        summary = sql.partition("\n")[0].removeprefix("-- ")
        yield f"comment on {kind} {self.table(name)} is {literal(f'{summary} {MARK}')}"
        if kind == "table":
            for column, comment in _COLUMN_COMMENT.findall(sql):
                yield f"comment on column {self.table(name)}.{quoted(column)} is {literal(comment)}"


def _step(name: str, variant: str | None = None, /, **context: Any) -> str:
    """A step's SQL, for a stored macro that runs it."""

    def inline(other: str, **arguments: Any) -> str:
        return f"(\n{_step(other, variant, **context | arguments)}\n)"

    return templates.render(templates.step_path(name, variant), inline=inline, **context)
