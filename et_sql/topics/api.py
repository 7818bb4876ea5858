"""The methods of `Engine` for this package."""

from collections import defaultdict
from collections.abc import Iterable
from os import PathLike
from typing import Literal, get_args

import duckdb

from et_sql.core.parallel import parallel_pipeline
from et_sql.core.pipeline import Pipeline
from et_sql.enrichment.known import has_rows, know_duplicates
from et_sql.enrichment.results import Post
from et_sql.enrichment.summary import check_counts, summarise
from et_sql.errors import EtSqlError, check_choice
from et_sql.fetching.api import Fetching
from et_sql.fetching.search import DEFAULT_LIMIT, ServiceName
from et_sql.topics.query import Time, followed, full_query
from et_sql.topics.results import MOST_READ, Group, ListedPost, Order, Topic
from et_sql.topics.services import service_queries


class Topics(Fetching):
    """Searches posts and groups the answer."""

    def search(
        self, query: str, *, authors: Iterable[str] = (), since: Time = None, until: Time = None
    ) -> duckdb.DuckDBPyRelation:
        """Every post that matches, repeats too, the latest first."""
        self.store.require()
        values = {"query": full_query(self.store, query, authors, since, until)}
        matches = Pipeline(self.store, values).subquery("matching_posts")
        return self.runner.relation(f"from {matches} order by created_at desc, id desc", values)

    def topic(
        self,
        query: str,
        *,
        follow: str | Iterable[str] | None = None,
        follow_file: str | PathLike[str] | None = None,
        since: Time = None,
        until: Time = None,
        order: Order = "latest",
        limit: int | None = 20,
        groups: int = 10,
        per_group: int = 5,
        all: bool = False,
        most_read: int | None = MOST_READ,
        service: ServiceName | None = None,
        server: str | None = None,
        max_posts: int | None = None,
    ) -> Topic:
        """Search, fold the repeats, and group the posts by the names in them, each with its mood.

        The answer lists `limit` posts, and `groups` names of each kind with `per_group` posts each.
        What `dedupe` and `enrich` have not stored is found on the spot, and is not stored. Only the first
        `most_read` different texts in the order are then read, with the most reposted, unless `all` is set.
        `follow` and `follow_file` name the only authors. With a `service`, up to `max_posts` posts are
        first fetched from it and stored.
        """
        check_choice("order", order, get_args(Order))
        check_counts(limit=limit, groups=groups, per_group=per_group, most_read=most_read)
        if all and most_read not in (None, MOST_READ):
            raise EtSqlError("Give either all or most_read.")
        most_read = None if all else most_read
        wanted = full_query(self.store, query, followed(follow, follow_file), since, until)
        if service:
            self._fetch_topic(
                service, wanted, order, server, DEFAULT_LIMIT if max_posts is None else max_posts
            )
        elif (server, max_posts) != (None, None):
            raise EtSqlError("server and max_posts need a service to fetch from.")
        self.store.require()
        values = {"order": order, "limit": limit, "per_group": per_group, "most_read": most_read}
        posts = self.runner.count(self.store.table("posts"))
        with parallel_pipeline(self.store, {"query": wanted, **values}, posts=posts) as pipeline:
            _fold_matches(pipeline, most_read)
            summary = summarise(pipeline, groups)
            pipeline.make("grouped_posts", "topic_counts", "listed_posts", "most_reposted")
            members = defaultdict(list)
            for kind, name, *post in pipeline.rows("grouped_posts"):
                members[kind, name].append(Post(*post))
            [(matches, posts_read)] = pipeline.rows("topic_counts")
            return Topic(
                query=query,
                order=order,
                matches=matches,
                posts_read=posts_read,
                mood=summary.mood,
                posts=[ListedPost(*row) for row in pipeline.rows("listed_posts")],
                most_reposted=[Post(*row) for row in pipeline.rows("most_reposted")],
                groups=[
                    Group(**vars(name), posts=members[name.kind, name.name])
                    for name in (*summary.people, *summary.organizations, *summary.places, *summary.dates)
                ],
            )

    def _fetch_topic(
        self, service: ServiceName, query: str, order: Order, server: str | None, posts: int
    ) -> None:
        """The searches share the number of posts."""
        if posts < 1:
            raise EtSqlError(f"The value of max_posts must be at least 1, not {posts}.")
        searches = service_queries(self.store, query, service)
        for number, search in enumerate(searches):
            if share := len(range(number, posts, len(searches))):
                first: Literal["latest", "popular"] = "latest" if order == "latest" else "popular"
                counts = self.fetch(service, search, order=first, max_posts=share, server=server)
                self.observer.note(f"Posts: {counts}.")


def _fold_matches(pipeline: Pipeline, most_read: int | None) -> None:
    """Narrow the pipeline's posts to the matches, to those read, and to one of each set of repeats."""

    def narrow(step: str) -> None:
        pipeline.make(step)
        pipeline.inputs["posts"] = pipeline.table(step)

    pipeline.values["anchors"] = [anchor for (anchor,) in pipeline.rows("needed_anchors")]
    if pipeline.values["anchors"]:
        narrow("sieved_posts")
    narrow("matching_posts")
    pipeline.drop("sieved_posts")
    matches = pipeline.runner.count(pipeline.table("posts"))
    too_many = most_read is not None and matches > most_read
    if too_many and (has_rows(pipeline, "unenriched_posts") or has_rows(pipeline, "uncompared_posts")):
        narrow("first_matches")
    know_duplicates(pipeline)
    pipeline.make("repeat_sets")
    pipeline.inputs["posts"] = pipeline.inputs["folded_posts"] = pipeline.subquery("folded_posts")
