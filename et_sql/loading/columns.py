"""Finds which column holds the text, the time and the rest, by its usual names."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from et_sql.errors import EtSqlError
from et_sql.loading.options import Reading

# Earlier names win. Names in one group are equally likely, so a file that has two of them is refused.
_USUAL_NAMES = {
    "text": [
        "fulltext rawcontent",
        "text tweet tweettext tweetcontent content body message post posttext postcontent originaltweet",
        "tweets comment commenttext caption selftext texte texto testo tekst",
        "nachricht beitrag inhalt mensaje mensagem messaggio bericht contenu contenido",
    ],
    "time": [
        *["createdat", "createdutc"],
        "postedat publishedat tweetcreated tweetcreatedat created creationdate createtime createdtime",
        *["datetime", "timestamp", "timestampms", "timestamputc", "datetimeutc", "tweettime", "posttime"],
        "date tweetdate postdate datecreated createddate dateposted posted published tweetat datum fecha",
        *["postcreated", "time", "ts", "day", "zeitpunkt"],
    ],
    "id": ["idstr", "tweetid", "statusid", "postid", "id", "messageid", "commentid", "uri"],
    "author": [
        *["screenname", "userscreenname", "authorusername", "authorhandle", "userusername", "handle"],
        *["username", "author", "user", "account", "authorname", "authorid", "userid"],
        "autor auteur autore usuario utilisateur benutzer nutzer",
    ],
    "is_repost": ["isrepost", "isretweet"],
    "lat": ["lat", "latitude", "geolat", "coordinateslatitude"],
    "lon": ["lon", "lng", "long", "longitude", "geolon", "coordinateslongitude"],
    "lang": ["lang", "language"],
    "reposts": ["reposts", "repostcount", "retweets", "retweetcount", "retweetscount", "shares"],
    "likes": ["likes", "likecount", "likescount", "favorites", "favoritecount", "favouritescount"],
    "url": ["permalink posturl tweeturl statusurl twitterurl", "url"],
    "original_author": ["originalauthor"],
}
_CLOCK_NAME = re.compile(r"^(post|posted|created|tweet|local)?(time|hour|uhrzeit|zeit|heure|hora|ora|tijd)")
_HAS_CLOCK = re.compile(r"(?<![\d:+-])(?!00:00)\d\d?:\d\d|\d{9}")
_TIME_OF_DAY = re.compile(r"\s*\d{1,2}:\d\d[\d:.]*\s*[a-z.]*\s*", re.IGNORECASE)


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without its case, spaces, punctuation or a closing `(UTC)` or `(yyyy-mm-dd)`."""
    return re.sub(r"\((utc|[ymdhs\W]{6,})\)\s*$|[\W_]", "", name.casefold())


def find(wanted: str, names: Iterable[str]) -> str | None:
    """The name that is `wanted`, or else one that differs from it only in spelling."""
    alike = [name for name in names if key(name) == key(wanted)]
    return wanted if wanted in alike else next(iter(alike), None)


def candidates(role: str, names: Iterable[str], reading: Reading) -> list[str]:
    """The likeliest columns for a role."""
    names = list(names)
    if wanted := reading.named.get(role):
        return [found] if (found := find(wanted, names)) else []
    free = [name for name in names if name not in reading.named.values()]
    groups = ([name for name in free if key(name) in group.split()] for group in _USUAL_NAMES[role])
    return next(filter(None, groups), [])


def roles(samples: Mapping[str, str], reading: Reading) -> dict[str, str]:
    """The column for each role that has one. `samples` holds a value of each column."""
    names = list(samples)
    listing = f"The columns are: {', '.join(names[:40])[:600]}."
    chosen: dict[str, str] = {}
    for role in _USUAL_NAMES:
        found = candidates(role, names, reading)
        if not found and (wanted := reading.named.get(role)):
            if not (wanted.isdecimal() and 0 < int(wanted) <= len(names)):
                raise EtSqlError(f"There is no column {wanted} for --{role}. {listing}")
            found = [names[int(wanted) - 1]]
        if len(found) > 1 and role in ("text", "time"):
            raise EtSqlError(f"The {role} could be in {' or '.join(found)}. Name the column with --{role}.")
        if found:
            chosen[role] = found[0]
        elif role == "text" or (role == "time" and not reading.undated):
            raise EtSqlError(f"No column is clearly the {role}. Name it with --{role}. {listing}")
    if key(chosen["text"]) == "fulltext" and (short := find("text", names)):
        chosen["short_text"] = short
    if "time" in chosen and (clock := _clock_beside(chosen["time"], samples)):
        chosen["time_of_day"] = clock
    return chosen


def _clock_beside(date: str, samples: Mapping[str, str]) -> str | None:
    """The column with the time of day, if that of the date has none."""
    clocks = (name for name in samples if name != date and _CLOCK_NAME.search(key(name)))
    found = next((name for name in clocks if _TIME_OF_DAY.fullmatch(samples[name])), None)
    return None if _HAS_CLOCK.search(samples[date]) else found
