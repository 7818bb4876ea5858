"""Trains the tagger: python -m training.entities.tagger CORPORA_DIR WORK_DIR

It learns from the `train` split of entities.parquet. Beside that it learns, through an output that does not
ship, to foretell spaCy's names in the `train` texts of sentiment.parquet. It prints its score on `dev`.
WORK_DIR keeps what is slow to make, so a run that was stopped goes on where it was.
"""

import argparse
import pickle
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import duckdb
import numpy as np
import spacy
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from benchmarks.entity_scores import labelled, scores
from et_sql.enrichment.entities.tagger import KINDS, PARTS, WEIGHTS, Tagger
from training.entities import lexicon
from training.entities.examples import Post, Variations, from_tokens, tagged
from training.entities.made_up import foreign_posts, made_up_names
from training.entities.network import TAGS, WIDTH, Network
from training.entities.second_opinion import OPINION_KINDS, by_consensus, opinions

EPOCHS = 20  # more fit the corpus better and other posts worse
BATCHES = 110  # an epoch
FOREIGN_POSTS = 300  # an epoch
OPINION_WEIGHT = 0.5
AGREEMENT_WEIGHT = 0.3
EARLY_WEIGHT = 0.3


class Lessons:
    """The batches of each epoch."""

    def __init__(self, corpus: list[Post], second: list[Post]) -> None:
        self.corpus, self.second = without_nationalities(corpus, second), second
        own = {kind: names_of(self.corpus, kind) for kind in KINDS}
        made_up = made_up_names(sorted({*own["person"], *names_of(second, "person")}), Random(0))
        self.pools = [own, made_up]
        self.foreign = foreign_posts(made_up, Random(0))

    def batches(self, network: Network, epoch: int) -> Iterator[tuple]:
        random = Random(epoch)
        variations = Variations(self.pools, random)

        def batched(posts: list[Post], kinds: tuple[str, ...]) -> list[tuple[torch.Tensor, torch.Tensor]]:
            random.shuffle(posts)
            pieces, tags = tagged([variations.vary(post) for post in posts], kinds)
            descriptions, breaks = network.describe(pieces), np.flatnonzero(pieces.sequence == 0)
            cuts = breaks[np.linspace(0, len(posts), BATCHES + 1).astype(int)]
            return [(descriptions[a : b + 1], torch.from_numpy(tags[a : b + 1])) for a, b in pairwise(cuts)]

        return zip(
            batched(self.corpus + random.sample(self.foreign, FOREIGN_POSTS), KINDS),
            batched(random.sample(self.second, 2 * len(self.corpus)), OPINION_KINDS),
            strict=True,
        )


def names_of(posts: list[Post], kind: str) -> list[str]:
    return [text for post in posts for text, its_kind in post if its_kind == kind]


def without_nationalities(corpus: list[Post], second: list[Post]) -> list[Post]:
    """The corpus now and then calls "Russian" a location."""
    uses = Counter(map(str.lower, names_of(second, "nationality")))
    return [
        [(text, None if kind == "location" and uses[text.lower()] >= 2 else kind) for text, kind in post]
        for post in corpus
    ]


def loss_where_agreed(tag_scores: torch.Tensor, opinion_tags: torch.Tensor) -> torch.Tensor:
    """spaCy's tag counts as right where the tagger gives it a fair chance too."""
    losses = cross_entropy(tag_scores, opinion_tags * (opinion_tags < TAGS), reduction="none")
    is_nationality = (opinion_tags - 1) // len(PARTS) == OPINION_KINDS.index("nationality")
    return (losses * (((-losses).exp() > 0.2) | is_nationality)).mean()


def train(network: Network, lessons: Lessons, checkpoint: Path) -> None:
    opinion = torch.nn.Linear(WIDTH, 1 + len(PARTS) * len(OPINION_KINDS))
    both = torch.nn.ModuleList([network, opinion])
    optimizer = torch.optim.AdamW(both.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, EPOCHS * BATCHES, pct_start=0.1)
    kept = both, optimizer, schedule
    if checkpoint.exists():
        for part, state in zip(kept, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    for epoch in range(schedule.last_epoch // BATCHES, EPOCHS):
        torch.manual_seed(epoch)
        for (pieces, tags), (other_pieces, other_tags) in lessons.batches(network, epoch):
            early, late = network(pieces)
            loss = cross_entropy(network.tags(late), tags)
            loss += EARLY_WEIGHT * binary_cross_entropy_with_logits(
                network.early(early)[:, 0], (tags > 0).float()
            )
            _, other = network(other_pieces)
            loss += OPINION_WEIGHT * cross_entropy(opinion(other), other_tags)
            if epoch >= EPOCHS / 4:
                loss += AGREEMENT_WEIGHT * loss_where_agreed(network.tags(other), other_tags)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(both.parameters(), 1.0)
            optimizer.step()
            schedule.step()
        torch.save([part.state_dict() for part in kept], checkpoint)


def remembered(file: Path, make: Callable[[], object]):
    if not file.exists():
        file.write_bytes(pickle.dumps(make()))
    return pickle.loads(file.read_bytes())


@cache
def spacy_model() -> spacy.Language:
    return spacy.load("en_core_web_lg", enable=["ner"])


def unlabelled_texts(corpora: Path) -> list[str]:
    sql = "select text from read_parquet(?) where split = 'train' group by text order by md5(text)"
    return [text for (text,) in duckdb.execute(sql, [str(corpora / "sentiment.parquet")]).fetchall()]


def main(corpora: Path, work: Path) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    work.mkdir(parents=True, exist_ok=True)
    network = Network(remembered(work / "lexicon.pickle", lambda: lexicon.build(spacy_model().vocab)))
    second = remembered(work / "opinions.pickle", lambda: opinions(spacy_model(), unlabelled_texts(corpora)))
    lessons = Lessons([from_tokens(post) for post in labelled(corpora, "train")], by_consensus(second))
    train(network, lessons, work / "checkpoint.pt")
    weights = network.export()
    np.savez(WEIGHTS, **weights)
    dev = labelled(corpora, "dev")
    found = Tagger(weights).names([post.text for post in dev])
    print(
        "dev: precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(
            *scores(dev, [name[:4] for name in found])["all"]
        )
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path)
    main(**vars(parser.parse_args()))
