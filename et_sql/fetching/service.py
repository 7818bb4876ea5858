"""Pages through a service's search, the newest posts first."""

import json
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from et_sql.errors import EtSqlError
from et_sql.fetching.bookmark import Bookmark, Gap, Post
from et_sql.fetching.client import Client
from et_sql.fetching.search import Search
from et_sql.fetching.source import Page, Source
from et_sql.runner import Observer

_MOST_FRUITLESS_PAGES = 20  # a page may be empty and still lead on, but not for ever


@dataclass(frozen=True)
class Reply:
    posts: list[Post] = field(default_factory=list)
    cursor: str | None = None  # leads to the next page, if there is one
    context: dict[str, Any] = field(default_factory=dict)  # the rest of the answer that its mapping reads


class Service(Source):
    posts_key: str  # where an answer holds its posts
    ranks_posts = True  # whether it has an order other than the newest first

    def __init__(self, search: Search, client: Client, observer: Observer) -> None:
        super().__init__(search, client, observer)
        self.resumes = search.order == "latest" or not self.ranks_posts

    @abstractmethod
    def page(self, gap: Gap, cursor: str | None, wanted: int) -> Reply:
        """A page of the posts in `gap`. It may hold more than are `wanted`."""

    def records(self, answer: Any) -> list[dict[str, Any]]:
        """The posts of an answer. Anything else is never taken for an empty result."""
        records = answer.get(self.posts_key) if isinstance(answer, dict) else answer
        if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
            reason = self.client.reason(answer) or f"it is not one that {self.title} gives"
            raise EtSqlError(f"The answer from {self.server} holds no list of posts: {reason}.")
        return records

    def pages(self, bookmark: Bookmark, limit: int) -> Iterator[Page]:
        """What is new since `bookmark`, and then what earlier runs left, up to `limit` posts."""
        bookmark = (bookmark if self.resumes else Bookmark()).opened()
        wanted = limit
        for gap in bookmark.gaps:
            if self.search.new_only and gap.before and not gap.after:
                break
            for reply, posts, finished in self._replies(gap, set(bookmark.edges), wanted):
                oldest = next((post.position for post in reversed(posts) if post.position), gap.before)
                rest = Gap(gap.after, oldest)
                bookmark, gap = bookmark.advanced(gap, None if finished else rest, posts), rest
                wanted -= len(posts)
                yield Page(self._body(reply, posts), len(posts), bookmark if self.resumes else None)
            if not wanted:
                return

    def _replies(self, gap: Gap, seen: set[str], wanted: int) -> Iterator[tuple[Reply, list[Post], bool]]:
        """Each reply, the posts to take from it, and whether they are the last of the gap."""
        cursor, fruitless = None, 0
        while wanted:
            self.observer.status(f"Asking {self.title} for up to {wanted:,} more posts")
            reply = self.page(gap, cursor, wanted)
            fresh = [post for post in reply.posts if post.id not in seen]
            posts = fresh[:wanted]
            yield reply, posts, reply.cursor is None and len(posts) == len(fresh)
            seen.update(post.id for post in posts if post.id)
            wanted -= len(posts)
            fruitless = 0 if posts else fruitless + 1
            if reply.cursor is None:
                return
            if (reply.cursor == cursor and not posts) or fruitless == _MOST_FRUITLESS_PAGES:
                self.observer.note(f"{self.title} gave no more posts. A later run can try the rest.")
                return
            cursor = reply.cursor

    def _body(self, reply: Reply, posts: list[Post]) -> bytes | None:
        answer = {self.posts_key: [post.record for post in posts], **reply.context}
        return json.dumps(answer).encode() if posts else None
