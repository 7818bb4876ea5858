"""Brings stored events up to date with the posts, and keeps their ids."""

from collections.abc import Sequence

from et_sql.core.pipeline import Pipeline
from et_sql.detection.stages import BLOCKS, EVENT_TABLES, RESULTS, WHOLE_TABLES, Stage, walk
from et_sql.times import seconds_in

_SURVEY = (BLOCKS, Stage("update/1_window", ("changed_days", "damaged_events"), chooses=("window_size",)))

# The stored tables that are put together from old and new rows: always, and when a window is analysed.
_JOINED = ("events", "merged_ids", "founding_posts")
_JOINED_IN_WINDOW = ("blocks", "keyword_index", "usual_rates")


def update_events(pipeline: Pipeline, stages: Sequence[Stage], block_before: str) -> Pipeline | None:
    """Store the new results. Returns the pipeline with its choices, or None if nothing has changed."""
    pipeline = walk(
        pipeline.given({"is_update": True}), _SURVEY, keep=("post_minutes", *BLOCKS.makes, *BLOCKS.chooses)
    )
    survey = pipeline.values
    if not survey["is_changed"]:
        return None
    windowed = survey["is_small"] and survey["block_seconds"] == seconds_in(block_before)
    joined = (*_JOINED, *(_JOINED_IN_WINDOW if windowed else ()))
    sources = {name: name for name in WHOLE_TABLES} | {name: f"updated_{name}" for name in joined}
    stages = (
        Stage("update/1_window", ("open_events",)),
        *(stage for stage in stages if stage is not RESULTS),
        Stage("update/3_ids", ("kept_ids",)),
        Stage("update/4_results", ("open_events", *sources.values(), *EVENT_TABLES)),
    )
    pipeline = walk(pipeline.given({"windowed": windowed}), stages)

    store, opened = pipeline.store, f"select event_id from {pipeline.table('open_events')}"
    for name, step in sources.items():
        store.replace(name, pipeline.table(step))
    for name in EVENT_TABLES:
        store.runner.rows(f"delete from {store.table(name)} where event_id in ({opened})")
        store.append(name, pipeline.table(name))
    return pipeline
