"""Labelled posts, varied so that the tagger learns more than one corpus's names and habits."""

import re
from itertools import pairwise
from random import Random

import numpy as np

from benchmarks.entity_scores import Labelled
from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.tagger import ALONE, FIRST, LAST, MIDDLE, PARTS
from training.entities.made_up import SLOGANS, STATE_CODES, TITLES

# A post is a list of stretches of text, each with its kind of name or None.
Post = list[tuple[str, str | None]]

_TITLED = re.compile(rf"(?:(?:{TITLES.replace('.', '')})\b ?\.? ?)*", re.IGNORECASE)
_PARTED = re.compile(r"(?<=[#@]) (?=\w)| (?=n't)")


def stretches(text: str, names: list[tuple[int, int, str]]) -> Post:
    post, done = [], 0
    for start, end, kind in sorted(names):
        if kind == "person":  # the corpus is of two minds about titles; here they are no part of a name
            start = _TITLED.match(text, start, end).end()
        if start < end:
            post += [(text[done:start], None), (text[start:end], kind)]
            done = end
    return [*post, (text[done:], None)]


def from_tokens(post: Labelled) -> Post:
    def offset(token: int) -> int:
        return sum(len(before) + 1 for before in post.tokens[:token])

    names = []
    for start, end, kind in post.names():
        # The corpus runs neighbouring hashtags together.
        cuts = [
            start,
            *(token for token in range(start + 1, end) if re.match(r"#\w", post.tokens[token])),
            end,
        ]
        names += [(offset(first), offset(last) - 1, kind) for first, last in pairwise(cuts)]
    return stretches(post.text, names)


def as_typed(post: Post) -> Post:
    """The corpus parts # and @ from their words; people don't."""
    joined: Post = []
    for text, kind in post:
        if kind and joined and joined[-1][0].endswith("# "):
            joined[-1], text = (joined[-1][0][:-2], None), "#" + text
        joined.append((_PARTED.sub("", text), kind))
    return joined


class Variations:
    def __init__(self, pools: list[dict[str, list[str]]], random: Random) -> None:
        self.pools = pools
        self.random = random

    def vary(self, post: Post) -> Post:
        random = self.random
        if random.random() < 0.7:
            post = as_typed(post)
        if random.random() < 0.4:
            post = [stretch for text, kind in post for stretch in self._another(text, kind)]
        recase = random.choices([str, str.lower, str.upper, headline], [80, 12, 3, 5])[0]
        return [(recase(text), kind) for text, kind in post]

    def _another(self, text: str, kind: str | None) -> Post:
        pool = self.random.choice(self.pools)
        if kind not in pool:
            return [(text, kind)]
        name = self.random.choice(pool[kind]).lstrip("#")
        if text.startswith("#"):
            slogan = self.random.choice(SLOGANS) if self.random.random() < 0.2 else "{}"
            return [("#" + slogan.format(re.sub(r"\W", "", name)), kind)]
        if kind == "location" and self.random.random() < 0.06:
            return [(name, kind), (", ", None), (self.random.choice(STATE_CODES), kind)]
        if kind == "person" and self.random.random() < 0.15:
            return [(self.random.choice(TITLES.split("|")) + " ", None), (name, kind)]
        return [(name, kind)]


def headline(text: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in text.split(" "))


def tagged(posts: list[Post], kinds: tuple[str, ...]) -> tuple[words.Pieces, np.ndarray]:
    """The pieces of these posts and the tag of each."""
    pieces = words.cut(["".join(text for text, _ in post) for post in posts])
    starts, ends = pieces.spans()
    origins = ends[pieces.sequence == 0]
    tags = np.zeros(len(starts), np.int64)
    for offset, post in zip(origins.tolist(), posts, strict=False):
        for text, kind in post:
            if kind:
                end = offset + len(text.rstrip(":,;!?"))
                first, last = np.searchsorted(ends, offset, "right"), np.searchsorted(starts, end)
                parts = [FIRST, *[MIDDLE] * (last - first - 2), LAST] if last - first > 1 else ALONE
                tags[first:last] = np.add(parts, 1 + len(PARTS) * kinds.index(kind))
            offset += len(text)
    return pieces, tags
