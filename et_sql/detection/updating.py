"""Brings stored events up to date with the posts, and keeps their ids."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from et_sql.core.memory import modest_memory
from et_sql.core.parallel import parallel_pipeline
from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.detection.functions import detection_functions
from et_sql.detection.stages import BLOCKS, EVENT_TABLES, RESULTS, WHOLE_TABLES, Stage, walk
from et_sql.times import seconds_in

_SURVEY = (BLOCKS, Stage("update/1_window", ("changed_days", "damaged_events"), chooses=("window_size",)))

# The stored tables that are put together from old and new rows: always, and when a window is analysed.
_JOINED = ("events", "merged_ids", "founding_posts")
_JOINED_IN_WINDOW = ("blocks", "keyword_index", "usual_rates")
# A window leaves these tables as they are, and takes the rows of these steps from them.
_BASIS = ("analysis_basis", "usual_habits")
_TAKEN_OVER = {"language_shares": "stored_languages", "search_terms": "stored_search_terms"}


def update_events(
    store: Store, values: Mapping[str, Any], stages: Sequence[Stage], block_before: str
) -> dict[str, Any] | None:
    """Store the new results. Returns the values with the choices made, or None if nothing has changed."""
    values, posts = {**values, "is_update": True}, store.runner.count(store.table("posts"))
    method = values["method"]
    with modest_memory(store, posts), Pipeline(store, values, variant=method) as plain:
        surveyed = _surveyed(plain, block_before)
        if not surveyed.values["is_changed"]:
            return None
        if surveyed.values["windowed"]:
            surveyed.inputs |= {name: surveyed.subquery(step) for name, step in _TAKEN_OVER.items()}
            return _analyse(surveyed, stages, (*_JOINED, *_JOINED_IN_WINDOW), _BASIS)
        with parallel_pipeline(store, values, posts=posts, may_hand_over=True, variant=method) as whole:
            _surveyed(whole, block_before).drop(*BLOCKS.chooses)  # the length of a block is chosen again
            return _analyse(whole, stages, _JOINED)


def _surveyed(pipeline: Pipeline, block: str) -> Pipeline:
    as_before = pipeline.given({"block": block, "given_seconds": seconds_in(block)})
    return walk(as_before, _SURVEY, keep=("post_minutes", *BLOCKS.makes, *BLOCKS.chooses))


def _analyse(
    pipeline: Pipeline, stages: Sequence[Stage], joined: Sequence[str], kept: Sequence[str] = ()
) -> dict[str, Any]:
    sources = {name: name for name in WHOLE_TABLES if name not in kept}
    sources |= {name: f"updated_{name}" for name in joined}
    stages = (
        *(replace(stage, makes=()) for stage in stages if stage is not RESULTS),
        Stage("update/4_results", ("open_events", *sources.values(), *EVENT_TABLES)),
    )
    with detection_functions(pipeline.runner):
        pipeline = walk(pipeline, stages)

    store, opened = pipeline.store, f"select event_id from {pipeline.rows_of('open_events')}"
    for name, step in sources.items():
        store.replace(name, pipeline.rows_of(step))
    for name in EVENT_TABLES:
        store.runner.rows(f"delete from {store.table(name)} where event_id in ({opened})")
        store.append(name, pipeline.rows_of(name))
    return pipeline.values
