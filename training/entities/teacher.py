"""A transformer that learns from the labelled posts, and then labels many more for the network that ships."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from et_sql.enrichment.entities import words
from et_sql.enrichment.entities.tagger import PARTS
from training.entities.lessons import ALL_KINDS, DEVICE, SHAPE, SUBWORD, TAG, TAGS, Lessons

SOURCES = 3  # the two corpora and spaCy disagree on much, so each has an output of its own
BATCH = 160
WIDTH = 384
_OPENING = 101  # [CLS]


class Teacher(nn.Module):
    """The transformer reads no capitals, so each piece's shape and facts are added to its input."""

    def __init__(self, model: str, facts: torch.Tensor) -> None:
        super().__init__()
        self.facts = facts
        self.transformer = AutoModel.from_pretrained(
            model, add_pooling_layer=False, attn_implementation="eager"
        )
        self.digest = nn.Sequential(nn.Dropout(0.15), nn.Linear(facts.shape[1], 256), nn.GELU())
        self.words = nn.Linear(3 * 256, WIDTH)
        self.shapes = nn.Embedding(words.SHAPES, WIDTH)
        self.hint = nn.Linear(WIDTH, self.transformer.config.hidden_size)
        self.read = nn.Linear(self.transformer.config.hidden_size, WIDTH)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(2))
        self.drop = nn.Dropout(0.2)
        self.tags = nn.Linear(WIDTH, SOURCES * (1 + len(PARTS) * len(ALL_KINDS)))
        for weights in (self.shapes.weight, *self.hint.parameters()):
            nn.init.zeros_(weights)

    def forward(self, pieces: torch.Tensor, is_real: torch.Tensor) -> torch.Tensor:
        """Scores by post, piece, source and tag."""
        rows = pieces[..., :SHAPE]
        if self.training:  # some words are hidden, so that shape and context are learnt too
            rows = rows * (torch.rand(*is_real.shape, 1, device=DEVICE) > 0.08)
        known = self.words(self.digest(self.facts[rows]).flatten(2)) + self.shapes(pieces[..., SHAPE])

        subwords = pieces[..., SUBWORD:].flatten(1)
        places = (subwords > 0).cumsum(1) * (subwords > 0)
        ids = subwords.new_zeros(len(pieces), int(places.max()) + 1).scatter(1, places, subwords)
        ids[:, 0] = _OPENING
        firsts = places.unflatten(1, (is_real.shape[1], -1))[..., :1]
        inputs = self.transformer.get_input_embeddings()(ids)
        hints = (self.hint(known) * is_real[..., None] * 0.3).to(inputs.dtype)
        inputs = inputs.scatter_add(1, firsts.expand_as(hints), hints)
        states = self.transformer(inputs_embeds=inputs, attention_mask=ids > 0).last_hidden_state

        values = self.read(self.drop(states.gather(1, firsts.expand_as(hints)))) + self.drop(known)
        for layer in self.layers:
            padded = functional.pad(self.drop(values) * is_real[..., None], (0, 0, 1, 1))
            values = values + functional.gelu(
                layer(torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], 2))
            )
        return self.tags(self.drop(values)).unflatten(2, (SOURCES, -1)).float()

    def learn(self, lessons: Lessons, sources: np.ndarray) -> None:
        """Read each post once. `sources` says who labelled it."""
        batches = torch.randperm(len(lessons), device=DEVICE).split(BATCH)
        own = [weights for name, weights in self.named_parameters() if not name.startswith("transformer")]
        optimizer = torch.optim.AdamW(
            [{"params": self.transformer.parameters()}, {"params": own}], fused=True
        )
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer,
            [1.2e-4, 1e-3],
            len(batches),
            pct_start=0.1,
            anneal_strategy="linear",
            cycle_momentum=False,
        )
        source_of = torch.from_numpy(sources).to(DEVICE)
        self.train()
        for posts in batches:
            pieces, is_real, _ = lessons.batch(posts)
            with torch.autocast(DEVICE, torch.bfloat16):
                scores = self(pieces, is_real)[torch.arange(len(posts), device=DEVICE), :, source_of[posts]]
            loss = functional.cross_entropy(scores.mT, torch.where(is_real, pieces[..., TAG], -100))
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0, error_if_nonfinite=True)
            optimizer.step()
            schedule.step()

    @torch.no_grad()
    def label(self, lessons: Lessons) -> np.ndarray:
        """Chances by piece, source and tag. The kinds that do not ship count as no name."""
        self.eval()
        self.transformer.bfloat16()
        chances = torch.zeros(len(lessons.rows), SOURCES, TAGS, dtype=torch.half, device=DEVICE)
        chances[..., 0] = 1
        for posts in lessons.sizes.argsort().split(2048):
            pieces, is_real, positions = lessons.batch(posts)
            with torch.autocast(DEVICE, torch.bfloat16):
                found = self(pieces, is_real)[is_real].softmax(-1)
            found[..., 0] += found[..., TAGS:].sum(-1)
            chances[positions[is_real]] = found[..., :TAGS].half()
        return chances.cpu().numpy()
