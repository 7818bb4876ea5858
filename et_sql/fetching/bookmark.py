"""How far a search has been fetched, so that the next run asks only for the rest."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self


class Post(NamedTuple):
    id: str
    position: str  # where it lies in the service's order, as its id or time; empty if it has none
    record: Any


class Gap(NamedTuple):
    """A stretch of positions that has not been fetched. None leaves that end open."""

    after: str | None = None
    before: str | None = None


def rank(position: str) -> tuple[int, str]:
    """Orders ids of any length, and times of one form."""
    return len(position), position


@dataclass(frozen=True)
class Bookmark:
    newest: str | None = None
    gaps: tuple[Gap, ...] = ()  # the newest first
    # Posts can share a time, so those that were fetched at the very end of a gap are known by id.
    edges: Mapping[str, str] = field(default_factory=dict)
    conditions: Mapping[str, str] = field(default_factory=dict)  # headers that ask a feed only for a change

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        return cls(**fields | {"gaps": tuple(Gap(*gap) for gap in fields["gaps"])})

    def to_json(self) -> str:
        return json.dumps(vars(self))

    def opened(self) -> Self:
        """With a gap on top for whatever has been posted since."""
        return replace(self, gaps=(Gap(self.newest), *(gap for gap in self.gaps if gap.before)))

    def advanced(self, gap: Gap, rest: Gap | None, posts: Sequence[Post]) -> Self:
        """With these posts taken from `gap`, which leaves `rest` of it."""
        gaps = tuple(filter(None, (rest if other == gap else other for other in self.gaps)))
        seen = {**self.edges, **{post.id: post.position for post in posts if post.position}}
        newest = max(seen.values(), key=rank, default=None)
        ends = {newest, *(end for gap in gaps for end in gap)}
        return type(self)(newest, gaps, {id: position for id, position in seen.items() if position in ends})
