"""Finds names with a small neural network. `training/entities` makes its weights.

Every piece of text gets a vector, from which a gate picks the few that may be in a name. Two layers then read
only those, each with its neighbours.
"""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from threading import Lock
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from et_sql.core.templates import DATA_ROOT
from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.words import Flags, Hashes, Integers

Floats = NDArray[np.float32]
Spans = dict[str, list[Any]]  # the columns of a table

KINDS = ("person", "organization", "location")
ALONE, FIRST, MIDDLE, LAST = PARTS = range(4)  # where a piece stands in a name
WEIGHTS = DATA_ROOT / "entities" / "tagger.npz"
SLOT_BITS = 22  # the lexicon holds at most one word for each value of this many bits of a hash
GIST = 12  # how many numbers of a piece's vector are averaged over its text

LEAST_CHANCE = 0.3  # that a name's bounds and kind are right; chosen on the dev splits
_MOST_PIECES = 8  # in a name
_MOST_CHARACTERS = 100
_CHARACTERS_AT_ONCE = 250_000  # enough that Python's own work is a small share, few enough for the cache
_LINKING = np.isin(np.arange(256), list(b"-&'."))  # the marks that may stand inside a name
_HALF_BYTES = np.stack(np.divmod(np.arange(256, dtype=np.float32), 16), axis=1) - 8
_loading = Lock()


class Lexicon:
    """Finds the row of a word by its hash. Row 0 is the unknown word."""

    def __init__(self, hashes: Hashes) -> None:
        self.hashes = hashes
        self._rows = np.zeros(1 << SLOT_BITS, np.int32)
        self._rows[hashes >> 32 - SLOT_BITS] = np.arange(len(hashes))

    def rows(self, hashes: Hashes) -> NDArray[np.int32]:
        rows = self._rows.take(hashes >> 32 - SLOT_BITS)
        rows *= self.hashes.take(rows) == hashes
        return rows


class Tagger:
    """Tag 0 is outside any name. Then come PARTS for each of KINDS."""

    def __init__(self, weights: dict[str, Any]) -> None:
        self._lexicon = Lexicon(weights.pop("hashes"))
        self._packed_words = weights.pop("lexicon")  # two numbers a byte
        self._weights = {name: values.astype(np.float32) for name, values in weights.items()}

    def spans(self, texts: Sequence[str], threads: int = 1) -> Spans:
        """For each name, the number of its text, its start and end there, its kind, spelling and chance."""
        found: Spans = {name: [] for name in ("number", "start", "end", "kind", "spelling", "chance")}
        with ThreadPoolExecutor(threads) as pool:
            for columns in pool.map(partial(self._columns, texts), _batches(texts)):
                for values, more in zip(found.values(), columns, strict=True):
                    values += more
        return found

    def _columns(self, texts: Sequence[str], batch: slice) -> list[list[Any]]:
        pieces = words.cut(texts[batch])
        breaks = pieces.breaks()
        likely, scores = self._scores(*self._vectors(pieces), breaks)
        firsts, lasts, kinds, chances = _choose(pieces, likely, scores)
        starts, ends = pieces.starts[firsts], pieces.ends[lasts]
        numbers = np.searchsorted(breaks, firsts) - 1
        origins = pieces.ends[breaks[numbers]]
        bounds = zip(starts.tolist(), ends.tolist(), strict=True)
        return [
            (batch.start + numbers).tolist(),
            (starts - origins).tolist(),
            (ends - origins).tolist(),
            [KINDS[kind] for kind in kinds.tolist()],
            [normalize("NFKC", pieces.text[start:end]) for start, end in bounds],
            chances.astype(np.float64).round(2).tolist(),
        ]

    def _vectors(self, pieces: words.Pieces) -> tuple[Floats, Integers]:
        """A vector for each distinct piece, whatever its context, and each piece's row among them."""
        weights = self._weights
        distinct, rows = _distinct(pieces)
        vectors: Floats = self._words(pieces.hashes[distinct]) @ weights["word"]
        vectors += weights["shapes"].take(pieces.shapes[distinct], axis=0)
        vectors += weights["endings"].take(pieces.endings[distinct], axis=0)
        humps = self._words(pieces.hump_hashes) @ weights["humps"]
        vectors[rows[pieces.humped]] += humps.sum(axis=0)
        vectors[pieces.initials[distinct] == words.BREAK] = 0
        return np.maximum(vectors, 0, out=vectors), rows

    def _words(self, hashes: Hashes) -> Floats:
        packed = self._packed_words.take(self._lexicon.rows(hashes), axis=0)
        pairs: Floats = _HALF_BYTES.take(packed, axis=0)
        return pairs.reshape(*hashes.shape, 2 * packed.shape[-1])

    def _scores(self, vectors: Floats, rows: Integers, breaks: Integers) -> tuple[Integers, Floats]:
        """The pieces that may be in a name, and their scores for each tag."""
        weights = self._weights
        before, own, after = (weights["gate"] @ vectors.T).take(rows, axis=1)
        is_likely = np.r_[False, before[:-2] + own[1:-1] + after[2:] + weights["gate_bias"] > 0, False]
        is_likely[: breaks[0]] = is_likely[breaks] = is_likely[breaks[-1] :] = False
        likely = np.flatnonzero(is_likely)
        texts = np.searchsorted(breaks, likely) - 1

        # A window stops at the break before or after its text.
        reach = len(weights["window"]) // vectors.shape[1] // 2
        window = likely[:, None] + np.arange(-reach, reach + 1)
        window = rows.take(window.clip(breaks[texts, None], breaks[texts + 1, None]))
        first = vectors.take(window, axis=0).reshape(-1, len(weights["window"])) @ weights["window"]
        gists = np.add.reduceat(vectors[:, :GIST].take(rows, axis=0), breaks)[:-1]
        gists /= np.diff(breaks)[:, None]
        first += (gists @ weights["gist"] + weights["first_bias"]).take(texts, axis=0)
        np.maximum(first, 0, out=first)

        # The second layer also hears a piece's two neighbours, if they are likely too.
        second = first @ weights["second"][1] + weights["second_bias"]
        pairs = np.flatnonzero(np.diff(likely) == 1)
        second[pairs + 1] += first[pairs] @ weights["second"][0]
        second[pairs] += first[pairs + 1] @ weights["second"][2]
        np.maximum(second, 0, out=second)
        return likely, weights["tags"] @ second.T + weights["tag_bias"][:, None]


def tag(texts: Sequence[str], threads: int = 1) -> str:
    """The shipped tagger's spans as JSON, which SQL reads faster than Python's objects."""
    with _loading:
        tagger = shipped_tagger()
    return json.dumps(tagger.spans(texts, threads))


@cache
def shipped_tagger() -> Tagger:
    with np.load(WEIGHTS) as weights:
        return Tagger(dict(weights))


def _batches(texts: Sequence[str]) -> Iterator[slice]:
    """Runs of texts with about as many characters each."""
    sizes = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
    firsts = np.flatnonzero(np.diff(sizes.cumsum() // _CHARACTERS_AT_ONCE, prepend=-1)).tolist()
    return map(slice, firsts, [*firsts[1:], len(texts)])


def _distinct(pieces: words.Pieces) -> tuple[Integers, Integers]:
    """The pieces that stand for their like, and which stands for each. To save a sort, a few stay apart."""
    keys = pieces.hashes * np.int64(words.SHAPES) + pieces.shapes
    keys[pieces.humped] = -1 - pieces.humped  # their humps may differ
    slots, numbers = (keys ^ keys >> 16) & 0xFFFF, np.arange(len(keys))
    holders = np.empty(0x10000, np.int64)
    holders[slots] = numbers
    holders = holders.take(slots)
    holders = np.where(keys.take(holders) == keys, holders, numbers)
    is_holder = holders == numbers
    return np.flatnonzero(is_holder), (is_holder.cumsum() - 1).take(holders)


def _choose(
    pieces: words.Pieces, likely: Integers, scores: Floats
) -> tuple[Integers, Integers, Integers, Floats]:
    """Each name's first and last piece, kind and chance. A name is as likely as its weakest piece."""
    odds = np.exp(scores - scores.max(axis=0))
    by_kind = (odds[1:] / odds.sum(axis=0)).reshape(len(KINDS), len(PARTS), -1)
    by_part, votes = by_kind.sum(axis=0), by_kind.sum(axis=1)
    is_word = pieces.is_word[likely]
    by_part[[ALONE, FIRST, LAST]] *= is_word & (pieces.initials[likely] != ord("'"))
    by_part[MIDDLE] *= is_word | _LINKING[pieces.initials[likely]]
    firsts = np.flatnonzero(np.maximum(by_part[ALONE], by_part[FIRST]) > LEAST_CHANCE)

    # A row for each length, and a column for each first piece.
    lengths = np.arange(_MOST_PIECES)[:, None]
    reach = (firsts + lengths).clip(max=len(likely) - 1)
    unfinished = np.minimum.accumulate(np.r_[by_part[FIRST, reach[:1]], by_part[MIDDLE, reach[1:-1]]])
    bounds = np.r_[by_part[ALONE, reach[:1]], np.minimum(unfinished, by_part[LAST, reach[1:]])]
    bounds *= likely[reach] - likely[firsts] == lengths
    lasts = firsts + bounds.argmax(axis=0)
    running = np.c_[np.zeros(len(KINDS)), votes.cumsum(axis=1, dtype=np.float64)]
    votes = running[:, lasts + 1] - running[:, firsts]
    chances = bounds.max(axis=0) * votes.max(axis=0) / votes.sum(axis=0)

    firsts, lasts = likely[firsts], likely[lasts]
    is_short = pieces.ends[lasts] - pieces.starts[firsts] <= _MOST_CHARACTERS
    kept = np.flatnonzero((chances > LEAST_CHANCE) & is_short)
    kept = kept[_is_clear_of_likelier(firsts[kept], lasts[kept], chances[kept])]
    return firsts[kept], lasts[kept], votes.argmax(axis=0)[kept], chances[kept]


def _is_clear_of_likelier(firsts: Integers, lasts: Integers, chances: Floats) -> Flags:
    """Of two names that overlap, the likelier stays."""
    is_clear = np.ones(len(firsts), np.bool_)
    for apart in range(1, _MOST_PIECES):
        overlap, is_rising = firsts[apart:] <= lasts[:-apart], chances[apart:] > chances[:-apart]
        is_clear[:-apart] &= ~(overlap & is_rising)
        is_clear[apart:] &= ~(overlap & ~is_rising)
    return is_clear
