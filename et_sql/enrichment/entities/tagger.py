"""Finds names with a small convolutional network. `training/entities` makes its weights."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.words import Integers
from et_sql.templates import DATA_ROOT

Floats = NDArray[np.float32]

KINDS = ("person", "organization", "location")
WEIGHTS = DATA_ROOT / "entities" / "tagger.npz"

_LEAST_CHANCE = 0.5  # of being in a name; chosen on the dev split
_LONGEST_NAME = 100  # characters
_TEXTS_AT_ONCE = 48  # so that a layer's values stay in the processor's cache


class Tagger:
    """The tags are: outside a name, the start of each of KINDS, the rest of each of KINDS."""

    def __init__(self, weights: dict[str, NDArray[np.generic]]) -> None:
        self._hashes = weights.pop("hashes")
        self._lexicon = weights.pop("lexicon")
        self._weights = {name: values.astype(np.float32) for name, values in weights.items()}

    def names(self, texts: Sequence[str]) -> list[tuple[int, int, int, str, str]]:
        """Each name's text by position, its start and end there, its kind and its words."""
        pieces = words.cut(texts)
        descriptions = pieces.descriptions()
        breaks = np.flatnonzero(pieces.sequence == 0)
        with threadpool_limits(1, "blas"):  # on matrices this small, threads only wait for each other
            chances = self.chances(descriptions, pieces.sequence, breaks)
        firsts, lasts, kinds = _runs(chances, descriptions[pieces.sequence, -1])
        starts, ends = pieces.spans()
        numbers = np.searchsorted(breaks, firsts) - 1
        found = np.stack([numbers, ends[breaks[numbers]], starts[firsts], ends[lasts], kinds], axis=1)
        return [
            (number, start - origin, end - origin, KINDS[kind], pieces.text[start:end])
            for number, origin, start, end, kind in found.tolist()
            if end - start <= _LONGEST_NAME
        ]

    def chances(self, descriptions: Integers, sequence: Integers, breaks: Integers) -> Floats:
        """The chance of each tag (a row) for each piece (a column)."""
        meanings = self._meanings(descriptions)
        scores = np.zeros((1 + 2 * len(KINDS), len(sequence)), np.float32)
        for first, last in pairwise([*breaks[:-1:_TEXTS_AT_ONCE], breaks[-1]]):
            part = sequence[first : last + 1]
            scores[:, first : last + 1] = self._scores(meanings[part], np.flatnonzero(part == 0)).T
        odds: Floats = np.exp(scores - scores.max(axis=0))
        odds /= odds.sum(axis=0)
        return odds

    def _meanings(self, descriptions: Integers) -> Floats:
        """A vector for each distinct piece, whatever its context."""
        weights = self._weights
        hashes = descriptions[:, :3].astype(np.uint32)
        rows = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
        rows[self._hashes[rows] != hashes] = 0  # the row of an unknown word, whose hash is 0
        looked_up = self._lexicon[rows].reshape(len(rows), -1).astype(np.float32)
        summed = looked_up @ weights["words"]
        summed += weights["shapes"][descriptions[:, 3]]
        summed += weights["endings"][descriptions[:, 4]]
        meanings: Floats = np.maximum(summed, 0, out=summed) @ weights["meaning"]
        meanings[0] = 0
        return meanings

    def _scores(self, values: Floats, breaks: Integers) -> Floats:
        """Each layer adds what a piece's two neighbours say; the first also hears the whole text."""
        weights = self._weights
        sizes = np.diff(breaks, append=len(values))
        means = np.add.reduceat(values, breaks) / sizes[:, None].astype(np.float32)
        for layer, (before, own, after) in enumerate(weights["layers"]):
            heard = values @ own
            heard[1:] += values[:-1] @ before
            heard[:-1] += values[1:] @ after
            heard += weights["biases"][layer]
            if layer == 0:
                heard += np.repeat(means @ weights["whole_text"], sizes, axis=0)
            values += np.maximum(heard, 0, out=heard)
            values[breaks] = 0  # no text hears the next
        scores: Floats = values @ weights["tags"] + weights["tag_biases"]
        return scores


@cache
def tagger() -> Tagger:
    with np.load(WEIGHTS) as weights:
        return Tagger(dict(weights))


def _runs(chances: Floats, roles: Integers) -> tuple[Integers, Integers, Integers]:
    """The first and last piece of each name, and its kind."""
    starting, following = chances[1:].reshape(2, len(KINDS), -1)
    inside = (chances[0] < 1 - _LEAST_CHANCE) & (roles != words.OUTSIDE)
    starts = inside & (~np.roll(inside, 1) | (starting.sum(axis=0) > following.sum(axis=0)))
    members = np.flatnonzero(inside & (roles == words.WORD))  # so a name starts and ends with a word
    _, firsts, sizes = np.unique(starts.cumsum()[members], return_index=True, return_counts=True)
    votes = np.add.reduceat(starting[:, members] + following[:, members], firsts, axis=1)
    return members[firsts], members[firsts + sizes - 1], votes.argmax(axis=0)
