"""Takes posts from a live source. It needs no database, so a caller may open one only to save each page."""

from collections.abc import Iterator
from typing import Self

from et_sql.fetching.bluesky import Bluesky
from et_sql.fetching.bookmark import Bookmark
from et_sql.fetching.client import Client
from et_sql.fetching.feed import Feed
from et_sql.fetching.jetstream import Jetstream
from et_sql.fetching.mastodon import Mastodon
from et_sql.fetching.search import Search, ServiceName
from et_sql.fetching.source import Page, Source
from et_sql.fetching.x import X
from et_sql.runner import Observer

__all__ = ["Fetcher", "Page"]

SOURCES: dict[ServiceName, type[Source]] = {
    "x": X,
    "bluesky": Bluesky,
    "mastodon": Mastodon,
    "jetstream": Jetstream,
    "rss": Feed,
}


class Fetcher:
    """One search of one source. Keep it between runs: it holds the login or the connection."""

    def __init__(self, search: Search, observer: Observer | None = None) -> None:
        self.search = search
        observer = observer or Observer()
        self.source = SOURCES[search.service](search, Client(observer), observer)
        self.key = {"service": search.service, "server": self.source.server, "query": search.query}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.source.close()

    def pages(self, bookmark: Bookmark) -> Iterator[Page]:
        """One run: what `bookmark` has not reached, up to the search's limit."""
        yield from self.source.pages(bookmark, self.search.limit)
        self.source.observer.status("")
