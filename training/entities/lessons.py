"""Turns posts into the numbers that the networks read."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from benchmarks.entity_scores import Labelled
from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.tagger import ALONE, FIRST, KINDS, LAST, MIDDLE, PARTS, Lexicon
from training.entities.examples import Pool, Post

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
TAGS = 1 + len(PARTS) * len(KINDS)
ALL_KINDS = (*KINDS, "nationality", "other")  # spaCy's have two more
MOST_PIECES = 64  # of a post
SUBWORDS = 5  # of a piece, at most
# The columns of a piece.
WORD, FIRST_HUMP, LAST_HUMP, SHAPE, ENDING, TAG, SUBWORD = range(7)
_STAND_INS = {words.LINK: "http", words.HANDLE: "@", words.SYMBOL: "*", words.OTHER_SCRIPT: "^", 10: "|"}


@dataclass(frozen=True)
class Material:
    """`train`, `dev` and `dev_tokens` have a list for each labelled corpus."""

    train: list[list[Post]]
    dev: list[list[Post]]
    dev_tokens: list[list[Labelled]]
    second: list[Post]  # as spaCy labels them
    foreign: list[Post]
    own_names: Pool
    made_up: Pool


def remembered(file: Path, make: Callable[[], Any]) -> Any:
    if not file.exists():
        file.write_bytes(pickle.dumps(make()))
    return pickle.loads(file.read_bytes())


def facts_of(lexicon: dict[str, np.ndarray]) -> torch.Tensor:
    """A row for each word, of numbers near 1 in size."""
    vectors = torch.from_numpy(lexicon["vectors"]).to(DEVICE)[lexicon["vector_rows"].ravel()]
    figures = torch.from_numpy(lexicon["figures"]).to(DEVICE)
    return torch.cat([vectors.reshape(len(figures), -1), figures], dim=1) / 5


def encoded(posts: list[Post], lexicon: Lexicon, tokenizer: Tokenizer) -> tuple[np.ndarray, np.ndarray]:
    """A row for each piece, and the number of pieces of each post."""
    pieces = words.cut(["".join(text for text, _ in post) for post in posts])
    breaks = pieces.breaks()
    rows = np.zeros((len(pieces.starts), SUBWORD + SUBWORDS), np.int32)
    rows[:, WORD], rows[:, SHAPE], rows[:, ENDING] = (
        lexicon.rows(pieces.hashes),
        pieces.shapes,
        pieces.endings,
    )
    rows[pieces.humped, FIRST_HUMP:SHAPE] = lexicon.rows(pieces.hump_hashes).T
    for offset, post in zip(pieces.ends[breaks].tolist(), posts, strict=False):
        for text, kind in post:
            if kind:
                end = offset + len(text.rstrip(":,;!?"))
                first, last = pieces.ends.searchsorted(offset, "right"), pieces.starts.searchsorted(end)
                parts = [FIRST, *[MIDDLE] * (last - first - 2), LAST] if last - first > 1 else ALONE
                rows[first:last, TAG] = np.add(parts, 1 + len(PARTS) * ALL_KINDS.index(kind))
            offset += len(text)
    spellings = [
        _STAND_INS.get(initial) or pieces.text[start:end]
        for initial, start, end in zip(
            *(a.tolist() for a in (pieces.initials, pieces.starts, pieces.ends)), strict=True
        )
    ]
    distinct = {spelling: number for number, spelling in enumerate(dict.fromkeys(spellings))}
    subwords = np.zeros((len(distinct), SUBWORDS), np.int32)
    for row, found in zip(
        subwords, tokenizer.encode_batch(list(distinct), add_special_tokens=False), strict=True
    ):
        ids = found.ids[:SUBWORDS] or [tokenizer.token_to_id("[UNK]")]
        row[: len(ids)] = ids
    rows[:, SUBWORD:] = subwords[list(map(distinct.__getitem__, spellings))]
    return rows[pieces.initials != words.BREAK], np.diff(breaks) - 1


class Lessons:
    """Encoded posts on the device, served as padded batches."""

    def __init__(self, *parts: tuple[np.ndarray, np.ndarray]) -> None:
        rows, sizes = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
        self.rows = torch.from_numpy(rows).to(DEVICE)
        self.firsts = torch.from_numpy(sizes.cumsum() - sizes).to(DEVICE)
        self.sizes = torch.from_numpy(sizes).to(DEVICE).clamp(max=MOST_PIECES)

    def __len__(self) -> int:
        return len(self.sizes)

    def batch(self, posts: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """The pieces of these posts, which of them are real, and their positions in `rows`."""
        steps = torch.arange(max(int(self.sizes[posts].max()), 1), device=DEVICE)
        is_real = steps < self.sizes[posts, None]
        positions = (self.firsts[posts, None] + steps) * is_real
        return self.rows[positions].long() * is_real[..., None], is_real, positions
