"""Keeps the stored `post_sentiment` and `post_entities` current."""

from collections.abc import Callable

from et_sql.core.memory import modest_memory
from et_sql.core.parallel import parallel_pipeline
from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.enrichment.entities import find_entities
from et_sql.enrichment.known import find_enrichment
from et_sql.enrichment.options import Options
from et_sql.enrichment.own_models.choice import Job
from et_sql.enrichment.own_models.readings import read_texts
from et_sql.enrichment.sentiment import find_sentiment, sentiment_values
from et_sql.loading import in_place

_USUAL_BYTES = 200  # of a post
_TABLES = ("post_sentiment", "post_entities")
_BEFORE_EVENTS = (
    *("post_sentiment", "tagged_spans", "known_names", "name_readings", "shared_names"),
    *("handle_mentions", "location_names", "listed_places", "place_candidates", "date_phrases"),
)
# The step whose rows a user's model gives instead, and what makes it.
_MODEL_STEPS: dict[Job, tuple[Callable[[Pipeline, str], None], str]] = {
    "sentiment": (find_sentiment, "text_sentiment"),
    "names": (find_entities, "tagged_spans"),
}


def store_enrichment(
    store: Store,
    options: Options | None = None,
    *,
    again: bool = False,
    await_events: Callable[[], None] | None = None,
) -> None:
    """Enrich the posts that need it, or with `again` all of them. No options means the last run's.

    An event's posts tell which place a name means. While events are still being found, all that can be done
    without them is, and then `await_events` is called.
    """
    store.require()
    last = Options.remembered(store)
    options = options or last
    with store.writing():
        in_place.refresh(store)
        if again:
            store.runner.rows(f"delete from {store.table('model_readings')} where is_used")
    for model in options.models.values():
        read_texts(store, model, events_only=options.events_only)
    posts = _usual_posts(store)
    with modest_memory(store, posts), parallel_pipeline(store, {"models": options.keys}, posts=posts) as work:
        is_first = not store.runner.rows(f"from {store.table('post_sentiment')} limit 1")
        stale = ""
        if not (again or is_first or options.keys != last.keys):
            work.make("outdated_posts")
            work.inputs["posts"] = work.table("outdated_posts")
            stale = f"where post_id in (select id from {work.table('posts')})"
        tables = _TABLES if not stale or store.runner.count(work.table("posts")) else ()
        if tables:
            for job, model in options.models.items():
                _offer_readings(work, job, model.key)
            if await_events:
                find_entities(work.given(sentiment_values()), *_BEFORE_EVENTS)
                await_events()
            find_enrichment(work)
        with store.writing():
            for table in tables:
                store.runner.rows(f"delete from {store.table(table)} {stale}")
                store.append(table, work.table(table))
            _settle_readings(store, options)
            options.remember(store)


def _usual_posts(store: Store) -> int:
    """How many posts of the usual length would need as much memory as these, going by the first ones."""
    posts = store.table("posts")
    length = store.runner.value(f"select avg(strlen(text)) from (from {posts} limit 10000)") or 0
    return int(store.runner.count(posts) * max(length / _USUAL_BYTES, 1))


def _offer_readings(work: Pipeline, job: Job, model: str) -> None:
    """Put a user's model in the place of the built-in one, which still reads the texts that it has not."""
    (find, step), own = _MODEL_STEPS[job], work.given({"model": model})
    own.make("entity_texts", "own_readings", "other_texts")
    find(own.reading(entity_texts=own.table("other_texts")), step)
    own.make(f"own_{step}")
    own.drop("own_readings", "other_texts", step)
    work.inputs[step] = own.table(f"own_{step}")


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
