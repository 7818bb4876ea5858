"""Checks a query and adds to it the filters that were given beside it. `sql/topics/` does the parsing."""

from collections.abc import Iterable
from datetime import date

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.errors import EtSqlError

Time = str | date | None

MOST_WORDS = 200


def full_query(store: Store, query: str, authors: Iterable[str], since: Time, until: Time) -> str:
    filters = [("from", author) for author in ([authors] if isinstance(authors, str) else authors)]
    filters += [
        (field, str(time)) for field, time in [("since", since), ("until", until)] if time is not None
    ]
    check(store, query)
    for field, value in filters:
        if any(mark in value for mark in '"“”„'):
            raise EtSqlError(f"{field}:{value} cannot have a quotation mark in it.")
    if not filters:
        return query
    added = " ".join(f'{field}:"{value}"' for field, value in filters)
    check(store, added)
    return f"{query} {added}"


def check(store: Store, query: str) -> None:
    with Pipeline(store, {"query": query}) as pipeline:
        terms = pipeline.subquery("query_terms")
        sql = f"select min(problem), count(*) filter (field = '') from {terms}"
        [(problem, words)] = store.runner.rows(sql, pipeline.values)
    if problem:
        raise EtSqlError(f"Cannot read the query: {problem}")
    if words > MOST_WORDS:
        raise EtSqlError(f"A query can have {MOST_WORDS} words and phrases, and this one has {words:,}.")
