"""`enrich` on covid_london, and `topic` before and after it: python -m benchmarks.topic CORPORA_DIR"""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import timing

QUERIES = ['"toilet paper"', "furlough OR furloughed -scheme", "lockdown"]


def time_queries(database: Path, state: str, baseline: timing.Run) -> None:
    for query in QUERIES:
        measured = timing.median(partial(timing.et_sql, "topic", query, "--db", database))
        timing.show(f"topic {query}, {state}", measured, baseline)


def main(corpora: Path) -> None:
    corpus = corpora / "covid_london.parquet"
    baseline = timing.word_count(corpus)
    timing.show("word count", baseline, baseline)
    timing.show("enrich FILE", timing.et_sql("enrich", corpus), baseline)
    with TemporaryDirectory() as folder:
        database = Path(folder, "covid.duckdb")
        timing.et_sql("load", corpus, "--db", database)
        time_queries(database, "only loaded", baseline)
        timing.et_sql("dedupe", "--db", database)
        timing.show("enrich", timing.et_sql("enrich", "--db", database), baseline)
        time_queries(database, "prepared", baseline)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
