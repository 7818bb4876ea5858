"""Helpers that many tests share."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from datetime import datetime, timedelta
from pathlib import Path
from unittest.mock import patch

from et_sql import EtSqlError, cli
from et_sql.runner import Observer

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


class Heard(Observer):
    """Keeps what a run tells, and stops it at the step `fail_at`."""

    def __init__(self):
        self.notes, self.statuses, self.steps, self.fail_at = [], [], [], None

    def note(self, message):
        self.notes.append(message)

    def status(self, message):
        self.statuses.append(message)

    def step_started(self, name, sql, values):
        self.steps.append(name)
        if name == self.fail_at:
            raise EtSqlError("stopped")


def call_cli(*arguments):
    """Run `et-sql` in this process, which is quicker than `run_cli`."""
    stdout, stderr, code = io.StringIO(), io.StringIO(), 0
    with (
        patch.object(sys, "argv", ["et-sql", *map(str, arguments)]),
        patch.dict(os.environ, COLUMNS="80"),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
    ):
        try:
            cli.main()
        except SystemExit as end:
            code = end.code
    if isinstance(code, str):
        print(code, file=stderr)
        code = 1
    return subprocess.CompletedProcess(arguments, code, stdout.getvalue(), stderr.getvalue())


def start_cli(*arguments, env=None, **options):
    """Start `et-sql` in a process of its own. It writes no bytecode, which a fault could leave cut short."""
    ours = {"PYTHONPATH": str(ROOT), "COLUMNS": "80", "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.Popen(
        [sys.executable, "-m", "et_sql", *map(str, arguments)],
        encoding="utf-8",
        env=os.environ | ours | (env or {}),
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


def run_cli(*arguments, stdin="", **options):
    """Run `et-sql` to its end in a process of its own."""
    process = start_cli(*arguments, stdin=subprocess.PIPE, **options)
    stdout, stderr = process.communicate(stdin)
    return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)
