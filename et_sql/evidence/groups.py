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


def own_columns(store: Store) -> dict[str, str]:
    """The user's own columns, each with the name that it can have beside those of `event_post_details`."""
    ours = store.runner.lazy_relation(f"from {store.table('event_post_details')}").columns
    own = [name for name, is_own in store.read("group_fields").fetchall() if is_own and name]
    return {name: f"extra_{name}" if name.lower() in ours else name for name in own}


def column_named(store: Store, name: str) -> str:
    """The column as the posts spell it, since case does not matter to the user."""
    columns = [str(column) for column, _ in store.read("group_fields").fetchall()]
    for column in sorted(columns, key=lambda column: column != name):
        if column.casefold() == name.casefold():
            return column
    known = f"They have {', '.join(columns)}." if columns else "They were loaded with none of your own."
    raise EtSqlError(f"The posts have no column {name!r}. {known}")
