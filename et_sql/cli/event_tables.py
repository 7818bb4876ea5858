"""Events and stories, drawn for a terminal."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil
from typing import TYPE_CHECKING, Any

from et_sql.cli.output import cell, console, counted, new_table, records

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from et_sql.engine import Engine

TOP_EVENTS = 20
_BARS = "·▁▂▃▄▅▆▇█"
_WIDE_CURVE = 48


def sparkline(values: Sequence[float]) -> str:
    """A bar for each value, or for each run of values if there are too many. Nothing is a dot."""
    run = ceil(len(values) / _WIDE_CURVE)
    heights = [max(values[start : start + run]) for start in range(0, len(values), run)]
    top = max(heights) or 1
    return "".join(_BARS[ceil(height / top * (len(_BARS) - 1))] for height in heights)


def print_events(engine: "Engine", events: "DuckDBPyRelation", title: str = "Events") -> None:
    rows = list(records(events))
    _print_list(engine, title, rows, "event_id", "Story", "story_id")


def print_stories(engine: "Engine", stories: "DuckDBPyRelation", title: str = "Stories") -> None:
    _print_list(engine, title, list(records(stories)), "story_id", "Events", "events")


def _print_list(
    engine: "Engine", title: str, rows: list[dict[str, Any]], id: str, last_name: str, last: str
) -> None:
    if not rows:
        return
    curves = dict(engine.curves([row[id] for row in rows], points=8).fetchall())
    starts = [row["started_at"] for row in rows]
    one_year = min(starts).year == max(starts).year
    table = new_table(f"{title}, {starts[0].year} (UTC)" if one_year else f"{title} (UTC)")
    table.add_column("Id", justify="right", no_wrap=True)
    table.add_column("Start", no_wrap=True)
    table.add_column("Posts", justify="right", no_wrap=True)
    table.add_column("Curve", no_wrap=True)
    table.add_column("Title", overflow="fold")
    table.add_column(last_name, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(
            cell(row[id], "bold"),
            cell(f"{row['started_at']:%d %b %H:%M}" if one_year else f"{row['started_at']:%d %b %Y}"),
            cell(f"{row['posts']:,}"),
            cell(sparkline(curves[row[id]]), "cyan"),
            cell(row["title"]),
            cell(row[last], "dim"),
        )
    console().print(table)
    console().print()


def print_details(engine: "Engine", details: dict[str, Any]) -> None:
    """An event's or a story's facts, curve and keywords."""
    from rich.table import Table

    screen = console()
    screen.print(cell(details["title"], "bold"))
    place = f"{details['kind'].capitalize()} {details['id']}, rank {details['rank']}"
    screen.print(
        cell(place + (f", in story {details['story_id']}" if details["kind"] == "event" else ""), "dim")
    )
    screen.print()

    [(_, curve)] = engine.curves([details["id"]], points=_steps(engine, details)).fetchall()
    evidence = f"{counted(details['posts'], 'post')}, against {details['expected_posts']:,.0f} expected"
    facts = Table.grid(padding=(0, 2))
    facts.add_column(no_wrap=True, style="dim")
    facts.add_column(overflow="fold")
    for name in ("Started", "Peak", "Ended"):
        facts.add_row(name, _time(details[f"{name.lower()}_at"]))
    facts.add_row("Curve", cell(sparkline(curve), "cyan"))
    facts.add_row(
        "Evidence",
        evidence + (f", from {counted(details['authors'], 'author')}" if details["authors"] else ""),
    )
    facts.add_row("Keywords", cell(details["keywords"]))
    screen.print(facts)
    screen.print()

    if details["patterns"]:
        table = new_table()
        table.add_column("Keyword", overflow="fold")
        table.add_column(f"Uses by block, from {_time(details['patterns_from'])}", no_wrap=True)
        table.add_column("Most", justify="right")
        for pattern in details["patterns"]:
            uses = pattern["frequencies"]
            table.add_row(cell(pattern["keyword"]), cell(sparkline(uses), "cyan"), cell(f"{max(uses):,}"))
        screen.print(table)
        screen.print()


def _steps(engine: "Engine", details: dict[str, Any]) -> int:
    """As many steps as the curve has slots, up to the width."""
    from et_sql.detection.blocks import SLOTS_IN_BLOCK, seconds_in

    slot = timedelta(seconds=seconds_in(engine.store.settings("detect")["block"]) / SLOTS_IN_BLOCK)
    return int(min((details["ended_at"] - details["started_at"]) // slot + 1, _WIDE_CURVE))


def _time(time: datetime) -> str:
    return f"{time:%a %d %b %Y %H:%M} UTC"
