"""Posts as they would arrive."""

import json
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from streams import FIRE, MATCH, QUAKE, Stream

from et_sql.alerts.tuning import TUNING
from et_sql.demo import demo_posts


@cache
def posts(since="", until="9"):
    """Times are days of March 2025, as in `05` or `05T15`. The storm begins at 05T14, the flood at 06T14."""
    return [post for post in demo_posts() if since <= post["created_at"][8:] < until]


def stream_of_news():
    """Four days of chatter. A fire comes on the second, a large earthquake on the third, and then a match."""
    stream = Stream(days=4, per_day=300)
    stream.event("fire", 1.4, 16, FIRE, hours=0.5)
    stream.event("quake", 2.5, 70, QUAKE, hours=1)
    return stream.event("match", 3.7, 16, MATCH, hours=0.5)


def json_lines(posts):
    return "".join(f"{json.dumps(post, default=str)}\n" for post in posts).encode()


def write(file, posts):
    file.write_bytes(json_lines(posts))
    return file


@contextmanager
def tuned(**changes):
    """Other constants for the alerts."""
    before = replace(TUNING)
    vars(TUNING).update(changes)
    try:
        yield
    finally:
        vars(TUNING).update(vars(before))
