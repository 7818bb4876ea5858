"""The network of `et_sql.enrichment.entities.tagger`, in a form that can learn."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.tagger import KINDS
from training.entities.lexicon import Lexicon

TAGS = 1 + 2 * len(KINDS)
STEPS = 7  # a lexicon value is a whole number from -7 to 7, which compresses well


@dataclass(frozen=True)
class Size:
    lexicon: int = 24
    piece: int = 96
    width: int = 64
    layers: int = 3


class Network(nn.Module):
    """`digest` turns the many facts about a word into the few numbers that ship."""

    def __init__(self, lexicon: Lexicon, size: Size, dropout: float = 0.2) -> None:
        super().__init__()
        self.lexicon = lexicon
        self.facts = torch.from_numpy(lexicon.facts)
        self.dropout = dropout
        self.digest = nn.Sequential(
            nn.Linear(self.facts.shape[1], 128), nn.ReLU(), nn.Linear(128, size.lexicon), nn.Tanh()
        )
        self.words = nn.Linear(3 * size.lexicon, size.piece, bias=False)
        self.shapes = nn.Embedding(words.SHAPES, size.piece)
        self.endings = nn.Embedding(words.ENDINGS, size.piece)
        self.meaning = nn.Linear(size.piece, size.width, bias=False)
        self.whole_text = nn.Linear(size.width, size.width, bias=False)
        self.layers = nn.ModuleList(nn.Linear(3 * size.width, size.width) for _ in range(size.layers))
        self.tags = nn.Linear(size.width, TAGS)
        nn.init.zeros_(self.shapes.weight)
        nn.init.zeros_(self.endings.weight)

    def forward(self, descriptions: torch.Tensor) -> torch.Tensor:
        """Tag scores. `descriptions` has a row a piece, with rows of the lexicon for hashes."""
        breaks = (descriptions == 0).all(dim=1)
        rows, shapes, endings = descriptions[:, :3], descriptions[:, 3], descriptions[:, 4]
        if self.training:  # some words are hidden, so that shape and context are learnt too
            is_word = descriptions[:, 5] == words.WORD
            rows = rows * (torch.rand(len(rows), 1) > 0.03)
            endings = endings * ~(is_word & (torch.rand(len(rows)) < 0.5))
        distinct, positions = rows.unique(return_inverse=True)
        digested = self.digest(self._drop(self.facts[distinct])) * (distinct > 0)[:, None]
        summed = self.words(functional.embedding(positions, digested).flatten(1))
        summed = summed + self.shapes(shapes) + self.endings(endings)
        values = self.meaning(self._drop(summed.relu())) * ~breaks[:, None]
        texts = breaks.cumsum(0) - 1
        means = torch.zeros(int(texts[-1]) + 1, values.shape[1]).index_add(0, texts, values)
        whole_text = self.whole_text(means / texts.bincount()[:, None])[texts]
        for number, layer in enumerate(self.layers):
            padded = functional.pad(self._drop(values), (0, 0, 1, 1))
            heard = layer(torch.cat([padded[:-2], padded[1:-1], padded[2:]], dim=1))
            values = (values + (heard if number else heard + whole_text).relu()) * ~breaks[:, None]
        return self.tags(self._drop(values))

    def _drop(self, values: torch.Tensor) -> torch.Tensor:
        if not self.training or not self.dropout:
            return values
        return values * ((torch.rand_like(values) > self.dropout) / (1 - self.dropout))

    def describe(self, pieces: words.Pieces) -> torch.Tensor:
        descriptions = pieces.descriptions()
        descriptions[:, :3] = self.lexicon.rows(descriptions[:, :3].astype(np.uint32))
        return torch.from_numpy(descriptions[pieces.sequence])

    @torch.no_grad()
    def export(self) -> dict[str, np.ndarray]:
        """The weights as `Tagger` takes them."""
        lexicon = (self.digest(self.facts) * STEPS).round().to(torch.int8)
        lexicon[0] = 0
        weights = {
            "words": self.words.weight.T / STEPS,
            "shapes": self.shapes.weight,
            "endings": self.endings.weight,
            "meaning": self.meaning.weight.T,
            "whole_text": self.whole_text.weight.T,
            "layers": torch.stack([layer.weight.T.unflatten(0, (3, -1)) for layer in self.layers]),
            "biases": torch.stack([layer.bias for layer in self.layers]),
            "tags": self.tags.weight.T,
            "tag_biases": self.tags.bias,
        }
        halved = {name: values.half().contiguous().numpy() for name, values in weights.items()}
        return {"hashes": self.lexicon.hashes, "lexicon": lexicon.numpy(), **halved}
