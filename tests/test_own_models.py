import json

import pytest
from support import Heard, add_posts, call_cli

from et_sql import Engine, EtSqlError
from et_sql.enrichment.own_models import choice, readings

POSTS = [
    "Qué día tan bueno en Sevilla",
    "Qué día tan malo",
    "Qué día tan malo",
    "I love this wonderful song",
    "",
]
SPANISH = ["positive", "negative", "negative", None, None]
BUILT_IN = [None, None, None, "positive", None]


def spanish(texts):
    return [("positive", 0.9) if "bueno" in text else "NEG" if "malo" in text else None for text in texts]


def cities(texts):
    return [
        [(text.find(" Sevilla"), len(text), "LOC"), (0, 3, "MISC")] * ("Sevilla" in text) for text in texts
    ]


class Counting:
    """A model that keeps what it reads, and fails at one text."""

    def __init__(self, fail_at=None):
        self.read, self.fail_at = [], fail_at

    def __call__(self, texts):
        if len(self.read) == self.fail_at:
            raise MemoryError
        self.read += texts
        return spanish(texts)


def labels(engine):
    return [label for (label,) in engine.runner.rows("select label from et.post_sentiment order by post_id")]


@pytest.fixture
def posts(engine):
    add_posts(engine, POSTS)
    return engine


def test_functions_fill_the_same_tables(posts):
    found = posts.enrich(sentiment_model=spanish, names_model=cities)
    assert found.project("label, score").fetchall() == list(
        zip(SPANISH, [0.9, -1, -1, None, None], strict=True)
    )
    mentions = "select post_id, kind, start_char, end_char, round(lat) from et.post_entities"
    assert posts.runner.rows(mentions) == [("1", "location", 21, 28, 37)]


def test_a_model_is_remembered_and_reads_each_text_once(posts):
    posts.enrich(sentiment_model=(model := Counting()))
    add_posts(posts, [{"id": "6", "text": POSTS[0]}, {"id": "7", "text": "Muy malo"}])
    posts.update()
    assert labels(posts) == [*SPANISH, "positive", "negative"]
    assert sorted(model.read) == sorted({*POSTS, "Muy malo"} - {""})
    posts.enrich(sentiment_model="built-in", again=False)
    assert labels(posts)[:5] == BUILT_IN
    assert posts.runner.count("et.model_readings") == 0


def test_an_interrupted_run_keeps_the_old_results_and_goes_on(monkeypatch):
    monkeypatch.setattr(readings, "BATCH", 1)
    with Engine(observer=(heard := Heard())) as engine:
        add_posts(engine, POSTS)
        engine.enrich()
        with pytest.raises(EtSqlError, match="failed: MemoryError"):
            engine.enrich(sentiment_model=Counting(fail_at=2))
        assert labels(engine) == BUILT_IN
        assert any(status.startswith("Sentiment: 2 of 3 texts") for status in heard.statuses)
        engine.enrich(sentiment_model=(model := Counting()))
        assert (len(model.read), labels(engine)) == (1, SPANISH)
        engine.enrich()
        assert len(model.read) == 4


def test_a_model_can_be_kept_to_the_posts_of_events(posts):
    with pytest.raises(EtSqlError, match="limits a model of your own"):
        posts.enrich(events_only=True)
    with pytest.raises(EtSqlError, match="needs events"):
        posts.enrich(sentiment_model=spanish, events_only=True)
    posts.detect()
    posts.runner.rows("insert into et.event_posts (event_id, post_id) values (1, '1')")
    posts.enrich(sentiment_model=spanish, events_only=True)
    assert labels(posts) == ["positive", None, None, "positive", None]
    posts.runner.rows("insert into et.event_posts (event_id, post_id) values (1, '2')")
    posts.enrich_new()
    assert labels(posts) == ["positive", "negative", "negative", "positive", None]


@pytest.mark.parametrize(
    ("job", "answer", "message"),
    [
        ("sentiment", ["happy"] * 3, "positive, neutral or negative"),
        ("sentiment", [("negative", 0.9)] * 3, "fit its label"),
        ("sentiment", [0.5] * 3, "answered 0.5"),
        ("sentiment", ["positive"], "1 answers to 3 texts"),
        ("names", [[(0, 999, "PER")]] * 3, "within its text"),
    ],
)
def test_a_wrong_answer_is_refused(posts, job, answer, message):
    with pytest.raises(EtSqlError, match=message):
        posts.enrich(**{f"{job}_model": lambda _: answer})
    assert labels(posts) == []


def test_another_process_finds_a_function_by_its_name(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "gloomy.py").write_text("def judge(texts):\n    return ['negative'] * len(texts)\n")
    (file := tmp_path / "posts.csv").write_text("id,text\n1,Hola\n")
    database = tmp_path / "posts.duckdb"
    assert call_cli("enrich", file, "--db", database, "--sentiment-model", "gloomy:judge").returncode == 0
    monkeypatch.setattr(choice, "_readers", {})
    file.write_text("id,text\n2,Bonjour\n")
    found = json.loads(call_cli("enrich", file, "--db", database, "--format", "json").stdout)
    assert [post["label"] for post in found] == ["negative", "negative"]


@pytest.mark.parametrize(
    ("model", "message"), [("os.path:commonprefix", "`texts`"), ("nowhere:judge", "import")]
)
def test_a_name_that_is_no_model_is_refused(posts, model, message):
    with pytest.raises(EtSqlError, match=message):
        posts.enrich(sentiment_model=model)


def test_a_function_that_cannot_be_found_again_is_asked_for(posts, monkeypatch):
    posts.enrich(sentiment_model=lambda texts: spanish(texts))
    monkeypatch.setattr(choice, "_readers", {})
    assert len(posts.enrich_new()) == len(POSTS)
    add_posts(posts, [{"id": "6", "text": "Muy malo"}])
    with pytest.raises(EtSqlError, match="Give it again"):
        posts.enrich_new()
