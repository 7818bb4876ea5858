"""Joins the contents, the scripts and the styles of `page/` into one HTML file."""

import base64
import hashlib
import json
from dataclasses import asdict
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import jinja2

from et_sql.errors import EtSqlError

_PAGE = Path(__file__).parent / "page"
_CHARTS = ("vendor/d3.min.js", "vendor/plot.umd.min.js")
_MAP = ("vendor/leaflet.js", "vendor/topojson-client.min.js")
_OURS = ("data", "parts", "charts", "timeline", "events", "panel", "map", "spots", "topic", "method", "main")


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
    zone = ZoneInfo(contents["zone"])

    def clock(time: datetime) -> datetime:
        return time.replace(tzinfo=UTC).astimezone(zone)

    def as_json(value: Any) -> Any:
        """A time is the seconds since 1970 on the zone's clock, so that the reader's zone plays no part."""
        if isinstance(value, datetime):
            return int(clock(value).replace(tzinfo=UTC).timestamp())
        return asdict(value)

    data = json.dumps(contents, default=as_json, ensure_ascii=False, separators=(",", ":"))
    has_map = bool(contents["pins"] or contents["places"])
    scripts = [_read(*_CHARTS, *(_MAP if has_map else ())), _read(*(f"{name}.js" for name in _OURS))]
    totals = contents["totals"]
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters.update(clock=clock, number="{:,}".format)
    return environment.from_string(_read("report.html")).render(
        contents,
        dates=_dates(clock(totals["first_at"]), clock(totals["last_at"])),
        data=data.replace("<", "\\u003c"),  # so that no text can close the element that holds it
        outlines=_read("vendor/outlines.json") if has_map else None,
        styles=_read("vendor/leaflet.css", "report.css"),
        scripts=scripts,
        hashes=[base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts],
        licences=_read(*(f"vendor/{file.name}" for file in sorted(_PAGE.glob("vendor/LICENSE.*")))),
    )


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
