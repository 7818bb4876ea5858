"""The methods of `Engine` for this package."""

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.core.session import Session
from et_sql.enrichment.entities import find_entities
from et_sql.enrichment.known import know_duplicates
from et_sql.enrichment.results import Mood, Opinion, Period, Place, Post, Summary
from et_sql.enrichment.sentiment import find_sentiment
from et_sql.enrichment.summary import check_counts, summarise
from et_sql.errors import EtSqlError

_TABLES = ("post_sentiment", "post_entities")


class Enrichment(Session):
    """Finds sentiment and named entities."""

    def enrich(self) -> duckdb.DuckDBPyRelation:
        """Fill `post_sentiment` and `post_entities` anew, and return each post with its mood and names."""
        self.store.require()
        with self.store.writing():
            for name in _TABLES:
                self.runner.rows(f"delete from {self.store.table(name)}")
            self._enrich(self.store.table("posts"))
        return self.read("enriched_posts")

    def enrich_new(self) -> duckdb.DuckDBPyRelation:
        """As `enrich`, but the posts that are already enriched keep their results."""
        self.store.require()
        with self.store.writing(), Pipeline(self.store) as pipeline:
            pipeline.make("unenriched_posts")
            self._enrich(pipeline.table("unenriched_posts"))
        return self.read("enriched_posts")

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

    def _enrich(self, posts: str) -> None:
        with Pipeline(self.store, inputs={"posts": posts}) as pipeline:
            find_sentiment(pipeline)
            find_entities(pipeline)
            for name in _TABLES:
                self.store.append(name, pipeline.table(name))
