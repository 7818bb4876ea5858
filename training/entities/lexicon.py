"""What is known of each word before any post is read: its vectors, its capitals, and places of its name."""

import re
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
from spacy.vocab import Vocab

from et_sql.enrichment.entities import GAZETTEER
from et_sql.enrichment.entities.words import plain, word_hash
from training.entities.gazetteer import packed_json

WORDS = 190_000
COMPONENTS = 160
LEVELS = ("city", "county", "region", "country", "continent")
UNSEEN = -21.0  # the log probability of a spelling that was never counted


@dataclass(frozen=True)
class Lexicon:
    """Sorted by hash. Row 0 is the unknown word."""

    hashes: np.ndarray
    facts: np.ndarray

    def rows(self, hashes: np.ndarray) -> np.ndarray:
        rows = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        return np.where(self.hashes[rows] == hashes, rows, 0)


def build(vocabulary: Vocab) -> Lexicon:
    strings, vectors = vocabulary.strings, vocabulary.vectors
    lower, capital = {}, {}  # each word's most frequent spelling of either sort, as a row of the vectors
    for key, row in sorted(vectors.key2row.items(), key=lambda item: item[1]):
        spelling = plain(strings[key])
        if re.fullmatch(r"[A-Za-z][A-Za-z0-9'&]*|([A-Za-z]\.)+|[0-9]{1,4}", spelling):
            (lower if spelling == spelling.lower() else capital).setdefault(spelling.lower(), row)
    chances = packed_json("spacy_lookups_data", "data/en_lexeme_prob.json.gz")
    places = place_weights()
    older = older_words()

    def rank(word: str) -> float:
        """Lower for a word that is common in edited text or in chat, or that names a large place."""
        word = older.get(word, word)
        in_chat = max(chances.get(form, UNSEEN) for form in forms(word))
        by_place = 3e7 / max(places[word]) if word in places else np.inf
        return min(lower.get(word, np.inf), capital.get(word, np.inf), 0.02 * np.exp(-in_chat), by_place)

    ranked = sorted({*lower, *capital, *places, *older}, key=lambda word: (rank(word), word))[:WORDS]
    by_hash = {word_hash(word): word for word in reversed(ranked)} | {0: ""}
    hashes = sorted(by_hash)
    chosen = [older.get(by_hash[number], by_hash[number]) for number in hashes]
    reduced = principal_components(np.asarray(vectors.data))
    columns = []
    for spellings in (lower, capital):
        rows = np.array([spellings.get(word, -1) for word in chosen])
        columns += [
            reduced[rows] * (rows >= 0)[:, None],
            np.where(rows < 0, 0, 14 - np.log(rows + 2))[:, None] / 2,
        ]
    seen = np.array([[chances.get(form, UNSEEN) for form in forms(word)] for word in chosen]) - UNSEEN
    columns += [seen / 3, (seen[:, 1:] - seen[:, :1]) / 2]
    columns.append(np.log1p([places.get(word, [0] * len(LEVELS)) for word in chosen]) / 2)
    facts = np.hstack(columns, dtype=np.float32)
    facts[0] = 0
    return Lexicon(np.array(hashes, np.uint32), facts)


def forms(word: str) -> tuple[str, str, str]:
    return word, word.title(), word.upper()


def older_words() -> dict[str, str]:
    """For common words that are newer than the vectors, an older one that is used in the same way."""
    lines = (
        line.split("\t") for line in (Path(__file__).parent / "newer_words.tsv").read_text().splitlines()
    )
    return {word: older for older, newer in lines for word in newer.split()}


def place_weights() -> dict[str, list[int]]:
    """The weight of the largest place at each level, by key."""
    weights = {}
    sql = "select key, level, max(weight) from read_parquet(?) group by all"
    for key, level, weight in duckdb.execute(sql, [str(GAZETTEER)]).fetchall():
        weights.setdefault(key, [0] * len(LEVELS))[LEVELS.index(level)] = weight
    return weights


def principal_components(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6)
    vectors -= vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(vectors[:100_000].T))
    reduced = vectors @ (axes / variances**0.25)[:, -COMPONENTS:].astype(np.float32)
    return reduced / reduced.std() / 2
