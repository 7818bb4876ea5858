"""What each service provides: one page of a search at a time."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from et_sql.errors import EtSqlError
from et_sql.fetching.bookmark import Gap, Post
from et_sql.fetching.client import Client
from et_sql.fetching.search import Search
from et_sql.runner import Observer


@dataclass(frozen=True)
class Reply:
    posts: list[Post] = field(default_factory=list)
    cursor: str | None = None  # leads to the next page, if there is one
    context: dict[str, Any] = field(default_factory=dict)  # the rest of the answer that its mapping reads


class Service(ABC):
    title: str
    posts_key: str  # where an answer holds its posts
    server: str
    ranks_posts = True  # whether it has an order other than the newest first
    if_empty = ""  # what else finding nothing can mean

    def __init__(self, search: Search, client: Client, observer: Observer) -> None:
        self.search = search
        self.client = client
        self.observer = observer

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


def text_at(value: Any, *keys: str) -> str:
    """A nested field as text; empty if it is missing."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return str(value) if isinstance(value, str | int) else ""
