"""Prints moods, names and posts. Green is positive and red negative; a mark says the same without colour."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from et_sql.cli.credit import print_post
from et_sql.cli.output import cell, console, counted, new_table

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

    from et_sql.enrichment.results import Label, Mood, Opinion, Period, Post, Summary

_MARKS = {"positive": "[+]", "neutral": "[=]", "negative": "[-]", None: "[?]"}
_STYLES = {"positive": "green", "neutral": "", "negative": "red", None: ""}
_BAR_WIDTH = 10
_MOST_PERIODS = 14
HEADINGS = {"person": "People", "organization": "Organizations", "location": "Places", "date": "Dates"}
KEY = "[+] positive  [=] neutral  [-] negative  [?] cannot be judged"


def print_opinion(opinion: "Opinion", *, names: int = 5) -> None:
    """An event's or a story's mood, its course, its `names` most named of each kind, and its posts."""
    print_summary(opinion, names=names)
    if len(opinion.timeline) > 1:
        console().print("", _timeline_table(opinion.timeline))
    if opinion.posts:
        print_heading("Representative posts")
        print_posts(opinion.posts)


def print_summary(summary: "Summary", *, names: int) -> None:
    console().print(cell("Mood:", "bold"), mood_line(summary.mood))
    table = _mood_table("Named")
    by_kind = (summary.people, summary.organizations, summary.places, summary.dates)
    for title, found in zip(HEADINGS.values(), by_kind, strict=True):
        if found[:names]:
            table.add_row(cell(title, "bold"))
        for name in found[:names]:
            label = cell(name.name)
            label.pad_left(2)
            table.add_row(label, *_mood_cells(name.mood))
    if table.row_count:
        console().print("", table)


def print_heading(title: str) -> None:
    console().print()
    console().print(cell(title, "bold underline"))


def print_posts(posts: Iterable["Post"], *, indent: int = 0) -> None:
    for post in posts:
        counts = {"repeat": post.repeats, "repost": post.reposts, "like": post.likes}
        facts = (counted(count, noun) for noun, count in counts.items() if count)
        print_post(vars(post), *facts, mark=_marked(post.label), style=_STYLES[post.label], indent=indent)


def mood_line(mood: "Mood") -> "Text":
    """Such as `[-] 5% positive, 35% neutral, 60% negative`."""
    line = _marked(mood.label)
    if mood.label is None:
        return line.append(" too few posts can be judged")
    for label, share in _shares(mood).items():
        line.append(" " if label == "positive" else ", ").append(f"{share:.0%} {label}", _STYLES[label])
    return line.append(f"; {mood.unjudged:,} not judged" if mood.unjudged else "")


def _marked(label: "Label | None") -> "Text":
    return cell("").append(_MARKS[label], _STYLES[label])


def _shares(mood: "Mood") -> dict[str, float]:
    judged = mood.posts - mood.unjudged
    return {label: getattr(mood, label) / judged for label in ("positive", "neutral", "negative")}


def _timeline_table(timeline: Sequence["Period"]) -> "Table":
    """The busiest periods, in order of time."""
    shown = sorted(timeline, key=lambda period: -period.mood.posts)[:_MOST_PERIODS]
    daily = timeline[0].ended_at - timeline[0].started_at >= timedelta(days=1)
    table = _mood_table("From (UTC)")
    for period in sorted(shown, key=lambda period: period.started_at):
        start = period.started_at.strftime("%Y-%m-%d" if daily else "%Y-%m-%d %H:%M")
        table.add_row(start, *_mood_cells(period.mood))
    return table


def _mood_table(subject: str) -> "Table":
    table = new_table()
    table.add_column(subject, overflow="fold", width=30)
    for title in ("Posts", "Positive", "Negative"):
        table.add_column(title, justify="right")
    table.add_column("Mood", no_wrap=True)
    return table


def _mood_cells(mood: "Mood") -> list["Text"]:
    posts, bar = cell(f"{mood.posts:,}"), _marked(mood.label).append(" ")
    if mood.label is None:
        return [posts, cell(""), cell(""), bar]
    shares = _shares(mood)
    positive = round(_BAR_WIDTH * shares["positive"])
    negative = min(round(_BAR_WIDTH * shares["negative"]), _BAR_WIDTH - positive)
    bar.append("+" * positive, "green").append("." * (_BAR_WIDTH - positive - negative), "dim")
    bar.append("-" * negative, "red")
    return [posts, cell(f"{shares['positive']:.0%}"), cell(f"{shares['negative']:.0%}"), bar]
