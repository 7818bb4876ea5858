"""Turns a query into the searches that fetch its posts from a service."""

import math
from itertools import product

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.fetching.search import ServiceName

MOST_SEARCHES = 50


def service_queries(store: Store, query: str, service: ServiceName) -> list[str]:
    """One search on X, where OR needs brackets. Elsewhere, one for each choice among the alternatives."""
    if service == "jetstream":  # it is searched here, by the same rules
        return [query]
    if service == "rss":
        raise EtSqlError("A feed cannot be searched. Collect it with `fetch rss ADDRESS --db FILE` first.")
    with Pipeline(store, {"query": query, "service": service}) as pipeline:
        rows = pipeline.rows("service_clauses")
    clauses = [terms for is_excluded, terms in rows if not is_excluded]
    if not clauses:
        raise EtSqlError("A service needs a word, a #tag or an author to search for.")
    if service == "x":
        wanted = [f"({' OR '.join(terms)})" if terms[1:] else terms[0] for terms in clauses]
        return [" ".join(wanted + [f"-{terms[0]}" for is_excluded, terms in rows if is_excluded])]
    if (searches := math.prod(map(len, clauses))) > MOST_SEARCHES:
        raise EtSqlError(f"This needs {searches:,} searches on {service}, and the most is {MOST_SEARCHES}.")
    return [" ".join(terms) for terms in product(*clauses)]
