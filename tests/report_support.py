"""Posts and helpers that the report's tests share."""

import base64
import gzip
import json
import os
import random
import re
import shutil
from datetime import timedelta

import pytest
from support import START

WORDS = [
    f"{a}{b}{c}" for a in ("ba", "ko", "mi", "su", "te") for b in ("ra", "lo", "ni", "pe") for c in "dkmnst"
]


def chatter(posts=900, days=6):
    draw = random.Random(1)
    step = timedelta(days=days) / posts
    return [
        {
            "text": " ".join(draw.sample(WORDS, 5)),
            "created_at": START + number * step,
            "author": f"a{number % 90}",
        }
        for number in range(posts)
    ]


def burst(text, hour, posts=60, **columns):
    """Posts that each add two words of their own to `text`, two minutes apart."""
    draw = random.Random(hour)
    return [
        {
            "text": f"{text} {' '.join(draw.sample(WORDS, 2))}",
            "created_at": START + timedelta(hours=hour, minutes=2 * number),
            "author": f"b{number}",
        }
        | columns
        for number in range(posts)
    ]


def contents_of(file):
    """The data that a page draws from."""
    page = file.read_text(encoding="utf-8")
    packed = re.search(r'<script id="data" type="application/gzip">(.*?)</script>', page)[1]
    contents = json.loads(gzip.decompress(base64.b64decode(packed)))
    columns = contents["posts"]
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return contents | {"posts": {row["id"]: row for row in rows}}


def program(*names):
    """The path of a browser."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("ET_SQL_REQUIRE_BROWSER") else pytest.skip)(
            f"{names[0]} is not on PATH."
        )
    return path


def phone(width):
    return {"viewport": {"width": width, "height": 740}, "is_mobile": True, "has_touch": True}
