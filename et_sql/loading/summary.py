"""Tells which columns a load took and which times it found, so that a misreading shows at once."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path

from et_sql.loading.cleaning import Tally
from et_sql.runner import Observer


class Summary:
    """One line for all the files that were read in the same way."""

    def __init__(self) -> None:
        self._files: dict[str, dict[str, None]] = defaultdict(dict)
        self._times: dict[str, list[datetime]] = defaultdict(list)

    def add(self, files: list[str], account: str, tally: Tally) -> None:
        self._files[account] |= dict.fromkeys(files)
        self._times[account] += filter(None, [tally.first_at, tally.last_at])

    def tell(self, observer: Observer) -> None:
        for account, (first, *others) in self._files.items():
            line = f"Read {Path(first).name}{f' and {len(others):,} more' if others else ''}: {account}."
            if times := self._times[account]:
                line += f" The posts are from {min(times):%Y-%m-%d %H:%M} to {max(times):%Y-%m-%d %H:%M} UTC."
            observer.note(line)
