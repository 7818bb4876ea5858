"""Prints the answer to `topic`."""

import dataclasses
from itertools import groupby, islice
from typing import TYPE_CHECKING

from et_sql.cli.opinion import HEADINGS, KEY, mood_line, print_heading, print_posts
from et_sql.cli.output import Format, cell, console, counted, print_csv, print_json

if TYPE_CHECKING:
    from et_sql.topics.results import Topic

_ORDERS = {"latest": "Latest", "popular": "Most popular", "reposted": "Most reposted"}


def print_topic(topic: "Topic", format: Format, *, per_group: int) -> None:
    """JSON has the whole answer, and CSV its list of posts."""
    from et_sql.topics.results import ListedPost

    if format == "json":
        print_json(dataclasses.asdict(topic))
    elif format == "csv":
        columns = [field.name for field in dataclasses.fields(ListedPost)]
        print_csv(columns, (vars(post).values() for post in topic.posts))
    elif topic.matches:
        _print_screen(topic, per_group)
    else:
        console().print("No post matches.")


def _print_screen(topic: "Topic", per_group: int) -> None:
    read = f"{topic.posts_read:,} read, " if topic.posts_read < topic.matches else ""
    counts = f"{counted(topic.matches, 'matching post')}, {read}{topic.mood.posts:,} without repeats"
    console().print(cell(counts, "bold"))
    console().print("Mood:", mood_line(topic.mood))
    console().print(KEY, style="dim")
    if topic.posts:
        print_heading(_ORDERS[topic.order])
        print_posts(topic.posts)
    if topic.most_reposted and topic.order != "reposted":
        print_heading(_ORDERS["reposted"])
        print_posts(topic.most_reposted)
    shown = {post.id for post in (*topic.most_reposted, *topic.posts)}
    for kind, groups in groupby(topic.groups, lambda group: group.kind):
        print_heading(HEADINGS[kind])
        for group in groups:
            console().print(cell(group.name, "bold"), f"({group.mood.posts:,})", mood_line(group.mood))
            # A post with many names would otherwise stand under each of them.
            posts = list(islice(sorted(group.posts, key=lambda post: post.id in shown), per_group))
            shown.update(post.id for post in posts)
            if posts:
                print_posts(posts, indent=2)
