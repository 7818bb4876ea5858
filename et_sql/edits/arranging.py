"""Works out, one correction after another, what becomes of each event that the method made."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Kind = Literal["event", "story"]
Action = Literal["title", "hide", "merge"]

# An event is the one that was corrected if each of the two has this share of the other's posts.
_LEAST_SHARE = 1 / 3


@dataclass(frozen=True)
class Edit:
    edit_id: int
    action: Action
    kind: Kind
    ids: list[int]
    title: str | None = None
    short_title: str | None = None
    into_kind: Kind | None = None
    into_id: int | None = None


class Overlap(NamedTuple):
    """An event against the posts that are listed for a correction; see sql/edits/edit_overlaps.sql."""

    shared: int
    listed: int
    size: int
    known_size: float


Overlaps = Mapping[int, Overlap]


class Arrangement:
    """The method's events, given with their stories, as the corrections so far leave them."""

    def __init__(self, stories: Mapping[int, int], *, ids_are_kept: bool) -> None:
        self._ids_are_kept = ids_are_kept
        self._first_stories = stories
        self._story_of = dict(stories)
        self._event_of = {event: event for event in stories}
        self.titles: dict[int, dict[str, str | None]] = {}
        self.merged: dict[int, int] = {}
        self.listings: list[dict[str, int]] = []  # the events whose posts are listed anew for a correction

    def apply(self, edit: Edit, subject: Overlaps, into: Overlaps) -> Edit:
        """Make one correction, and give it back with the ids that it applies to."""
        parts = self._parts(edit.kind)
        ids = self._find(edit.ids, parts, subject, with_pieces=edit.action != "title")
        if edit.into_kind is None:
            self._list_posts(edit, ids, parts, is_into=False)
            for id in ids:
                if edit.action == "hide":
                    self._hide(parts[id])
                else:
                    self._name(id, edit)
            return replace(edit, ids=ids)

        homes = self._parts(edit.into_kind)
        if (home := _holder(homes, into)) and home == _holder(homes, subject) and not self._is_as_asked(edit):
            return replace(edit, ids=[home], into_id=home)  # the method now has them together itself
        found = self._find([edit.into_id or 0], homes, into, with_pieces=False)
        if not (found and (ids := [id for id in ids if id not in found])):
            return replace(edit, ids=[], into_id=None)
        self._list_posts(edit, ids, parts, is_into=False)
        self._list_posts(edit, found, homes, is_into=True)
        for id in ids:
            self._merge(id, parts[id], found[0], edit)
        return replace(edit, ids=ids, into_id=found[0])

    def fates(self) -> list[dict[str, int | None]]:
        """The events that have changed, each with the event and story that have its posts now."""
        changed = {*self.titles, *self.merged.values()}
        return [
            {"event_id": event, "new_event_id": now, "new_story_id": self._story_of[now] if now else None}
            for event, story in self._first_stories.items()
            if (now := self._event_of.get(event)) != event or self._story_of[event] != story or now in changed
        ]

    def _parts(self, kind: Kind) -> dict[int, list[int]]:
        """The method's events that make up each event, or each story."""
        parts = defaultdict(list)
        for event, now in self._event_of.items():
            parts[now if kind == "event" else self._story_of[now]].append(event)
        return dict(parts)

    def _is_as_asked(self, edit: Edit) -> bool:
        """Whether a merge's ids still name two different things."""
        return self._ids_are_kept and any(
            id != edit.into_id for id in edit.ids if id in self._parts(edit.kind)
        )

    def _find(
        self, earlier: list[int], parts: dict[int, list[int]], overlaps: Overlaps, *, with_pieces: bool
    ) -> list[int]:
        """What a correction means now: the same ids if they are kept, or else whatever has its posts."""
        totals = _totals(parts, overlaps)
        found = [id for id in earlier if self._ids_are_kept and id in parts]
        if not found and (best := _holder(parts, overlaps)):
            shared, listed, _, known_size = totals[best]
            found = [best] if shared >= _LEAST_SHARE * max(listed, known_size) else []
        pieces = [id for id, total in totals.items() if with_pieces and 2 * total.shared > total.size]
        return list(dict.fromkeys(found + sorted(pieces)))

    def _list_posts(self, edit: Edit, ids: list[int], parts: dict[int, list[int]], *, is_into: bool) -> None:
        """While ids hold, a correction takes on its event's new posts. `detect` leaves its list alone."""
        if self._ids_are_kept:
            self.listings += [
                {"edit_id": edit.edit_id, "is_into": is_into, "event_id": event}
                for id in ids
                for event in parts[id]
            ]

    def _name(self, id: int, edit: Edit) -> None:
        title = edit.title or self.titles.get(id, {}).get("title")
        self.titles[id] = {"title": title, "short_title": edit.short_title or edit.title}

    def _hide(self, events: Iterable[int]) -> None:
        for event in events:
            del self._event_of[event]

    def _merge(self, id: int, events: list[int], home: int, edit: Edit) -> None:
        left_story = self._story_of[self._event_of[events[0]]]
        for event in events:
            if edit.into_kind == "event":
                self._event_of[event] = home
            else:
                self._story_of[event] = home
        if edit.kind == edit.into_kind:
            self._lead(id, home)
        if left_story not in self._parts("story"):
            self._lead(left_story, self._story_of[self._event_of[events[0]]])

    def _lead(self, old_id: int, id: int) -> None:
        self.merged = {old: id if now == old_id else now for old, now in self.merged.items()} | {old_id: id}


def _totals(parts: dict[int, list[int]], overlaps: Overlaps) -> dict[int, Overlap]:
    totals = {}
    for id, events in parts.items():
        if rows := [overlaps[event] for event in events if event in overlaps]:
            shared, listed, size, known_size = zip(*rows, strict=True)
            totals[id] = Overlap(sum(shared), listed[0], sum(size), sum(known_size))
    return totals


def _holder(parts: dict[int, list[int]], overlaps: Overlaps) -> int | None:
    """The event or story that has most of the listed posts."""
    shares = [(total.shared, -id) for id, total in _totals(parts, overlaps).items() if total.shared]
    return -max(shares)[1] if shares else None
