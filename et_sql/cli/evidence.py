"""The people, posts and links behind an event or a story, drawn for a terminal."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any

from et_sql.cli.credit import account, print_link, print_post
from et_sql.cli.opinion import print_heading
from et_sql.cli.output import cell, console, counted, new_table, records
from et_sql.evidence.choices import Part

if TYPE_CHECKING:
    from et_sql.engine import Engine

Row = dict[str, Any]

UNDER_WAY = "under way already"
_NAMES_LISTED = 8
_GROUPS_OF_EACH = 4
_GROUP_WIDTH = 16
_IN_SUMMARY = 3


def print_summary(engine: "Engine", id: int) -> None:
    """The foremost of each kind of evidence."""

    def top(part: Part, most: int, where: str = "true") -> list[Row]:
        return list(records(engine.show(id, part).filter(where).limit(most)))

    if spread := top("spread", _IN_SUMMARY):
        print_heading("Spread most")
        _print_spread(spread)
    if links := top("links", _IN_SUMMARY, "not is_media"):
        print_heading("Links")
        _print_links(links)
    lines = {
        "First to post": [
            account(row["author"]) for row in top("authors", _NAMES_LISTED, "arrival is not null")
        ],
        "Sites": [f"{row['site']} ({row['posts']:,})" for row in top("sites", _NAMES_LISTED)],
        "Hashtags": [f"{row['hashtag']} ({row['posts']:,})" for row in top("hashtags", _NAMES_LISTED)],
    }
    if any(lines.values()):
        console().print()
        print_facts(lines)


def print_part(part: str, rows: Iterable[Row], most: int) -> bool:
    """The first `most` items of one kind of evidence. Tells whether there are more."""
    items = _by_writer(rows) if part == "reposts" else rows
    shown = list(islice(items, most + 1))
    if shown:
        _PRINTERS[part](shown[:most])
    return len(shown) > most


def print_facts(facts: dict[str, Any]) -> None:
    """Names beside their values. Those with no value are left out."""
    from rich.table import Table
    from rich.text import Text

    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True, style="dim")
    table.add_column(overflow="fold")
    for name, value in facts.items():
        if value:
            table.add_row(name, value if isinstance(value, Text) else cell(value))
    console().print(table)


def _print_groups(groups: list[Row]) -> None:
    """The groups of one event or story: a table, then the words and the first post of each."""
    has_moods = any(group["label"] for group in groups)
    moods = {"Positive": "positive", "Negative": "negative"} if has_moods else {}
    _print_table(
        [groups[0]["field"], "Posts", "Share", "Usually", "Ratio", *moods, "Came"],
        (
            [
                *_share_cells(group),
                *(_mood_share(group, label) for label in moods.values()),
                group["arrival"] and _ordinal(group["arrival"]),
            ]
            for group in groups
        ),
    )
    for group in sorted((group for group in groups if group["arrival"]), key=lambda group: group["arrival"]):
        print_heading(_group_name(group))
        print_facts({"Own words": group["words"]})
        print_post(group["first_post"], "the group's first")


def print_groups_of_each(groups: Sequence[Row]) -> None:
    """The largest groups of several events or stories."""
    from rich.text import Text

    if not groups:
        return
    table = new_table()
    table.add_column("Id", justify="right", no_wrap=True)
    table.add_column("Title", overflow="fold")
    table.add_column(cell(groups[0]["field"]), no_wrap=True, max_width=_GROUP_WIDTH)
    for name in ("Posts", "Share", "Usually", "Ratio", "Came"):
        table.add_column(name, justify="right", no_wrap=True)
    for (id, title), own in groupby(groups, lambda group: (group["id"], group["title"])):
        lines = [
            [*_share_cells(group), _ordinal(group["arrival"]) if group["arrival"] else ""]
            for group in islice(own, _GROUPS_OF_EACH)
        ]
        columns = (Text("\n").join(map(cell, column)) for column in zip(*lines, strict=True))
        table.add_row(cell(id, "bold"), cell(title), *columns)
    console().print(table)


def _share_cells(group: Row) -> list[str]:
    shares = (_percent(group["share"]), _percent(group["usual_share"]))
    return [_group_name(group), f"{group['posts']:,}", *shares, f"{group['times_usual']:.2f}"]


def _group_name(group: Row) -> str:
    return "(none)" if group["value"] is None else str(group["value"])


def _mood_share(group: Row, label: str) -> str:
    return f"{group[label] / (group['posts'] - group['unjudged']):.0%}" if group["label"] else ""


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number % 100 // 10 == 1 else number % 10, "th")
    return f"{number}{ending}"


def _print_table(names: list[str], rows: Iterable[list[Any]], *, words: Sequence[int] = (0,)) -> None:
    """The columns numbered in `words` may wrap, and the others hold numbers or times."""
    table = new_table()
    for number, name in enumerate(names):
        if number in words:
            table.add_column(cell(name), overflow="fold")
        else:
            table.add_column(name, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*map(cell, row))
    console().print(table)


def _print_posts(posts: list[Row]) -> None:
    for post in posts:
        print_post(post)


def _print_unfolding(events: list[Row]) -> None:
    for event in events:
        when = f"{event['started_at']:%a %d %b %Y %H:%M} UTC" + f", {UNDER_WAY}" * bool(event["is_under_way"])
        console().print(
            cell(f"{when} · event {event['event_id']} · {counted(event['posts'], 'post')}", "cyan")
        )
        console().print(cell(event["title"], "bold"))
        if event["text"] is not None:
            print_post(event, "first post")
        console().print()


def _print_spread(texts: list[Row]) -> None:
    for text in texts:
        others = [name for name in text["reposted_by"] if not text["is_repost"] or name != text["author"]]
        counts = [
            text["reposts_seen"] and f"{counted(text['reposts_seen'], 'repost')} here",
            text["reposts"] and f"{counted(text['reposts'], 'repost')} on the platform",
            others and f"{'also' if text['is_repost'] else 'reposted'} by {_handles(others)}",
        ]
        print_post(text, *(str(count) for count in counts if count))


def _by_writer(reposts: Iterable[Row]) -> Iterable[Row]:
    for _, group in groupby(reposts, lambda row: (row["original_author"] or "").lower()):
        rows = list(group)
        yield {
            "writer": account(rows[0]["original_author"]) if rows[0]["original_author"] else "(unknown)",
            "reposts": sum(row["reposts"] for row in rows),
            "by": [row["author"] for row in rows if row["author"]],
        }


def _print_writers(writers: list[Row]) -> None:
    rows = ([row["writer"], f"{row['reposts']:,}", _handles(row["by"])] for row in writers)
    _print_table(["Writer", "Reposts", "Reposted by, the most active first"], rows, words=(0, 2))


def _handles(authors: list[str]) -> str:
    listed = [account(author) for author in dict.fromkeys(authors)]
    others = len(listed) - _NAMES_LISTED
    return ", ".join(listed[:_NAMES_LISTED]) + (f" and {others:,} more" if others > 0 else "")


def _print_authors(authors: list[Row]) -> None:
    _print_table(
        ["Author", "First posted (UTC)", "Own posts", "Reposts made", "Times reposted"],
        (
            [account(row["author"]), _time(row), row["own_posts"], row["reposts_made"], row["times_reposted"]]
            for row in authors
        ),
    )


def _print_links(links: list[Row]) -> None:
    width = len(counted(max(link["posts"] for link in links), "post"))
    for link in links:
        print_link(link["link"], before=f"{counted(link['posts'], 'post'):<{width}}  ")


def _carried(column: str) -> Callable[[list[Row]], None]:
    def print_counts(rows: list[Row]) -> None:
        _print_table(
            [column.capitalize(), "Posts", "Authors", "First posted (UTC)"],
            ([row[column], row["posts"], row["authors"], _time(row)] for row in rows),
        )

    return print_counts


def _time(row: Row) -> str:
    return f"{row['first_posted_at']:%Y-%m-%d %H:%M:%S}" if row["first_posted_at"] else ""


_PRINTERS: dict[str, Callable[[list[Row]], None]] = {
    "posts": _print_posts,
    "authors": _print_authors,
    "spread": _print_spread,
    "reposts": _print_writers,
    "links": _print_links,
    "sites": _carried("site"),
    "hashtags": _carried("hashtag"),
    "events": _print_unfolding,
    "groups": _print_groups,
}
