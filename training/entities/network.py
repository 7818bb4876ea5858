"""The network of `et_sql.enrichment.entities.tagger`, in a form that can learn."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.tagger import KINDS, PARTS
from training.entities.lexicon import Lexicon

TAGS = 1 + len(PARTS) * len(KINDS)
STEPS = 7  # a lexicon value is a whole number from -7 to 7, which fits half a byte
LEXICON_WIDTH = 32
PIECE_WIDTH = 96
WIDTH = 64
LAYERS = 3
DROPOUT = 0.2


class Network(nn.Module):
    """`digest` turns the many facts about a word into the few numbers that ship."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self.lexicon = lexicon
        self.facts = torch.from_numpy(lexicon.facts)
        self.digest = nn.Sequential(
            nn.Linear(self.facts.shape[1], 128), nn.ReLU(), nn.Linear(128, LEXICON_WIDTH), nn.Tanh()
        )
        self.words = nn.Linear(3 * LEXICON_WIDTH, PIECE_WIDTH, bias=False)
        self.shapes = nn.Embedding(words.SHAPES, PIECE_WIDTH)
        self.endings = nn.Embedding(words.ENDINGS, PIECE_WIDTH)
        self.meaning = nn.Linear(PIECE_WIDTH, WIDTH, bias=False)
        self.whole_text = nn.Linear(WIDTH, WIDTH, bias=False)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(LAYERS))
        self.early = nn.Linear(WIDTH, 1)
        self.tags = nn.Linear(WIDTH, TAGS)
        nn.init.zeros_(self.shapes.weight)
        nn.init.zeros_(self.endings.weight)

    def forward(self, descriptions: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """What `early` and `tags` read. `descriptions` are those that `describe` gives."""
        breaks = (descriptions == 0).all(dim=1)
        rows, shapes, endings = descriptions[:, :3], descriptions[:, 3], descriptions[:, 4]
        if self.training:  # some words are hidden, so that shape and context are learnt too
            is_word = descriptions[:, 5] == words.WORD
            rows = rows * (torch.rand(len(rows), 1) > 0.03)
            endings = endings * ~(is_word & (torch.rand(len(rows)) < 0.5))
        distinct, positions = rows.unique(return_inverse=True)
        digested = self.digest(self._drop(self.facts[distinct]))
        rounding = ((digested * STEPS).round() / STEPS - digested).detach()  # as in the numbers that ship
        digested = (digested + rounding) * (distinct > 0)[:, None]
        summed = self.words(functional.embedding(positions, digested).flatten(1))
        summed = summed + self.shapes(shapes) + self.endings(endings)
        values = self.meaning(self._drop(summed.relu())) * ~breaks[:, None]
        texts = breaks.cumsum(0) - 1
        means = torch.zeros(int(texts[-1]) + 1, values.shape[1]).index_add(0, texts, values)
        whole_text = self.whole_text(means / texts.bincount()[:, None])[texts]
        outputs = []
        for number, layer in enumerate(self.layers):
            padded = functional.pad(self._drop(values), (0, 0, 1, 1))
            heard = layer(torch.cat([padded[:-2], padded[1:-1], padded[2:]], dim=1))
            values = (values + (heard if number else heard + whole_text).relu()) * ~breaks[:, None]
            outputs.append(values)
        return outputs[0], self._drop(values)

    def _drop(self, values: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return values
        return values * ((torch.rand_like(values) > DROPOUT) / (1 - DROPOUT))

    def describe(self, pieces: words.Pieces) -> torch.Tensor:
        descriptions = pieces.descriptions()
        descriptions[:, :3] = self.lexicon.rows(descriptions[:, :3].astype(np.uint32))
        return torch.from_numpy(descriptions[pieces.sequence])

    @torch.no_grad()
    def export(self) -> dict[str, np.ndarray]:
        """The weights as `Tagger` takes them."""
        digested = self.digest(self.facts)
        digested[0] = 0
        halves = (digested * STEPS + 8).round().to(torch.uint8).numpy()
        weights = {
            "words": self.words.weight.T / STEPS,
            "shapes": self.shapes.weight,
            "endings": self.endings.weight,
            "meaning": self.meaning.weight.T,
            "whole_text": self.whole_text.weight.T,
            "layers": torch.stack([layer.weight.T.unflatten(0, (3, -1)) for layer in self.layers]),
            "biases": torch.stack([layer.bias for layer in self.layers]),
            "early": self.early.weight[0],
            "early_bias": self.early.bias,
            "tags": self.tags.weight,
            "tag_biases": self.tags.bias,
        }
        halved = {name: values.half().contiguous().numpy() for name, values in weights.items()}
        return {"hashes": self.lexicon.hashes, "lexicon": halves[:, ::2] * 16 + halves[:, 1::2], **halved}
