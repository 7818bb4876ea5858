"""The methods of `Engine` for this package."""

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.core.session import Session
from et_sql.duplicates.search import find_duplicates, step_values, threshold
from et_sql.settings import Settings

JOB = "dedupe"
_SETTINGS = ("measure", "duplicate_threshold", "stop_words")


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
            self._remember_dedupe(settings)
        return self.read("duplicate_posts")

    def dedupe_new(self) -> duckdb.DuckDBPyRelation:
        """What `dedupe` gives with its last settings, comparing only the posts that new ones can affect."""
        self.store.require()
        last = self.store.settings(JOB)
        settings = Settings(**{name: last[name] for name in _SETTINGS if name in last})
        if last.get("duckdb") != duckdb.__version__:  # another version may hash differently
            return self.dedupe(settings)
        with self.store.writing(), Pipeline(self.store, step_values(settings)) as new:
            new.make("uncompared_posts")
            new.inputs["posts"] = new.table("uncompared_posts")
            added = self.runner.count(new.table("posts"))
            if last["posts"] + added != self.runner.count(self.store.table("posts")):  # some have gone
                return self.dedupe(settings)
            if added:
                new.make("indexed_posts")
                self.store.append("duplicate_index", new.table("indexed_posts"))
                new.make("affected_posts")
                self._compare_again(new.table("affected_posts"), settings)
                self._remember_dedupe(settings)
        return self.read("duplicate_posts")

    def duplicate_groups(self) -> duckdb.DuckDBPyRelation:
        """The kept posts that have repeats, the most repeated first."""
        return self.read("duplicate_groups")

    def register_functions(self) -> None:
        """Give SQL `et_jaro_winkler`, `et_levenshtein`, `et_needleman_wunsch` and `et_smith_waterman`."""
        from et_sql.duplicates import measures

        measures.register(self.runner)

    def _compare_again(self, posts: str, settings: Settings) -> None:
        with Pipeline(self.store, {"all_share_keys": True}, inputs={"posts": posts}) as pipeline:
            find_duplicates(pipeline, settings)
            self.runner.rows(
                f"delete from {self.store.table('duplicates')} where post_id in (select id from {posts})"
            )
            self.store.append("duplicates", pipeline.table("duplicates"))

    def _remember_dedupe(self, settings: Settings) -> None:
        used = {name: getattr(settings, name) for name in _SETTINGS} | {
            "duplicate_threshold": threshold(settings)
        }
        state = {"posts": self.runner.count(self.store.table("posts")), "duckdb": duckdb.__version__}
        self.store.save_settings(JOB, used | state)
