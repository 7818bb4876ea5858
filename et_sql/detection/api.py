"""The methods of `Engine` that find events and stories."""

from contextlib import AbstractContextManager
from dataclasses import asdict, fields, replace
from os import PathLike
from typing import TYPE_CHECKING, Any, Unpack

from duckdb import DuckDBPyRelation

from et_sql.core.memory import modest_memory
from et_sql.core.parallel import parallel_pipeline
from et_sql.core.pipeline import Pipeline
from et_sql.detection import default, paper, updating
from et_sql.detection.functions import detection_functions
from et_sql.detection.options import DetectOptions, settings_from
from et_sql.detection.stages import RESULTS, steps_of, values_of, walk
from et_sql.edits.overlay import edits_lifted
from et_sql.errors import EtSqlError
from et_sql.evidence.api import Evidence
from et_sql.loading import in_place
from et_sql.settings import Settings
from et_sql.times import length_of

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

STAGES = {"default": default.STAGES, "paper": paper.STAGES}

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
        **options: Unpack[DetectOptions],
    ) -> DuckDBPyRelation:
        """Find the events of all posts, in place of the last run's. `options` are fields of `Settings`.

        With `spark`, a session or a master's URL, the steps that touch every post run there. Their tables go
        in `spark_folder`, which every machine of a cluster must share.
        """
        given = settings_from(options, settings)
        self.store.require()
        steps: AbstractContextManager[Pipeline]
        if spark is not None:
            from et_sql.spark.run import spark_pipeline

            posts, steps = 0, spark_pipeline(self.store, given.method, spark, spark_folder)
        elif spark_folder is not None:
            raise EtSqlError("spark_folder needs spark.")
        else:
            in_place.refresh(self.store)
            posts = self.runner.count(self.store.table("posts"))
            steps = parallel_pipeline(self.store, posts=posts, may_hand_over=True, variant=given.method)
        with modest_memory(self.store, posts), steps as pipeline, detection_functions(pipeline.runner):
            found = walk(pipeline.given(values_of(given)), STAGES[given.method])
            with edits_lifted(self.store, ids_are_kept=False):
                for name in RESULTS.makes:
                    self.store.replace(name, found.rows_of(name))
                # Ids start again from 1, so nothing may remember the old ones.
                for name in ("merged_ids", "founding_posts"):
                    self.runner.rows(f"delete from {self.store.table(name)}")
                self.store.save_settings("watch", {})
                used = self._save_settings(given, found.values, last_id=0)
        if given.block is None:
            self.observer.note(f"Blocks of {used.block}, chosen from the span and volume of the posts.")
        return self.events()

    def explain(
        self, settings: Settings | None = None, /, **options: Unpack[DetectOptions]
    ) -> DuckDBPyRelation:
        """The SQL of each step of `detect`, in order: with no arguments, of the last run. It runs nothing."""
        given = settings_from(options, settings or (None if options else self._given_settings()))
        pipeline = Pipeline(self.store, values_of(given), variant=given.method, prefix="")
        steps = steps_of(pipeline, STAGES[given.method])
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
        [(posts, blocks, keywords)] = self.store.read("detection_tally").fetchall()
        stored = self.store.settings("detect")
        if posts < _FEWEST_POSTS:
            return f"No events: a burst cannot be told from chance in so few posts ({posts}). Load more."
        if stored["method"] == "default":
            return (
                "No events: no posts share unusual words by more than chance, so this looks like chatter. "
                "Try a lower --min-rise or --min-frequency, or more posts."
            )
        if blocks == 1:
            return (
                f"No events: all posts are in one block of {stored['block']}, so there is nothing to compare "
                "it with. Try a shorter --block, or check that --time names the right column."
            )
        if not keywords:
            return (
                f"No events: no keyword is frequent in any block of {stored['block']}. "
                "Try a longer --block, --unigrams or a lower --min-frequency."
            )
        return (
            f"No events: {keywords:,} keywords are frequent, but none bursts in enough posts. "
            f"Try a --block other than {stored['block']}, a lower --min-rise or posts from a longer time."
        )

    def _update_events(self) -> None:
        """Bring events and stories up to date with the posts. Those that go on keep their ids."""
        self._require_events()
        stored, given = self.store.settings("detect"), self._given_settings() or Settings()
        values = values_of(given) | {"last_id": stored["last_id"]}
        with edits_lifted(self.store):
            if used := updating.update_events(self.store, values, STAGES[given.method], stored["block"]):
                self._save_settings(given, used, stored["last_id"])

    def _given_settings(self) -> Settings | None:
        """The settings of the last `detect`, without the choices that it made."""
        stored = self.store.settings("detect") if self.store.exists() else {}
        return _settings_of(stored | dict.fromkeys(stored["chosen"])) if stored else None

    def _save_settings(self, given: Settings, found: dict[str, Any], last_id: int) -> Settings:
        used = replace(
            given,
            block=given.block or length_of(found["block_seconds"]),
            languages=given.languages or tuple(found["main_languages"]),
            gamma=found["used_gamma"],
            alpha=found["alpha"],
            beta=found["beta"],
        )
        chosen = [name for name, value in asdict(given).items() if value != getattr(used, name)]
        highest = self.runner.value(
            f"select max(greatest(event_id, story_id)) from {self.store.table('events')}"
        )
        last_id = max(last_id, highest or 0)
        self.store.save_settings("detect", asdict(used) | {"chosen": chosen, "last_id": last_id})
        return used


def _settings_of(stored: dict[str, Any]) -> Settings:
    return Settings(**{field.name: stored[field.name] for field in fields(Settings)})
