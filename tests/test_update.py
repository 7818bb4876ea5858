"""The promises of `update`, as a user meets them."""

import json

import duckdb
import pytest
from arrivals import posts, write
from support import call_cli

from et_sql import Engine, EtSqlError, Settings


def ids(engine):
    """The event and story of each happening, by a word that only it has."""
    return {
        word: engine.runner.rows(
            "select event_id, story_id from et.event_post_details where contains(lower(text), $word) "
            "group by all order by count(*) desc limit 1",
            {"word": word},
        )
        for word in ("temple meads", "landfall", "river usk", "okafor")
    }


def table(engine, name):
    return engine.runner.rows(f"from et.{name} order by all")


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """Posts arrive in three parts: up to the middle of the storm, the days after, and a late day before."""
    folder = tmp_path_factory.mktemp("update")
    with Engine() as engine:
        engine.load(write(folder / "1.jsonl", posts(until="04") + posts("05", "05T17")))
        engine.detect(block="6h", stop_words=["referee"])
        engine.dedupe(Settings(duplicate_threshold=0.97))
        engine.enrich()
        steps = [(ids(engine), [])]
        for number, part in enumerate([posts("05T17"), posts("04", "05")]):
            changed = engine.update(write(folder / f"{number}.jsonl", part))
            changed = changed.project("event_id, posts_before").fetchall()
            steps.append((ids(engine), changed))
        yield engine, steps


def test_an_event_that_goes_on_keeps_its_id(story):
    _, [(first, _), (second, changed), (third, _)] = story
    [(storm, _)] = first["landfall"]
    assert second["landfall"][0][0] == third["landfall"][0][0] == storm
    assert second["okafor"] == third["okafor"] != []
    assert dict(changed)[storm] > 0
    assert dict(changed)[second["okafor"][0][0]] is None


def test_late_posts_make_an_event_with_an_id_that_was_never_used(story):
    _, [*earlier, (last, changed)] = story
    used = {id for found, _ in earlier for rows in found.values() for row in rows for id in row}
    [(strike, _)] = last["temple meads"]
    assert strike not in used
    assert (strike, None) in changed


def test_every_result_is_as_after_one_run_with_the_stored_settings(story, engine, tmp_path):
    updated, _ = story
    engine.load(write(tmp_path / "all.jsonl", posts()))
    engine.detect(updated.detection_settings())
    engine.dedupe(Settings(duplicate_threshold=0.97))
    engine.enrich()
    for name in ("posts", "duplicates", "post_sentiment"):
        assert table(updated, name) == table(engine, name)
    named = "select count(distinct post_id) from et.post_entities"
    assert updated.runner.value(named) == pytest.approx(engine.runner.value(named), rel=0.05)
    sizes = "select posts from et.events where not is_withdrawn order by started_at"
    assert [size for (size,) in updated.runner.rows(sizes)] == pytest.approx(
        [size for (size,) in engine.runner.rows(sizes)], rel=0.1
    )
    assert updated.detection_settings().stop_words == ("referee",)
    assert not updated.runner.rows("from et.keyword_index where contains(keyword, 'referee')")


def test_known_posts_change_nothing(story, tmp_path):
    engine, _ = story
    before = {name: table(engine, name) for name in ("events", "stories", "event_posts", "post_entities")}
    assert engine.update(write(tmp_path / "again.jsonl", posts("06", "07"))).fetchall() == []
    assert {name: table(engine, name) for name in before} == before


def test_a_table_that_has_grown_is_taken_in(tmp_path):
    connection = duckdb.connect()
    file = str(write(tmp_path / "all.jsonl", posts()))
    connection.execute("create table mine as from read_json(?) where day(created_at) < 6", [file])
    engine = Engine(connection)
    engine.use("mine")
    engine.detect(block="6h")
    [(storm, _)] = ids(engine)["landfall"]
    connection.execute("insert into mine from read_json(?) where day(created_at) >= 6", [file])
    engine.update()
    assert ids(engine)["landfall"][0][0] == storm
    assert ids(engine)["okafor"]
    assert (
        table(engine, "duplicates") == table(engine, "post_sentiment") == table(engine, "loaded_posts") == []
    )


def test_results_that_were_never_made_are_not_made(engine, tmp_path):
    engine.load(write(tmp_path / "1.jsonl", posts(until="04")))
    engine.dedupe()
    before = len(table(engine, "duplicates"))
    engine.update(write(tmp_path / "2.jsonl", posts("04", "05")))
    assert len(table(engine, "duplicates")) > before
    assert engine.detection_settings() is None


def test_a_failed_update_adds_no_posts(story, tmp_path, monkeypatch):
    engine, _ = story
    before = table(engine, "posts"), table(engine, "duplicates")
    monkeypatch.setattr("et_sql.warehouse.api.store_enrichment", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        engine.update(write(tmp_path / "1.jsonl", [posts()[0] | {"id": "new"}]))
    assert (table(engine, "posts"), table(engine, "duplicates")) == before


def test_the_command_prints_what_changed(tmp_path):
    first = call_cli("update", write(tmp_path / "1.jsonl", posts(until="06")), "--format", "json")
    assert {event["posts_before"] for event in json.loads(first.stdout)} == {None}
    assert "Up to date" in first.stderr


def test_there_must_be_something_to_update(engine):
    with pytest.raises(EtSqlError, match="Load some first"):
        engine.update()
