"""Builds the sentiment model in two steps. docs/training-sentiment.md says more.

python -m training.sentiment rate CORPORA_DIR RATED.parquet    on a GPU
python -m training.sentiment distil RATED.parquet              on any machine
"""

import argparse
import html
import random
import re
from pathlib import Path

import duckdb
import numpy as np

from benchmarks.sentiment import HELD_OUT
from et_sql import text_rules
from et_sql.enrichment.sentiment import MODEL
from training.sentiment import lexicons
from training.sentiment.author import Author
from training.sentiment.distilling import distil
from training.sentiment.teacher import JUDGES, Teacher, framed

LABELS = ["negative", "neutral", "positive"]
WRITTEN_POSTS = 335_000


def training_rows(file: Path, columns: str, where: str = "true") -> list[tuple[str, ...]]:
    """Only the `train` split is ever read. Each row starts with a text that has no links or handles."""
    rows = duckdb.execute(
        f"select {columns} from (select *, row_number() over () - 1 as number from read_parquet($file) "
        f"where split = 'train') where {where}",
        {"file": str(file)},
    ).fetchall()
    plain = (re.sub(text_rules.LINK, " ", html.unescape(text)) for text, *_ in rows)
    texts = (" ".join(re.sub(text_rules.MENTION, "@user", text).split()) for text in plain)
    return [(text, *row[1:]) for text, row in zip(texts, rows, strict=True) if text]


def written_posts(posts: list[str], count: int) -> list[str]:
    """Posts around words of all kinds: rare ones come up far more often than in life."""
    words = [word for word in lexicons.english_words() if re.fullmatch("[a-z]{3,}", word)][150:]
    chosen = random.Random(0).choices(words, [1 / (rank + 1000) for rank in range(len(words))], k=count)
    author = Author("distilbert/distilgpt2")
    author.learn(posts)
    return [text for texts in author.write(chosen) for text in texts if text]


def rate(corpora: Path, rated: Path) -> None:
    texts, labels = zip(
        *training_rows(corpora / "sentiment.parquet", "text, label", f"not {HELD_OUT}"), strict=True
    )
    others = (corpora / f"{name}.parquet" for name in ("entities", "entities_wnut17"))
    posts = [*texts, *(text for file in others for (text,) in training_rows(file, "text"))]
    listed = {*lexicons.english_words(), *lexicons.word_valences()}
    words = sorted(word for word in listed if re.fullmatch("[a-z']{2,}|[ai]", word))

    originals = posts + written_posts(posts, WRITTEN_POSTS)
    teacher = Teacher("FacebookAI/roberta-base")
    teacher.adapt(posts)
    for _ in range(JUDGES):
        teacher.learn(texts, np.array([LABELS.index(label) for label in labels]))
    parts = [originals, framed(words), *teacher.variants(posts, words)]
    negative, _, positive = np.concatenate([teacher.rate(part) for part in parts]).T.copy()
    every = np.array([text for part in parts for text in part], object)
    columns = {"text": every, "negative": negative, "positive": positive}
    with duckdb.connect() as connection:
        connection.register("rated", columns | {"is_variant": np.arange(len(every)) >= len(originals)})
        connection.sql("select * replace (text::varchar as text) from rated").write_parquet(str(rated))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    steps = parser.add_subparsers(dest="step", required=True)
    rating, distilling = steps.add_parser("rate"), steps.add_parser("distil")
    rating.add_argument("corpora", type=Path)
    for step in (rating, distilling):
        step.add_argument("rated", type=Path)
    arguments = parser.parse_args()
    if arguments.step == "rate":
        rate(arguments.corpora, arguments.rated)
    else:
        distil(arguments.rated, MODEL)


if __name__ == "__main__":
    main()
