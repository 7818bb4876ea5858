"""A week of invented posts: chatter, a daily habit and a few events, drawn from `data/demo.toml`."""

import random
import re
import tomllib
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from et_sql.core.templates import DATA_ROOT

_MONDAY = datetime(2025, 3, 3)
_DAYS = 7
_AUTHORS = 1_500
_NEWSROOM = "westnews"
_REPOST_SHARE = 0.15
_PLACED_SHARE = 0.2


def demo_posts() -> list[dict[str, Any]]:
    """The same posts every time, in the columns of `posts`."""
    script = tomllib.loads((DATA_ROOT / "demo.toml").read_text(encoding="utf-8"))
    writer = _Writer(script["words"])
    posts = [*writer.chatter(**script["chatter"]), *writer.habit(**script["habit"])]
    for event in script["events"]:
        posts += writer.event(**event)
    posts.sort(key=lambda post: post["created_at"])
    return [{"id": str(number), **post} for number, post in enumerate(posts, start=1)]


class _Writer:
    def __init__(self, words: dict[str, list[str]]) -> None:
        self.words = words
        self.random = random.Random(0)

    def chatter(self, posts: int, texts: list[str]) -> Iterator[dict[str, Any]]:
        for _ in range(posts):
            hour = 24 * self.random.randrange(_DAYS) + self.random.triangular(0, 24, 18)
            yield self._post(hour, self._text(texts))

    def habit(self, posts_a_day: int, hour: float, texts: list[str]) -> Iterator[dict[str, Any]]:
        for number in range(posts_a_day * _DAYS):
            yield self._post(24 * (number % _DAYS) + self.random.gauss(hour, 0.5), self._text(texts))

    def event(
        self, hour: float, hours: float, posts: int, place: list[float], news: str, texts: list[str]
    ) -> Iterator[dict[str, Any]]:
        yield self._post(hour, news) | {"author": _NEWSROOM, "reposts": round(posts * _REPOST_SHARE)}
        for _ in range(posts):
            post = self._post(hour + self.random.gammavariate(1.5, hours / 1.5), self._text(texts))
            if self.random.random() < _REPOST_SHARE:
                post["text"] = f"RT @{_NEWSROOM}: {news}"
            elif self.random.random() < _PLACED_SHARE:
                post["lat"], post["lon"] = (round(self.random.gauss(degrees, 0.02), 4) for degrees in place)
            yield post

    def _post(self, hour: float, text: str) -> dict[str, Any]:
        return {
            "created_at": (_MONDAY + timedelta(seconds=round(hour * 3600))).isoformat(),
            "text": text,
            "author": f"user{self.random.randrange(_AUTHORS)}",
            "lat": None,
            "lon": None,
            "reposts": None,
        }

    def _text(self, texts: list[str]) -> str:
        text = re.sub(r"\{(.*?)\}", lambda found: self._pick(found[1].split("|")), self._pick(texts))
        return re.sub(r"<(\w+)>", lambda found: self._pick(self.words[found[1]]), text).strip(", ")

    def _pick(self, choices: list[str]) -> str:
        return self.random.choice(choices)
