"""The methods of `Engine` for this package."""

from os import PathLike
from typing import TYPE_CHECKING

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.core.session import Session
from et_sql.enrichment.known import know_duplicates
from et_sql.enrichment.options import Options
from et_sql.enrichment.own_models.choice import Model
from et_sql.enrichment.results import Mood, Opinion, Period, Place, Post, Summary
from et_sql.enrichment.stored import store_enrichment
from et_sql.enrichment.summary import check_counts, summarise
from et_sql.errors import EtSqlError

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


class Enrichment(Session):
    """Finds sentiment and named entities."""

    def enrich(
        self,
        *,
        again: bool = True,
        sentiment_model: Model | None = None,
        names_model: Model | None = None,
        events_only: bool | None = None,
        spark: "SparkSession | str | None" = None,
        spark_folder: str | PathLike[str] | None = None,
    ) -> duckdb.DuckDBPyRelation:
        """Fill `post_sentiment` and `post_entities`, and return each post with its mood and names.

        With `again=False`, the posts that are already enriched keep their results. A model is a function of a
        list of texts, a Hugging Face model's name or folder, or "built-in". With `events_only`, it reads only
        the posts of events. The models and `events_only` are remembered until others are given.
        `spark` and `spark_folder` are as for `detect`.
        """
        self.store.require()
        options = Options.given(self.store, sentiment_model, names_model, events_only)
        if spark is not None:
            from et_sql.enrichment.on_spark import enrich_on_spark

            if not again:
                raise EtSqlError("Spark enriches all the posts anew. Leave out again=False.")
            enrich_on_spark(self.store, options, spark, spark_folder)
        elif spark_folder is not None:
            raise EtSqlError("spark_folder needs spark.")
        else:
            store_enrichment(self.store, options, again=again)
        return self.store.read("enriched_posts")

    def enrich_new(self) -> duckdb.DuckDBPyRelation:
        """The same as `enrich(again=False)`."""
        return self.enrich(again=False)

    def summary(self, *, names: int = 10) -> Summary:
        """The mood of all the posts, and the most named of each kind. It stores nothing."""
        check_counts(names=names)
        self.store.require()
        with Pipeline(self.store) as pipeline:
            return summarise(pipeline, names)

    def opinion(self, id: int, *, names: int = 10, examples: int = 5) -> Opinion:
        """The mood, names and representative posts of an event or a story.

        What `enrich` and `dedupe` have not stored is found for these posts alone, and is not stored.
        """
        check_counts(names=names, examples=examples)
        self.store.require()
        with Pipeline(self.store, {"id": id, "examples": examples}) as pipeline:
            if not pipeline.rows("opinion_events"):
                raise EtSqlError(f"There is no event or story {id}.")
            pipeline.make("opinion_posts")
            pipeline.inputs["posts"] = pipeline.table("opinion_posts")
            summary = summarise(pipeline, names)
            know_duplicates(pipeline)
            return Opinion(
                **vars(summary),
                timeline=[
                    Period(start, end, Mood(*mood)) for start, end, *mood in pipeline.rows("mood_timeline")
                ],
                posts=[Post(*row) for row in pipeline.rows("representative_posts")],
                place=next((Place(*row) for row in pipeline.rows("opinion_place")), None),
            )
