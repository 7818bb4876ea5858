"""Spark gives DuckDB's moods and names."""

from datetime import datetime

import pytest
from spark_support import QUICK_START, needs_spark, session, write_parquet
from support import run_cli
from test_sentiment import LABELS

from et_sql import Engine, EtSqlError

pytestmark = needs_spark

TEXTS = [
    *(text for text in LABELS if text),
    "RT @wire: Barack Obama will meet Angela Merkel in Berlin tomorrow 😀 bbc.in/great1",
    "İSTANBUL ΣΕΙΣΜΟΣ 𝐛𝐨𝐥𝐝 café’s not very nice at all, but I can't wait :-) !!! #NewYork",
    "The United Nations says that floods in Paris were not so bad.\nNobody was hurt. " * 200,
]


@pytest.fixture(scope="module")
def posts(tmp_path_factory):
    rows = [
        {"id": number, "created_at": datetime(2024, 3, 1 + number % 9), "text": text, "lang": lang}
        for number, (text, lang) in enumerate(
            (text, lang) for text in TEXTS for lang in (None, "EN-gb", "fr")
        )
    ]
    with Engine() as engine:
        return write_parquet(engine, tmp_path_factory.mktemp("spark") / "posts.parquet", rows)


def enriched(posts, spark):
    with Engine() as engine:
        engine.use_parquet(posts)
        engine.enrich(spark=spark)
        return [
            engine.runner.rows(f"from et.{name} order by all") for name in ("post_sentiment", "post_entities")
        ]


def test_the_results_are_equal(posts):
    moods, names = enriched(posts, session())
    assert [moods, names] == enriched(posts, None)
    assert {label for _, label, _ in moods} == {"positive", "neutral", "negative", None}
    assert {kind for _, kind, *_ in names} >= {"person", "location", "date"}


def test_the_command_starts_spark_and_prints_the_same(posts):
    here = run_cli("enrich", posts, "--format", "csv")
    there = run_cli(
        "enrich", posts, "--format", "csv", "--engine", "spark", "--master", "local[1]", env=QUICK_START
    )
    assert there.returncode == 0, there.stderr
    assert there.stdout == here.stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"spark": "local", "sentiment_model": lambda texts: texts}, "built-in"),
        ({"spark_folder": "."}, "needs spark"),
    ],
)
def test_options_that_do_not_apply_are_refused(engine, posts, options, message):
    engine.use_parquet(posts)
    with pytest.raises(EtSqlError, match=message):
        engine.enrich(**options)
