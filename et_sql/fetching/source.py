"""What every live source of posts provides: a run of pages that ends."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from et_sql.fetching.bookmark import Bookmark
from et_sql.fetching.client import Client
from et_sql.fetching.search import Search
from et_sql.runner import Observer


@dataclass(frozen=True)
class Page:
    body: bytes | None  # in the service's own form; None if it has no posts
    posts: int
    bookmark: Bookmark | None  # to be saved with it; an order that changes has none
    notices: tuple[dict[str, Any], ...] = ()  # Jetstream's events that matter only if their posts are stored


class Source(ABC):
    title: str
    server: str
    if_empty = ""  # what else finding nothing can mean
    resumes = True  # whether a run goes on where the last one stopped

    def __init__(self, search: Search, client: Client, observer: Observer) -> None:
        self.search = search
        self.client = client
        self.observer = observer

    @abstractmethod
    def pages(self, bookmark: Bookmark, limit: int) -> Iterator[Page]:
        """What `bookmark` has not reached, up to `limit` posts."""

    def outcome(self, posts: int, bookmark: Bookmark) -> str | None:
        """What a user should know about a run that began at `bookmark` and took this many posts."""
        if posts == self.search.limit:
            return f"Stopped at the limit of {posts:,}." + " Run it again to go on." * self.resumes
        if posts:
            return None
        if self.resumes and bookmark.newest:
            return f"{self.title} has no new posts."
        return f"{self.title} found no posts.{self.if_empty}"

    def close(self) -> None:
        self.client.close()


def text_at(value: Any, *keys: str) -> str:
    """A nested field as text; empty if it is missing."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return str(value) if isinstance(value, str | int) else ""
