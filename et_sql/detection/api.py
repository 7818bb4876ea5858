"""The methods of `Engine` that find events and stories."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, fields, replace
from os import PathLike
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyRelation

from et_sql.core.pipeline import Pipeline
from et_sql.detection import run, updating
from et_sql.detection.functions import detection_functions
from et_sql.edits.overlay import edits_lifted
from et_sql.evidence.api import Evidence
from et_sql.settings import Settings

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_FEWEST_POSTS = 30


class Detection(Evidence):
    """Finds events and stories."""

    def detect(
        self,
        settings: Settings | None = None,
        /,
        *,
        spark: "SparkSession | str | None" = None,
        spark_folder: str | PathLike[str] | None = None,
        **options: Any,
    ) -> DuckDBPyRelation:
        """Find the events of all posts, in place of the last run's. `options` are fields of `Settings`.

        With `spark`, a session or a master's URL, the steps that touch every post run there. Their tables go
        in `spark_folder`, which every machine of a cluster must share.
        """
        given = replace(settings or Settings(), **options)
        self.store.require()
        with self._pipeline(given, spark, spark_folder) as pipeline:
            used = run.find_events(pipeline, given)
            with edits_lifted(self.store, ids_are_kept=False):
                for name in run.RESULTS:
                    self.store.replace(name, pipeline.rows_of(name))
                # Ids start again from 1, so nothing may remember the old ones.
                self.runner.rows(f"delete from {self.store.table('merged_ids')}")
                self.store.save_settings("watch", {})
                self._save_settings(given, used, last_id=0)
        if given.block is None:
            self.observer.note(f"Blocks of {used.block}, chosen from the span and volume of the posts.")
        return self.events()

    def update_events(self) -> None:
        """Bring events and stories up to date with the posts. Those that go on keep their ids."""
        self._require_events()
        stored = self.store.settings("detect")
        before = _settings_of(stored)
        given = _settings_of(stored | dict.fromkeys(stored["chosen"]))
        with edits_lifted(self.store), self._pipeline(given) as pipeline:
            if used := updating.update_events(pipeline, given, before, stored["last_id"]):
                self._save_settings(given, used, stored["last_id"])

    def explain(self, settings: Settings | None = None, /, **options: Any) -> DuckDBPyRelation:
        """The SQL of each step of `detect`, in order. It needs no posts and runs nothing."""
        given = replace(settings or Settings(), **options)
        steps = run.planned_steps(Pipeline(self.store, variant=given.method, prefix=""), given)
        return self.runner.relation(
            "select unnest($names) as step, unnest($sqls) as sql",
            {"names": [step.name for step in steps], "sqls": [step.sql for step in steps]},
        )

    def detection_settings(self) -> Settings | None:
        """The settings of the last `detect`, with the choices that it made."""
        stored = self.store.settings("detect") if self.store.exists() else {}
        return _settings_of(stored) if stored else None

    def why_no_events(self) -> str:
        """The likeliest reason that the last `detect` found nothing, and what to try."""
        self._require_events()
        [(posts, blocks, keywords)] = self.read("detection_tally").fetchall()
        block = self.store.settings("detect")["block"]
        if posts < _FEWEST_POSTS:
            return f"No events: a burst cannot be told from chance in so few posts ({posts}). Load more."
        if blocks == 1:
            return (
                f"No events: all posts are in one block of {block}, so there is nothing to compare it with. "
                "Try a shorter --block, or check that --time names the right column."
            )
        if not keywords:
            return (
                f"No events: no keyword is frequent in any block of {block}. "
                "Try a longer --block, --unigrams or a lower --min-frequency."
            )
        return (
            f"No events: {keywords:,} keywords are frequent, but none bursts in enough posts. "
            f"Try a --block other than {block}, a lower --min-rise or posts from a longer time."
        )

    @contextmanager
    def _pipeline(
        self,
        settings: Settings,
        spark: "SparkSession | str | None" = None,
        spark_folder: str | PathLike[str] | None = None,
    ) -> Iterator[Pipeline]:
        steps: AbstractContextManager[Pipeline]
        if spark is None:
            steps = Pipeline(self.store, variant=settings.method)
        else:
            from et_sql.spark.run import spark_pipeline

            steps = spark_pipeline(self.store, settings.method, spark, spark_folder)
        with detection_functions(self.runner), steps as pipeline:
            yield pipeline

    def _save_settings(self, given: Settings, used: Settings, last_id: int) -> None:
        chosen = [name for name, value in asdict(given).items() if value != getattr(used, name)]
        highest = self.runner.value(
            f"select max(greatest(event_id, story_id)) from {self.store.table('events')}"
        )
        last_id = max(last_id, highest or 0)
        self.store.save_settings("detect", asdict(used) | {"chosen": chosen, "last_id": last_id})


def _settings_of(stored: dict[str, Any]) -> Settings:
    return Settings(**{field.name: stored[field.name] for field in fields(Settings)})
