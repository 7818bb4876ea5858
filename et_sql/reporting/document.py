"""Joins the contents, the scripts and the styles of `page/` into one HTML file."""

import base64
import gzip
import hashlib
import json
from datetime import datetime, timedelta
from os import PathLike
from pathlib import Path
from typing import Any

import jinja2

from et_sql import __version__, safe_text, text_rules
from et_sql.errors import EtSqlError

_PAGE = Path(__file__).parent / "page"
_CHARTS = ("vendor/d3.min.js", "vendor/plot.umd.min.js")
_MAP = ("vendor/leaflet.js", "vendor/topojson-client.min.js")
_OURS = (
    *("data", "words", "search", "state"),
    *("parts", "posts", "charts"),
    *("timeline", "filters", "events", "panel", "evidence", "story", "map", "spots", "topic", "method"),
    "main",
)
_RULES = {
    "link": text_rules.LINK.replace("(?i:", "(?:"),  # Safari takes a flag only for a whole pattern
    "mention": text_rules.MENTION,
    "hashtag": text_rules.HASHTAG,
    "repost_prefix": text_rules.REPOST_PREFIX,
    "unspaced": text_rules.UNSPACED,
    "unsafe": safe_text.UNSAFE,
    "formula": safe_text.FORMULA,
}


def checked_path(path: str | PathLike[str]) -> Path:
    """Refuses at once a path that could not be written, or that may name posts or a database."""
    file = Path(path).expanduser()
    if file.suffix.lower() not in {".html", ".htm"}:
        raise EtSqlError(f"The report's name must end in .html, and {path} does not.")
    if file.is_dir():
        raise EtSqlError(f"{path} is a folder. Name a file for the report.")
    if not file.parent.is_dir():
        raise EtSqlError(f"There is no folder {file.parent} to write the report in.")
    return file


def render(contents: dict[str, Any]) -> str:
    posts = contents["posts"]
    columns = {
        name: [post[name] for post in posts] for name in (posts[0] if posts else ())
    }  # smaller than rows
    data = json.dumps(
        contents | {"posts": columns, "rules": _RULES}, ensure_ascii=False, separators=(",", ":")
    )
    has_map = bool(contents["places"] or contents["totals"]["placed_posts"])
    libraries = _read(*_CHARTS, *(_MAP if has_map else ()))
    ours = _read(*(f"{name}.js" for name in _OURS))
    totals = contents["totals"]
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters.update(clock=_clock, number="{:,}".format, base64=_base64)
    return environment.from_string(_read("report.html")).render(
        contents,
        version=__version__,
        dates=_dates(_clock(totals["first_at"]), _clock(totals["last_at"])),
        data=gzip.compress(data.encode(errors="replace"), compresslevel=4, mtime=0),
        outlines=(_PAGE / "vendor/outlines.json.gz").read_bytes() if has_map else None,
        styles=_read("vendor/leaflet.css", "report.css"),
        libraries=libraries,
        ours=ours,
        hashes=[hashlib.sha256(script.encode()).digest() for script in (libraries, ours)],
        licences=_read(*(f"vendor/{file.name}" for file in sorted(_PAGE.glob("vendor/LICENSE.*")))),
    )


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _clock(seconds: int) -> datetime:
    return datetime(1970, 1, 1) + timedelta(seconds=seconds)


def _read(*names: str) -> str:
    return "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in names)


def _dates(first: datetime, last: datetime) -> str:
    """Such as 3–9 March 2025."""
    end = f"{last.day} {last:%B %Y}"
    if first.date() == last.date():
        return end
    if (first.year, first.month) == (last.year, last.month):
        return f"{first.day}–{end}"
    return f"{first.day} {first:%B}{'' if first.year == last.year else f' {first.year}'} – {end}"
