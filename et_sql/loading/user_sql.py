"""Turns a user's table name or query into SQL that means the same inside a stored view.

A view looks for bare names in its own schema first, where `events` is ours, and for files in whichever
folder its reader is in. So tables get their schema, and files their full path.
"""

import csv
import glob
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from et_sql.core import templates
from et_sql.core.layout import MARK
from et_sql.core.runner import file_pattern, literal, quoted
from et_sql.core.store import Store
from et_sql.errors import EtSqlError, first_line

if TYPE_CHECKING:
    from sqlglot import exp


class Names:
    """The tables of the database `catalog`, which the user knows as `catalog_name`."""

    def __init__(self, store: Store, catalog: str, catalog_name: str) -> None:
        self._store = store
        self._values = {"catalog": catalog, "catalog_name": catalog_name, "mark": MARK}

    def table(self, name: str) -> str:
        """A name as it stands, such as `My posts`, or as SQL writes it, such as `raw."My posts"`."""
        spellings = [[name], *csv.reader(name.splitlines(), delimiter=".")]
        if found := next(filter(None, map(self._find, spellings)), None):
            return found
        rows = self._store.runner.rows(templates.render("store/queries/user_tables.sql"), self._values)
        known = (
            f"The tables are: {', '.join(row[0] for row in rows)}."
            if rows
            else "Name its database with --db or --source."
        )
        raise EtSqlError(f"There is no table {name}. {known}")

    def query(self, sql: str) -> str:
        """One query as a subquery. Apart from its names it stays as it was written."""
        pieces, done = [], 0
        query = _one_query(sql)
        for start, end, name in sorted(self._full_names(query)):
            pieces += [query[done:start], name]
            done = end + 1
        return f"(\n{''.join(pieces)}{query[done:]}\n)"

    def _full_names(self, sql: str) -> Iterator[tuple[int, int, str]]:
        import sqlglot
        from sqlglot import exp

        tree = sqlglot.parse_one(sql, read="duckdb")
        for table in tree.find_all(exp.Table):
            if not isinstance(table.this, exp.Identifier):
                for path in table.this.find_all(exp.Literal):
                    if path.is_string and path.meta and (file := _full_path(path.name)):
                        yield path.meta["start"], path.meta["end"], file
            elif not _is_common_table(table):
                parts = [part.name for part in table.parts]
                if name := self._find(parts) or _full_path(".".join(parts)):
                    yield table.parts[0].meta["start"], table.parts[-1].meta["end"], name

    def _find(self, parts: Sequence[str]) -> str | None:
        runner, values = self._store.runner, {**self._values, "parts": json.dumps(parts)}
        for catalog, schema, name in runner.rows(templates.render("store/queries/source_tables.sql"), values):
            here = catalog == self._store.catalog
            if here and schema.lower() == self._store.schema.lower() and self._store.objects()[name.lower()]:
                raise EtSqlError(
                    f"{schema}.{name} is among the results. Put new ones elsewhere with --schema."
                )
            # Without its database's name, the view still works when the file is renamed.
            short = here and schema.lower() != catalog.lower()
            return quoted(schema, name) if short else quoted(catalog, schema, name)
        return None


def _one_query(sql: str) -> str:
    """The query, without a closing semicolon."""
    import sqlglot
    from sqlglot import exp

    try:
        tokens = [
            token for token in sqlglot.tokenize(sql, read="duckdb") if token.token_type.name != "SEMICOLON"
        ]
        sql = sql[tokens[0].start : tokens[-1].end + 1] if tokens else ""
        statements = sqlglot.parse(sql, read="duckdb")
    except sqlglot.errors.SqlglotError as error:
        raise EtSqlError(f"Cannot read --sql. {first_line(error)}") from error
    query = statements[0]
    if len(statements) > 1 or not isinstance(query, exp.Query) or query.find(exp.DML, exp.Into):
        raise EtSqlError("--sql takes one query that only reads, such as SELECT * FROM tweets.")
    return sql


def _is_common_table(table: "exp.Table") -> bool:
    """Whether a WITH clause gives the name. It sees those before it and, if it is recursive, itself."""
    node: exp.Expr = table
    while not table.db and (parent := node.parent):
        if node.key == "cte":
            visible = parent.expressions[: (node.index or 0) + bool(parent.args.get("recursive"))]
        else:
            visible = [] if node.key == "with" else getattr(parent, "ctes", [])
        if any(cte.alias.lower() == table.name.lower() for cte in visible):
            return True
        node = parent
    return False


def _full_path(pattern: str) -> str | None:
    is_file = Path(pattern).suffix and next(glob.iglob(pattern, recursive=True), None)  # noqa: PTH207
    return literal(str(Path(file_pattern(Path.cwd())) / pattern)) if is_file else None
