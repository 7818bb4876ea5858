"""What is known of each word before any post is read: its vectors, its capitals, and places of its name."""

import re
from pathlib import Path

import duckdb
import numpy as np
from spacy.vocab import Vocab

from et_sql.enrichment.entities import GAZETTEER, PLACES, words
from et_sql.enrichment.entities.tagger import SLOT_BITS
from training.entities.places import own_table, packed_json

WORDS = 260_000
COMPONENTS = 160
PLACE_TYPES = ("landmark", "town", "county", "region", "country", "area")
UNSEEN = -21.0  # the log probability of a spelling that was never counted


def build(vocabulary: Vocab, file: Path) -> None:
    """Row 0 is the unknown word. Each word has a vector in lower case and one with capitals."""
    lower, capital = {}, {}  # each word's most frequent spelling of either sort, as a row of the vectors
    for key, row in sorted(vocabulary.vectors.key2row.items(), key=lambda item: item[1]):
        spelling = plain(vocabulary.strings[key])
        if re.fullmatch(r"[A-Za-z][A-Za-z0-9'&]*|([A-Za-z]\.)+|[0-9]{1,4}", spelling):
            (lower if spelling == spelling.lower() else capital).setdefault(spelling.lower(), row)
    chances = packed_json("spacy_lookups_data", "data/en_lexeme_prob.json.gz")
    places = place_fames()
    # For common words that are newer than the vectors, an older one that is used in the same way.
    older = {word: old for old, newer in own_table("newer_words.tsv") for word in newer.split()}

    def rank(word: str) -> float:
        """Lower for a word that is common in edited text or in chat, or that names a large place."""
        word = older.get(word, word)
        in_chat = max(chances.get(form, UNSEEN) for form in forms(word))
        by_place = 5e9 / max(places[word]) if word in places else np.inf
        return min(lower.get(word, np.inf), capital.get(word, np.inf), 0.02 * np.exp(-in_chat), by_place)

    ranked = sorted({*lower, *capital, *places, *older}, key=lambda word: (rank(word), word))
    by_slot = {0: ("", 0)}
    for word, number in hashed(ranked):
        by_slot.setdefault(number >> 32 - SLOT_BITS, (word, number))
    spellings, hashes = zip(*list(by_slot.values())[:WORDS], strict=True)
    chosen = [older.get(word, word) for word in spellings]
    rows = np.array([[sort.get(word, -1) for sort in (lower, capital)] for word in chosen])
    seen = np.array([[chances.get(form, UNSEEN) for form in forms(word)] for word in chosen]) - UNSEEN
    figures = [
        np.where(rows < 0, 0, 14 - np.log(rows + 2)) / 2,
        seen / 3,
        (seen[:, 1:] - seen[:, :1]) / 2,
        np.log1p(np.array([places.get(word, [0] * len(PLACE_TYPES)) for word in chosen]) / 1000) / 2,
    ]
    used, positions = np.unique(rows, return_inverse=True)
    vectors = principal_components(np.asarray(vocabulary.vectors.data))[used] * (used >= 0)[:, None]
    np.savez_compressed(
        file,
        words=np.frombuffer(" ".join(spellings).encode(), np.uint8),
        hashes=np.array(hashes, np.uint32),
        vectors=(vectors * 2.5).round().astype(np.int8),
        vector_rows=positions.astype(np.int32),
        figures=(np.hstack(figures) * 5).round().astype(np.int8),
    )


def plain(word: str) -> str:
    return word if word.isascii() else "".join(chr(words.plain_character(letter)) for letter in word)


def hashed(spellings: list[str]) -> list[tuple[str, int]]:
    """Those that are one piece, with their hashes."""
    pieces = words.cut(spellings)
    is_break = pieces.initials == words.BREAK
    whole = np.flatnonzero(is_break[:-2] & ~is_break[1:-1] & is_break[2:]) + 1
    return [(pieces.text[pieces.starts[at] : pieces.ends[at]], int(pieces.hashes[at])) for at in whole]


def forms(word: str) -> tuple[str, str, str]:
    return word, word.title(), word.upper()


def place_fames() -> dict[str, list[float]]:
    """By key, the fame of the best known place of each type."""
    fames = {}
    sql = """
        select key, place_type, max(fame) from read_parquet(?) join read_parquet(?) using (place_id)
        where regexp_full_match(key, '[a-z0-9]+') and fame >= 5000 group by all
    """
    for key, place_type, fame in duckdb.execute(sql, [str(GAZETTEER), str(PLACES)]).fetchall():
        fames.setdefault(key, [0] * len(PLACE_TYPES))[PLACE_TYPES.index(place_type)] = fame
    return fames


def principal_components(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6)
    vectors -= vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(vectors[:100_000].T))
    reduced = vectors @ (axes / variances**0.25)[:, -COMPONENTS:].astype(np.float32)
    return reduced / reduced.std()
