"""The methods of `Engine` that find events and stories, and read them back."""

from dataclasses import asdict, replace
from datetime import datetime
from typing import Any, Literal

from duckdb import DuckDBPyRelation

from et_sql.detection import run
from et_sql.detection.functions import detection_functions
from et_sql.errors import EtSqlError
from et_sql.pipeline import Pipeline
from et_sql.runner import literal, quoted
from et_sql.session import Session
from et_sql.settings import Settings

Order = Literal["rank", "time"]

_FEWEST_POSTS = 30


class Detection(Session):
    """Finds events and stories."""

    def detect(self, settings: Settings | None = None, /, **options: Any) -> DuckDBPyRelation:
        """Find the events of all posts, in place of the last run's. `options` are fields of `Settings`."""
        given = replace(settings or Settings(), **options)
        self.store.require()
        with (
            detection_functions(self.connection),
            Pipeline(self.store, variant=given.method) as pipeline,
        ):
            used = run.find_events(pipeline, given)
            with self.store.writing():
                for name in run.RESULTS:
                    self.store.replace(name, pipeline.table(name))
                chosen = [name for name, value in asdict(given).items() if value != getattr(used, name)]
                self.store.save_settings("detect", asdict(used) | {"chosen": chosen})
        if given.block is None:
            self.observer.note(f"Blocks of {used.block}, chosen from the span and volume of the posts.")
        return self.events()

    def events(
        self,
        *,
        story: int | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        search: str | None = None,
        order: Order = "rank",
    ) -> DuckDBPyRelation:
        """Events, or those of one story, that overlap a time range and have a text in title or keywords."""
        self._require_events()
        return self.read("event_list", story=story, since=since, until=until, search=search, order=order)

    def stories(
        self,
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        search: str | None = None,
        order: Order = "rank",
    ) -> DuckDBPyRelation:
        """The stories of the events that `events` gives for the same arguments."""
        self._require_events()
        return self.read("story_list", story=None, since=since, until=until, search=search, order=order)

    def show(self, id: int) -> DuckDBPyRelation:
        """One row for an event or a story, with its curve, its keywords' patterns and its examples."""
        self._require_events()
        details = self.read("event_details", id=id)
        if not self.read("event_details", id=id).project("id").fetchall():
            raise EtSqlError(f"There is no event or story {id}. `events` lists them.")
        return details

    def curves(self, ids: list[int], points: int = 10) -> DuckDBPyRelation:
        """For each of these events and stories, its posts in equal steps from its start to its end."""
        return self.read("event_curves", ids=ids, points=points)

    def merges(self, event_id: int) -> DuckDBPyRelation:
        """How an event of the paper's method formed: its merges, in order."""
        self._require_events()
        return self.read("event_merges", id=event_id)

    def query(self, sql: str, **values: Any) -> DuckDBPyRelation | None:
        """Run SQL, with `$name` for each of `values`. A statement that gives no rows returns None.

        On a database that was opened here, result tables need no schema before their names.
        """
        if self._owns_connection and self.store.exists():
            ours = quoted(self.store.catalog, self.store.schema)
            path = f"{ours},{quoted(self.store.catalog, 'main')}"
            self.runner.rows(f"set search_path = {literal(path)}")
        return self.runner.relation(sql, values)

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
        stored.pop("chosen", None)
        return Settings(**stored) if stored else None

    def why_no_events(self) -> str:
        """The likeliest reason that the last `detect` found nothing, and what to try."""
        self._require_events()
        [(posts, blocks, keywords)] = self.read("detection_tally").fetchall()
        block = self.store.settings("detect")["block"]
        if posts < _FEWEST_POSTS:
            return f"No events: a burst cannot be told from chance in only {posts} posts. Load more."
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

    def _require_events(self) -> None:
        self.store.require()
        if not self.store.settings("detect"):
            raise EtSqlError("No events have been looked for yet. Run `detect` first.")
