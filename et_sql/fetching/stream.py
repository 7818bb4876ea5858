"""One connection to Jetstream, which gives the events of both its protocols in the form of the later one."""

import json
import time
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import httpx

from et_sql.errors import EtSqlError
from et_sql.fetching.client import LOOPBACK, MAX_ANSWER_BYTES, TIMEOUT_SECONDS, Client, Refused, moment_of
from et_sql.fetching.source import text_at

Event = dict[str, Any]

POSTS = "app.bsky.feed.post"
METHOD = "network.bsky.jetstream.subscribeEvents"
EARLIEST_TIME = 10**15  # a cursor from here up is a time in microseconds, and one below is an event's number

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Dropped(Exception):
    """The connection failed in a way that may pass."""


class Stream:
    def __init__(self, server: str, cursor: int, client: Client) -> None:
        self._client = client
        self._resources = ExitStack()
        url = httpx.URL(server)
        later = {"collections": POSTS, "kinds": ["commit", "account"], "cursor": cursor}
        try:
            self._open(httpx.URL(f"{url}/xrpc/{METHOD}", params=later))
        except Refused as refusal:
            if refusal.status != httpx.codes.NOT_FOUND:
                raise
            self._open(httpx.URL(f"{url}/subscribe", params={"wantedCollections": POSTS, "cursor": cursor}))

    def close(self) -> None:
        self._resources.close()

    def now(self) -> float:
        """The time by the server's clock, since ours may be wrong."""
        return time.time() + self._clock_offset

    def next(self, seconds: float) -> Event | None:
        """The next event, or None if there is none for that long."""
        from websockets import ConnectionClosed

        try:
            frame = json.loads(self._socket.recv(seconds))
        except TimeoutError:
            return None
        except ConnectionClosed:
            raise Dropped("the connection was closed") from None
        except (ValueError, RecursionError):
            frame = None
        if text_at(frame, "$type") == "error":
            raise Dropped(self._client.reason(frame))
        with suppress(KeyError, TypeError, OverflowError):
            if "$type" in frame:
                return dict(frame.get("payload", {}))
            return _in_later_form(frame)
        raise EtSqlError("The server does not send what Jetstream does.")

    def _open(self, url: httpx.URL) -> None:
        from websockets import InvalidStatus, WebSocketException
        from websockets.sync.client import connect

        try:
            self._socket = self._resources.enter_context(
                connect(
                    str(url.copy_with(scheme=url.scheme.replace("http", "ws"))),
                    user_agent_header="et-sql",
                    proxy=None if url.host in LOOPBACK else True,
                    open_timeout=TIMEOUT_SECONDS,
                    close_timeout=0.2,  # its answer would come behind all the events that are on their way
                    max_size=MAX_ANSWER_BYTES,
                    max_queue=1_000,
                )
            )
        except InvalidStatus as error:
            status, reason = error.response.status_code, ""
            if status >= httpx.codes.INTERNAL_SERVER_ERROR or status == httpx.codes.TOO_MANY_REQUESTS:
                raise Dropped(f"{status} {httpx.codes.get_reason_phrase(status)}") from None
            with suppress(ValueError, RecursionError):
                reason = self._client.reason(json.loads(error.response.body))
            raise Refused(url.netloc.decode(), status, reason) from None
        except (OSError, ImportError, WebSocketException) as error:
            raise Dropped(type(error).__name__) from None  # its message could show a proxy's password
        dates = self._socket.response.headers.get_all("Date") if self._socket.response else []
        self._clock_offset = (moment_of("".join(dates[:1])) or time.time()) - time.time()


def _in_later_form(event: Event) -> Event:
    """The first protocol's cursor is its time."""
    return {
        "$type": f"{METHOD}#{event['kind']}",
        "seq": event["time_us"],
        "time": (_EPOCH + timedelta(microseconds=event["time_us"])).isoformat(),
        "did": event["did"],
        "account": event.get("account"),
        **(event.get("commit") or {}),
    }
