"""The methods of `Engine` for this package."""

from collections import defaultdict
from collections.abc import Iterable
from typing import get_args

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.core.session import Session
from et_sql.enrichment.known import has_rows, know_duplicates
from et_sql.enrichment.results import Post
from et_sql.enrichment.summary import check_counts, summarise
from et_sql.errors import check_choice
from et_sql.topics.query import Time, full_query
from et_sql.topics.results import MOST_READ, Group, ListedPost, Order, Topic


class Topics(Session):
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
        authors: Iterable[str] = (),
        since: Time = None,
        until: Time = None,
        order: Order = "latest",
        limit: int | None = 20,
        groups: int = 10,
        per_group: int = 5,
        most_read: int | None = MOST_READ,
    ) -> Topic:
        """Search, fold the repeats, and group the posts by the names in them, each with its mood.

        The answer lists `limit` posts, and `groups` names of each kind with `per_group` posts each.
        What `dedupe` and `enrich` have not stored is found on the spot, and is not stored. Only the first
        `most_read` different texts in the order are then read, with the most reposted. None lifts a limit.
        """
        check_choice("order", order, get_args(Order))
        check_counts(limit=limit, groups=groups, per_group=per_group, most_read=most_read)
        self.store.require()
        values = {"order": order, "limit": limit, "per_group": per_group, "most_read": most_read}
        wanted = full_query(self.store, query, authors, since, until)
        with Pipeline(self.store, {"query": wanted, **values}) as pipeline:
            _fold_matches(pipeline, most_read)
            summary = summarise(pipeline, groups)
            pipeline.make("ranked_posts")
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


def _fold_matches(pipeline: Pipeline, most_read: int | None) -> None:
    """Narrow the pipeline's posts to the matches, to those read, and to one of each set of repeats."""

    def narrow(step: str) -> None:
        pipeline.make(step)
        pipeline.inputs["posts"] = pipeline.table(step)

    narrow("matching_posts")
    matches = pipeline.runner.count(pipeline.table("posts"))
    too_many = most_read is not None and matches > most_read
    if too_many and (has_rows(pipeline, "unenriched_posts") or has_rows(pipeline, "uncompared_posts")):
        narrow("first_matches")
    know_duplicates(pipeline)
    narrow("folded_posts")
