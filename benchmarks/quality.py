"""Scores `detect` on labelled corpora: python -m benchmarks.quality CORPORA_DIR [PART...]

days        one day at a time: ARI, AMI and the share of unlabelled posts that are in events
whole       F1 of events on the news corpora, and of stories on the crises
happenings  congress2020 against its list of known happenings
late        the same, in files of twelve hours that begin an hour after each happening
shuffled    how many events are left when the times of a long file are shuffled
paper       as whole, with the paper's method; it runs only when named

The product gets no labels, and the same defaults on every file. F1, ARI and AMI are those of `et-sql score`.
"""

import csv
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import duckdb

from benchmarks import score_happenings
from et_sql import Engine

HAPPENINGS = Path(__file__).parent / "happenings" / "congress2020.csv"
NEWS = ("news2012", "news2012_in_chatter", "news2018_fr")
CRISES = ("crisis26", "crisis6", "crisis7_ar")
FEWEST_LATE_POSTS = 15

SHUFFLED = """
select * exclude (place)
from (select * exclude (created_at), row_number() over (order by md5(id::varchar)) as place from corpus)
join (select created_at, row_number() over (order by id) as place from corpus) using (place)
"""

Figures = Iterator[tuple[str, dict[str, float]]]


def read(corpora: Path, name: str) -> duckdb.DuckDBPyRelation:
    return duckdb.read_parquet(str(corpora / f"{name}.parquet"))


@contextmanager
def detected(posts: duckdb.DuckDBPyRelation, method: str = "default") -> Iterator[tuple[Engine, Path]]:
    """An engine with the events of these posts, and a scratch folder."""
    with TemporaryDirectory() as folder, Engine() as engine:
        columns = [name for name in ("id", "created_at", "text", "author") if name in posts.columns]
        posts.select(*columns).write_parquet(f"{folder}/posts.parquet")
        engine.load(f"{folder}/posts.parquet")
        engine.detect(method=method)
        yield engine, Path(folder)


def scores(posts: duckdb.DuckDBPyRelation, method: str = "default", *, stories: bool = False) -> dict:
    with detected(posts, method) as (engine, folder):
        posts.select("id", "label").write_parquet(str(folder / "labels.parquet"))
        row = engine.score(folder / "labels.parquet", stories=stories)
        [(background,)] = engine.query(
            "select count(post_id) / greatest(count(*), 1) from read_parquet($labels) "
            "left join event_posts on post_id = id::varchar where label is null",
            labels=str(folder / "labels.parquet"),
        ).fetchall()
        return dict(zip(row.columns, row.fetchall()[0], strict=True)) | {"background": background}


def against_happenings(posts: duckdb.DuckDBPyRelation) -> list[dict]:
    with detected(posts) as (engine, folder):
        engine.query(f"attach '{folder}/results.duckdb' as results; create schema results.et")
        for name in ("posts", "events", "event_posts"):
            engine.query(f"create table results.et.{name} as from {name}")
        engine.query("detach results")
        return score_happenings.each("events", str(HAPPENINGS), str(folder / "results.duckdb"))


def means(rows: list[dict], *names: str) -> dict[str, float]:
    return {name: mean(row[name] for row in rows if row[name] is not None) for name in names}


def days(corpora: Path, names: tuple[str, ...] = NEWS) -> Figures:
    for name in names:
        posts = read(corpora, name)
        day = "day" if "day" in posts.columns else "created_at::date"
        rows = [scores(posts.filter(f"{day} = '{value}'")) for (value,) in posts.aggregate(day).fetchall()]
        yield name, means([row for row in rows if row["true_events"] > 1], "ari", "ami", "background")


def whole(corpora: Path, names: tuple[str, ...] = (*NEWS, *CRISES), method: str = "default") -> Figures:
    for name in names:
        row = scores(read(corpora, name), method, stories=name in CRISES)
        yield name, {key: row[key] for key in ("f1", "found", "true_events", "precision", "duplicate_rate")}


def happenings(corpora: Path) -> Figures:
    rows = against_happenings(read(corpora, "congress2020"))
    yield "congress2020", means(rows, "found", "leading", "titled", "on_time")


def late(corpora: Path) -> Figures:
    rows = []
    for known in csv.DictReader(HAPPENINGS.read_text(encoding="utf-8").splitlines()):
        start = f"timestamp '{known['at']}' + interval 1 hour"
        posts = read(corpora, "congress2020").filter(
            f"created_at >= {start} and created_at < {start} + interval 12 hour"
        )
        rows += [row for row in against_happenings(posts) if row["happening"] == known["happening"]]
    yield (
        "congress2020",
        means([row for row in rows if (row["posts"] or 0) >= FEWEST_LATE_POSTS], "found", "leading"),
    )


def shuffled(corpora: Path) -> Figures:
    for name in (*NEWS, *CRISES, "congress2020", "telegram_ru", "covid_london"):
        posts, counts = read(corpora, name), {}
        for kind, rows in (("events", posts), ("shuffled", posts.query("corpus", SHUFFLED))):
            with detected(rows) as (engine, _):
                counts[kind] = len(engine.events())
        yield name, counts


PARTS = {part.__name__: part for part in (days, whole, happenings, late, shuffled)}


def main(corpora: str, *parts: str) -> None:
    for part in parts or PARTS:
        for name, figures in (PARTS | {"paper": partial(whole, method="paper")})[part](Path(corpora)):
            shown = "  ".join(f"{key} {round(value, 3)}" for key, value in figures.items())
            print(f"{part:<11}{name:<21}{shown}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
