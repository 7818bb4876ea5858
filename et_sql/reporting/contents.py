"""Runs the steps of `sql/report/` and reads what the page shows."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from et_sql.core import templates
from et_sql.core.parallel import parallel_pipeline
from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.enrichment.known import has_rows, know_duplicates, know_enrichment
from et_sql.enrichment.results import Post
from et_sql.errors import EtSqlError
from et_sql.research.methods import paragraph
from et_sql.times import seconds_in
from et_sql.topics.results import Topic

_LIMITS = {
    "most_read": 9_000,  # about this many posts are enriched on the spot
    "most_pins": 2_000,
    "most_places": 500,
    "most_blocks": 1_500,
    "longest_text": 5_000,
}
_SECTIONS = (
    "events",
    "evidence",
    "stories",
    "blocks",
    "keywords",
    "places",
    "posts",
    "corrections",
    "old_ids",
)
_VIEWS_OF_READ = ("event_moods", "event_entities", "event_places")
_VIEWS_OF_SHOWN = (
    *("event_highlights", "event_authors", "event_spread"),
    *("event_links", "event_sites", "event_hashtags"),
)
_VIEWS_OF_ALL = ("event_groups", "event_group_words")


def report_contents(
    store: Store, *, most_events: int, most_posts: int, zone: str, by: str | None, topic: Topic | None
) -> dict[str, Any]:
    """Plain data for the top events. It only reads the database."""
    values = _LIMITS | {"most_events": most_events, "most_posts": most_posts, "zone": zone, "by": by}
    posts = store.runner.count(store.table("posts"))
    with parallel_pipeline(store, values | {"topic_posts": _ids_in(topic)}, posts=posts) as pipeline:
        pipeline.make(
            "shown_events", "shown_members", "typical_examples", "shown_span", "page_totals", "page_volume"
        )
        [totals], [volume] = _records(pipeline, "page_totals"), _records(pipeline, "page_volume")
        if not totals["dated_posts"]:
            raise EtSqlError("The posts that the events were found in are gone. Load some and run `detect`.")
        pipeline.make(
            "sampled_members", "read_members", "pinned_posts", "read_posts", "shown_posts", "shown_links"
        )
        pipeline.inputs["posts"] = pipeline.table("read_posts")
        know_enrichment(pipeline)
        _offer_views(pipeline, _duplicates(pipeline))
        pipeline.make(*(f"page_{section}" for section in _SECTIONS))
        sections = {section: _records(pipeline, f"page_{section}") for section in _SECTIONS}
    for event, evidence in zip(sections["events"], sections.pop("evidence"), strict=True):
        event.update(evidence)
    return sections | {
        "totals": totals,
        "volume": volume,
        "topic": topic and _answer(topic),
        "sampled": any((event["mood"]["posts"] or 0) < event["posts"] for event in sections["events"]),
        "zone": zone,
        "by": by,
        "methods": paragraph(store),
        "block_seconds": seconds_in(store.settings("detect")["block"]),
    }


def _ids_in(topic: Topic | None) -> list[str]:
    if topic is None:
        return []
    grouped = [post for group in topic.groups for post in group.posts]
    return [post.id for post in (*topic.posts, *topic.most_reposted, *grouped)]


def _answer(topic: Topic) -> dict[str, Any]:
    """The topic, with its posts by id: the page holds each post once."""

    def quotes(posts: Sequence[Post]) -> list[dict[str, Any]]:
        return [{"post_id": post.id, "repeats": post.repeats, "reposts": post.reposts} for post in posts]

    return asdict(topic) | {
        "posts": quotes(topic.posts),
        "most_reposted": quotes(topic.most_reposted),
        "groups": [asdict(group) | {"posts": quotes(group.posts)} for group in topic.groups],
    }


def _duplicates(pipeline: Pipeline) -> str:
    """The table that has the repeats of the examples."""
    pipeline.make("shown_examples")
    repeats = pipeline.reading(posts=pipeline.table("shown_posts"))
    if not has_rows(repeats, "uncompared_posts"):
        return pipeline.store.table("duplicates")
    pipeline.make("possible_repeats")
    repeats.inputs["posts"] = pipeline.table("possible_repeats")
    know_duplicates(repeats)
    return repeats.table("duplicates")


def _offer_views(pipeline: Pipeline, duplicates: str) -> None:
    """Let steps refer to the stored views, applied to the shown events and what is known of their posts."""
    read = pipeline.table("read_members")
    whole = {
        "posts": pipeline.table("shown_posts"),
        "events": pipeline.table("shown_events"),
        "event_posts": pipeline.table("shown_members"),
        "event_examples": pipeline.table("shown_examples"),
        "post_sentiment": f"(from {pipeline.table('known_sentiment')} semi join {read} using (post_id))",
        "post_entities": pipeline.table("known_entities"),
        "duplicates": duplicates,
        "duplicate_index": pipeline.table("shown_members"),  # only for a coverage that the page leaves out
    }
    narrowed = {
        _VIEWS_OF_SHOWN: whole,
        _VIEWS_OF_READ: whole | {"event_posts": read},
        _VIEWS_OF_ALL: whole | {"posts": pipeline.store.table("posts")},
    }
    for views, tables in narrowed.items():
        pipeline.inputs |= {view: _rows_of(view, tables, pipeline.table("shown_links")) for view in views}


def _rows_of(name: str, tables: dict[str, str], links: str) -> str:
    """One of `tables`, or else a stored view as a subquery that reads them."""
    if name in tables:
        return tables[name]
    stored = partial(_rows_of, tables=tables, links=links)
    sql = templates.render(f"store/views/{name}.sql", stored=stored, by=True, carried_links=links)
    return f"(\n{sql}\n)"


def _records(pipeline: Pipeline, step: str) -> list[dict[str, Any]]:
    return [row for (row,) in pipeline.runner.rows(f"select page from {pipeline.table(step)} as page")]
