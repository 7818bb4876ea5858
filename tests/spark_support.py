"""What the tests of Spark share: one session, and a record of every step's table."""

import os
import sys
from collections import Counter
from functools import cache
from importlib.util import find_spec

import pytest

from et_sql import Engine
from et_sql.core.pipeline import Pipeline
from et_sql.spark.pipeline import SparkPipeline

needs_spark = pytest.mark.skipif(
    not (find_spec("pyspark") or os.environ.get("ET_SQL_REQUIRE_SPARK")), reason="pyspark is not installed"
)

QUICK_START = {"SPARK_LOCAL_IP": "127.0.0.1", "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1"}

# Hashes and arbitrary ids differ between the runs, so their numbers of distinct values are compared.
_KEYS = {"post", "author", "wording", "keyword_key", "term_key", "word_key"}
_LISTS_OF_KEYS = {"keyword_keys", "word_keys"}
# Its `post` is the one with the lowest hash, which may be any.
_ANY_POST = {"keyword_histories"}
# Lists that are sets.
_UNORDERED = {"event_representatives": "blocks"}


@cache
def session():
    """A user's session, with settings that would change results if they were not set aside."""
    from pyspark.sql import SparkSession

    os.environ.update(QUICK_START, PYSPARK_PYTHON=sys.executable)
    settings = {
        "spark.sql.session.timeZone": "Asia/Tokyo",
        "spark.sql.ansi.enabled": "false",
        # The rest save time on small tables.
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.shuffle.partitions": "1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
    }
    return SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()


def write_parquet(engine, file, posts, columns="*"):
    """Posts given as dictionaries."""
    names = list(posts[0])
    lists = ", ".join(f'unnest(${place}) as "{name}"' for place, name in enumerate(names, start=1))
    values = [[post[name] for post in posts] for name in names]
    file.parent.mkdir(parents=True, exist_ok=True)
    engine.connection.sql(f"select {columns} from (select {lists})", params=values).to_parquet(str(file))
    return file


class Recording:
    """One run of detection: each step's table in order, the stored results, and what stayed on Spark."""

    def __init__(self, source, spark=None, **settings):
        self.steps, self.large, self.copied = [], set(), set()
        kind = Pipeline if spark is None else SparkPipeline
        run = kind.run

        def recorded(pipeline, step):
            on_spark = spark is not None and not pipeline.large.isdisjoint(step.needs)
            run(pipeline, step)
            table = pipeline.rows_of(step.name)
            if on_spark and step.name in pipeline.large:
                self.large.add(step.name)
            elif on_spark:
                self.copied.add(step.name)
            if "method" in pipeline.values:  # the posts have been read
                self.steps.append(
                    (step.name, comparable(pipeline.runner.relation(f"from {table}"), step.name))
                )

        # With one thread, the steps run in turn.
        with Engine(threads=1) as engine, pytest.MonkeyPatch.context() as patch:
            engine.use_parquet(source)
            patch.setattr(kind, "run", recorded)
            self.events = engine.detect(spark=spark, **settings).fetchall()
            self.event_posts = sorted(engine.query("from event_posts").fetchall())
            assert engine.query("from duckdb_tables() where temporary").fetchall() == []


def comparable(relation, step):
    for name in _LISTS_OF_KEYS.intersection(relation.columns):
        relation = relation.project(f"* replace (coalesce(len({name}), 0) as {name})")
    columns = dict(zip(relation.columns, zip(*relation.fetchall(), strict=True), strict=False))
    if step in _ANY_POST:
        columns.pop("post", None)
    keys = {name: len(set(columns.pop(name))) for name in _KEYS & columns.keys()}
    if (name := _UNORDERED.get(step)) in columns:
        columns[name] = map(sorted, columns[name])
    return relation.columns, keys, Counter(map(_plain, zip(*columns.values(), strict=True)))


def _plain(value):
    """Java's logarithms and powers can differ from C's in the last bit."""
    if isinstance(value, list | tuple):
        return tuple(map(_plain, value))
    return float(f"{value:.10g}") if isinstance(value, float) else value
