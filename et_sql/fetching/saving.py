"""Keeps fetched pages, and how far each search has come, in a database."""

from et_sql.core.store import Store
from et_sql.fetching import jetstream
from et_sql.fetching.bookmark import Bookmark
from et_sql.fetching.fetcher import Fetcher
from et_sql.fetching.source import Page, text_at
from et_sql.loading.loader import load_page
from et_sql.loading.options import Counts

_SAME_SEARCH = "service = $service and server = $server and query = $query"


def stored_bookmark(store: Store, fetcher: Fetcher) -> Bookmark:
    """How far this search has been fetched into this database."""
    if not store.exists():
        return Bookmark()
    stored = store.runner.value(
        f"select bookmark from {store.table('fetches')} where {_SAME_SEARCH}", fetcher.key
    )
    return Bookmark.from_json(stored) if stored else Bookmark()


def save_page(store: Store, fetcher: Fetcher, page: Page) -> Counts:
    """Store a page's posts and its bookmark: both or neither."""
    with store.writing():
        if page.bookmark:
            table, values = store.table("fetches"), fetcher.key | {"bookmark": page.bookmark.to_json()}
            store.runner.rows(f"delete from {table} where {_SAME_SEARCH}", values)
            store.runner.rows(f"insert into {table} values ($service, $server, $query, $bookmark)", values)
        counts = load_page(store, page.body, fetcher.key["server"]) if page.body else Counts()
        if notices := _notices_that_apply(store, page):
            counts += load_page(store, notices, fetcher.key["server"])
        return counts


def _notices_that_apply(store: Store, page: Page) -> bytes:
    """Nearly all of the network's deletes are of posts that were never wanted, and leave no trace here."""
    if not page.notices:
        return b""
    accounts = " ".join({text_at(event, "did") for event in page.notices})
    ids = [id for (id,) in store.read("posts_of_accounts", accounts=accounts).fetchall()]
    return jetstream.lines(jetstream.notices_about(ids, page.notices))
