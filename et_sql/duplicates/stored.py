"""Keeps the stored `duplicates` and their index current."""

import duckdb

from et_sql.core.memory import modest_memory
from et_sql.core.parallel import parallel_pipeline
from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.duplicates.search import find_duplicates, step_values, threshold
from et_sql.loading import in_place
from et_sql.settings import Settings

JOB = "dedupe"
SETTINGS = ("measure", "duplicate_threshold", "stop_words")

# Keys are compared only with those made in the same way. Raise the number when sql/duplicates/ makes others.
_KEYS = f"2, DuckDB {duckdb.__version__}"


def store_duplicates(store: Store, settings: Settings | None = None) -> None:
    """Compare all the posts by these settings, or with none, bring the last run's result up to date."""
    store.require()
    last = store.settings(JOB)
    with store.writing():
        in_place.refresh(store)
    posts = store.settings("source").get("posts") or store.runner.count(store.table("posts"))
    used = settings or Settings(**{name: last[name] for name in SETTINGS if name in last})
    with modest_memory(store, posts):
        if settings or last.get("keys") != _KEYS or not _compare_new(store, used):
            _compare_all(store, used, posts)


def _compare_all(store: Store, settings: Settings, posts: int) -> None:
    with parallel_pipeline(store, step_values(settings), posts=posts) as pipeline:
        find_duplicates(pipeline, settings, "duplicate_index")
        with store.writing():
            for name in ("duplicate_index", "duplicates"):
                store.replace(name, pipeline.table(name))
            _remember(store, settings)


def _compare_new(store: Store, settings: Settings) -> bool:
    """Compare only the posts that new, changed or deleted ones can affect. False if those are not known."""
    with store.writing(), Pipeline(store, step_values(settings)) as new:
        new.make("uncompared_posts")
        new.inputs["posts"] = new.table("uncompared_posts")
        added = store.runner.count(new.table("posts"))
        indexed = f"select count(distinct hash(post_id)) from {store.table('duplicate_index')}"
        if store.runner.value(indexed) + added != store.runner.count(store.table("posts")):
            return False  # some were deleted unnoticed
        if added:
            new.make("duplicate_index")
            store.append("duplicate_index", new.table("duplicate_index"))
            new.make("affected_posts")
            _compare_again(store, new.table("affected_posts"), settings)
    return True


def _compare_again(store: Store, posts: str, settings: Settings) -> None:
    with Pipeline(store, {"all_share_keys": True}, inputs={"posts": posts}) as pipeline:
        find_duplicates(pipeline, settings)
        store.runner.rows(
            f"delete from {store.table('duplicates')} where post_id in (select id from {posts})"
        )
        store.append("duplicates", pipeline.table("duplicates"))


def _remember(store: Store, settings: Settings) -> None:
    used = {name: getattr(settings, name) for name in SETTINGS} | {"duplicate_threshold": threshold(settings)}
    store.save_settings(JOB, used | {"keys": _KEYS})
