"""Finds which column holds the text, the time and the rest, by its name and by its first values."""

import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

from et_sql.core.templates import DATA_ROOT
from et_sql.errors import EtSqlError
from et_sql.loading.options import NoPosts, Reading

# Each column's values in the first records, side by side, with "" where a record has none.
Samples = dict[str, list[str]]

_USUAL = tomllib.loads((DATA_ROOT / "columns.toml").read_text(encoding="utf-8"))
_ROLES = _USUAL["roles"]
_HAS_CLOCK = re.compile(r"(?<![\d:+-])(?!00:00)\d\d?:\d\d|\d{9}")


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
    ranks: dict[str, tuple[int, ...]] = {}
    for name, place in candidates(role, free, reading, loose=True).items():
        values = samples[name]
        fits = sum(1 for value in values if pattern.search(value)) > share * len(values)
        # A text or time that has the usual name stays as the last choice, so that its fault is reported.
        if fits or (name in usual and (role in ("text", "time") or not (share or any(values)))):
            ranks[name] = (not fits, *_flaws(role, values, samples, chosen), place)
    if not ranks:
        return []
    best = min(ranks, key=ranks.__getitem__)
    if role == "time" and (
        zoned := next((n for n in free if _adds_zone(n, samples[n], samples[best])), None)
    ):
        return [zoned]

    def fills_gaps(name: str) -> bool:
        """As where records of two shapes each have a name of their own for it."""
        is_used = not ranks[name][0] or (not any(samples[name]) and ranks[name][-1] < ranks[best][-1])
        return is_used and not any(map(all, zip(samples[name], samples[best], strict=True)))

    rivals = [
        n for n in ranks if ranks[n] == ranks[best] and samples[n] != samples[best] and not fills_gaps(n)
    ]
    if rivals and role in ("text", "time"):
        raise EtSqlError(f"The {role} could be in {' or '.join([best, *rivals])}. Name it with --{role}.")
    return [name for name in ranks if name == best or fills_gaps(name)]


def _flaws(role: str, values: list[str], samples: Samples, chosen: dict[str, list[str]]) -> list[bool]:
    """What the values say against a column, gravest first."""
    filled = [value for value in values if value]
    if role == "time":  # the same in every record, so the time at which they were collected
        return [len(filled) > 2 and len(set(filled)) == 1 and bool(_HAS_CLOCK.search(filled[0]))]
    if role != "id":
        return []
    posts = zip(values, *(samples[names[0]] for names in chosen.values()), strict=True)
    is_shared = len({post for post in posts if post[0]}) > len(set(filled))  # such as a parent's id
    numbers = [int(value) for value in filled if value.isdecimal() and len(value) < 10]
    counts_rows = len(numbers) == len(filled) > 1 and max(numbers) - min(numbers) < len(numbers)
    return [is_shared, len(filled) * 2 <= len(values), counts_rows]


def _adds_zone(name: str, values: list[str], clock_times: list[str]) -> bool:
    """Whether a column has the same moments as times that name no zone, in a form that does."""
    pairs = [(_moment(value), _moment(local)) for value, local in zip(values, clock_times, strict=True)]
    gaps = [
        int(exact.timestamp()) - int(local.replace(tzinfo=UTC).timestamp())
        for exact, local in pairs
        if exact and exact.tzinfo and local and not local.tzinfo
    ]
    if len(gaps) < max(sum(map(bool, clock_times)), 1) or re.search(_USUAL["of_something_else"], key(name)):
        return False
    if any(map(_HAS_CLOCK.search, clock_times)):
        return all(gap % 900 == 0 and abs(gap) <= 14 * 3600 for gap in gaps)
    return all(-14 * 3600 <= gap <= 36 * 3600 for gap in gaps)


def _moment(value: str) -> datetime | None:
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d*)?", value):
        return datetime.fromtimestamp(int(value[:10]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(value)
    return None
