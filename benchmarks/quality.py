"""Scores `detect` on the labelled corpora: python -m benchmarks.quality CORPORA_DIR SCORER [METHOD]

The product gets ids, times and texts, no labels, and the same defaults on every file.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from et_sql import Engine

LEVELS = {"news2012": "event", "news2012_in_chatter": "event", "crisis26": "story", "crisis6": "story"}

SHUFFLED = """
select id, text, author, created_at
from (select id, text, author, row_number() over (order by md5(id::varchar)) as place from corpus)
join (select created_at, row_number() over (order by id) as place from corpus) using (place)
"""


def score(corpus: Path, level: str, scorer: str, method: str) -> dict[str, float]:
    with Engine() as engine, TemporaryDirectory() as folder:
        posts, predicted = f"{folder}/posts.parquet", f"{folder}/predicted.parquet"
        engine.connection.read_parquet(str(corpus)).project("id, created_at, text").write_parquet(posts)
        engine.load(posts)
        engine.detect(method=method)
        members = (
            f"select post_id as id, {level}_id as event from et.event_posts join et.events using (event_id)"
        )
        engine.connection.sql(members).write_parquet(predicted)
        return json.loads(subprocess.check_output([sys.executable, scorer, corpus, predicted]))


def count_events(corpus: Path, sql: str, method: str) -> int:
    with Engine() as engine, TemporaryDirectory() as folder:
        engine.connection.read_parquet(str(corpus)).query("corpus", sql).write_parquet(
            f"{folder}/posts.parquet"
        )
        engine.load(f"{folder}/posts.parquet")
        return len(engine.detect(method=method))


def main(corpora: str, scorer: str, method: str = "default") -> None:
    for name, level in LEVELS.items():
        print(
            f"{name:<20} {level:<6}",
            score(Path(corpora, f"{name}.parquet"), level, scorer, method),
            flush=True,
        )
    congress = Path(corpora, "congress2020.parquet")
    true, shuffled = (count_events(congress, sql, method) for sql in ("from corpus", SHUFFLED))
    print(f"congress2020: {true} events, and {shuffled} with its times shuffled ({shuffled / true:.2%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
