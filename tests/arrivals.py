"""The demo's posts as they would arrive."""

import json
from functools import cache

from et_sql.demo import demo_posts


@cache
def posts(since="", until="9"):
    """Times are days of March 2025, as in `05` or `05T15`. The storm begins at 05T14, the flood at 06T14."""
    return [post for post in demo_posts() if since <= post["created_at"][8:] < until]


def json_lines(posts):
    return "".join(f"{json.dumps(post)}\n" for post in posts).encode()


def write(file, posts):
    file.write_bytes(json_lines(posts))
    return file
