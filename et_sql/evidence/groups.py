"""Splits events and stories by a column of their posts."""

from duckdb import DuckDBPyRelation

from et_sql.core.store import Store
from et_sql.errors import EtSqlError


def groups_of(store: Store, ids: list[int], by: str) -> DuckDBPyRelation:
    """One row for each of these events and stories and each value of the column."""
    return store.read("group_list", ids=ids, by=column_named(store, by))


def column_named(store: Store, name: str) -> str:
    """The column as the posts spell it, since case does not matter to the user."""
    columns = [str(column) for (column,) in store.read("group_fields").fetchall()]
    for column in sorted(columns, key=lambda column: column != name):
        if column.casefold() == name.casefold():
            return column
    known = f"They have {', '.join(columns)}." if columns else "They were loaded with none of your own."
    raise EtSqlError(f"The posts have no column {name!r}. {known}")
