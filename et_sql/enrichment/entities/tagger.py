"""Finds names with a small convolutional network. `training/entities` makes its weights."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from et_sql.core.templates import DATA_ROOT
from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.words import Integers

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

KINDS = ("person", "organization", "location")
ALONE, FIRST, MIDDLE, LAST = PARTS = range(4)  # where a piece stands in a name
WEIGHTS = DATA_ROOT / "entities" / "tagger.npz"

_LEAST_CHANCE = 0.3  # that a name's bounds and kind are right; chosen on the dev split
_LEAST_EARLY_SCORE = -2.5  # log odds of being in a name, after one layer, to be worth the others
_MOST_PIECES = 8  # in a name
_MOST_CHARACTERS = 100
_TEXTS_AT_ONCE = 96  # so that a layer's values stay in the processor's cache
_HALF_BYTES = np.stack(np.divmod(np.arange(256, dtype=np.float32), 16), axis=1) - 8


class Tagger:
    """Tag 0 is outside any name. Then come PARTS for each of KINDS."""

    def __init__(self, weights: dict[str, NDArray[np.generic]]) -> None:
        self._hashes = weights.pop("hashes")
        self._lexicon = weights.pop("lexicon")  # two numbers a byte
        self._weights = {name: values.astype(np.float32) for name, values in weights.items()}

    def names(self, texts: Sequence[str]) -> list[tuple[int, int, int, str, str]]:
        """Each name's text by position, its start and end there, its kind and its words."""
        pieces = words.cut(texts)
        descriptions = pieces.descriptions()
        breaks = np.flatnonzero(pieces.sequence == 0)
        chances = self._chances(descriptions, pieces.sequence, breaks)
        firsts, lasts, kinds = _choose(chances, descriptions[pieces.sequence, -1])
        kept = (firsts < lasts) | ~_is_seldom_a_name(pieces.sequence, chances)[pieces.sequence[firsts]]
        firsts, lasts, kinds = firsts[kept], lasts[kept], kinds[kept]
        starts, ends = pieces.spans()
        numbers = np.searchsorted(breaks, firsts) - 1
        found = np.stack([numbers, ends[breaks[numbers]], starts[firsts], ends[lasts], kinds], axis=1)
        return [
            (number, start - origin, end - origin, KINDS[kind], normalize("NFKC", pieces.text[start:end]))
            for number, origin, start, end, kind in found.tolist()
            if end - start <= _MOST_CHARACTERS
        ]

    def _chances(self, descriptions: Integers, sequence: Integers, breaks: Integers) -> Floats:
        """The chance of each tag (a row) for each piece (a column); 0 for a piece that is plainly no name."""
        meanings = self._meanings(descriptions)
        chances = np.zeros((1 + len(PARTS) * len(KINDS), len(sequence)), np.float32)
        for first, last in pairwise([*breaks[:-1:_TEXTS_AT_ONCE], breaks[-1]]):
            part = sequence[first : last + 1]
            positions, scores = self._scores(meanings.take(part, axis=0), part == 0)
            odds = np.exp(scores - scores.max(axis=0))
            chances[:, first + positions] = odds / odds.sum(axis=0)
        return chances

    def _meanings(self, descriptions: Integers) -> Floats:
        """A vector for each distinct piece, whatever its context."""
        weights = self._weights
        hashes = descriptions[:, :3].astype(np.uint32)
        rows = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
        rows[self._hashes[rows] != hashes] = 0  # the row of an unknown word, whose hash is 0
        looked_up = _HALF_BYTES.take(self._lexicon[rows], axis=0).reshape(len(rows), -1)
        summed = looked_up @ weights["words"]
        summed += weights["shapes"][descriptions[:, 3]]
        summed += weights["endings"][descriptions[:, 4]]
        meanings: Floats = np.maximum(summed, 0, out=summed) @ weights["meaning"]
        meanings[0] = 0
        return meanings

    def _scores(self, values: Floats, is_break: Flags) -> tuple[Integers, Floats]:
        """The pieces that may be in a name, and their scores for each tag."""
        weights = self._weights
        breaks = np.flatnonzero(is_break)
        sizes = np.diff(breaks, append=len(values))
        means = np.add.reduceat(values, breaks) / sizes[:, None].astype(np.float32)
        self._listen(
            0,
            values,
            is_break,
            np.repeat(means @ weights["whole_text"] + weights["biases"][0], sizes, axis=0),
        )

        # The later layers read only the likely pieces and the neighbours that can reach them.
        later = range(1, len(weights["layers"]))
        is_likely = (values @ weights["early"] + weights["early_bias"] > _LEAST_EARLY_SCORE) & ~is_break
        is_needed = is_likely.copy()
        for distance in later:
            is_needed[distance:] |= is_likely[:-distance]
            is_needed[:-distance] |= is_likely[distance:]
        values = values[is_needed]
        for layer in later:
            self._listen(layer, values, is_break[is_needed], weights["biases"][layer])
        scores = weights["tags"] @ values[is_likely[is_needed]].T + weights["tag_biases"][:, None]
        return np.flatnonzero(is_likely), scores

    def _listen(self, layer: int, values: Floats, is_break: Flags, bias: Floats) -> None:
        """Add to each piece's values what it hears from its two neighbours."""
        before, own, after = self._weights["layers"][layer]
        heard = values @ own
        heard[1:] += values[:-1] @ before
        heard[:-1] += values[1:] @ after
        heard += bias
        values += np.maximum(heard, 0, out=heard)
        values[is_break] = 0  # no text hears the next


@cache
def shipped_tagger() -> Tagger:
    with np.load(WEIGHTS) as weights:
        return Tagger(dict(weights))


def _is_seldom_a_name(sequence: Integers, chances: Floats) -> Flags:
    """For each distinct piece, whether it is common and nearly always an ordinary word, as "bill" is."""
    uses = np.bincount(sequence)
    as_name = np.bincount(sequence, weights=chances[1:].sum(axis=0))
    return (uses >= 20) & (as_name < 0.2 * uses)


def _choose(chances: Floats, roles: Integers) -> tuple[Integers, Integers, Integers]:
    """The first and last piece of each name, and its kind. A name is as likely as its weakest piece."""
    by_kind = chances[1:].reshape(len(KINDS), len(PARTS), -1)
    by_part = by_kind.sum(axis=0) * (roles != words.OUTSIDE)
    by_part[[ALONE, FIRST, LAST]] *= roles == words.WORD
    firsts = np.flatnonzero(np.maximum(by_part[ALONE], by_part[FIRST]) > _LEAST_CHANCE)

    # A row for each first piece, and a column for each length.
    reach = (firsts[:, None] + np.arange(_MOST_PIECES)).clip(max=len(roles) - 1)
    unfinished = np.minimum.accumulate(np.c_[by_part[FIRST, firsts], by_part[MIDDLE, reach[:, 1:-1]]], axis=1)
    bounds = np.c_[by_part[ALONE, firsts], np.minimum(unfinished, by_part[LAST, reach[:, 1:]])]
    best = np.arange(len(firsts)), bounds.argmax(axis=1)
    votes = by_kind[:, :, reach].sum(axis=1).cumsum(axis=2)[:, *best]
    chance = bounds[best] * votes.max(axis=0) / votes.sum(axis=0)

    # Of names that overlap, the likeliest stays.
    lasts, kept, taken = reach[best], [], set[int]()
    for name in np.argsort(-chance, kind="stable")[: np.count_nonzero(chance > _LEAST_CHANCE)].tolist():
        if taken.isdisjoint(stretch := range(firsts[name], lasts[name] + 1)):
            taken.update(stretch)
            kept.append(name)
    kept.sort()
    return firsts[kept], lasts[kept], votes.argmax(axis=0)[kept]
