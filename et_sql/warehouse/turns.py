"""DuckDB lets in one writer or any number of readers. The others wait their turn."""

import time
from collections.abc import Callable
from typing import TypeVar

from et_sql.errors import Busy
from et_sql.runner import Observer

Opened = TypeVar("Opened")

_RETRY_SECONDS = 0.05
_QUIET_SECONDS = 1


def in_turn(open: Callable[[], Opened], seconds: float, observer: Observer) -> Opened:
    """Open a database, trying for up to `seconds` while another process has it."""
    started, told = time.monotonic(), False
    while True:
        try:
            return open()
        except Busy:
            waited = time.monotonic() - started
            if waited >= seconds:
                raise
        if waited > _QUIET_SECONDS and not told:
            observer.note("Waiting for another process to finish with the database.")
            told = True
        time.sleep(_RETRY_SECONDS)
