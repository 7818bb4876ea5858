"""Keeps the stored `post_sentiment` and `post_entities` current."""

from collections.abc import Callable
from contextlib import ExitStack

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.enrichment.entities import find_entities
from et_sql.enrichment.options import Options
from et_sql.enrichment.own_models.choice import Job
from et_sql.enrichment.own_models.readings import read_texts
from et_sql.enrichment.sentiment import find_sentiment
from et_sql.loading import in_place

# What makes each job's table, that table, and the earlier step whose rows a user's model gives instead.
JOBS: dict[Job, tuple[Callable[[Pipeline, str], None], str, str]] = {
    "sentiment": (find_sentiment, "post_sentiment", "text_sentiment"),
    "names": (find_entities, "post_entities", "tagged_spans"),
}


def store_enrichment(store: Store, options: Options | None = None, *, again: bool = False) -> None:
    """Enrich the posts that need it, or with `again` all of them. No options means the last run's."""
    store.require()
    last = Options.remembered(store)
    options = options or last
    with store.writing():
        in_place.refresh(store)
        if again:
            store.runner.rows(f"delete from {store.table('model_readings')} where is_used")
    for model in options.models.values():
        read_texts(store, model, events_only=options.events_only)
    with store.writing(), Pipeline(store, {"models": options.keys}) as pipeline:
        is_first = not store.runner.rows(f"from {store.table('post_sentiment')} limit 1")
        stale = ""
        if not (again or is_first or options.keys != last.keys):
            pipeline.make("outdated_posts")
            pipeline.inputs["posts"] = pipeline.table("outdated_posts")
            stale = f"where post_id in (select id from {pipeline.table('posts')})"
        if not stale or store.runner.count(pipeline.table("posts")):
            pipeline.make("entity_texts")
            for job, (_, table, _) in JOBS.items():
                store.runner.rows(f"delete from {store.table(table)} {stale}")
                _store_job(pipeline, job, options)
        _settle_readings(store, options)
        options.remember(store)


def _store_job(shared: Pipeline, job: Job, options: Options) -> None:
    (find, table, step), store = JOBS[job], shared.store
    inputs = {name: shared.table(name) for name in ("posts", "entity_texts")}
    with Pipeline(store, inputs=inputs) as pipeline, ExitStack() as stack:
        if model := options.models.get(job):
            own = stack.enter_context(Pipeline(store, {"model": model.key}, inputs=inputs))
            own.make("own_readings", "other_texts")
            own.inputs["entity_texts"] = own.table("other_texts")
            find(own, step)
            own.make(f"own_{step}")
            pipeline.inputs[step] = own.table(f"own_{step}")
        find(pipeline, table)
        store.append(table, pipeline.table(table))


def _settle_readings(store: Store, options: Options) -> None:
    """Drop the readings of models and texts that have gone. Those of an unfinished run wait for it."""
    readings, values = store.table("model_readings"), {"models": options.keys}
    hashes = f"select md5_number_lower(text) from {store.table('posts')} where text <> ''"
    is_ours = "list_contains($models::varchar[], model)"
    if store.runner.rows(f"from {readings} limit 1"):
        store.runner.rows(
            f"delete from {readings} where is_used and not {is_ours} or text_hash not in ({hashes})", values
        )
        store.runner.rows(f"update {readings} set is_used = true where not is_used and {is_ours}", values)
