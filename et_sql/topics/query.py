"""Checks a query and adds to it the filters that were given beside it. `sql/topics/` does the parsing."""

import re
from collections.abc import Iterable
from datetime import date
from os import PathLike
from pathlib import Path

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.errors import EtSqlError

Time = str | date | None

MOST_WORDS = 200


def followed(follow: str | Iterable[str] | None, file: str | PathLike[str] | None) -> list[str]:
    """The authors in some lists and in a file. Commas, semicolons or line ends stand between them."""
    lists = [follow] if isinstance(follow, str) else list(follow or ())
    if file:
        try:
            lists.append(Path(file).expanduser().read_text(encoding="utf-8-sig"))
        except (OSError, UnicodeError) as error:
            raise EtSqlError(f"Cannot read {file} as UTF-8 text: {error}") from error
    authors = [name for text in lists for part in re.split(r"[,;\n]", text) if (name := part.strip(' \t"'))]
    if (follow is not None or file) and not authors:
        raise EtSqlError("The list of authors to follow is empty.")
    return authors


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
