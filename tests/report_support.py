"""Posts and helpers that the report's tests share."""

import json
import random
import re
from datetime import timedelta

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
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', page, re.S)[1])
