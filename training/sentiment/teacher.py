"""RoBERTa, which learns from the labelled posts, rates other texts, and makes variants of the posts."""

import copy
import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from transformers import AutoModelForMaskedLM, AutoModelForSequenceClassification

from training.sentiment.large_model import DEVICE, Batch, LargeModel, half_precision

MASK = "<mask>"
JUDGES = 2
ROUNDS = 24
DRIFT = 6  # rounds in which variants are made of variants, before starting again from the posts
MASKED_SHARE = 0.25
NEGATORS = [
    "not",
    "never",
    "no",
    "nobody",
    "nothing",
    "without",
    "hardly",
    "don't",
    "isn't",
    "can't",
    "didn't",
]
FRAMES = [
    "{}",
    "The {} today",
    "This is {}",
    "They {} it",
    "This is not {}",
    "No {} today",
    "They don't {} it",
]


class Teacher(LargeModel):
    def __init__(self, base: str) -> None:
        super().__init__(base)
        self.random = random.Random(0)
        self.writer = AutoModelForMaskedLM.from_pretrained(base).to(DEVICE)
        self.judges: list[torch.nn.Module] = []

    def adapt(self, texts: Sequence[str]) -> None:
        """Get used to posts, by guessing their hidden words."""

        def loss(batch: Batch, _: np.ndarray) -> torch.Tensor:
            ids = batch["input_ids"]
            hidden = (torch.rand(ids.shape, device=DEVICE) < 0.2) & (ids > 3)  # 0 to 3 are special
            guesses = self._guesses(
                batch | {"input_ids": ids.masked_fill(hidden, self.tokenizer.mask_token_id)}
            )
            return torch.nn.functional.cross_entropy(guesses, ids[hidden])

        self._fit(self.writer, texts, loss, epochs=2, size=256, rate=1e-4)

    def learn(self, texts: Sequence[str], labels: np.ndarray) -> None:
        """Add a judge. Each of the three labels counts the same."""
        judge = AutoModelForSequenceClassification.from_pretrained(self.base, num_labels=3).to(DEVICE)
        judge.roberta = copy.deepcopy(self.writer.roberta)
        balance = torch.tensor(len(labels) / 3 / np.bincount(labels), dtype=torch.float32, device=DEVICE)
        truth = torch.tensor(labels, device=DEVICE)

        def loss(batch: Batch, rows: np.ndarray) -> torch.Tensor:
            return torch.nn.functional.cross_entropy(judge(**batch).logits, truth[rows], weight=balance)

        self._fit(judge, texts, loss, epochs=2, size=96, rate=4e-5)
        self.judges.append(judge)

    @torch.no_grad()
    def rate(self, texts: Sequence[str]) -> np.ndarray:
        """Each text's probabilities of negative, neutral and positive."""
        ratings = torch.zeros(len(texts), 3, device=DEVICE)
        for batch, rows in self._batches(self._encoded(texts), 2048):
            with half_precision():
                ratings[rows] = sum(judge(**batch).logits.float().softmax(1) for judge in self.judges)
        return ratings.cpu().numpy() / len(self.judges)

    def variants(self, posts: Sequence[str], words: Sequence[str]) -> Iterator[list[str]]:
        """Rounds of one variant for each post. Every one of `words` comes up in many of them."""
        known = set(words)
        spellings = self.tokenizer.batch_decode([[token] for token in range(len(self.tokenizer))])
        is_word = torch.tensor([s[:1] == " " and s[1:].lower() in known for s in spellings], device=DEVICE)
        for number in range(ROUNDS):
            if number % DRIFT == 0:
                texts = list(posts)
            texts = self._filled([self._with_gaps(text, words) for text in texts], spellings, is_word)
            yield [self._cropped(text) for text in texts]

    def _with_gaps(self, text: str, words: Sequence[str]) -> str:
        chance, parts = self.random.random, text.split()
        parts = [MASK if chance() < MASKED_SHARE and part.isalpha() else part for part in parts]
        place = self.random.randrange(len(parts))
        if (draw := chance()) < 0.6:
            parts[place : place + 1] = [MASK, self.random.choice(words)]
        elif draw < 0.7:
            parts[place : place + 1] = [self.random.choice(NEGATORS), MASK]
        return " ".join(parts)

    def _cropped(self, text: str) -> str:
        """Short texts show best what each word does."""
        if self.random.random() < 0.5:
            return text
        parts, size = text.split(), self.random.randint(3, 14)
        start = self.random.randint(0, max(len(parts) - size, 0))
        return " ".join(parts[start : start + size])

    @torch.no_grad()
    def _filled(self, texts: list[str], spellings: list[str], is_word: torch.Tensor) -> list[str]:
        filled = list(texts)
        for batch, rows in self._batches(self._encoded(texts), 2048):
            with half_precision():
                odds = self._guesses(batch).float().masked_fill(~is_word, -1e9).softmax(1)
            drawn = iter(torch.multinomial(odds, 1)[:, 0].tolist())
            gaps = (batch["input_ids"] == self.tokenizer.mask_token_id).sum(1).tolist()
            for row, count in zip(rows, gaps, strict=True):
                pieces = texts[row].split(MASK)[: count + 1]  # gaps past MOST_TOKENS are cut off
                text = "".join(piece + spellings[next(drawn)][1:] for piece in pieces[:-1]) + pieces[-1]
                filled[row] = text.strip()
        return filled

    def _guesses(self, batch: Batch) -> torch.Tensor:
        states = self.writer.roberta(**batch).last_hidden_state
        return self.writer.lm_head(states[batch["input_ids"] == self.tokenizer.mask_token_id])


def framed(words: Sequence[str]) -> list[str]:
    """Each word alone and in a few plain sentences."""
    return [frame.format(word) for word in words for frame in FRAMES]
