"""Lengths of time and time zones, as users write them."""

import re
from functools import cache
from zoneinfo import available_timezones

from et_sql.errors import EtSqlError

_UNITS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
_LENGTH = re.compile(
    r"\s*(\d{1,9})\s*(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)\s*", re.IGNORECASE
)
SLOTS_IN_BLOCK = 12


def seconds_in(length: str) -> int:
    found = _LENGTH.fullmatch(length)
    seconds = int(found[1]) * _UNITS[found[2][0].lower()] if found else 0
    if not 0 < seconds <= 53 * _UNITS["w"]:
        raise EtSqlError(
            f"Cannot use {length!r} as a block length. Write it like 15m, 6h, 1d or 1w, up to a year."
        )
    return seconds


def length_of(seconds: int) -> str:
    return next(f"{seconds // size}{unit}" for unit, size in _UNITS.items() if seconds % size == 0)


@cache  # listing the zones walks a folder, and every copy of `Settings` asks
def zone_name(name: str) -> str:
    """A time zone's name in its own letter case."""
    if name.upper() == "UTC":
        return "UTC"
    for known in available_timezones():
        if known.lower() == name.lower():
            return known
    raise EtSqlError(f"Unknown time zone {name!r}. Use a name such as Europe/London or America/New_York.")
