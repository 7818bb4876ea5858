"""Brings stored events up to date with the posts, and keeps their ids."""

from et_sql.core.pipeline import Pipeline
from et_sql.detection import run
from et_sql.settings import Settings

# Up to this many posts, analysing all of them again costs little more than a window does.
FEWEST_FOR_WINDOW = 100_000
_LARGEST_WINDOW = 0.25
_CONTEXT_PER_WINDOW_POST = 1.5

_BY_EVENT = ("event_posts", "event_keywords", "event_timeline", "event_examples")


def update_events(pipeline: Pipeline, given: Settings, before: Settings, last_id: int) -> Settings | None:
    """Store the new results and return the settings used, or None if no block has changed.

    `given` is what the user asked for and `before` what the last run made of it.
    """
    used = run.prepare_words(pipeline, given)
    pipeline.make("changed_blocks")
    [(is_changed, inside, outside)] = pipeline.rows("window_size")
    if not is_changed:
        return None
    windowed = (
        used.method == "default"
        and used.block == before.block
        and inside + outside >= FEWEST_FOR_WINDOW
        and inside <= _LARGEST_WINDOW * (inside + outside)
    )
    pipeline.values |= {"windowed": windowed, "last_id": last_id}
    pipeline.make("open_events")
    if windowed:
        context = max(inside * _CONTEXT_PER_WINDOW_POST, FEWEST_FOR_WINDOW / 5)
        pipeline.values["context_step"] = round(outside / context)
        pipeline.make("window_posts")
        pipeline.inputs["posts"] = pipeline.table("window_posts")
        used = run.find_clusters(pipeline, used, gamma=before.gamma)
        pipeline.remake("members", "open_members")
    else:
        used = run.find_clusters(pipeline, used, gamma=given.gamma)
    pipeline.make(*run.DESCRIPTIONS, "event_ids", "id_claims")
    pipeline.remake("event_ids", "kept_ids")
    pipeline.make("events", "blocks", "keyword_index", "merges", *_BY_EVENT)
    _store(pipeline, windowed)
    return used


def _store(pipeline: Pipeline, windowed: bool) -> None:
    store = pipeline.store
    if windowed:
        pipeline.remake("blocks", "updated_blocks")
        pipeline.remake("keyword_index", "updated_keyword_index")
    pipeline.make("updated_events", "updated_merged_ids")
    pipeline.move("updated_events", "events")
    pipeline.move("updated_merged_ids", "merged_ids")
    pipeline.make("stories")
    for name in ("events", "stories", "merged_ids", "blocks", "keyword_index", "merges"):
        store.replace(name, pipeline.table(name))
    opened = f"select event_id from {pipeline.table('open_events')}"
    for name in _BY_EVENT:
        store.runner.rows(f"delete from {store.table(name)} where event_id in ({opened})")
        store.append(name, pipeline.table(name))
