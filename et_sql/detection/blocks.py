"""Block lengths, and the values that `sql/macros/blocks.sql` places posts with."""

import re
from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from et_sql.errors import EtSqlError

_UNITS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
_LENGTH = re.compile(
    r"\s*(\d{1,9})\s*(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)\s*", re.IGNORECASE
)
_FIRST_MONDAY = 4 * _UNITS["d"]
SLOTS_IN_BLOCK = 12

LADDER = ("1m", "2m", "5m", "10m", "15m", "30m", "1h", "2h", "3h", "6h", "12h", "1d", "1w")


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


def block_values(length: str, zone: str, middle: datetime) -> dict[str, Any]:
    """Blocks of up to an hour take the zone's offset at `middle`, in UTC; longer ones follow its clock."""
    seconds = seconds_in(length)
    follows_clock = zone != "UTC" and seconds > _UNITS["h"]
    origin = _FIRST_MONDAY
    if (
        zone != "UTC"
        and not follows_clock
        and (offset := middle.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).utcoffset())
    ):
        origin -= int(offset.total_seconds())
    return {
        "block_seconds": seconds,
        "block_origin": origin,
        "follows_clock": follows_clock,
        "habit_period": _habit_period(seconds),
        "slot_seconds": seconds / SLOTS_IN_BLOCK,
    }


def _habit_period(seconds: int) -> int:
    """After how many blocks the same time of day, or else the same weekday, comes round. 0 if it does not."""
    cycle = _UNITS["d"] if seconds < _UNITS["d"] else _UNITS["w"]
    return cycle // seconds if cycle % seconds == 0 and seconds < cycle else 0
