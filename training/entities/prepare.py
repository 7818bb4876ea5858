"""Gathers what the tagger learns from: python -m training.entities.prepare CORPORA_DIR WORK_DIR"""

import argparse
import pickle
from collections import Counter
from pathlib import Path
from random import Random

import duckdb
import spacy

from benchmarks.entity_scores import CORPORA, labelled
from et_sql.enrichment.entities.tagger import KINDS
from training.entities import lexicon
from training.entities.examples import Post, from_tokens
from training.entities.lessons import Material, remembered
from training.entities.made_up import foreign_posts, made_up_names
from training.entities.second_opinion import by_consensus, opinions


def names_of(posts: list[Post], kind: str | None) -> list[str]:
    return [text for post in posts for text, its_kind in post if its_kind == kind]


def without_nationalities(corpus: list[Post], second: list[Post]) -> list[Post]:
    """The corpora now and then call "Russian" a location."""
    peoples, places = (
        Counter(map(str.lower, names_of(second, kind))) for kind in ("nationality", "location")
    )
    words = {word for word, uses in peoples.items() if uses >= max(2, places[word])}
    return [
        [(text, None if kind == "location" and text.lower() in words else kind) for text, kind in post]
        for post in corpus
    ]


def ordinary_words(posts: list[Post]) -> set[str]:
    """Those that are mostly written in lower case."""
    uses = Counter(word for post in posts for text, _ in post for word in text.split() if word.isalpha())
    return {word for word, count in uses.items() if word.islower() and count > 2 * uses[word.title()]}


def unlabelled_texts(corpora: Path) -> list[str]:
    sql = "select text from read_parquet(?) where split = 'train' group by text order by md5(text)"
    return [text for (text,) in duckdb.execute(sql, [str(corpora / "sentiment.parquet")]).fetchall()]


def main(corpora: Path, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    model = spacy.load("en_core_web_lg", enable=["ner"])
    lexicon.build(model.vocab, work / "lexicon.npz")
    second = by_consensus(remembered(work / "opinions", lambda: opinions(model, unlabelled_texts(corpora))))
    train, dev = ([labelled(corpora, corpus, split) for corpus in CORPORA] for split in ("train", "dev"))
    train_posts, dev_posts = (
        [without_nationalities([from_tokens(post) for post in posts], second) for posts in split]
        for split in (train, dev)
    )
    own = {kind: [name for posts in train_posts for name in names_of(posts, kind)] for kind in KINDS}
    people = sorted({*own["person"], *names_of(second, "person")})
    made_up = made_up_names(people, ordinary_words(second), Random(0))
    material = Material(train_posts, dev_posts, dev, second, foreign_posts(made_up, Random(0)), own, made_up)
    (work / "material").write_bytes(pickle.dumps(material))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path)
    main(**vars(parser.parse_args()))
