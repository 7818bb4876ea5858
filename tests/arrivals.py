"""The demo's posts as they would arrive, and processes to take them."""

import json
import os
import subprocess
import sys
from functools import cache

from support import ROOT

from et_sql.demo import demo_posts
from et_sql.runner import Observer


class Notes(Observer):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


@cache
def posts(since="", until="9"):
    """Times are days of March 2025, as in `05` or `05T15`. The storm begins at 05T14, the flood at 06T14."""
    return [post for post in demo_posts() if since <= post["created_at"][8:] < until]


def json_lines(posts):
    return "".join(f"{json.dumps(post)}\n" for post in posts).encode()


def write(file, posts):
    file.write_bytes(json_lines(posts))
    return file


def start_cli(*arguments, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "et_sql", *map(str, arguments)],
        encoding="utf-8",
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"},
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )
