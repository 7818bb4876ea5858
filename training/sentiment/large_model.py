"""What the two large models share. They need only torch and transformers, and in practice a GPU."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from transformers import AutoTokenizer

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
MOST_TOKENS = 64

Batch = dict[str, torch.Tensor]


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda")


class LargeModel:
    def __init__(self, base: str) -> None:
        """`base` is a pretrained model's name or folder."""
        torch.manual_seed(0)
        self.base = base
        self.tokenizer = AutoTokenizer.from_pretrained(base)

    def _fit(
        self,
        model: torch.nn.Module,
        texts: Sequence[str],
        loss: Callable[[Batch, np.ndarray], torch.Tensor],
        *,
        epochs: int,
        size: int,
        rate: float,
    ) -> None:
        encoded, steps = self._encoded(texts), epochs * -(-len(texts) // size)
        optimizer = torch.optim.AdamW(model.parameters(), rate, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min(10 * n / steps, 1 - n / steps))
        model.train()
        for _ in range(epochs):
            for batch, rows in self._batches(encoded, size, shuffled=True):
                with half_precision():
                    error = loss(batch, rows)
                error.backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
        model.eval()

    def _encoded(self, texts: Sequence[str]) -> np.ndarray:
        """A row of tokens for each text, padded."""
        tokenizer = self.tokenizer.backend_tokenizer
        tokenizer.enable_truncation(MOST_TOKENS)
        tokenizer.enable_padding(pad_id=self.tokenizer.pad_token_id, length=MOST_TOKENS)
        return np.array([each.ids for each in tokenizer.encode_batch_fast(list(texts))])

    def _batches(
        self, ids: np.ndarray, size: int, shuffled: bool = False
    ) -> Iterator[tuple[Batch, np.ndarray]]:
        lengths = (ids != self.tokenizer.pad_token_id).sum(axis=1)
        order = torch.randperm(len(ids)).numpy() if shuffled else lengths.argsort()
        for start in range(0, len(ids), size):
            rows = order[start : start + size]
            width = -(-lengths[rows].max() // 8) * 8  # few shapes, since the GPU plans anew for each
            tokens = torch.tensor(ids[rows, :width], device=DEVICE)
            yield {"input_ids": tokens, "attention_mask": tokens != self.tokenizer.pad_token_id}, rows
