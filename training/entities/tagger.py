"""Trains the tagger from what `prepare` gathered: python -m training.entities.tagger WORK_DIR

Several teachers learn from the labelled posts. The network that ships then learns their mean opinion of many
varied posts. WORK_DIR keeps what is slow to make, so a run that was stopped goes on where it was.
"""

import argparse
import pickle
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import torch
from transformers import AutoTokenizer

from benchmarks.entity_scores import CORPORA, scores
from et_sql.enrichment.entities.tagger import KINDS, WEIGHTS, Lexicon, Tagger
from training.entities.examples import Post, Variations
from training.entities.lessons import DEVICE, Lessons, Material, encoded, facts_of, remembered
from training.entities.network import Network
from training.entities.teacher import Teacher

MODEL = "intfloat/e5-small-v2"
TEACHERS = 3
TEACHER_EPOCHS = 10
SECOND_POSTS = 6000  # of spaCy's, in each of a teacher's epochs
FOREIGN_POSTS = 300
SOURCE_WEIGHTS = (0.5, 0.45, 0.05)  # of the two corpora's outputs and spaCy's
ROUNDS = 12  # variations of each post that the teachers label
UNSCRAMBLED_ROUNDS = 3
EPOCHS = 7


class Course:
    def __init__(self, work: Path, with_dev: bool, model: str = MODEL) -> None:
        self.work, self.model = work, model
        self.material: Material = pickle.loads((work / "material").read_bytes())
        self.lexicon = dict(np.load(work / "lexicon.npz"))
        tokenizer = AutoTokenizer.from_pretrained(model).backend_tokenizer
        self.encoded = partial(encoded, lexicon=Lexicon(self.lexicon["hashes"]), tokenizer=tokenizer)
        self.corpora = [
            train + dev * with_dev for train, dev in zip(self.material.train, self.material.dev, strict=True)
        ]

    def teacher(self, seed: int) -> Teacher:
        material, random = self.material, Random(seed)
        variations = Variations([material.own_names], material.made_up, random)
        posts: list[tuple[Post, int]] = []
        for _ in range(TEACHER_EPOCHS):
            for source, corpus in enumerate(self.corpora):
                posts += [(post, source) for post in corpus + random.sample(material.foreign, FOREIGN_POSTS)]
            posts += [(post, len(CORPORA)) for post in random.sample(material.second, SECOND_POSTS)]
        lessons = Lessons(self.encoded([variations.vary(post, swapping=0.3) for post, _ in posts]))
        torch.manual_seed(seed)
        teacher = Teacher(self.model, facts_of(self.lexicon)).to(DEVICE)
        teacher.learn(lessons, np.array([source for _, source in posts]))
        return teacher

    def round(self, number: int) -> tuple[np.ndarray, np.ndarray]:
        """Each post, varied. Any word may stand in for a name, since the teachers will judge it."""
        material = self.material
        random, vocabulary = Random(f"round {number}"), self.lexicon["words"].tobytes().decode().split()
        any_words = dict.fromkeys(KINDS, tuple(word.title() for word in vocabulary))
        variations = Variations([material.own_names, any_words], material.made_up, random)
        posts = (
            material.second
            + material.foreign[number % 2 :: 2]
            + 2 * [post for c in self.corpora for post in c]
        )
        varied = [variations.vary(post, swapping=0.5 if number else 0) for post in posts]
        if number >= UNSCRAMBLED_ROUNDS:
            varied = [variations.scrambled(post, random.choice(varied), vocabulary) for post in varied]
        return self.encoded(varied)

    def lessons(self) -> Lessons:
        return Lessons(*(remembered(self.work / f"round{n}", partial(self.round, n)) for n in range(ROUNDS)))

    def opinion(self, seed: int) -> np.ndarray:
        return remembered(self.work / f"teacher{seed}", lambda: self.teacher(seed).label(self.lessons()))

    def student(self) -> dict[str, np.ndarray]:
        weights = torch.tensor(SOURCE_WEIGHTS, dtype=torch.half, device=DEVICE) / TEACHERS
        chances = sum(weights @ torch.from_numpy(self.opinion(seed)).to(DEVICE) for seed in range(TEACHERS))
        torch.manual_seed(0)
        network = Network(facts_of(self.lexicon)).to(DEVICE)
        network.learn(self.lessons(), chances, EPOCHS)
        return network.export(self.lexicon["hashes"])


def main(work: Path, with_dev: bool) -> None:
    torch.set_float32_matmul_precision("high")
    course = Course(work, with_dev)
    weights = course.student()
    np.savez(WEIGHTS, **weights)
    tagger = Tagger(weights)
    for corpus, dev in zip(CORPORA, course.material.dev_tokens, strict=True):
        found = tagger.spans([post.text for post in dev])
        names = zip(found["number"], found["start"], found["end"], found["kind"], strict=True)
        print("{} dev: precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(corpus, *scores(dev, names)["all"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--with-dev", action="store_true", help="learn from the dev splits too")
    main(**vars(parser.parse_args()))
