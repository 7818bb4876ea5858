"""Results for some of the posts: the stored ones where they exist, found on the spot where they do not."""

from et_sql.core.pipeline import Pipeline
from et_sql.duplicates.search import find_duplicates
from et_sql.enrichment.entities import find_entities
from et_sql.enrichment.sentiment import find_sentiment, sentiment_values
from et_sql.settings import Settings


def has_rows(pipeline: Pipeline, step: str) -> bool:
    return bool(pipeline.runner.value(f"select exists {pipeline.subquery(step)}", pipeline.values))


def find_enrichment(pipeline: Pipeline) -> None:
    """Make the work tables `post_sentiment` and `post_entities` for the pipeline's posts."""
    # Moods come first, to fill the cores that the tagger leaves idle while it holds Python's lock.
    find_entities(pipeline.given(sentiment_values()), "post_sentiment", "post_entities")


def know_enrichment(pipeline: Pipeline, *, names: bool = True) -> None:
    """Make the work tables `known_sentiment` and, with `names`, `known_entities` for the pipeline's posts."""
    pipeline.make("unenriched_posts")
    unenriched = pipeline.table("unenriched_posts")
    pipeline.values["any_unenriched"] = pipeline.runner.value(f"select exists (from {unenriched})")
    if pipeline.values["any_unenriched"]:
        find = find_enrichment if names else find_sentiment
        find(pipeline.reading(posts=unenriched))
    pipeline.make("known_sentiment", *["known_entities"] * names)


def know_duplicates(pipeline: Pipeline) -> None:
    """Give the pipeline `duplicates`: the stored table if `dedupe` has seen all of its posts."""
    if has_rows(pipeline, "uncompared_posts"):
        find_duplicates(pipeline, Settings())
    else:
        pipeline.inputs["duplicates"] = pipeline.store.table("duplicates")
