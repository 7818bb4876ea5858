"""What it costs to follow a source: python -m benchmarks.changes CORPORA_DIR

Each case starts from a database of covid_london with events, repeats, moods and names.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks import timing


def write(corpus: Path, file: Path, rows: str = "true") -> None:
    duckdb.read_parquet(str(corpus)).filter(rows).write_parquet(str(file))


def main(corpora: Path) -> None:
    corpus = corpora / "covid_london.parquet"
    baseline = timing.word_count(corpus)
    timing.show("word count", baseline, baseline)
    for is_in_place in (False, True):
        with TemporaryDirectory() as name:
            (folder := Path(name, "posts")).mkdir()
            file, db = folder / "posts.parquet", ("--db", Path(name, "results.duckdb"))
            shutil.copyfile(corpus, file)
            kind, inputs = ("in place", ()) if is_in_place else ("loaded", (file,))
            timing.et_sql("detect", folder if is_in_place else file, *db)
            timing.et_sql("dedupe", *db)
            timing.et_sql("enrich", *db)
            if not is_in_place:
                timing.show("load the same file again", timing.et_sql("load", file, *db), baseline)
            timing.show(f"{kind}: update with nothing new", timing.et_sql("update", *inputs, *db), baseline)
            write(corpus, file, "created_at::date <> '2020-06-02' or hash(id) % 10 > 0")
            deleting = timing.et_sql("update", *inputs, *db)
            timing.show(f"{kind}: update after a tenth of one day is deleted", deleting, baseline)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
