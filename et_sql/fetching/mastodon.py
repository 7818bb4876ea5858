"""A Mastodon server's tag timeline and search."""

import os
import re
from typing import Any
from urllib.parse import quote

from et_sql.errors import EtSqlError
from et_sql.fetching.bookmark import Gap, Post, rank
from et_sql.fetching.client import Client, Refused, server_url
from et_sql.fetching.search import Search
from et_sql.fetching.service import Reply, Service
from et_sql.fetching.source import text_at
from et_sql.runner import Observer

_PAGE = 40
_DEEPEST_OFFSET = 10_000  # Elasticsearch's limit
# An id is milliseconds and 16 more bits. This reaches past its second, and allows for a sender's fast clock.
_MARGIN = 3_000 << 16
_ONE_WORD = re.compile(r"""(#?)([^\s#@:"/.+-]+)""")


class Mastodon(Service):
    title = "Mastodon"
    posts_key = "statuses"
    ranks_posts = False

    def __init__(self, search: Search, client: Client, observer: Observer) -> None:
        super().__init__(search, client, observer)
        home = os.environ.get("MASTODON_SERVER", "").strip()
        self._token = client.secret("MASTODON_TOKEN")
        if self._token and not (search.server or home):
            raise EtSqlError("Name the server that MASTODON_TOKEN belongs to in MASTODON_SERVER.")
        self.server = str(server_url(search.server or home or "mastodon.social"))
        if home and str(server_url(home)) != self.server:
            self._token = None
        word = _ONE_WORD.fullmatch(search.query)
        self._tag = word[2] if word and (word[1] or not self._token) else None
        if not (self._tag or self._token):
            raise EtSqlError(
                f"Without a token for {self.server}, Mastodon can only list one #tag. "
                "To search for words, set MASTODON_SERVER and MASTODON_TOKEN."
            )
        if self._tag == search.query:
            observer.note(f"Without MASTODON_TOKEN, Mastodon searches only tags, so this is #{self._tag}.")
        if search.order == "popular":
            observer.note("Mastodon has no order by popularity, so these are the latest posts.")
        lacking = "has turned its feeds off" if self._tag else "has no full-text index"
        self.if_empty = f" A server that {lacking} gives the same answer."

    def page(self, gap: Gap, cursor: str | None, wanted: int) -> Reply:
        # Paging by id, not by the Link header, means that no answer can lead the token elsewhere.
        below = cursor or gap.before
        if self._tag or not (below and below.isdecimal()):
            records = self._ask({"max_id": below}, gap.after)
        else:
            records = self._search_below(below)
        posts = [Post(id := text_at(record, "id"), id, record) for record in records]
        newer = [post for post in posts if not post.id or rank(post.id) > rank(gap.after or "")]
        last = min((post.id for post in posts if post.id), key=rank, default=None)
        return Reply(
            # A token also finds messages that were meant for its owner or for followers alone.
            [post for post in newer if post.record.get("visibility") not in ("private", "direct")],
            last if len(newer) == len(posts) else None,
        )

    def _search_below(self, id: str) -> list[dict[str, Any]]:
        """A search is ordered by id, but reads `max_id` as "written before that id's whole second".

        So it is asked from a little later. Its first results are then some that we have, above all those that
        reached the server long after they were written, and `offset` leads past them.
        """
        last = None
        for offset in range(0, _DEEPEST_OFFSET, _PAGE):
            records = self._ask({"max_id": int(id) + _MARGIN, "offset": offset or None})
            if records == last:  # a server that has no `offset`
                break
            if (
                older := [found for found in records if rank(text_at(found, "id")) < rank(id)]
            ) or not records:
                return older
            last = records
        return self._ask({"max_id": id})

    def _ask(self, params: dict[str, Any], after: str | None = None) -> list[dict[str, Any]]:
        params = {"limit": _PAGE, **params}
        if self._tag:
            path, params = f"v1/timelines/tag/{quote(self._tag, safe='')}", params | {"since_id": after}
        else:
            path, params = "v2/search", params | {"q": self.search.query, "type": "statuses"}
        try:
            return self.records(
                self.client.ask(f"{self.server}/api/{path}", params=params, token=self._token)
            )
        except Refused as refusal:
            if self._tag and refusal.status == 404 and refusal.reason:  # an unknown tag, not some web page
                return []
            if refusal.status in (401, 403, 422):
                raise EtSqlError(f"{refusal} Put a token for this server in MASTODON_TOKEN.") from None
            raise
