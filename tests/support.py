"""Helpers that many tests share."""

import json
import os
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
START = datetime(2024, 3, 1)


def add_posts(engine, posts):
    """Store posts given as texts or as dictionaries of columns. Ids and times count up unless given."""
    rows = [
        {"id": str(number), "created_at": START + timedelta(minutes=number), "is_repost": False}
        | (post if isinstance(post, dict) else {"text": post})
        for number, post in enumerate(posts, start=1)
    ]
    table = engine.store.table("posts")
    with engine.store.writing():
        shape = {name: kind for name, kind, *_ in engine.runner.rows(f"describe {table}")}
        engine.connection.execute(
            f"insert into {table} by name select unnest(from_json(?, ?), recursive := true)",
            [json.dumps(rows, default=str), json.dumps([shape])],
        )


def run_cli(*arguments, stdin=None, env=None, cwd=None):
    """Run `et-sql` in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "et_sql", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(ROOT), "COLUMNS": "80"} | (env or {}),
        check=False,
    )
