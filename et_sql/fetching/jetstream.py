"""Bluesky's Jetstream. It sends every post of the network, so the query is applied here."""

import json
import time
from collections.abc import Collection, Iterable, Iterator

from et_sql.core.pipeline import Pipeline
from et_sql.core.session import Session
from et_sql.errors import EtSqlError
from et_sql.fetching.bookmark import Bookmark
from et_sql.fetching.client import ATTEMPTS, Client, Refused, gave_up, moment_of, server_url
from et_sql.fetching.search import Search
from et_sql.fetching.source import Page, Source, text_at
from et_sql.fetching.stream import EARLIEST_TIME, METHOD, POSTS, Dropped, Event, Stream
from et_sql.runner import Observer

EVERYTHING = "*"
FIRST_RUN_SECONDS = 15 * 60
QUIET_SECONDS = 5.0  # the network is never silent for so long

_BATCH = 5_000
_TOO_OLD = "Jetstream no longer has all the posts since the last run. It goes on from the oldest that it has."


class Jetstream(Source):
    """A run reads from the bookmark up to the moment at which the run began."""

    title = "Jetstream"

    def __init__(self, search: Search, client: Client, observer: Observer) -> None:
        super().__init__(search, client, observer)
        address = (search.server or "jetstream.us-east.bsky.network").strip()
        address = f"http{address[2:]}" if address.startswith(("ws://", "wss://")) else address
        self.server = str(server_url(address)).removesuffix("/subscribe").removesuffix(f"/xrpc/{METHOD}")
        self.if_empty = (
            "" if search.new_only else f" A first run reads {FIRST_RUN_SECONDS // 60} minutes back."
        )
        self._scratch = Session()
        self._stream: Stream | None = None
        self._unread: list[Event] = []  # received, but beyond the last run's limit
        self._received = self._given = 0  # the cursors of the last event that came, and of the last page
        self._matches([])  # a query that cannot be read is refused before anything is asked

    def close(self) -> None:
        self._disconnect()
        self._scratch.close()
        super().close()

    def pages(self, bookmark: Bookmark, limit: int) -> Iterator[Page]:
        began = time.monotonic()
        look_back = 0 if self.search.new_only else FIRST_RUN_SECONDS
        cursor = int(bookmark.newest or (time.time() - look_back) * 1e6)
        if cursor != self._given:
            self._disconnect()
            self._unread, self._received, self._given = [], cursor, cursor
        is_current = False
        while limit and not is_current:
            if not self._unread:
                is_current = self._receive(began)
            matches = self._matches(self._unread)[:limit]
            limit -= len(matches)
            end = len(self._unread) if limit else matches[-1] + 1
            events, self._unread = self._unread[:end], self._unread[end:]
            self._given = events[-1]["seq"] if events else self._given
            posts = [events[number] for number in matches]
            notices = tuple(event for event in events if _withdraws(event) or _is_post(event, "update"))
            yield Page(lines(posts) or None, len(posts), Bookmark(str(self._given)), notices)

    def _receive(self, began: float) -> bool:
        """Take a batch of events, and tell whether it reaches the time at which the run began."""
        for attempt in range(1, ATTEMPTS + 1):
            try:
                return self._read(self._stream or self._connect(), began)
            except Dropped as dropped:
                self._disconnect()
                if self._unread:
                    return False
                fault = str(dropped)
            if attempt < ATTEMPTS:
                self.client.wait(2.0 ** (attempt - 1), f"Jetstream: {fault}")
        raise gave_up("Jetstream", fault)

    def _read(self, stream: Stream, began: float) -> bool:
        until = stream.now() - (time.monotonic() - began) + 1  # the server tells only whole seconds
        while len(self._unread) < _BATCH:
            if (event := stream.next(QUIET_SECONDS)) is None:
                return True
            if event.get("name") == "OutdatedCursor":
                self.observer.note(_TOO_OLD)
            # A cursor includes its own event.
            if isinstance(event.get("seq"), int) and event["seq"] != self._received:
                self._received = event["seq"]
                self._unread.append(event)
                if (moment_of(text_at(event, "time")) or 0) >= until:
                    return True
        self.observer.status(f"Reading Jetstream, at {text_at(self._unread[-1], 'time')[:19]} UTC")
        return False

    def _connect(self) -> Stream:
        try:
            self._stream = Stream(self.server, self._received, self.client)
        except Refused as refusal:
            if "CursorTooOld" not in refusal.reason:
                raise
            self._stream = Stream(self.server, EARLIEST_TIME, self.client)
        return self._stream

    def _disconnect(self) -> None:
        if self._stream:
            self._stream.close()
        self._stream = None

    def _matches(self, events: list[Event]) -> list[int]:
        """The places of the new posts that match the query."""
        posts = {number: event for number, event in enumerate(events) if _is_post(event, "create")}
        if self.search.query == EVERYTHING:
            return list(posts)
        rows = [[number, *_searched_fields(event)] for number, event in posts.items()]
        with Pipeline(self._scratch.store, {"query": self.search.query, "posts": _json(rows)}) as work:
            if problem := work.runner.value(
                f"select min(problem) from {work.subquery('query_terms')}", work.values
            ):
                raise EtSqlError(f"Cannot read the query: {problem}")
            work.make("streamed_posts")
            work.inputs["posts"] = work.table("streamed_posts")
            return sorted(number for number, *_ in work.rows("matching_posts"))


def lines(events: Iterable[Event]) -> bytes:
    """Events as Jetstream sends them, which the loader reads."""
    return "".join(f"{_json({'$type': 'message', 'payload': event})}\n" for event in events).encode()


def notices_about(stored_ids: Collection[str], notices: Iterable[Event]) -> Iterator[Event]:
    """The edits and deletes of stored posts. An account that is deleted deletes each of its posts."""
    keys_by_account: dict[str, set[str]] = {}
    for id in stored_ids:
        account, _, key = id.removeprefix("at://").partition(f"/{POSTS}/")
        keys_by_account.setdefault(account, set()).add(key)
    for event in notices:
        keys = keys_by_account.get(text_at(event, "did"), set())
        if "rkey" not in event:
            deletion = {"$type": f"{METHOD}#commit", "operation": "delete", "collection": POSTS}
            yield from (event | deletion | {"rkey": key} for key in sorted(keys))
        elif text_at(event, "rkey") in keys:
            yield event


def _json(value: object) -> str:
    """With a question mark for half an emoji, which DuckDB would refuse."""
    return json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()


def _is_post(event: Event, operation: str) -> bool:
    return (event.get("collection"), event.get("operation")) == (POSTS, operation)


def _withdraws(event: Event) -> bool:
    return _is_post(event, "delete") or text_at(event, "account", "status") == "deleted"


def _searched_fields(event: Event) -> list[str]:
    languages = event["record"].get("langs") if isinstance(event.get("record"), dict) else None
    language = str(languages[0]) if languages and isinstance(languages, list) else ""
    return [text_at(event, "time"), text_at(event, "record", "text"), text_at(event, "did"), language]
