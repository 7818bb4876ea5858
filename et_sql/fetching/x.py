"""X's recent search, API v2."""

import re
from collections import defaultdict
from typing import Any

from et_sql.errors import EtSqlError
from et_sql.fetching.bookmark import Bookmark, Gap, Post
from et_sql.fetching.client import Client, Refused, server_url
from et_sql.fetching.search import Search
from et_sql.fetching.service import Reply, Service
from et_sql.fetching.source import text_at
from et_sql.runner import Observer

_SMALLEST_PAGE, _LARGEST_PAGE = 10, 100

_FIELDS_IN_GUIDES = {
    "tweet.fields": "created_at,author_id,geo,lang,public_metrics,referenced_tweets,note_tweet",
    "expansions": "author_id,referenced_tweets.id,geo.place_id",
}
# There a post's author and references are not fields: they come with their expansions.
_FIELDS_IN_SPECIFICATION = {
    "post.fields": "created_at,geo,lang,public_metrics,note_post",
    "expansions": "author_id,referenced_posts,geo.place_id",
}
# What an answer includes beside its posts is charged for too, each thing once a day.
_CHARGED_AS = {"tweets": "posts", "posts": "posts", "users": "users", "places": "places"}


class X(Service):
    title = "X"
    posts_key = "data"
    if_empty = " It searches only the last 7 days."

    def __init__(self, search: Search, client: Client, observer: Observer) -> None:
        super().__init__(search, client, observer)
        self.server = str(server_url(search.server or "api.x.com"))
        self._token = client.secret("X_BEARER_TOKEN")
        if not self._token:
            raise EtSqlError("X needs a token. Put your app's bearer token in X_BEARER_TOKEN.")
        self._fields = _FIELDS_IN_GUIDES
        self._charged: dict[str, set[str]] = defaultdict(set)
        self._expired: set[str] = set()
        if search.order == "popular":
            observer.note("X has no order by popularity, so these are the posts that it finds most relevant.")

    def page(self, gap: Gap, cursor: str | None, wanted: int) -> Reply:
        try:
            answer = self._ask(gap, cursor, wanted)
        except Refused as refusal:
            too_old = re.findall(r"(\w+_id)\W* must be a \w+ id created after", refusal.reason)
            if "until_id" in too_old:
                self.observer.note("The posts that an earlier run left are now too old for X to search.")
                return Reply()
            if "since_id" in too_old and gap.after and gap.after not in self._expired:
                self._expired.add(gap.after)
            elif self._fields is _FIELDS_IN_GUIDES and re.search(r"tweet\.fields|_tweet", refusal.reason):
                self._fields = _FIELDS_IN_SPECIFICATION
            elif refusal.status == 401:
                raise EtSqlError(f"{refusal} Check X_BEARER_TOKEN.") from None
            else:
                raise
            return self.page(gap, cursor, wanted)
        records = [] if text_at(answer, "meta", "result_count") == "0" else self.records(answer)
        self._count_charges(records, answer.get("includes") if isinstance(answer, dict) else None)
        return Reply(
            [Post(id := text_at(record, "id"), id, record) for record in records],
            text_at(answer, "meta", "next_token") or None,
            {"includes": answer.get("includes", {}), "meta": {"result_count": len(records)}}
            if records
            else {},
        )

    def outcome(self, posts: int, bookmark: Bookmark) -> str | None:
        sent = ", ".join(f"{kind}: {len(ids):,}" for kind, ids in self._charged.items() if ids)
        cost = sent and f"X charges for all that it sent, with what the posts refer to ({sent})."
        return " ".join(filter(None, (cost, super().outcome(posts, bookmark))))

    def _count_charges(self, records: list[dict[str, Any]], includes: Any) -> None:
        self._charged["posts"].update(text_at(record, "id") for record in records)
        for key, kind in _CHARGED_AS.items():
            if isinstance(includes, dict) and isinstance(includes.get(key), list):
                self._charged[kind].update(text_at(item, "id") for item in includes[key])

    def _ask(self, gap: Gap, cursor: str | None, wanted: int) -> Any:
        # Each post is paid for, so never leave fewer than the smallest page for the last request.
        size = wanted if wanted <= _LARGEST_PAGE else min(_LARGEST_PAGE, wanted - _SMALLEST_PAGE)
        params = {
            "query": self.search.query,
            "max_results": max(size, _SMALLEST_PAGE),
            "sort_order": "recency" if self.search.order == "latest" else "relevancy",
            "since_id": None if gap.after in self._expired else gap.after,
            "until_id": gap.before,
            "next_token": cursor,
            **self._fields,
            "user.fields": "protected",
            "place.fields": "geo",
        }
        return self.client.ask(f"{self.server}/2/tweets/search/recent", params=params, token=self._token)
