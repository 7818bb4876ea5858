"""Finds which column holds the text, the time and the rest, by its name and by its first values."""

import re
import tomllib
from calendar import timegm
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from et_sql.core.templates import DATA_ROOT
from et_sql.errors import EtSqlError
from et_sql.loading.options import NoPosts, Reading

# Each column's values in the first records, side by side, with "" where a record has none.
Samples = dict[str, list[str]]

_USUAL = tomllib.loads((DATA_ROOT / "columns.toml").read_text(encoding="utf-8"))
_ROLES = _USUAL["roles"]
_DAY = 86400
_HAS_CLOCK = re.compile(r"(?<![\d:+-])(?!00:00)\d\d?:\d\d|\d{9}")


class _Rank(NamedTuple):
    """The lowest is the likeliest."""

    misfits: bool
    is_unusual: bool
    flaws: list[bool]
    place: int  # of its name among the usual ones


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without its case, spaces, punctuation or a closing `(UTC)` or `(yyyy-mm-dd)`."""
    return re.sub(r"\((utc|[ymdhs\W]{6,})\)\s*$|[\W_]", "", name.casefold())


def find(wanted: str, names: Iterable[str]) -> str | None:
    """The name that is `wanted`, or else one that differs from it only in spelling."""
    alike = [name for name in names if key(name) == key(wanted)]
    return wanted if wanted in alike else next(iter(alike), None)


def candidates(role: str, names: Iterable[str], reading: Reading, *, loose: bool = False) -> dict[str, int]:
    """The columns that are named for a role, likeliest first. Those with one number are equally likely."""
    if wanted := reading.named.get(role):
        return {found: 0} if (found := find(wanted, names)) else {}
    groups = list(_ROLES[role]["names"])
    if loose and "like" in _ROLES[role]:
        groups.append(f"(?!.*({_USUAL['of_something_else']})).*({_ROLES[role]['like']})")
    free = [name for name in names if name not in reading.named.values()]
    found_in: dict[str, int] = {}
    for place, group in enumerate(groups):
        pattern = re.compile(group.replace(" ", "|"))
        found_in |= {name: place for name in free if name not in found_in and pattern.fullmatch(key(name))}
    return found_in


def roles(samples: Samples, reading: Reading) -> dict[str, list[str]]:
    """The columns for each role that has any. A record's first that is not empty gives the value."""
    listing = f"The columns are: {', '.join(list(samples)[:40])[:600]}."
    chosen: dict[str, list[str]] = {}
    for role in _ROLES:
        if _ROLES[role].get("needs") not in (None, *chosen):
            continue
        if wanted := reading.named.get(role):
            numbered = {str(number): name for number, name in enumerate(samples, start=1)}
            if not (name := find(wanted, samples) or numbered.get(wanted)):
                has_posts = all(candidates(usual, samples, Reading()) for usual in ("text", "time"))
                raise (EtSqlError if has_posts else NoPosts)(
                    f"There is no column {wanted} for --{role}. {listing}"
                )
            chosen[role] = [name]
        elif found := _likeliest(role, samples, chosen, reading):
            chosen[role] = found
        elif role == "text" or (role == "time" and not reading.undated):
            raise NoPosts(f"No column is clearly the {role}. Name it with --{role}. {listing}")
    if key(chosen["text"][-1]) == "fulltext" and (short := find("text", samples)):
        chosen["text"].append(short)
    if "time_of_day" in chosen and any(map(_HAS_CLOCK.search, samples[chosen["time"][0]])):
        del chosen["time_of_day"]
    return chosen


def _likeliest(role: str, samples: Samples, chosen: dict[str, list[str]], reading: Reading) -> list[str]:
    free = [name for name in samples if not any(name in names for names in chosen.values())]
    usual = candidates(role, free, reading)
    pattern = re.compile(_ROLES[role].get("values", "."), re.IGNORECASE)
    share = _ROLES[role].get("share", 0)
    ranks: dict[str, _Rank] = {}
    for name, place in candidates(role, free, reading, loose=True).items():
        values = samples[name]
        fits = sum(1 for value in values if pattern.search(value)) > share * len(values)
        # A text or time that has the usual name stays as the last choice, so that its fault is reported.
        if fits or (name in usual and (role in ("text", "time") or not (share or any(values)))):
            ranks[name] = _Rank(not fits, name not in usual, _flaws(role, values, samples, chosen), place)
    if not ranks:
        return []
    best = min(ranks, key=ranks.__getitem__)
    if role == "time" and (zoned := [n for n in free if _adds_zone(n, samples[n], samples[best])]):
        return zoned[:1]

    def fills_gaps(name: str) -> bool:
        """As where records of two shapes each have a name of their own for it."""
        is_used = not ranks[name].misfits or (
            not any(samples[name]) and ranks[name].place < ranks[best].place
        )
        return is_used and not any(map(all, zip(samples[name], samples[best], strict=True)))

    def is_rival(name: str) -> bool:
        if role == "time" and name in usual and ranks[name].flaws[1] > ranks[best].flaws[1]:
            # A bare date that has the likelier name, or stands beside an unchanging time, must agree with it.
            is_doubt = ranks[name].place < ranks[best].place or ranks[best].flaws[0]
            return is_doubt and any(abs(gap) > 2 * _DAY for gap in _gaps(samples[best], samples[name]))
        return ranks[name] == ranks[best] and samples[name] != samples[best] and not fills_gaps(name)

    rivals = list(filter(is_rival, ranks))
    if rivals and role in ("text", "time"):
        raise EtSqlError(f"The {role} could be in {' or '.join([best, *rivals])}. Name it with --{role}.")
    return [name for name in ranks if name == best or fills_gaps(name)]


def _flaws(role: str, values: list[str], samples: Samples, chosen: dict[str, list[str]]) -> list[bool]:
    """What the values say against a column, gravest first."""
    filled = [value for value in values if value]
    if role == "time":  # one that is the same in every record is when they were collected
        return [len(filled) > 2 and len(set(filled)) == 1, not any(map(_HAS_CLOCK.search, filled))]
    if role != "id":
        return []
    posts = zip(values, *(samples[names[0]] for names in chosen.values()), strict=True)
    is_shared = len({post for post in posts if post[0]}) > len(set(filled))  # such as a parent's id
    numbers = [int(value) for value in filled if value.isdecimal() and len(value) < 10]
    counts_rows = len(numbers) == len(filled) > 1 and max(numbers) - min(numbers) < len(numbers)
    return [is_shared, len(filled) * 2 <= len(values), counts_rows]


def _adds_zone(name: str, values: list[str], local: list[str]) -> bool:
    """Whether a column has the same moments as times that name no zone, in a form that does."""
    firsts = (_moment(next(filter(None, each), "")) for each in (values, local))
    has_zone = [moment and bool(moment.tzinfo) for moment in firsts]
    if has_zone != [True, False] or re.search(_USUAL["of_something_else"], key(name)):
        return False
    gaps, has_clock = _gaps(values, local), any(map(_HAS_CLOCK.search, local))
    agree = (
        gap % 900 == 0 and abs(gap) <= 14 * 3600 if has_clock else abs(gap) <= 1.5 * _DAY for gap in gaps
    )
    return len(gaps) >= max(sum(map(bool, local)), 1) and all(agree)


def _gaps(values: list[str], others: list[str]) -> list[int]:
    """In seconds, wherever both can be read. A time with no zone counts as UTC."""
    pairs = zip(map(_moment, values), map(_moment, others), strict=True)
    return [timegm(a.utctimetuple()) - timegm(b.utctimetuple()) for a, b in pairs if a and b]


def _moment(value: str) -> datetime | None:
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d*)?", value):
        return datetime.fromtimestamp(int(value[:10]), UTC)
    with suppress(ValueError):
        if 1900 < (moment := datetime.fromisoformat(value.strip('"'))).year < 2100:
            return moment
    return None
