"""Says who wrote a post and where it is. Every post that is printed goes with this."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from et_sql.cli.output import cell, console
from et_sql.text_rules import HANDLE

if TYPE_CHECKING:
    from rich.text import Text

Post = Mapping[str, Any]


def account(name: str) -> str:
    """A handle gets its @. Some platforms give a name such as Jane Doe instead."""
    return f"@{name}" if re.fullmatch(HANDLE, name) else name


def byline(post: Post) -> str:
    """Such as `@writer`, or `@writer, reposted by @other`."""
    poster = post["author"] and account(post["author"])
    if not post["is_repost"]:
        return poster or ""
    writer = account(post["original_author"]) if post["original_author"] else "writer unknown"
    return f"{writer}, reposted by {poster}" if poster else f"{writer}, reposted"


def address(post: Post) -> str:
    return str(post["url"] or f"id {post.get('post_id') or post['id']}")


def print_post(post: Post, *facts: str, mark: "Text | None" = None, style: str = "", indent: int = 0) -> None:
    """A post's text, time, byline, `facts` and address.

    `post` has text, created_at, author, is_repost, original_author, url, and id or post_id.
    """
    from rich.padding import Padding
    from rich.table import Table

    time = post["created_at"] and f"{post['created_at']:%Y-%m-%d %H:%M} UTC"
    id = "" if post["url"] else address(post)
    mark = mark or cell(">", "dim")
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True, min_width=mark.cell_len)
    table.add_column(overflow="fold")
    table.add_row(mark, cell(post["text"], style))
    table.add_row("", cell(" · ".join(filter(None, (time, byline(post), *facts, id))), "dim"))
    console().print(Padding.indent(table, indent))
    if post["url"]:
        print_link(post["url"], before=" " * (indent + mark.cell_len + 1), style="dim")


def print_link(link: str, *, before: str = "", style: str = "") -> None:
    """On one line however long, so that it can be clicked and copied."""
    console().print(cell("").append(before).append(cell(link, style)), soft_wrap=True)
