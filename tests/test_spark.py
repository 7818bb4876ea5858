"""Spark gives DuckDB's table at every step."""

import random
from datetime import datetime, timedelta

import pytest
from spark_support import QUICK_START, Recording, needs_spark, session, write_parquet
from support import run_cli

from et_sql import Engine

pytestmark = needs_spark

START = datetime(2024, 3, 27)  # Europe's clocks go forward four days later
NEWS = [
    "Séisme à Orléans : l'école Saint-Éloi évacuée, magnitude 5,4 #Séisme",
    "انفجار كبير في مرفأ بيروت وسقوط جرحى والدفاع المدني يتحرك",
    "Сильный ПОЖАР на складе в Казани, пожарные эвакуируют жителей",
    "मुंबई में भारी बारिश से लोकल ट्रेनें रुकीं और सड़कें डूबीं",
    "東京で大規模な停電が発生、スーパーと地下鉄が停止",
    "น้ำท่วมหนักที่เชียงใหม่ ถนนหลายสายปิด",
    "İSTANBUL İzmir yolunda KAZA, ISPARTA otobüsü devrildi",
    "ΜΕΓΑΛΟΣ ΣΕΙΣΜΟΣ στην Κρήτη, ισχυρός σεισμός ΤΩΡΑ",
    "Harbour bridge closed 🚧😱 after crane collapse &amp; fire 👩‍🚒 1️⃣ https://t.co/x1 don't cross",
]
CHATTER = [f"{first}{last}" for first in ("ba", "ké", "мо", "λα", "ti", "zu") for last in "nrstlmkd"]

# All that comes to the driver. A table that joins these must not have a row for every post or word.
SAMPLES = {"sample_words", "describing_posts", "typical_texts"}
BY_TIME = {"post_minutes", "block_sizes", "event_ticks", "event_slots"}
COPIED = (
    SAMPLES
    | BY_TIME
    | {"frequency_histogram", "gamma_choice", "increases", "keyword_spellings", "event_authors"}
)
COPIED_BY_PAPER = COPIED | {"co_occurring_bigrams"}
COPIED_BY_DEFAULT = COPIED | {
    *("spell_sizes", "lifted_terms", "term_sizes", "usual_rates", "seed_pairs", "keyword_patterns", "voices"),
    *("group_terms", "group_spans", "merged_spans", "settled_bursts", "settled_spans", "story_spans"),
    "usual_habits",
}


def write_posts(file, hours, searched=""):
    """So many hours of chatter, with a burst in each script. Every post has the word that was `searched`."""
    draw, rows = random.Random(6), []

    def post(share, text):
        at = START + timedelta(seconds=round(share * hours * 3600))
        author = f"İz{draw.randrange(200)}"
        rows.append({"id": len(rows), "created_at": at, "text": f"{text} {searched}", "author": author})

    for _ in range(500):
        post(draw.random(), " ".join(draw.sample(CHATTER, 6)))
    for number, news in enumerate(NEWS):
        for _ in range(25):
            words = " ".join(word for word in news.split() if draw.random() < 0.85)
            text = f"RT @desk: {news}" if draw.random() < 0.2 else f"{words} {draw.choice(CHATTER)}"
            post(0.06 + number / 10 + draw.expovariate(100), text)
    post(0.5, "https://t.co/x2")
    post(0.5, " ".join(draw.choices(CHATTER, k=200)))
    with Engine() as engine:
        return write_parquet(engine, file, rows)


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    return write_posts(tmp_path_factory.mktemp("spark") / "week.parquet", hours=168)


def detect_on_both(posts, **settings):
    """The run on Spark, once it has been found to be DuckDB's."""
    here, there = Recording(posts, **settings), Recording(posts, session(), **settings)

    for expected, found in zip(here.steps, there.steps, strict=True):
        assert found == expected, expected[0]
    assert len(there.events) >= len(NEWS) - 1
    assert there.events == here.events
    assert there.event_posts == here.event_posts
    return there


def test_a_short_file_that_is_a_search_gives_the_same_tables(tmp_path):
    there = detect_on_both(write_posts(tmp_path / "search.parquet", hours=5, searched="#Ferry"))

    *_, search_terms = dict(there.steps)["search_terms"]
    assert list(search_terms) == [("ferry",)]


@pytest.mark.parametrize(
    ("settings", "copied"),
    [
        ({"time_zone": "Europe/Athens", "block": "6h"}, COPIED_BY_DEFAULT),
        ({"method": "paper"}, COPIED_BY_PAPER),
    ],
    ids=["default", "paper"],
)
def test_every_step_gives_the_same_table(week, settings, copied):
    there = detect_on_both(week, **settings)

    assert {"posts", "post_words", "keyword_counts", "members", "event_posts"} <= there.large
    assert {name.rstrip("_0123456789") for name in there.copied & dict(there.steps).keys()} == copied

    assert session().conf.get("spark.sql.session.timeZone") == "Asia/Tokyo"
    assert session().catalog.listTables() == []


def test_the_command_starts_spark_and_prints_the_same_events(week, tmp_path):
    arguments = ("detect", week, "--method", "paper", "--unigrams", "--format", "csv")
    options = ("--engine", "spark", "--master", "local[1]", "--spark-folder", tmp_path)
    here, there = run_cli(*arguments), run_cli(*arguments, *options, env=QUICK_START)

    assert there.returncode == 0, there.stderr
    assert there.stdout == here.stdout
    assert "Posts: 727 added" in there.stderr
    assert list(tmp_path.iterdir()) == []
