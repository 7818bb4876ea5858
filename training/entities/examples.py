"""Labelled posts, varied so that the tagger learns more than one corpus's names and habits."""

import re
from random import Random

import numpy as np

from benchmarks.entity_scores import Labelled
from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.tagger import KINDS

# A post is a list of stretches of text, each with its kind of name or None.
Post = list[tuple[str, str | None]]

_PARTED = re.compile(r"(?<=[#@]) (?=\w)| (?=n't)")


def stretches(text: str, names: list[tuple[int, int, str]]) -> Post:
    post, done = [], 0
    for start, end, kind in sorted(names):
        post += [(text[done:start], None), (text[start:end], kind)]
        done = end
    return [*post, (text[done:], None)]


def from_tokens(post: Labelled) -> Post:
    def offset(token: int) -> int:
        return sum(len(before) + 1 for before in post.tokens[:token])

    return stretches(post.text, [(offset(start), offset(end) - 1, kind) for start, end, kind in post.names()])


def as_typed(post: Post) -> Post:
    """The corpus parts # and @ from their words; people don't."""
    joined: Post = []
    for text, kind in post:
        if kind and joined and joined[-1][0].endswith("# "):
            joined[-1], text = (joined[-1][0][:-2], None), "#" + text
        joined.append((_PARTED.sub("", text), kind))
    return joined


class Variations:
    def __init__(self, names: dict[str, list[str]], seed: int) -> None:
        self.names = names
        self.random = Random(seed)

    def vary(self, post: Post) -> Post:
        random = self.random
        if random.random() < 0.7:
            post = as_typed(post)
        if random.random() < 0.3:
            post = [(self._another(text, kind) if kind else text, kind) for text, kind in post]
        recase = random.choices([str, str.lower, str.upper, headline], [80, 12, 3, 5])[0]
        return [(recase(text), kind) for text, kind in post]

    def _another(self, name: str, kind: str) -> str:
        other = self.random.choice(self.names[kind]).lstrip("#")
        return "#" + re.sub(r"\W", "", other) if name.startswith("#") else other


def headline(text: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in text.split(" "))


def tagged(posts: list[Post]) -> tuple[words.Pieces, np.ndarray]:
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
                tags[first:last] = 1 + len(KINDS) + KINDS.index(kind)
                tags[first] = 1 + KINDS.index(kind)
            offset += len(text)
    return pieces, tags
