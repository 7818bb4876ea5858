"""Results for some of the posts: the stored ones where they exist, found on the spot where they do not."""

from et_sql.core.pipeline import Pipeline
from et_sql.duplicates.search import find_duplicates
from et_sql.enrichment.entities import find_entities
from et_sql.enrichment.sentiment import find_sentiment
from et_sql.settings import Settings


def has_rows(pipeline: Pipeline, step: str) -> bool:
    return bool(pipeline.runner.value(f"select exists {pipeline.subquery(step)}", pipeline.values))


def know_enrichment(pipeline: Pipeline, *, names: bool = True) -> None:
    """Make the work tables `known_sentiment` and, with `names`, `known_entities` for the pipeline's posts."""
    pipeline.make("unenriched_posts")
    unenriched = pipeline.table("unenriched_posts")
    pipeline.values["any_unenriched"] = pipeline.runner.value(f"select exists (from {unenriched})")
    with Pipeline(pipeline.store, inputs={"posts": unenriched}) as new:
        if pipeline.values["any_unenriched"]:
            new.make("entity_texts")
            find_sentiment(new)
            if names:
                find_entities(new)
            pipeline.inputs |= {name: new.table(name) for name in ("post_sentiment", "post_entities")}
        pipeline.make("known_sentiment", *["known_entities"] * names)


def know_duplicates(pipeline: Pipeline) -> None:
    """Give the pipeline `duplicates`: the stored table if `dedupe` has seen all of its posts."""
    if has_rows(pipeline, "uncompared_posts"):
        find_duplicates(pipeline, Settings())
    else:
        pipeline.inputs["duplicates"] = pipeline.store.table("duplicates")
