"""An RSS or Atom feed."""

import re
from collections.abc import Iterator
from hashlib import sha256

import httpx

from et_sql.errors import EtSqlError
from et_sql.fetching.bookmark import Bookmark
from et_sql.fetching.client import Client
from et_sql.fetching.search import Search
from et_sql.fetching.source import Page, Source
from et_sql.runner import Observer

_ACCEPT = "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.8"
_CONDITIONS = {"If-None-Match": "etag", "If-Modified-Since": "last-modified"}
_ROOT = re.compile(rb"<(?:\w+:)?(?:rss|feed|RDF)[\s>]")
_ITEM = re.compile(rb"<(?:\w+:)?(?:item|entry)[\s>]")


class Feed(Source):
    title = "The feed"

    def __init__(self, search: Search, client: Client, observer: Observer) -> None:
        super().__init__(search, client, observer)
        try:
            self._url = httpx.URL(search.query)
        except httpx.InvalidURL:
            self._url = httpx.URL()
        if not self._url.host or self._url.userinfo or self._url.scheme not in ("http", "https"):
            raise EtSqlError("Give the feed's whole address, such as https://example.org/feed.xml.")
        self.server = str(self._url.copy_with(query=None, fragment=None))

    def pages(self, bookmark: Bookmark, limit: int) -> Iterator[Page]:
        """The whole feed, unless it is as it was."""
        response, content = self.client.document(self._url, {"Accept": _ACCEPT, **bookmark.conditions})
        if response.status_code == httpx.codes.NOT_MODIFIED:
            return
        markup = content.replace(b"\0", b"")  # so that UTF-16 can be searched too
        if not _ROOT.search(markup):
            raise EtSqlError(f"{self.server} is not an RSS or Atom feed. A web page often links to its feed.")
        version = sha256(content).hexdigest()
        items = 0 if version == bookmark.newest else len(_ITEM.findall(markup))
        conditions = {
            name: value
            for name, header in _CONDITIONS.items()
            if (value := response.headers.get(header)) and value.isascii()
        }
        yield Page(content if items else None, items, Bookmark(version, conditions=conditions))

    def outcome(self, posts: int, bookmark: Bookmark) -> str | None:
        return None if posts else super().outcome(posts, bookmark)
