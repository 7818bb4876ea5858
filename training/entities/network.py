"""The network of `et_sql.enrichment.entities.tagger`, in a form that can learn."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.tagger import GIST
from training.entities.lessons import DEVICE, ENDING, SHAPE, TAGS, Lessons

STEPS = 7  # a lexicon value is a whole number from -7 to 7, which fits half a byte
LEXICON_WIDTH = 32
WIDTH = 48  # of a piece's vector
REACH = 2  # of the first layer, to either side
FIRST_WIDTH = 128
SECOND_WIDTH = 64
COMMON_WORDS = 30_000  # have numbers of their own, beside those that follow from their facts
BATCH = 768
MISS_WEIGHT = 25  # how much worse it is for the gate to drop a piece of a name than to pass another


class Network(nn.Module):
    """`digest` turns the many facts about a word into the few numbers that ship."""

    def __init__(self, facts: torch.Tensor) -> None:
        super().__init__()
        self.facts = facts
        self.digest = nn.Sequential(
            nn.Linear(facts.shape[1], 512),
            nn.GELU(),
            nn.Linear(512, 256),
            nn.GELU(),
            nn.Linear(256, LEXICON_WIDTH),
        )
        self.common = nn.Embedding(COMMON_WORDS + 1, LEXICON_WIDTH, padding_idx=COMMON_WORDS)
        self.word = nn.Linear(LEXICON_WIDTH, WIDTH, bias=False)
        self.humps = nn.Linear(2 * LEXICON_WIDTH, WIDTH, bias=False)
        self.shapes = nn.Embedding(words.SHAPES, WIDTH)
        self.endings = nn.Embedding(words.ENDINGS, WIDTH)
        self.gate = nn.Linear(3 * WIDTH, 1)
        self.window = nn.Linear((2 * REACH + 1) * WIDTH, FIRST_WIDTH)
        self.gist = nn.Linear(GIST, FIRST_WIDTH, bias=False)
        self.second = nn.Linear(3 * FIRST_WIDTH, SECOND_WIDTH)
        self.tags = nn.Linear(SECOND_WIDTH, TAGS)
        for table in (self.common, self.shapes, self.endings):
            nn.init.zeros_(table.weight)

    def lexicon(self, rows: torch.Tensor) -> torch.Tensor:
        digested = (self.digest(self.facts[rows]) + self.common(rows.clamp(max=COMMON_WORDS))).tanh()
        rounding = ((digested * STEPS).round() / STEPS - digested).detach()  # as in the numbers that ship
        return (digested + rounding) * (rows > 0)[..., None]

    def forward(self, pieces: torch.Tensor, is_real: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The gate's score of each piece, and its scores for the tags."""
        rows, positions = pieces[..., :SHAPE].unique(return_inverse=True)
        known = functional.embedding(positions, self.lexicon(rows), padding_idx=0)
        vectors = self.word(known[:, :, 0]) + self.humps(known[:, :, 1:].flatten(2))
        vectors = (vectors + self.shapes(pieces[..., SHAPE]) + self.endings(pieces[..., ENDING])).relu()
        vectors = vectors * is_real[..., None]
        gate = self.gate(_windows(vectors, 1))[..., 0]
        gists = vectors[..., :GIST].sum(1) / (is_real.sum(1, keepdim=True) + 1)
        first = (self.window(_windows(vectors, REACH)) + self.gist(gists)[:, None]).relu()
        second = self.second(_windows(first * ((gate > 0) & is_real)[..., None], 1)).relu()
        return gate, self.tags(second)

    def learn(self, lessons: Lessons, chances: torch.Tensor, epochs: int) -> None:
        """Learn to give the teachers' chances."""
        batches = [
            part for _ in range(epochs) for part in torch.randperm(len(lessons), device=DEVICE).split(BATCH)
        ]
        optimizer = torch.optim.AdamW(self.parameters(), weight_decay=0.03, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, len(batches), pct_start=0.05)
        for posts in batches:
            pieces, is_real, positions = lessons.batch(posts)
            wanted = chances[positions].float()
            gate, scores = self(pieces, is_real)
            # Only a piece that may well come out as a name is worth passing.
            in_name = ((0.85 - wanted[..., 0]) * 2).clamp(0, 1)
            gate_losses = MISS_WEIGHT * in_name * functional.softplus(-gate) + (
                1 - in_name
            ) * functional.softplus(gate)
            tag_losses = -(wanted * scores.log_softmax(-1)).sum(-1) * (gate > 0)
            optimizer.zero_grad()
            (((tag_losses + 0.15 * gate_losses) * is_real).sum() / is_real.sum()).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
            schedule.step()

    @torch.no_grad()
    def export(self, hashes: np.ndarray) -> dict[str, np.ndarray]:
        """The weights as `Tagger` takes them."""
        halves = (
            (self.lexicon(torch.arange(len(hashes), device=DEVICE)) * STEPS + 8).round().byte().cpu().numpy()
        )
        weights = {
            "word": self.word.weight.T / STEPS,
            "humps": self.humps.weight.T.unflatten(0, (2, -1)) / STEPS,
            "shapes": self.shapes.weight,
            "endings": self.endings.weight,
            "gate": self.gate.weight.reshape(3, -1),
            "gate_bias": self.gate.bias,
            "window": self.window.weight.T,
            "gist": self.gist.weight.T,
            "first_bias": self.window.bias,
            "second": self.second.weight.T.unflatten(0, (3, -1)),
            "second_bias": self.second.bias,
            "tags": self.tags.weight,
            "tag_bias": self.tags.bias,
        }
        halved = {name: values.half().contiguous().cpu().numpy() for name, values in weights.items()}
        return {"hashes": hashes, "lexicon": halves[:, ::2] * 16 + halves[:, 1::2], **halved}


def _windows(values: torch.Tensor, reach: int) -> torch.Tensor:
    padded = functional.pad(values, (0, 0, reach, reach))
    return torch.cat([padded[:, first : first + values.shape[1]] for first in range(2 * reach + 1)], dim=2)
