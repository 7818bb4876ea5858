"""Judges moods and tags names on Spark. Each name is then settled from the whole file, in DuckDB."""

from os import PathLike
from typing import TYPE_CHECKING

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.enrichment.entities import find_entities
from et_sql.enrichment.entities.tagger import tag
from et_sql.enrichment.options import Options
from et_sql.enrichment.sentiment import find_sentiment
from et_sql.errors import EtSqlError
from et_sql.spark.run import spark_pipeline
from et_sql.spark.tagging import tag_texts

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def enrich_on_spark(
    store: Store, options: Options, spark: "SparkSession | str", folder: str | PathLike[str] | None
) -> None:
    """All the posts are enriched anew."""
    if options.models:
        raise EtSqlError(
            "Spark runs only the built-in models. Leave it out, or add "
            + " and ".join(f"--{job}-model built-in" for job in options.models)
            + "."
        )
    store.require()
    with store.writing(), spark_pipeline(store, "default", spark, folder) as there:
        there.make("entity_texts")
        find_sentiment(there)
        store.replace("post_sentiment", there.rows_of("post_sentiment"))
        tag_texts(there, tag)
        tables = {"posts": "posts", "spark_texts": "entity_texts", "spark_spans": "tagged_spans"}
        with Pipeline(store, inputs={ours: there.rows_of(theirs) for ours, theirs in tables.items()}) as here:
            here.make("rekeyed_spans")
            here.inputs["tagged_spans"] = here.table("rekeyed_spans")
            find_entities(here)
            store.replace("post_entities", here.table("post_entities"))
        store.runner.rows(f"delete from {store.table('model_readings')} where is_used")
        options.remember(store)
