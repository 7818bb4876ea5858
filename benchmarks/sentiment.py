"""Sentiment's quality and speed beside VADER's: python -m benchmarks.sentiment CORPORA_DIR

Needs the package vaderSentiment.
"""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import duckdb
import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from et_sql import Engine
from et_sql.core.pipeline import Pipeline
from et_sql.enrichment.sentiment import find_sentiment

Labels = Sequence[str | None]

# The tenth that training leaves out: runs of posts, since neighbours in the file share a topic.
HELD_OUT = "(number // 1000 % 10 = 4)"


def judge(texts: Sequence[str]) -> Labels:
    """Our labels for texts that have no language code."""
    with Engine() as engine, Pipeline(engine.store, inputs={"posts": "posts"}) as pipeline:
        engine.connection.register("texts", {"id": np.arange(len(texts)), "text": np.array(texts, object)})
        engine.connection.execute("create table posts as select id, text, null::varchar as lang from texts")
        find_sentiment(pipeline)
        sql = f"select label from {pipeline.table('post_sentiment')} order by post_id"
        return [label for (label,) in engine.runner.rows(sql)]


def vader(texts: Sequence[str]) -> Labels:
    analyzer = SentimentIntensityAnalyzer()
    scores = (analyzer.polarity_scores(text)["compound"] for text in texts)
    return ["positive" if score >= 0.05 else "negative" if score <= -0.05 else "neutral" for score in scores]


def macro_recall(truth: Labels, labels: Labels) -> float:
    """A post that is left without a label counts as missed."""
    pairs = list(zip(truth, labels, strict=True))
    return mean(mean(label == true for true, label in pairs if true == each) for each in set(truth))


def columns(corpus: Path, select: str, where: str = "true") -> list[Sequence[str]]:
    numbered = "*, row_number() over () - 1 as number"
    rows = duckdb.read_parquet(str(corpus)).project(numbered).filter(where).project(select).fetchall()
    return list(zip(*rows, strict=True))


def main(corpora: Path) -> None:
    for part, where in [
        ("held-out posts", f"split = 'train' and {HELD_OUT}"),
        ("the test split", "split = 'test'"),
    ]:
        texts, truth = columns(corpora / "sentiment.parquet", "text, label", where)
        for name, label in [("et-sql", judge), ("VADER", vader)]:
            print(f"Macro recall on {part}, {name}: {macro_recall(truth, label(texts)):.3f}")

    texts, codes = columns(corpora / "chatter.parquet", "text, lang", "lang <> 'und'")
    judged = [(code == "en", label is not None) for code, label in zip(codes, judge(texts), strict=True)]
    for name, english in [("English", True), ("another language", False)]:
        share = mean(done for is_english, done in judged if is_english == english)
        print(f"Judged, with the code hidden, of the posts that Twitter marks as {name}: {share:.1%}")

    for corpus in ["crisis6", "congress2020"]:
        [texts] = columns(corpora / f"{corpus}.parquet", "text")
        rates = []
        for label, some in [(judge, texts), (vader, texts[::5])]:
            started = time.perf_counter()
            label(some)
            rates.append(len(some) / (time.perf_counter() - started))
        print(f"{corpus}: {rates[0]:,.0f} posts a second, VADER {rates[1]:,.0f}: {rates[0] / rates[1]:.1f}x")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
