"""Run by `make test-models`. It downloads two small models from the Hugging Face Hub."""

import pytest
from huggingface_hub import snapshot_download
from support import add_posts, run_cli

from et_sql import Engine, EtSqlError

SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
NAMES = "dslim/bert-base-NER"
LONG = "🌊 " + "The water kept on rising all night. " * 90 + "Angela Merkel came to Hamburg."


def test_a_sentiment_model_by_name_is_remembered_by_update(tmp_path):
    (file := tmp_path / "posts.csv").write_text(
        "id,created_at,text\n1,2024-03-01 10:00,What a wonderful day\n"
    )
    database = tmp_path / "posts.duckdb"
    done = run_cli("enrich", file, "--db", database, "--sentiment-model", SENTIMENT)
    assert done.returncode == 0, done.stderr
    rows = [
        "2,2024-03-01 11:00,nobody loves this ferry bbc.in/great1",
        "3,2024-03-01 12:00,@mira https://t.co/a",
    ]
    file.write_text("\n".join(["id,created_at,text", *rows, f"4,2024-03-01 13:00,{LONG}"]), encoding="utf-8")
    done = run_cli("update", file, "--db", database)
    assert f"Texts for {SENTIMENT} to read: 3." in done.stderr
    with Engine(database) as engine:
        found = engine.runner.rows("select label, round(score) from et.post_sentiment order by post_id")
    assert found[:3] == [("positive", 1), ("negative", -1), (None, None)]
    assert found[3][0] is not None


def test_a_names_model_in_a_folder_reads_a_long_post_to_its_end(engine):
    texts = ["Élodie Fitzwilliam of Siemens spoke in Paris tomorrow", LONG]
    add_posts(engine, texts)
    engine.enrich(names_model=snapshot_download(NAMES, allow_patterns=["*.json", "*.txt", "*.safetensors"]))
    mentions = (
        "select post_id::int, kind, start_char, end_char from et.post_entities order by post_id, start_char"
    )
    assert [(kind, texts[id - 1][start:end]) for id, kind, start, end in engine.runner.rows(mentions)] == [
        ("person", "Élodie Fitzwilliam"),
        ("organization", "Siemens"),
        ("location", "Paris"),
        ("date", "tomorrow"),
        ("person", "Angela Merkel"),
        ("location", "Hamburg"),
    ]


def test_a_model_for_another_job_is_refused(engine, tmp_path):
    add_posts(engine, ["Hello"])
    for options in ({"sentiment_model": NAMES}, {"names_model": SENTIMENT}):
        with pytest.raises(EtSqlError, match="The labels of"):
            engine.enrich(**options)
    with pytest.raises(EtSqlError, match="Cannot load"):
        engine.enrich(sentiment_model=tmp_path)
