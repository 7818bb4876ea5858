"""Keeps a large job from taking all the memory that DuckDB would allow it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb

from et_sql.core.store import Store

LEAST_BYTES = 3_000_000_000
BYTES_A_POST = 530
BYTES_A_THREAD = 250_000_000


def limits(store: Store) -> tuple[int, int]:
    """DuckDB's threads, and its bytes of memory."""
    [(threads, memory)] = store.runner.rows(
        "select current_setting('threads'), parse_formatted_bytes(current_setting('memory_limit'))"
    )
    return threads, memory


@contextmanager
def modest_memory(store: Store, posts: int) -> Iterator[None]:
    """What does not fit spills to disk. The user's own limit or connection is left alone."""
    rows = store.runner.rows
    threads, usual = limits(store)
    enough = max(LEAST_BYTES, BYTES_A_POST * posts, BYTES_A_THREAD * threads)
    if not store.may_limit_memory or enough >= usual:
        yield
        return
    rows(f"set memory_limit = '{enough} bytes'")
    try:
        yield
    finally:
        with suppress(duckdb.Error):  # an aborted transaction takes no statement
            rows(f"set memory_limit = '{usual} bytes'")
