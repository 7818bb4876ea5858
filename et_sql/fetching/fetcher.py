"""Pages through a search. It needs no database, so a caller may open one only to save each page."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from et_sql.fetching.bluesky import Bluesky
from et_sql.fetching.bookmark import Bookmark, Gap, Post
from et_sql.fetching.client import Client
from et_sql.fetching.mastodon import Mastodon
from et_sql.fetching.search import Search, ServiceName
from et_sql.fetching.service import Reply, Service
from et_sql.fetching.x import X
from et_sql.runner import Observer

SERVICES: dict[ServiceName, type[Service]] = {"x": X, "bluesky": Bluesky, "mastodon": Mastodon}

_MOST_FRUITLESS_PAGES = 20  # a page may be empty and still lead on, but not for ever


@dataclass(frozen=True)
class Page:
    body: bytes | None  # JSON in the service's own form; None if it has no posts
    posts: int
    bookmark: Bookmark | None  # to be saved with it; an order that changes has none


class Fetcher:
    """One search of one service. Keep it between runs: it holds the login and knows the rate limit."""

    def __init__(self, search: Search, observer: Observer | None = None) -> None:
        self.search = search
        self._observer = observer or Observer()
        self._client = Client(self._observer)
        self._service = SERVICES[search.service](search, self._client, self._observer)
        self._resumes = search.order == "latest" or not self._service.ranks_posts
        self.key = {"service": search.service, "server": self._service.server, "query": search.query}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def pages(self, bookmark: Bookmark) -> Iterator[Page]:
        """What is new since `bookmark`, and then what earlier runs left, up to the search's limit."""
        bookmark = (bookmark if self._resumes else Bookmark()).opened()
        wanted = self.search.limit
        for gap in bookmark.gaps:
            if self.search.new_only and gap.before and not gap.after:
                break
            for reply, posts, finished in self._replies(gap, set(bookmark.edges), wanted):
                oldest = next((post.position for post in reversed(posts) if post.position), gap.before)
                rest = Gap(gap.after, oldest)
                bookmark, gap = bookmark.advanced(gap, None if finished else rest, posts), rest
                wanted -= len(posts)
                yield Page(self._body(reply, posts), len(posts), bookmark if self._resumes else None)
            if not wanted:
                return

    def outcome(self, posts: int, bookmark: Bookmark) -> str | None:
        """What a user should know about a run that began at `bookmark` and took this many posts."""
        if posts == self.search.limit:
            return f"Stopped at the limit of {posts:,}." + " Run it again to go on." * self._resumes
        if posts:
            return None
        if self._resumes and bookmark.newest:
            return f"{self._service.title} has no new posts."
        return f"{self._service.title} found no posts.{self._service.if_empty}"

    def _replies(self, gap: Gap, seen: set[str], wanted: int) -> Iterator[tuple[Reply, list[Post], bool]]:
        """Each reply, the posts to take from it, and whether they are the last of the gap."""
        cursor, fruitless = None, 0
        while wanted:
            self._observer.status(
                f"Asking {self._service.title}: {self.search.limit - wanted:,} posts so far"
            )
            reply = self._service.page(gap, cursor, wanted)
            fresh = [post for post in reply.posts if post.id not in seen]
            posts = fresh[:wanted]
            yield reply, posts, reply.cursor is None and len(posts) == len(fresh)
            seen.update(post.id for post in posts if post.id)
            wanted -= len(posts)
            fruitless = 0 if posts else fruitless + 1
            if reply.cursor is None:
                return
            if (reply.cursor == cursor and not posts) or fruitless == _MOST_FRUITLESS_PAGES:
                self._observer.note(
                    f"{self._service.title} gave no more posts. A later run can try the rest."
                )
                return
            cursor = reply.cursor

    def _body(self, reply: Reply, posts: list[Post]) -> bytes | None:
        answer = {self._service.posts_key: [post.record for post in posts], **reply.context}
        return json.dumps(answer).encode() if posts else None
