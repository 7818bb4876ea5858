"""Runs the steps of `sql/alerts/` over posts: over all at once, or round by round with the same result."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any

from duckdb import DuckDBPyRelation

from et_sql.alerts import describing
from et_sql.alerts.tuning import TUNING
from et_sql.alerts.wishes import Wishes
from et_sql.core import templates
from et_sql.core.layout import VIEWS
from et_sql.core.parallel import parallel_pipeline
from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store

# `watch` prints an alert before its event exists. This plus the alert's id stands for the event's id.
ALERT_IDS_FROM = 1_000_000_000

_TABLES = ("alerts", "alert_posts")
_RECENT = "post >= $oldest"
_OPEN = "spark >= $oldest"
_PAST_WEEK = f"$oldest_at - interval {TUNING.budget_days + 1} day"
# The steps whose rows later rounds read, and which of those rows they can still need.
_REMEMBERED = {
    "heard_posts": _RECENT,
    "term_uses": _RECENT,
    "term_priors": f"$oldest < {TUNING.reach}",
    "echoes": _RECENT,
    "tag_uses": _RECENT,
    "told_posts": _RECENT,
    "spark_terms": f"{_OPEN} or sparked_at >= {_PAST_WEEK}",
    "followers": _OPEN,
    "repeated_sparks": _OPEN,
    "spark_sizes": f"{_OPEN} or reached_at >= {_PAST_WEEK}",
}
# What the steps about a stream's first posts would give later.
_WHEN_OLD = {
    "term_priors": "(select 0::ubigint as term, 0::double as prior_posts limit 0)",
    "familiar_posts": "(select 0 as post limit 0)",
}


class Listener:
    """Stores the alerts that posts raise. One that is `live` remembers what its next round will need."""

    def __init__(self, store: Store, wishes: Wishes, *, live: bool = False) -> None:
        self._store, self._wishes, self._live = store, wishes, live
        self._past: dict[str, str] = {}
        self._ready = describing.warm_up(store) if live else {}
        self._heard = self._forgotten = 0

    def hear(self, posts: str, *, after: datetime) -> None:
        """Go on with `posts`, a table or a subquery. Alerts up to the time `after` are known already."""
        pipeline = self._pipeline if self._live else self._whole_pipeline
        with self._store.writing(), pipeline(posts=posts) as work:
            if self._raise(work, after):
                describing.replace(self._store, *_rows(work))
            if self._live:
                self._remember(work)

    @contextmanager
    def replaying(self) -> Iterator[None]:
        """Hear all the posts. Their alerts replace the stored ones, in one transaction with the block."""
        store = self._store
        with self._whole_pipeline() as work:
            is_any = self._raise(work)
            with store.writing():
                for name in _TABLES:
                    store.runner.rows(f"delete from {store.table(name)}")
                if is_any:
                    describing.replace(self._store, *_rows(work))
                yield

    def try_out(self) -> DuckDBPyRelation:
        """Hear all the posts, and list their alerts without storing them."""
        store = self._store
        with self._whole_pipeline() as work:
            raised = dict(zip(_TABLES, _rows(work), strict=True)) if self._raise(work) else {}

            def stored(name: str) -> str:
                if name in _TABLES:
                    empty = f"(from {store.table(name)} limit 0)"
                    return f"({empty} union all by name {raised.get(name, empty)})"
                if name in VIEWS:
                    return f"(\n{templates.render(VIEWS[name], stored=stored)}\n)"
                return store.table(name)

            sql = templates.render("store/queries/alert_list.sql", stored=stored, alert_ids_from=None)
            return store.runner.relation(sql, {"last_id": 0})

    def recall(self, until: datetime) -> None:
        """Begin with the stored posts up to a time, whose alerts are known already."""
        with self._pipeline() as work:
            work.values["until"] = until
            work.make("past_posts")
            self.hear(work.table("past_posts"), after=datetime.max)

    @contextmanager
    def hearing_new(self) -> Iterator[None]:
        """Go on with the stored posts that have not been heard. The block can tell their alerts at once."""
        with self._pipeline() as finding:
            finding.make("unheard_posts")
            if not finding.runner.count(posts := finding.table("unheard_posts")):
                yield
                return
            with self._pipeline(posts=posts) as work:
                with self._store.writing():
                    if self._raise(work):
                        describing.replace(self._store, *_rows(work))
                yield
                self._remember(work)

    def forget(self) -> str | None:
        """Now and then, drop what no later round can need. If so, gives the table of the posts that stay."""
        oldest, runner = self._heard - TUNING.memory - TUNING.reach, self._store.runner
        if oldest - self._forgotten < TUNING.memory // 4:
            return None
        posts = self._past["heard_posts"]
        sql = f"select median(created_at) from {posts} where post between $oldest and $oldest + 100"
        values = {"oldest": oldest, "oldest_at": runner.value(sql, {"oldest": oldest})}
        for name, table in self._past.items():  # made anew, since deleted rows would keep their room
            kept = f"from {table} where {_REMEMBERED[name]}"
            runner.rows(f"create or replace temp table {table} as {kept}", values)
        self._forgotten = oldest
        return posts

    def _raise(self, work: Pipeline, after: datetime | None = None) -> bool:
        """Make the tables of the round's alerts, if it has any."""
        work.values["after"] = after
        work.make("raised_alerts", *(_REMEMBERED if self._live else ("spark_terms", "followers")))
        if not work.runner.count(work.table("raised_alerts")):
            return False
        work.make("raised_posts", "alert_keywords")
        if self._wishes.topics:
            describing.keep_on_topic(work, self._wishes.topics)
        describing.describe(work)
        work.values["last_id"] = last_id(self._store)
        work.make("numbered_alerts")
        return True

    def _remember(self, work: Pipeline) -> None:
        runner, is_first = work.runner, not self._past
        self._past = {name: f"et_past_{name}" for name in _REMEMBERED}
        for name, table in self._past.items():
            action = f"create temp table {table} as" if is_first else f"insert into {table}"
            runner.rows(f"{action} from {work.table(name)}")
        self._heard += runner.count(work.table("heard_posts"))

    def _pipeline(self, **inputs: str) -> Pipeline:
        values = self._values | {"first": self._heard + 1, "past": self._past}
        old = _WHEN_OLD if self._heard >= TUNING.reach else {}
        return Pipeline(self._store, values, inputs=self._ready | old | inputs)

    def _whole_pipeline(self, **inputs: str) -> AbstractContextManager[Pipeline]:
        store, values = self._store, self._values | {"first": 1, "past": {}}
        posts = store.runner.count(store.table("posts"))
        return parallel_pipeline(store, values, posts=posts, may_hand_over=True, inputs=inputs)

    @cached_property
    def _values(self) -> dict[str, Any]:
        evidence = self._wishes.evidence
        return describing.word_values(self._store) | {
            "per_day": self._wishes.per_day,
            "evidence": evidence,
            "most_expected": [_most_expected(uses - 1, evidence) for uses in TUNING.screened_uses],
        }


def last_id(store: Store) -> int:
    """The highest id that an alert has, or that `watch` has ever printed."""
    printed = f"select max(event_id) - {ALERT_IDS_FROM} from {store.table('reported_events')}"
    return int(
        store.runner.value(f"select greatest(max(alert_id), ({printed}), 0) from {store.table('alerts')}")
    )


def _rows(work: Pipeline) -> tuple[str, str]:
    """What a round has raised, as rows of `alerts` and of `alert_posts`."""
    alerts, posts = work.rows_of("numbered_alerts"), work.rows_of("raised_posts")
    return (
        f"(select alert_id, * exclude (alert, alert_id) from {alerts})",
        f"(select alert_id, post_id, fit from {posts} join {alerts} using (alert))",
    )


def _most_expected(seen: int, evidence: float) -> float:
    """The most uses that may have been expected, if `seen` uses are to pass the screen."""
    expected = seen / TUNING.least_rise * TUNING.screen_slack
    while seen * math.log(seen / expected) - seen + expected < evidence / TUNING.screen_slack:
        expected *= 0.95
    return expected
