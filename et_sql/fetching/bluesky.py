"""Bluesky's searchPosts."""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from et_sql.errors import EtSqlError
from et_sql.fetching.bookmark import Gap, Post
from et_sql.fetching.client import Client, Refused, server_url
from et_sql.fetching.search import Search
from et_sql.fetching.service import Reply, Service
from et_sql.fetching.source import text_at
from et_sql.runner import Observer

_PAGE = 100
_LOG_IN = "Set BLUESKY_HANDLE and BLUESKY_APP_PASSWORD to log in."


class Bluesky(Service):
    title = "Bluesky"
    posts_key = "posts"

    def __init__(self, search: Search, client: Client, observer: Observer) -> None:
        super().__init__(search, client, observer)
        self._handle = os.environ.get("BLUESKY_HANDLE", "").strip().removeprefix("@")
        self._password = client.secret("BLUESKY_APP_PASSWORD")
        if bool(self._handle) != bool(self._password):
            raise EtSqlError(f"Half of a login is missing. {_LOG_IN}")
        default = "bsky.social" if self._handle else "public.api.bsky.app"
        self.server = self._home = str(server_url(search.server or default))
        self._token: str | None = None

    def page(self, gap: Gap, cursor: str | None, wanted: int) -> Reply:
        params = {
            "q": self.search.query,
            "limit": _PAGE,
            "sort": "latest" if self.search.order == "latest" else "top",
            "since": gap.after,
            # `until` leaves out its own moment, at which some posts may still be unfetched.
            "until": gap.before and _stamp(datetime.fromisoformat(gap.before) + timedelta(milliseconds=1)),
            "cursor": cursor,
        }
        try:
            answer = self._ask(params)
        except Refused as refusal:
            if self._handle or refusal.status not in (401, 403):
                raise
            if not cursor:
                raise EtSqlError(f"{refusal} {_LOG_IN}") from None
            self.observer.note(f"Bluesky gives only one page without a login. {_LOG_IN}")
            return Reply(cursor=cursor)
        posts = [Post(text_at(record, "uri"), _position(record), record) for record in self.records(answer)]
        return Reply(posts, text_at(answer, "cursor") or None)

    def _ask(self, params: dict[str, Any]) -> Any:
        def search() -> Any:
            url = f"{self._home}/xrpc/app.bsky.feed.searchPosts"
            return self.client.ask(url, params=params, token=self._token)

        if self._handle and not self._token:
            self._log_in()
        try:
            return search()
        except Refused as refusal:
            if not (self._handle and "ExpiredToken" in refusal.reason):
                raise
        self._log_in()
        return search()

    def _log_in(self) -> None:
        login = {"identifier": self._handle, "password": self._password}
        try:
            session = self.client.ask(f"{self.server}/xrpc/com.atproto.server.createSession", body=login)
        except Refused as refusal:
            raise EtSqlError(f"{refusal} Check BLUESKY_HANDLE and BLUESKY_APP_PASSWORD.") from None
        self._token = text_at(session, "accessJwt")
        if not self._token:
            raise EtSqlError(f"{self.server} did not answer the login as Bluesky does.")
        # The session is made for the account's own server, which the login names.
        with suppress(KeyError, TypeError):
            for service in session["didDoc"]["service"]:
                if text_at(service, "id").endswith("#atproto_pds"):
                    self._home = str(server_url(text_at(service, "serviceEndpoint")))


def _position(post: dict[str, Any]) -> str:
    """Bluesky sorts by the earlier of the time that a post claims and the time that it was seen."""
    stamps = []
    for text in (text_at(post, "record", "createdAt"), text_at(post, "indexedAt")):
        with suppress(ValueError, OverflowError):
            stamps.append(_stamp(datetime.fromisoformat(text)))
    return min(stamps, default="")


def _stamp(moment: datetime) -> str:
    moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
