"""Draws the timeline of all events, or one event or story, with Matplotlib."""

import io
import textwrap
import unicodedata
import warnings
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from matplotlib import dates, rc_context, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from et_sql.core.store import Store
from et_sql.errors import EtSqlError

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9")
_GREY = "#BBBBBB"
_UNSHOWN = ("So", "Cc", "Cn", "Co", "Cs")
_WIDTH_INCHES = 9
_ROW_INCHES = 0.3
_MOST_STEPS = 150
# For ticks that are years, months, days, hours, minutes or seconds apart.
_TICK_FORMATS: dict[str, Any] = {
    "formats": ["%Y", "%b", "%d %b", "%H:%M", "%H:%M", "%H:%M:%S"],
    "zero_formats": ["", "%Y", "%d %b", "%d %b", "%H:%M", "%H:%M"],
    "offset_formats": ["", "%Y", "%Y", "%Y", "%d %b %Y", "%d %b %Y"],
}
_STEPS = {
    "minute": 1,
    "5 minutes": 5,
    "15 minutes": 15,
    "hour": 60,
    "3 hours": 180,
    "6 hours": 360,
    "day": 1_440,
    "week": 10_080,
    "4 weeks": 40_320,
    "52 weeks": 524_160,
}


class Plot(Figure):  # type: ignore[misc]
    """A figure that a notebook shows once, whether or not pyplot has been imported."""

    def _repr_png_(self) -> bytes:
        return self._image("png")

    def _repr_svg_(self) -> str:
        with rc_context({"svg.fonttype": "none"}):  # the browser has fonts for every script
            return self._image("svg").decode()

    def _image(self, format: str) -> bytes:
        image = io.BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            self.savefig(image, format=format)
        return image.getvalue()


class _Steps(NamedTuple):
    """Posts in equal steps of time, for each key."""

    name: str
    edges: list[datetime]
    posts: dict[Any, list[int]]


def timeline(store: Store, events: list[dict[str, Any]], since: object, until: object) -> Plot:
    """All posts over time and, below them, a row for each of `events` in the order of their starts."""
    steps = _steps(store, ids=None, by=None, since=since, until=until, listed=[e["event_id"] for e in events])
    rows = sorted(events, key=lambda event: (event["started_at"], event["rank"]))
    heights = (1.5, _ROW_INCHES * len(rows) + 0.2)
    figure = Plot((_WIDTH_INCHES, sum(heights) + 0.9), layout="constrained")
    volume, lanes = figure.subplots(2, sharex=True, height_ratios=heights)
    outside = steps.posts.pop(None, [0] * (len(steps.edges) - 1))
    inside = [sum(step) for step in zip(*steps.posts.values(), strict=True)] or [0] * len(outside)
    _stack(volume, steps, [("In an event", inside, _COLOURS[0]), ("Other posts", outside, _GREY)])
    for place, event in enumerate(rows):
        if posts := steps.posts.get(event["event_id"]):
            top = max(posts)
            curve = [place + 0.4 - 0.85 * count / top for count in posts]
            lanes.stairs(curve, steps.edges, baseline=place + 0.4, fill=True, color=_COLOURS[0])
        lanes.axhline(place + 0.4, color=_GREY, linewidth=0.4)
    labels = [f"{_label(event['short_title'] or event['title'], 42)} ({event['posts']:,})" for event in rows]
    lanes.set_yticks(range(len(rows)), labels, parse_math=False)
    lanes.set_ylim(len(rows) - 0.4, -0.6)
    lanes.tick_params(axis="y", length=0)
    lanes.spines[["top", "right", "left"]].set_visible(False)
    _time_axis(lanes, steps, "Time (UTC). Each event is drawn to its own height; its posts are in brackets.")
    return figure


def event(
    store: Store, details: dict[str, Any], names: dict[Any, str], by: str | None, since: object, until: object
) -> Plot:
    """The posts of an event or a story over time, in a colour for each event, or each value of `by`."""
    steps = _steps(store, ids=details["event_ids"], by=by, since=since, until=until, listed=list(names))
    keys = sorted(steps.posts, key=lambda key: (key is None, -sum(steps.posts[key]), str(key)))
    named = [key for key in keys if key is not None][: len(_COLOURS)]
    layers = [
        (_label(names.get(key, key), 30), steps.posts[key], colour)
        for key, colour in zip(named, _COLOURS, strict=False)
    ]
    if others := [steps.posts[key] for key in keys if key not in named]:
        layers.append(("Others", [sum(step) for step in zip(*others, strict=True)], _GREY))
    figure = Plot((_WIDTH_INCHES, 3.8), layout="constrained")
    axes = figure.subplots()
    _stack(axes, steps, layers)
    axes.set_title(textwrap.fill(_label(details["title"], 170), 90), loc="left", parse_math=False)
    axes.axvline(details["started_at"], color="black", linewidth=0.6, linestyle=":")
    start = f"{details['started_at']:%d %b %Y %H:%M}"
    began = f"was under way already at {start}" if details["is_under_way"] else f"began at {start}"
    _time_axis(
        axes,
        steps,
        f"Time (UTC). The {details['kind']} {began} (dotted), and has {details['posts']:,} posts.",
    )
    return figure


def _steps(store: Store, **values: Any) -> _Steps:
    [(first, last)] = store.read("plot_span", **values).fetchall()
    if first is None:
        raise EtSqlError("There are no posts in that time to draw.")
    lengths = {name: timedelta(minutes=minutes) for name, minutes in _STEPS.items()}
    name = next((name for name, step in lengths.items() if last - first <= _MOST_STEPS * step), "52 weeks")
    step = lengths[name]
    start = first - (first - datetime.min) % step  # the calendar begins on a Monday
    edges = [start + number * step for number in range((last - start) // step + 2)]
    posts: dict[Any, list[int]] = defaultdict(lambda: [0] * (len(edges) - 1))
    span = {"start": start, "first": first, "last": last, "seconds": step.total_seconds()}
    for key, number, count in store.read("plot_steps", **values, **span).fetchall():
        posts[key][number] = count
    return _Steps(name, edges, dict(posts))


def _stack(axes: Axes, steps: _Steps, layers: list[tuple[str, list[int], str]]) -> None:
    below, drawn = [0] * (len(steps.edges) - 1), []
    for _, posts, colour in layers:
        above = [under + count for under, count in zip(below, posts, strict=True)]
        drawn.append(axes.stairs(above, steps.edges, baseline=below, fill=True, color=colour))
        below = above
    if len(layers) > 1:
        legend = axes.legend(drawn, [name for name, _, _ in layers], frameon=False, fontsize="small")
        for text in legend.get_texts():
            text.set_parse_math(False)
    axes.set_ylabel(f"Posts per {steps.name}")
    axes.yaxis.set_major_locator(ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.spines[["top", "right"]].set_visible(False)


def _time_axis(axes: Axes, steps: _Steps, label: str) -> None:
    ticks = dates.AutoDateLocator(UTC, minticks=3)
    axes.xaxis.set_major_locator(ticks)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(ticks, UTC, **_TICK_FORMATS))
    axes.set_xlim(steps.edges[0], steps.edges[-1])
    axes.set_xlabel(label, fontsize="small")


def _label(text: object, width: int) -> str:
    """Without emoji and control characters, which fonts and SVG cannot show."""
    shown = " ".join("".join(" " if unicodedata.category(c) in _UNSHOWN else c for c in str(text)).split())
    return shown if len(shown) <= width else f"{shown[: width - 1].rstrip()}…"
