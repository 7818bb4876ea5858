"""Our schema in the user's database: its tables, their format version, and how results get there."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import duckdb

from et_sql import __version__
from et_sql.core import migration, templates
from et_sql.core.layout import FORMAT_VERSION, MACROS, TABLES, VIEWS, Layout
from et_sql.core.runner import Runner, literal, quoted, script
from et_sql.errors import EtSqlError

_VERSION = "et_sql_version"

_IS_READ_ONLY = "select readonly from duckdb_databases() where database_name = $catalog"


class Store:
    """A database of an older format is read through a stand-in, until the first write migrates it."""

    def __init__(self, runner: Runner, schema: str) -> None:
        self.runner = runner
        self.schema = schema
        self.catalog: str = runner.value("select current_database()")
        self.is_throwaway = False  # a database that no user will look into is made sooner
        self.may_limit_memory = False
        self.is_opened_here = False  # and so not on a connection of the user's
        self._layout = Layout(runner, self.catalog, schema)
        self._stand_in: Layout | None = None
        self._is_outdated = False
        self._is_writing = False

    @property
    def may_use_lanes(self) -> bool:
        """Whether further connections would see the posts that this one sees."""
        if not self.is_opened_here or self.runner.in_transaction():
            return False
        # A source that stays in place may read what the user has made on this connection.
        return self.runner.trusts_settings or not (self.exists() and self.settings("source"))

    def table(self, name: str) -> str:
        """The full SQL name of a result table."""
        return self._shown().name(name)

    @contextmanager
    def on_search_path(self, sql: str) -> Iterator[None]:
        """From now on, result tables need no schema before their names.

        The stand-in comes first only while `sql` reads, since whatever was made in it would be lost.
        """

        def set_path(*first: str) -> None:
            path = ",".join([*first, quoted(self.catalog, self.schema), quoted(self.catalog, "main")])
            self.runner.rows(f"set search_path = {literal(path)}")

        if not (self._is_outdated and self.runner.only_reads(sql)):
            set_path()
            yield
            return
        set_path(quoted(self._shown().catalog, self.schema))
        try:
            yield
        finally:
            set_path()

    def exists(self) -> bool:
        """Whether the schema holds our tables. A newer format is refused."""
        if self._is_writing:
            return True
        if not self._layout.objects().get("format"):
            return False
        version = self.runner.value(f"select version from {self._layout.name('format')}")
        if version > FORMAT_VERSION:
            raise EtSqlError(
                f"This database has stored format {version}, and this et-sql reads up to "
                f"{FORMAT_VERSION}. Upgrade et-sql to open it."
            )
        self._is_outdated = version < FORMAT_VERSION
        return True

    def objects(self) -> dict[str, bool]:
        """The schema's tables and views by lower-case name, and whether each is ours."""
        objects = self._layout.objects()
        if self._is_outdated:
            return {name: False for name, is_ours in objects.items() if not is_ours} | self._shown().objects()
        return objects

    def columns(self) -> dict[str, list[str]]:
        """The names of each table's columns."""
        return dict(self._layout.read("schema_columns"))

    def require(self) -> None:
        """For commands that only read."""
        if not self.exists():
            raise EtSqlError(f"There are no posts in the schema {self.schema}. Load some first.")

    def read(self, name: str, /, **values: Any) -> duckdb.DuckDBPyRelation:
        """Run a file of `sql/store/queries/` on the stored results."""
        self.require()
        sql = templates.render(f"store/queries/{name}.sql", stored=self.table, **values)
        return self.runner.relation(sql, values)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction in which our tables exist. Every change to the database happens inside one."""
        was_writing = self._is_writing
        try:
            if not was_writing and self.runner.value(_IS_READ_ONLY, {"catalog": self.catalog}):
                raise EtSqlError("This would change the database, which was opened for reading only.")
            with self.runner.transaction():
                if not self.exists():
                    self._install()
                elif self._is_outdated:
                    migration.migrate(self._layout)
                self._is_writing, self._is_outdated = True, False
                yield
        finally:
            self._is_writing = was_writing

    def close(self) -> None:
        if self._stand_in:
            with suppress(duckdb.Error):  # the connection is closed, or the stand-in is its default database
                self.runner.rows(f"detach {quoted(self._stand_in.catalog)}")
            self._stand_in = None

    def replace(self, name: str, source: str) -> None:
        """Give a result table the rows of `source`, a table name or a subquery."""
        self.runner.rows(f"delete from {self.table(name)}")
        self.append(name, source)

    def append(self, name: str, source: str, values: Mapping[str, Any] | None = None) -> None:
        self.runner.rows(
            f"insert into {self.table(name)} by name from {source}", values, step=f"store {name}"
        )

    def clear_results(self, *, keep: Collection[str]) -> None:
        """Empty our tables, when the posts that they describe are replaced."""
        for name in TABLES.keys() - {"format", *keep}:
            self.runner.rows(f"delete from {self.table(name)}")

    def save_settings(self, job: str, values: Mapping[str, Any]) -> None:
        """Record the values that a job used, and our version, in place of those of its last run."""
        values = values and {**values, _VERSION: __version__}
        self.runner.rows(f"delete from {self.table('settings')} where job = $job", {"job": job})
        self.runner.rows(
            f"insert into {self.table('settings')} select $job, key, value from json_each($settings)",
            {"job": job, "settings": json.dumps(values, default=str)},
        )

    def settings(self, job: str) -> dict[str, Any]:
        """The values that a job last used; empty if it has not run."""
        sql = f"select name, value from {self._layout.name('settings')} where job = $job order by name"
        rows = self.runner.rows(sql, {"job": job})
        return {name: json.loads(value or "null") for name, value in rows if name != _VERSION}

    def version_of(self, job: str) -> str:
        """The version of et-sql that last ran a job. Only the first release did not record it."""
        sql = f"select value ->> '$' from {self._layout.name('settings')} where job = $job and name = $name"
        return str(self.runner.value(sql, {"job": job, "name": _VERSION}) or "0.1.0")

    def replace_view(self, name: str, sql: str) -> None:
        """Make a view that is marked as ours, and described by the comment that its SQL begins with."""
        self.runner.rows(script(self._layout.create_view(name, sql)))

    def _shown(self) -> Layout:
        if not self._is_outdated:
            return self._layout
        self._stand_in = self._stand_in or migration.stand_in(self._layout)
        return self._stand_in

    def _install(self) -> None:
        layout = replace(self._layout, is_throwaway=self.is_throwaway)
        if taken := sorted(
            layout.objects().keys() & {*TABLES, *VIEWS} | layout.macros().keys() & MACROS.keys()
        ):
            raise EtSqlError(
                f"The schema {self.schema} already has {', '.join(taken)}, which et-sql did not make. "
                "Choose another schema with --schema."
            )
        statements = [
            layout.create_schema(),
            *(statement for name in TABLES for statement in layout.create_table(name)),
            *layout.create_views(),
            *(() if self.is_throwaway else layout.create_macros()),
            f"insert into {self.table('format')} values ({FORMAT_VERSION})",
        ]
        self.runner.rows(script(statements), step="create the schema")
