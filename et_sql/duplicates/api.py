"""The methods of `Engine` for this package."""

from dataclasses import replace

import duckdb

from et_sql.core.session import Session
from et_sql.duplicates.stored import SETTINGS, store_duplicates
from et_sql.errors import EtSqlError
from et_sql.settings import Measure, Settings


class Duplicates(Session):
    """Finds near-duplicate posts."""

    def dedupe(
        self,
        settings: Settings | None = None,
        *,
        measure: Measure | None = None,
        threshold: float | None = None,
    ) -> duckdb.DuckDBPyRelation:
        """Fill `duplicates` and return it: each repeat, the post that is kept, and their similarity.

        `measure` verifies each copy, and `threshold` is the least similarity that it must find.
        """
        store_duplicates(self.store, dedupe_settings(settings, measure, threshold))
        return self.store.read("duplicate_posts")

    def dedupe_new(self) -> duckdb.DuckDBPyRelation:
        """What `dedupe` gives with its last settings, comparing only the posts that new ones can affect."""
        store_duplicates(self.store)
        return self.store.read("duplicate_posts")

    def duplicate_groups(self) -> duckdb.DuckDBPyRelation:
        """The kept posts that have repeats, the most repeated first."""
        return self.store.read("duplicate_groups")

    def register_functions(self) -> None:
        """Give SQL `et_jaro_winkler`, `et_levenshtein`, `et_needleman_wunsch` and `et_smith_waterman`."""
        from et_sql.duplicates import measures

        measures.register(self.runner)


def dedupe_settings(settings: Settings | None, measure: Measure | None, threshold: float | None) -> Settings:
    """The options of `dedupe`, checked."""
    default = Settings()
    settings = settings or default
    for name, value in vars(settings).items():
        if name not in SETTINGS and value != getattr(default, name):
            hint = " For the least similarity of a copy, write dedupe(threshold=...)." * (name == "threshold")
            raise EtSqlError(f"The setting {name} belongs to detect, and does not apply to dedupe.{hint}")
    return replace(
        settings,
        measure=settings.measure if measure is None else measure,
        duplicate_threshold=settings.duplicate_threshold if threshold is None else threshold,
    )
