"""What `topic` answers with."""

from dataclasses import dataclass
from typing import Literal

from et_sql.enrichment.results import Mood, Name, Post

Order = Literal["latest", "popular", "reposted"]

MOST_READ = 3000


@dataclass(frozen=True)
class ListedPost(Post):
    people: list[str]
    organizations: list[str]
    places: list[str]
    dates: list[str]


@dataclass(frozen=True)
class Group(Name):
    """A name with its first posts. `mood.posts` is how many it has in all."""

    posts: list[Post]


@dataclass(frozen=True)
class Topic:
    """Of the `matches`, `posts_read` were read. Moods count a post once, however often it is repeated."""

    query: str
    order: Order
    matches: int
    posts_read: int
    mood: Mood
    posts: list[ListedPost]
    most_reposted: list[Post]
    groups: list[Group]
