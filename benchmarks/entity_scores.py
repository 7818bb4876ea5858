"""Scores names on two labelled corpora: kind and tokens must match. @mentions do not count."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import duckdb

CORPORA = ("entities", "entities_wnut17")
KINDS = {
    **dict.fromkeys(["PER", "person"], "person"),
    **dict.fromkeys(["ORG", "corporation", "group"], "organization"),
    **dict.fromkeys(["LOC", "location"], "location"),
}

Name = tuple[int, int, str]  # start, end, kind


@dataclass(frozen=True)
class Labelled:
    tokens: list[str]
    tags: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.tokens)

    def names(self) -> set[Name]:
        """By token."""
        found = []
        for position, tag in enumerate(self.tags):
            if tag[2:] not in KINDS:  # no name, a product or a work
                continue
            if tag.startswith("I-") and found and found[-1][1:] == (position, KINDS[tag[2:]]):
                found[-1] = (found[-1][0], position + 1, found[-1][2])
            else:
                found.append((position, position + 1, KINDS[tag[2:]]))
        return self._without_mentions(found)

    def by_token(self, names: Iterable[Name]) -> set[Name]:
        """The tokens that names given by character touch."""
        starts = list(accumulate((len(token) + 1 for token in self.tokens), initial=0))
        return self._without_mentions(
            (bisect_right(starts, start) - 1, bisect_left(starts, end), kind) for start, end, kind in names
        )

    def _without_mentions(self, names: Iterable[Name]) -> set[Name]:
        # The corpus often parts the @ from its handle.
        before = ["", *self.tokens]
        return {name for name in names if self.tokens[name[0]][:1] != "@" and before[name[0]] != "@"}


def labelled(corpora: Path, corpus: str, split: str) -> list[Labelled]:
    sql = "select tokens, tags from read_parquet(?) where split = ?"
    return [
        Labelled(*row) for row in duckdb.execute(sql, [str(corpora / f"{corpus}.parquet"), split]).fetchall()
    ]


def scores(
    posts: list[Labelled], found: Iterable[tuple[int, int, int, str]]
) -> dict[str, tuple[float, float, float]]:
    """Precision, recall and F1, for all kinds and for each. `found` holds a post's position and a name."""
    right = {(number, *name) for number, post in enumerate(posts) for name in post.names()}
    given = {(number, *name) for number, *span in found for name in posts[number].by_token([span])}
    results = {}
    for label in ("all", *dict.fromkeys(KINDS.values())):
        truth, guess = ({name for name in names if label in ("all", name[-1])} for names in (right, given))
        hits = len(truth & guess)
        results[label] = hits / max(len(guess), 1), hits / len(truth), 2 * hits / (len(guess) + len(truth))
    return results
