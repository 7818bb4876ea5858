"""Progress, notes and timings, all on stderr."""

import sys
from collections import defaultdict
from typing import Self

from et_sql.cli.terminal import plain
from et_sql.core.runner import Values
from et_sql.runner import Observer

_CLEAR_LINE = "\r\x1b[K"


class TerminalObserver(Observer):
    """Shows the running step on one line, which is wiped when the step ends. A status takes its place."""

    def __init__(self, *, timings: bool = False) -> None:
        self._timings = timings
        self._seconds: dict[str, float] = defaultdict(float)
        self._live = sys.stderr.isatty()
        self._status = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.status("")
        if self._timings:
            total = sum(self._seconds.values())
            for name, seconds in self._seconds.items():
                self.note(f"{seconds:8.3f} s {seconds / total:4.0%}  {name}")

    def step_started(self, name: str, sql: str, values: Values) -> None:
        self._show(self._status or f"Step {len(self._seconds) + 1}: {name.replace('_', ' ')} ...")

    def step_finished(self, name: str, seconds: float) -> None:
        self._seconds[name] += seconds
        self._show(self._status)

    def status(self, message: str) -> None:
        self._status = message
        self._show(message)

    def note(self, message: str) -> None:
        self.status("")
        print(plain(message, lines=True), file=sys.stderr)

    def _show(self, line: str) -> None:
        if self._live:
            print(_CLEAR_LINE + plain(line)[:79], end="", file=sys.stderr, flush=True)
