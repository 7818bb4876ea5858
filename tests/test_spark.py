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


@pytest.fixture(scope="module")
def posts(tmp_path_factory):
    """A week of chatter, with a burst in each script."""
    draw, rows = random.Random(6), []

    def post(hours, text):
        at = START + timedelta(seconds=round(hours * 3600))
        rows.append({"id": len(rows), "created_at": at, "text": text, "author": f"İz{draw.randrange(200)}"})

    for _ in range(500):
        post(draw.uniform(0, 168), " ".join(draw.sample(CHATTER, 6)))
    for number, news in enumerate(NEWS):
        for _ in range(25):
            words = " ".join(word for word in news.split() if draw.random() < 0.85)
            text = f"RT @desk: {news}" if draw.random() < 0.2 else f"{words} {draw.choice(CHATTER)}"
            post(10 + 17 * number + draw.expovariate(0.6), text)
    with Engine() as engine:
        return write_parquet(engine, tmp_path_factory.mktemp("spark") / "posts.parquet", rows)


@pytest.mark.parametrize(
    "settings", [{"time_zone": "Europe/Athens", "block": "6h"}, {"method": "paper"}], ids=["default", "paper"]
)
def test_every_step_gives_the_same_table(posts, settings):
    here, there = Recording(posts, **settings), Recording(posts, session(), **settings)

    for expected, found in zip(here.steps, there.steps, strict=True):
        assert found == expected, expected[0]
    assert len(there.events) >= len(NEWS) - 1
    assert there.events == here.events
    assert there.event_posts == here.event_posts

    # Only samples bring a post's id to the driver.
    assert {"new_posts", "post_words", "keyword_counts", "members", "event_posts"} <= there.large
    copied = {
        name for name, (columns, *_) in there.steps if name in there.copied and {"id", "post_id"} & {*columns}
    }
    assert copied == {"sample_words", "describing_posts"}

    assert session().conf.get("spark.sql.session.timeZone") == "Asia/Tokyo"
    assert session().catalog.listTables() == []


def test_the_command_starts_spark_and_prints_the_same_events(posts, tmp_path):
    arguments = ("detect", posts, "--method", "paper", "--unigrams", "--format", "csv")
    options = ("--engine", "spark", "--master", "local[1]", "--spark-folder", tmp_path)
    here, there = run_cli(*arguments), run_cli(*arguments, *options, env=QUICK_START)

    assert there.returncode == 0, there.stderr
    assert there.stdout == here.stdout
    assert "Posts: 725 added" in there.stderr
    assert list(tmp_path.iterdir()) == []
