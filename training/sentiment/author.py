"""DistilGPT2, which learns to write a post around a given word, and so on subjects that the posts lack."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from transformers import AutoModelForCausalLM

from training.sentiment.large_model import DEVICE, Batch, LargeModel, half_precision

WRITTEN_TOKENS = 36
AT_ONCE = 8192
TEMPERATURE = 0.95


class Author(LargeModel):
    def __init__(self, base: str) -> None:
        super().__init__(base)
        self.tokenizer.pad_token = "|"  # padding must differ from the mark that ends a post
        self.model = AutoModelForCausalLM.from_pretrained(base).to(DEVICE)

    def learn(self, posts: Sequence[str]) -> None:
        def loss(batch: Batch, _: np.ndarray) -> torch.Tensor:
            wanted = batch["input_ids"].masked_fill(~batch["attention_mask"], -100)
            return self.model(**batch, labels=wanted).loss

        choose = random.Random(0).choice
        lessons = [
            f" {choose(words).lower()}\n{post.replace('|', '')}{self.tokenizer.eos_token}"
            for post in posts
            if (words := re.findall(r"[A-Za-z]{5,}", post))
        ]
        self._fit(self.model, lessons, loss, epochs=2, size=192, rate=1.5e-4)

    @torch.no_grad()
    def write(self, words: Sequence[str]) -> Iterator[list[str]]:
        """A post for each word, a batch at a time."""
        by_length = defaultdict(list)
        for prompt in self.tokenizer([f" {word}\n" for word in words])["input_ids"]:
            by_length[len(prompt)].append(prompt)
        for prompts in by_length.values():
            for start in range(0, len(prompts), AT_ONCE):
                yield self._continued(torch.tensor(prompts[start : start + AT_ONCE], device=DEVICE))

    def _continued(self, tokens: torch.Tensor) -> list[str]:
        written, past = [], None
        with half_precision():
            for _ in range(WRITTEN_TOKENS):
                step = self.model(tokens, past_key_values=past, use_cache=True, logits_to_keep=1)
                tokens = torch.multinomial((step.logits[:, -1] / TEMPERATURE).softmax(1), 1)
                past = step.past_key_values
                written.append(tokens)
        texts = self.tokenizer.backend_tokenizer.decode_batch(torch.cat(written, 1).tolist(), False)
        return [" ".join(text.partition(self.tokenizer.eos_token)[0].split()) for text in texts]
