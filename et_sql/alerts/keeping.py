"""Keeps a database's alerts in step with its posts and events."""

from datetime import UTC, datetime

from et_sql.alerts import describing
from et_sql.alerts.listener import ALERT_IDS_FROM, Listener
from et_sql.alerts.tuning import TUNING
from et_sql.alerts.wishes import JOB, Wishes
from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.edits.overlay import edits_lifted


def replay(store: Store, wishes: Wishes) -> None:
    """Work out the alerts of all the posts, in place of the stored ones."""
    with Listener(store, wishes).replaying():
        until = latest_time(store)
        record(store, wishes, until, _posts_until(store, until))


def extend(store: Store) -> None:
    """If the database has alerts, add those of the posts that have come since.

    If earlier posts have come, all are worked out again, unless they are the record of what a watch said.
    """
    if not (since := heard_until(store)):
        return
    saved, latest = store.settings(JOB), latest_time(store)
    wishes = Wishes(saved["per_day"], tuple(saved["topics"]))
    if not is_watched(store) and _posts_until(store, since) > saved["posts"]:
        replay(store, wishes)
    elif latest > since:
        with recalling(store, since) as work:
            Listener(store, wishes).hear(work.table("recalled_posts"), after=since)
        record(store, wishes, latest, None if is_watched(store) else _posts_until(store, latest))


def tend(store: Store) -> None:
    """After an update: let the alerts follow the posts that have gone, and the events that have changed."""
    if store.settings(JOB):
        _mend(store)
        _link(store)


def record(store: Store, wishes: Wishes, until: datetime, posts: int | None = None) -> None:
    """Note how far alerts have been worked out and, unless a watch did that, from how many posts."""
    store.save_settings(JOB, {**vars(wishes), "heard_until": until, "posts": posts})


def is_watched(store: Store) -> bool:
    """Whether the stored alerts are the record of what a watch said."""
    return store.settings(JOB).get("posts", 0) is None


def heard_until(store: Store) -> datetime | None:
    """The time up to which alerts have been worked out, if they ever were."""
    saved = store.settings(JOB).get("heard_until")
    return datetime.fromisoformat(saved) if saved else None


def latest_time(store: Store) -> datetime:
    """The time of the last post. One that claims a time still to come is not believed."""
    sql = f"select max(created_at) from {store.table('posts')} where created_at <= $now"
    latest: datetime | None = store.runner.value(sql, {"now": datetime.now(UTC).replace(tzinfo=None)})
    return latest or datetime.min


def recalling(store: Store, since: datetime) -> Pipeline:
    """A pipeline with the table `recalled_posts`."""
    work = Pipeline(store, {"tuning": TUNING, "heard_until": since})
    work.make("recalled_posts")
    return work


def _posts_until(store: Store, until: datetime) -> int:
    sql = f"select count(*) from {store.table('posts')} where created_at <= $until"
    return int(store.runner.value(sql, {"until": until}))


def _mend(store: Store) -> None:
    alerts, members = store.table("alerts"), store.table("alert_posts")
    with Pipeline(store, {"tuning": TUNING}) as work:
        if not work.rows("torn_alerts"):
            return
        torn = f"alert_id in (from {work.table('torn_alerts')})"
        work.values |= describing.word_values(store)
        work.make("remaining_posts")
        work.inputs["raised_posts"] = work.table("remaining_posts")
        describing.describe(work)
        work.make("mended_alerts")
        store.runner.rows(f"delete from {alerts} where {torn}")
        store.append("alerts", work.table("mended_alerts"))
        store.runner.rows(f"delete from {members} where alert_id not in (select alert_id from {alerts})")


def _link(store: Store) -> None:
    """Let the ids that `watch` printed for events lead to those events."""
    if not store.runner.rows(
        f"from {store.table('reported_events')} where event_id > {ALERT_IDS_FROM} limit 1"
    ):
        return
    with edits_lifted(store), Pipeline(store, {"alert_ids_from": ALERT_IDS_FROM}) as work:
        work.make("alert_links")
        links = work.table("alert_links")
        store.runner.rows(
            f"delete from {store.table('merged_ids')} where old_id in (select old_id from {links})"
        )
        store.append("merged_ids", links)
