"""The quality and speed of the name tagger: python -m benchmarks.entities CORPORA_DIR"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.entity_scores import CORPORA, labelled, scores
from et_sql import Engine
from et_sql.core.pipeline import Pipeline
from et_sql.enrichment.entities import find_entities


@contextmanager
def pipeline_on(select: str, **values: object) -> Iterator[Pipeline]:
    with Engine() as engine, engine.store.writing(), Pipeline(engine.store) as pipeline:
        engine.runner.rows(f"insert into {engine.store.table('posts')} by name {select}", values)
        yield pipeline


def quality(corpora: Path, corpus: str, split: str = "test") -> None:
    posts = labelled(corpora, corpus, split)
    select = "select unnest($texts) as text, unnest(range(len($texts))) as id"
    with pipeline_on(select, texts=[post.text for post in posts]) as pipeline:
        find_entities(pipeline)
        rows = pipeline.rows("post_entities")
    found = [(int(post_id), start, end, kind) for post_id, kind, _, start, end, *_ in rows if kind != "date"]
    for kind, (precision, recall, f1) in scores(posts, found).items():
        print(f"{corpus:<15} {kind:<13} precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")


def speed(corpora: Path, corpus: str, most: int) -> None:
    select = "select id, created_at, text from read_parquet($file) order by hash(id) limit $most"
    with pipeline_on(select, file=str(corpora / f"{corpus}.parquet"), most=most) as pipeline:
        posts = pipeline.runner.value(f"select count(*) from {pipeline.table('posts')}")
        started = time.perf_counter()
        find_entities(pipeline)
        seconds = time.perf_counter() - started
    print(f"{corpus:<13} {posts:>7,} posts {seconds:6.2f} s {posts / seconds:7,.0f} a second", flush=True)


def main(corpora: Path) -> None:
    speed(corpora, "covid_london", 3000)  # first, so that it loads the model
    for corpus in ["crisis6", "congress2020", "covid_london"]:
        speed(corpora, corpus, 100_000)
    for corpus in CORPORA:
        quality(corpora, corpus)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
