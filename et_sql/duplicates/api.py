"""The methods of `Engine` for this package."""

import duckdb

from et_sql.duplicates.search import find_duplicates, step_values, threshold
from et_sql.pipeline import Pipeline
from et_sql.session import Session
from et_sql.settings import Settings

JOB = "dedupe"


class Duplicates(Session):
    """Finds near-duplicate posts."""

    def dedupe(self, settings: Settings | None = None) -> duckdb.DuckDBPyRelation:
        """Fill `duplicates` and return it: each repeat, the post that is kept, and their similarity."""
        settings = settings or Settings()
        self.store.require()
        with self.store.writing(), Pipeline(self.store) as pipeline:
            find_duplicates(pipeline, settings, "indexed_posts")
            self.store.replace("duplicate_index", pipeline.table("indexed_posts"))
            self.store.replace("duplicates", pipeline.table("duplicates"))
            used = {"measure": settings.measure, "duplicate_threshold": threshold(settings)}
            self.store.save_settings(JOB, used | {"stop_words": settings.stop_words})
        return self.read("duplicate_posts")

    def dedupe_new(self) -> duckdb.DuckDBPyRelation:
        """What `dedupe` gives with its last settings, comparing only the posts that new ones can affect."""
        self.store.require()
        stored = self.store.settings(JOB)
        if not stored:
            return self.dedupe()
        settings = Settings(stop_words=tuple(stored.pop("stop_words")), **stored)
        with (
            self.store.writing(),
            Pipeline(self.store, step_values(settings)) as new,
            Pipeline(self.store) as affected,
        ):
            new.make("unindexed_posts")
            new.inputs["posts"] = new.table("unindexed_posts")
            new.make("indexed_posts")
            self.store.append("duplicate_index", new.table("indexed_posts"))
            new.make("affected_posts")
            affected.inputs["posts"] = posts = new.table("affected_posts")
            find_duplicates(affected, settings)
            self.runner.rows(
                f"delete from {self.store.table('duplicates')} where post_id in (select id from {posts})"
            )
            self.store.append("duplicates", affected.table("duplicates"))
        return self.read("duplicate_posts")

    def duplicate_groups(self) -> duckdb.DuckDBPyRelation:
        """The kept posts that have repeats, the most repeated first."""
        return self.read("duplicate_groups")

    def register_functions(self) -> None:
        """Give SQL `et_jaro_winkler`, `et_levenshtein`, `et_needleman_wunsch` and `et_smith_waterman`."""
        from et_sql.duplicates import measures

        measures.register(self.runner)
