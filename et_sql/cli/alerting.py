"""The options that `alerts` and `watch` share, and how both print an alert."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from et_sql.cli.app import options_in
from et_sql.cli.credit import print_post
from et_sql.cli.output import Format, cell, console, counted, print_json, print_rows, records

if TYPE_CHECKING:
    from et_sql.engine import Engine

_option = options_in("Alerts")


@dataclass(frozen=True)
class Alerting:
    per_day: Annotated[
        float | None,
        _option("About how many new alerts a day you want at most; 9 by default.", metavar="NUMBER"),
    ] = None
    topic: Annotated[
        list[str] | None,
        _option("Keep only alerts that match this query. Repeat it for other topics.", metavar="QUERY"),
    ] = None


def follow(engine: "Engine", id: int, format: Format) -> int | None:
    """The event behind an id that `watch` printed. If there is none, this prints the alert instead."""
    from et_sql.alerts.listener import ALERT_IDS_FROM

    if (alert_id := id - ALERT_IDS_FROM) < 1:
        return id
    found = engine.store.read("alert_list", last_id=alert_id - 1, alert_ids_from=None).filter(
        f"alert_id = {alert_id}"
    )
    for alert in records(found):
        if alert["event_id"]:
            return int(alert["event_id"])
        led_to = f"select id from {engine.store.table('merged_ids')} where old_id = $id"
        if event_id := engine.runner.value(led_to, {"id": id}):  # such as one that is withdrawn
            return int(event_id)
        engine.observer.note("No event has the posts of this alert, so here is the alert itself.")
        if format == "csv":
            print_rows(found, format)
        else:
            (print_json if format == "json" else print_alert)(alert)
        return None
    return id


def print_alert(alert: Mapping[str, Any]) -> None:
    from rich.padding import Padding

    is_new = alert["kind"] == "new"
    time = cell(f"{alert['raised_at']:%Y-%m-%d %H:%M} UTC", "dim")
    kind = cell(alert["kind"].upper(), "bold red" if is_new else "bold yellow")
    console().print(time, kind, cell(alert["title"], "bold"), sep="  ")
    size = counted(alert["posts"], "post") + (
        f" by {counted(alert['authors'], 'author')}" if alert["authors"] else ""
    )
    facts = (
        f"Alert {alert['alert_id']}" + (f", after {alert['follows']}" if alert["follows"] else ""),
        f"{size} since {alert['started_at']:%H:%M}",
        ", ".join(alert["places"]),
        alert["mood"] and f"{alert['mood']} mood",
        alert["event_id"] and f"event {alert['event_id']}",
    )
    console().print(Padding.indent(cell(" · ".join(filter(None, facts))), 2))
    first, best = alert["first_post"], alert["best_post"]
    for post, role in (
        ((first, "first and best post"),) if first == best else ((best, "best post"), (first, "first post"))
    ):
        if post:
            print_post(post, role, indent=2)
    console().print()
