"""Splits events and stories by a column of their posts."""

from duckdb import DuckDBPyRelation

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.enrichment.known import know_enrichment
from et_sql.errors import EtSqlError


def groups_of(store: Store, ids: list[int], by: str) -> DuckDBPyRelation:
    """One row for each of these events and stories and each value of the column. Moods need no `enrich`."""
    with Pipeline(store, {"ids": ids, "by": column_named(store, by)}) as work:
        work.make("chosen_posts")
        work.inputs["posts"] = work.table("chosen_posts")
        know_enrichment(work, names=False)

        def stored(name: str) -> str:
            return work.table("known_sentiment") if name == "post_sentiment" else store.table(name)

        return store.runner.relation(work.render("group_list", stored=stored).sql, work.values)


def column_named(store: Store, name: str) -> str:
    """The column as the posts spell it, since case does not matter to the user."""
    columns = [str(column) for (column,) in store.read("group_fields").fetchall()]
    for column in sorted(columns, key=lambda column: column != name):
        if column.casefold() == name.casefold():
            return column
    known = f"They have {', '.join(columns)}." if columns else "They were loaded with none of your own."
    raise EtSqlError(f"The posts have no column {name!r}. {known}")
