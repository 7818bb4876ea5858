"""Runs the steps of `sql/report/` and reads what the page shows."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from et_sql.core import templates
from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.detection.blocks import seconds_in
from et_sql.enrichment.known import know_duplicates, know_enrichment
from et_sql.enrichment.results import Post
from et_sql.errors import EtSqlError
from et_sql.topics.results import Topic

_LIMITS = {"most_pins": 2_000, "most_places": 500, "most_blocks": 1_500, "longest_text": 5_000}
_SECTIONS = ("events", "stories", "volume", "blocks", "keywords", "places", "posts")


def report_contents(
    store: Store, *, most_events: int, most_posts: int, zone: str, topic: Topic | None
) -> dict[str, Any]:
    """Plain data for the top events. It only reads the database."""
    values = _LIMITS | {"most_events": most_events, "most_posts": most_posts, "zone": zone}
    with Pipeline(store, values | {"topic_posts": _ids_in(topic)}) as pipeline, Pipeline(store) as repeats:
        pipeline.make("shown_events", "shown_members", "typical_examples", "shown_span", "page_totals")
        [totals] = _records(pipeline, "page_totals")
        if not totals["dated_posts"]:
            raise EtSqlError("The posts that the events were found in are gone. Load some and run `detect`.")
        pipeline.make("read_members", "pinned_posts", "quoted_posts", "read_posts")
        pipeline.inputs["posts"] = pipeline.table("read_posts")
        know_enrichment(pipeline)
        _offer_views(pipeline, _duplicates(pipeline, repeats))
        pipeline.make(*(f"page_{section}" for section in _SECTIONS))
        sections = {section: _records(pipeline, f"page_{section}") for section in _SECTIONS}
    settings = store.settings("detect")
    return sections | {
        "totals": totals,
        "topic": topic and _answer(topic),
        "sampled": any((event["mood"]["posts"] or 0) < event["posts"] for event in sections["events"]),
        "zone": zone,
        "settings": settings,
        "block_seconds": seconds_in(settings["block"]),
    }


def _ids_in(topic: Topic | None) -> list[str]:
    lists = [topic.posts, topic.most_reposted, *(group.posts for group in topic.groups)] if topic else []
    return [post.id for posts in lists for post in posts]


def _answer(topic: Topic) -> dict[str, Any]:
    """The topic, with its posts by id: the page holds each post once."""

    def quotes(posts: Sequence[Post]) -> list[dict[str, Any]]:
        return [{"post_id": post.id, "repeats": post.repeats, "reposts": post.reposts} for post in posts]

    return asdict(topic) | {
        "posts": quotes(topic.posts),
        "most_reposted": quotes(topic.most_reposted),
        "groups": [asdict(group) | {"posts": quotes(group.posts)} for group in topic.groups],
    }


def _duplicates(pipeline: Pipeline, repeats: Pipeline) -> str:
    """The table that has the repeats of the examples."""
    pipeline.make("shown_examples", "possible_repeats")
    repeats.inputs["posts"] = pipeline.table("possible_repeats")
    know_duplicates(repeats)
    return repeats.table("duplicates")


def _offer_views(pipeline: Pipeline, duplicates: str) -> None:
    """Let steps refer to the stored views, applied to the posts that were read and what is known of them."""
    known = {
        "posts": pipeline.table("read_posts"),
        "event_posts": pipeline.table("read_members"),
        "event_examples": pipeline.table("shown_examples"),
        "post_sentiment": pipeline.table("known_sentiment"),
        "post_entities": pipeline.table("known_entities"),
        "duplicates": duplicates,
    }
    every_member = known | {"event_posts": pipeline.table("shown_members")}
    for view, tables in {
        "event_moods": known,
        "event_entities": known,
        "event_highlights": every_member,
    }.items():
        sql = templates.render(f"store/views/{view}.sql", stored=tables.__getitem__)
        pipeline.inputs[view] = f"(\n{sql}\n)"


def _records(pipeline: Pipeline, step: str) -> list[dict[str, Any]]:
    return [row for (row,) in pipeline.runner.rows(f"select page from {pipeline.table(step)} as page")]
