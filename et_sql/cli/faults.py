"""Ends a command that was stopped, or that failed, with a message in place of a traceback."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from et_sql.cli.terminal import plain
from et_sql.errors import EtSqlError, lack_of_space

_WHOLE = "Unfinished work was undone: the database has its last complete results."
_STOPS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def explained() -> Iterator[None]:
    # DuckDB and typer each turn a KeyboardInterrupt into something else, so the signal itself is noted.
    signals: list[int] = []

    def stop(number: int, _: object) -> None:
        signals.append(number)
        raise KeyboardInterrupt

    handlers = {number: signal.getsignal(number) for number in _STOPS}
    for number, handler in handlers.items():
        if handler != signal.SIG_IGN:
            signal.signal(number, stop)
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BaseException as error:
        if signals:
            print(f"Interrupted. {_WHOLE}", file=sys.stderr)
            sys.exit(128 + signals[0])
        if isinstance(error, OSError):  # what could not be printed is not tried again at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has seen enough
            return
        if reason := lack_of_space(error):
            sys.exit(f"error: The disk is full or a size limit was reached ({reason}). {_WHOLE}")
        if isinstance(error, EtSqlError | OSError):
            sys.exit(f"error: {plain(str(error), lines=True)}")
        raise
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
