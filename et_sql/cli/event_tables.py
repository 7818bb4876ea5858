"""Events and stories, drawn for a terminal."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil
from typing import TYPE_CHECKING, Any

from et_sql.cli.credit import address, byline, print_post
from et_sql.cli.evidence import UNDER_WAY, print_facts
from et_sql.cli.opinion import print_heading
from et_sql.cli.output import cell, console, counted, new_table, records

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation
    from rich.text import Text

    from et_sql.engine import Engine

TOP_EVENTS = 20
_BARS = "·▁▂▃▄▅▆▇█"
_NARROW_CURVE = 8
_WIDE_CURVE = 48
_WIDE_SCREEN = 120
_KEYWORDS = 12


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
    curves = _curves(engine, rows, id, _NARROW_CURVE)
    starts = [row["started_at"] for row in rows]
    one_year = min(starts).year == max(starts).year
    table = new_table(f"{title}, {starts[0].year} (UTC)" if one_year else f"{title} (UTC)")
    table.add_column("Id", justify="right", no_wrap=True)
    table.add_column("Start", no_wrap=True)
    table.add_column("Posts", justify="right", no_wrap=True)
    table.add_column("Curve", no_wrap=True)
    table.add_column("Title", overflow="fold")
    last_columns = {last_name: last}
    if "matching_posts" in rows[0]:
        last_columns = {"Match": "matching_posts"} | last_columns
    if "first_post_id" in rows[0] and console().width >= _WIDE_SCREEN:
        last_columns["First post"] = "first_post_id"
    for name in last_columns:
        table.add_column(name, justify="right", no_wrap=True, max_width=24)
    for row in rows:
        table.add_row(
            cell(row[id], "bold"),
            cell(f"{row['started_at']:%d %b %H:%M}" if one_year else f"{row['started_at']:%d %b %Y}"),
            cell(f"{row['posts']:,}"),
            cell(sparkline(curves[row[id]]), "cyan"),
            _titles(row),
            *(cell(row[column], "dim") for column in last_columns.values()),
        )
    console().print(table)
    console().print()


def _titles(row: dict[str, Any]) -> "Text":
    """The short title above the headline, unless they are the same."""
    has_two = row["short_title"] not in (None, row["title"])
    titles = cell("").append(cell(row["short_title"] if has_two else row["title"], "bold"))
    if row["is_under_way"]:
        titles.append(f" ({UNDER_WAY})", "yellow")
    return titles.append("\n").append(cell(row["title"])) if has_two else titles


def print_details(engine: "Engine", details: dict[str, Any]) -> None:
    """An event's or a story's facts, curve, keywords and first post."""
    screen = console()
    print_title(details)
    [curve] = _curves(engine, [details], "id", _WIDE_CURVE).values()
    evidence = f"{counted(details['posts'], 'post')}, against {details['expected_posts']:,.0f} expected"
    start, run_up = _time(details["started_at"]), details["run_up"]
    print_facts(
        {
            "Withdrawn": "Later posts have shown this to be usual talk" if details["is_withdrawn"] else None,
            "Started": f"Before the collection did; first seen {start}" if details["is_under_way"] else start,
            "Run-up": run_up and f"{counted(run_up['posts'], 'earlier post')}, from {_time(run_up['since'])}",
            "Peak": _time(details["peak_at"]),
            "Ended": _time(details["ended_at"]),
            "Place": details["place"] and _place(details["place"]),
            "Curve": cell(sparkline(curve), "cyan"),
            "Evidence": evidence
            + (f", from {counted(details['authors'], 'author')}" if details["authors"] else ""),
            "Keywords": details["keywords"][:_KEYWORDS],
            "Headline": details["title_post"] and _source(details["title_post"]),
        }
    )

    if details["patterns"]:
        table = new_table()
        table.add_column("Keyword", overflow="fold")
        table.add_column(f"Uses by block, from {_time(details['patterns_from'])}", no_wrap=True)
        table.add_column("Most", justify="right")
        for pattern in details["patterns"]:
            uses = pattern["frequencies"]
            table.add_row(cell(pattern["keyword"]), cell(sparkline(uses), "cyan"), cell(f"{max(uses):,}"))
        screen.print("", table)
    if details["kind"] == "event" and details["first_post"]:
        print_heading("First post")
        print_post(details["first_post"])
    screen.print()


def print_title(details: dict[str, Any]) -> None:
    facts = [
        f"{details['kind'].capitalize()} {details['id']}",
        f"rank {details['rank']}",
        details["kind"] == "event" and f"in story {details['story_id']}",
        details["is_edited"] and "edited",
        details["is_withdrawn"] and "withdrawn",
    ]
    console().print(_titles(details))
    console().print(cell(", ".join(filter(None, facts)), "dim"))
    console().print()


def _source(post: dict[str, Any]) -> str:
    return " · ".join(filter(None, ("Quoted from a post", byline(post), address(post))))


def _place(place: dict[str, Any]) -> str:
    names = ", ".join(dict.fromkeys(filter(None, (place["name"], place["region"], place["country"]))))
    return f"{names}, by {counted(place['posts'], 'post')}"


def _curves(engine: "Engine", rows: list[dict[str, Any]], id: str, width: int) -> dict[int, list[int]]:
    """Each has a step for each of its slots, up to `width`. More steps would show false gaps."""
    from et_sql.times import SLOTS_IN_BLOCK, seconds_in

    slot = timedelta(seconds=seconds_in(engine.store.settings("detect")["block"]) / SLOTS_IN_BLOCK)
    by_steps = defaultdict(list)
    for row in rows:
        by_steps[min((row["ended_at"] - row["started_at"]) // slot + 1, width)].append(row[id])
    return dict(curve for steps, ids in by_steps.items() for curve in engine.curves(ids, steps).fetchall())


def _time(time: datetime) -> str:
    return f"{time:%a %d %b %Y %H:%M} UTC"
