"""Results that are written by hand, so that a test does not depend on what detection finds."""

from et_sql.edits.overlay import edits_lifted
from et_sql.settings import Settings

_TABLES = {
    "event_posts": "select event_id, post_id, 1 as score from planted",
    "events": """
        select
            event_id, story_id, row_number() over (order by count(*) desc, event_id) as rank,
            'Headline ' || event_id as title, 'label ' || event_id as short_title,
            ['word' || event_id, 'shared'] as keywords, min(created_at) as started_at,
            min(created_at) as peak_at, max(created_at) as ended_at, count(*) as posts,
            0.5 as expected_posts, nullif(count(distinct author), 0) as authors, count(*) as score,
            min_by(id, created_at) as first_post_id, false as is_under_way
        from planted join posts on id = post_id group by event_id, story_id
    """,
    "stories": """
        select
            story_id, row_number() over (order by sum(score) desc, min(events.rank)) as rank,
            min_by(title, events.rank) as title, min_by(short_title, events.rank) as short_title,
            min(started_at) as started_at, max(ended_at) as ended_at, sum(posts) as posts, count(*) as events
        from events group by story_id
    """,
    "event_keywords": "select event_id, unnest(keywords) as keyword, started_at as block_start from events",
    "event_timeline": """
        select event_id, date_trunc('hour', created_at) as slot_start, count(*) as posts
        from planted join posts on id = post_id group by all
    """,
    "event_examples": "select event_id, 1 as example, first_post_id as post_id from events",
    "merged_ids": "select 0 as old_id where false",
}


def plant(engine, stories, *, ids_are_kept=False):
    """Stand in for `detect`, or for `update`. `stories` has the ids of posts, by story and event."""
    rows = [
        {"story_id": story, "event_id": event, "post_id": str(post)}
        for story, events in stories.items()
        for event, posts in events.items()
        for post in posts
    ]
    with edits_lifted(engine.store, ids_are_kept=ids_are_kept):
        engine.query(
            "create or replace temp table planted as select unnest($rows, recursive := true)", rows=rows
        )
        for name, sql in _TABLES.items():
            engine.store.replace(name, f"({sql})")
        engine.store.save_settings("detect", vars(Settings(block="12h")))


def snapshot(engine):
    return {name: engine.query(f"from {name} order by all").fetchall() for name in _TABLES}
