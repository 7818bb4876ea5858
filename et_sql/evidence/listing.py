"""Lists the events and stories that are asked for."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import get_args

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.errors import EtSqlError, check_choice, first_line
from et_sql.evidence.choices import Order

Time = datetime | date | str


def listings(
    store: Store,
    kinds: Iterable[str],
    *,
    story: int | None = None,
    since: Time | None = None,
    until: Time | None = None,
    search: str | None = None,
    order: Order | None = None,
) -> list[duckdb.DuckDBPyRelation]:
    """A list for each of the kinds `event` and `story`. They share one search."""
    require_events(store)
    search = search and search.strip()
    order = order or ("match" if search else "rank")
    check_choice("order", order, get_args(Order))
    if order == "match" and not search:
        raise EtSqlError("The order match needs a --search.")
    wanted = {"story": story, "since": since, "until": until, "search": search, "order": order}
    try:
        with Pipeline(store, wanted) as work:
            if search:
                work.make("event_matches")
            matches = work.table("event_matches")
            return [store.read(f"{kind}_list", matches=matches, **wanted) for kind in kinds]
    except (duckdb.InvalidInputException, duckdb.ConversionException) as error:
        raise EtSqlError(first_line(error).partition("Error: ")[2]) from None


def require_events(store: Store) -> None:
    store.require()
    if not store.settings("detect"):
        raise EtSqlError("No events have been looked for yet. Run `detect` first.")
