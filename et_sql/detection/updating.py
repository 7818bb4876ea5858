"""Brings stored events up to date with the posts, and keeps their ids."""

from collections.abc import Sequence
from dataclasses import replace

from et_sql.core.pipeline import Pipeline
from et_sql.detection.stages import BLOCKS, EVENT_TABLES, RESULTS, WHOLE_TABLES, Stage, walk
from et_sql.times import seconds_in

_SURVEY = (BLOCKS, Stage("update/1_window", ("changed_days", "damaged_events"), chooses=("window_size",)))

# The stored tables that are put together from old and new rows: always, and when a window is analysed.
_JOINED: tuple[str, ...] = ("events", "merged_ids", "founding_posts")
_JOINED_IN_WINDOW = ("blocks", "keyword_index", "usual_rates")
# A window leaves these tables as they are, and takes the rows of these steps from them.
_BASIS: tuple[str, ...] = ("analysis_basis", "usual_habits")
_TAKEN_OVER = {"language_shares": "stored_languages", "search_terms": "stored_search_terms"}


def update_events(pipeline: Pipeline, stages: Sequence[Stage], block_before: str) -> Pipeline | None:
    """Store the new results. Returns the pipeline with its choices, or None if nothing has changed."""
    pipeline = pipeline.given({"is_update": True})
    as_before = pipeline.given({"block": block_before, "given_seconds": seconds_in(block_before)})
    surveyed = walk(as_before, _SURVEY, keep=("post_minutes", *BLOCKS.makes, *BLOCKS.chooses))
    if not surveyed.values["is_changed"]:
        return None
    if surveyed.values["windowed"]:
        pipeline, joined, kept = surveyed, (*_JOINED, *_JOINED_IN_WINDOW), _BASIS
        pipeline.inputs |= {name: pipeline.subquery(step) for name, step in _TAKEN_OVER.items()}
    else:
        joined, kept = _JOINED, ()
        pipeline.drop(*BLOCKS.chooses)  # the length of a block is chosen again
    sources = {name: name for name in WHOLE_TABLES if name not in kept}
    sources |= {name: f"updated_{name}" for name in joined}
    stages = (
        *(replace(stage, makes=()) for stage in stages if stage is not RESULTS),
        Stage("update/4_results", ("open_events", *sources.values(), *EVENT_TABLES)),
    )
    pipeline = walk(pipeline, stages)

    store, opened = pipeline.store, f"select event_id from {pipeline.table('open_events')}"
    for name, step in sources.items():
        store.replace(name, pipeline.table(step))
    for name in EVENT_TABLES:
        store.runner.rows(f"delete from {store.table(name)} where event_id in ({opened})")
        store.append(name, pipeline.table(name))
    return pipeline
