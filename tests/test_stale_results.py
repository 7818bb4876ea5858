"""However a post is deleted or edited, nothing that came of it is left."""

import lzma
import shutil

import pytest
from arrivals import posts, write
from post_files import json_lines, table
from support import FIXTURES, Heard

from et_sql import Engine
from et_sql.core.layout import TABLES

CHECKS = {"fingerprint_sums", "post_changes", "change_tally", "torn_alerts"}
TEXT = "I hate this awful horrible mess"


def rows_of(found):
    return [(str(post["id"]), post["created_at"], post["author"], post["text"]) for post in found]


ROWS = rows_of(posts(until="06"))


@pytest.fixture(scope="module", params=["loaded", "in place"])
def analysed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysed")
    file = table(folder / "posts.parquet", ROWS)
    with Engine(folder / "results.duckdb") as engine:
        if request.param == "loaded":
            engine.load(file)
        else:
            engine.connection.execute("create table t as from read_parquet(?)", [str(file)])
            engine.use("t")
        engine.detect()
        engine.dedupe()
        engine.enrich()
        engine.alerts()
    return folder


@pytest.fixture
def engine(analysed, tmp_path):
    table(analysed / "posts.parquet", ROWS)
    with Engine(shutil.copy(analysed / "results.duckdb", tmp_path), observer=Heard()) as copy:
        yield copy


def rewrite(engine, analysed, rows):
    """Let the source have these rows, and update."""
    file = table(analysed / "posts.parquet", rows)
    if not engine.store.settings("source"):
        return engine.update(file)
    engine.connection.execute("create or replace table t as from read_parquet(?)", [str(file)])
    return engine.update()


def ids(engine, sql):
    return {id for (id,) in engine.runner.rows(sql)}


def mentioned(engine):
    """The ids of posts in any result."""
    return {
        id
        for name, columns in engine.store.columns().items()
        for column in columns
        if name in TABLES and column.endswith(("post_id", "kept_id"))
        for id in ids(engine, f"select {column} from et.{name} where {column} is not null")
    }


def per_post(engine):
    return [engine.runner.rows(f"from et.{name} order by all") for name in ("post_sentiment", "duplicates")]


def assert_current(engine):
    assert mentioned(engine) <= ids(engine, "select id from et.posts")
    sizes = "select event_id, count(*) from et.event_posts group by all order by all"
    assert engine.runner.rows("select event_id, posts from et.events order by all") == engine.runner.rows(
        sizes
    )
    updated = per_post(engine)
    engine.dedupe()
    engine.enrich()
    assert per_post(engine) == updated


def test_deleted_and_edited_posts_leave_nothing_behind(engine, analysed):
    titles = {
        engine.runner.value(f"select title from et.{name}") for name in ("events order by rank", "alerts")
    }
    quoted = {row[0] for row in ROWS for title in titles if title.strip("“”….").lower() in row[3].lower()}
    kept = ids(engine, "select kept_id from et.duplicates order by all limit 5")
    named = "select post_id from et.post_entities semi join et.event_posts using (post_id) order by all"
    edited = next(id for (id,) in engine.runner.rows(named) if id not in quoted | kept)
    rows = [(*row[:3], TEXT) if row[0] == edited else row for row in ROWS[1:] if row[0] not in quoted | kept]
    assert quoted
    its_event = engine.runner.value("select event_id from et.event_posts where post_id = $id", {"id": edited})

    rewrite(engine, analysed, [ROWS[0], *rows])

    assert engine.runner.count("et.posts") == len(rows) + 1
    for name in ("events", "stories", "alerts"):
        assert ids(engine, f"select title from et.{name}").isdisjoint({*titles, None})
    assert edited not in ids(engine, "select post_id from et.post_entities")
    assert edited not in ids(engine, f"select post_id from et.posts_of({its_event})")
    assert edited in ids(engine, "select post_id from et.post_sentiment where label = 'negative'")
    assert_current(engine)


def test_a_delete_notice_takes_effect_as_it_is_loaded(engine, tmp_path):
    gone = engine.runner.value("select post_id from et.event_examples order by all")
    notice = {"delete": {"status": {"id": gone, "id_str": gone}}}
    assert engine.load(json_lines(tmp_path / "notice.jsonl", [notice])).deleted == 1
    assert gone not in mentioned(engine)
    assert_current(engine)


@pytest.mark.parametrize("analysed", ["loaded"], indirect=True)
def test_unloading_puts_the_results_back_as_they_were(engine, tmp_path):
    before = per_post(engine)
    engine.update(later := write(tmp_path / "later.jsonl", posts(since="06", until="07")))
    engine.unload(later)
    assert per_post(engine) == before
    assert_current(engine)
    engine.unload(*(id for id, *_ in engine.sources().fetchall()))
    assert not mentioned(engine)
    assert engine.runner.rows("from et.events") == []


def test_an_update_with_nothing_new_runs_no_job(engine, tmp_path):
    engine.update()
    assert set(engine.observer.steps) <= CHECKS
    engine.update(file := table(tmp_path / "again.csv", ROWS[:3]))
    engine.observer.steps.clear()
    engine.update(file)
    assert set(engine.observer.steps) <= CHECKS


def test_posts_that_are_changed_with_sql_are_noticed(engine):
    first, second = sorted(ids(engine, "select post_id from et.event_posts"))[:2]
    posts = "t" if engine.store.settings("source") else "et.posts"
    engine.connection.execute(f"delete from {posts} where id = ?", [first])
    engine.connection.execute(f"update {posts} set text = ? where id = ?", [TEXT, second])
    engine.update()
    assert first not in mentioned(engine)
    assert_current(engine)


@pytest.mark.parametrize("analysed", ["loaded"], indirect=True)
@pytest.mark.parametrize("column", ["text", "author"])
def test_an_edit_that_changes_no_count_is_noticed_too(engine, column):
    post = engine.runner.value("select post_id from et.event_examples order by all")
    engine.connection.execute(f"update et.posts set {column} = {column} || ' now' where id = ?", [post])
    engine.update()
    assert post in ids(engine, "select post_id from et.event_posts")
    assert_current(engine)


def test_views_say_how_much_of_an_event_they_cover(engine):
    event = engine.runner.value("select arg_max(event_id, posts) from et.event_entities")
    some = f"select post_id from et.event_posts where event_id = {event} order by all limit 10"
    for name in ("post_sentiment", "post_entities", "duplicate_index"):
        engine.runner.rows(f"delete from et.{name} where post_id not in ({some})")
    size = engine.runner.value(f"select posts from et.events where event_id = {event}")
    [(posts, unjudged, label, coverage)] = engine.runner.rows(
        f"select posts, unjudged, label, coverage from et.event_moods where event_id = {event}"
    )
    assert (posts, label, coverage) == (size, None, 10 / size)
    assert unjudged >= size - 10
    assert ids(engine, "select coverage from et.event_entities") == {coverage}
    assert ids(engine, f"select dedupe_coverage from et.event_highlights where event_id = {event}") == {
        coverage
    }
    assert engine.runner.count("et.event_moods") == engine.runner.count("et.events")


def test_a_source_that_was_edited_before_an_upgrade_is_judged_again(tmp_path):
    file = tmp_path / "news.duckdb"
    file.write_bytes(lzma.decompress((FIXTURES / "format_1_in_place.duckdb.xz").read_bytes()))
    with Engine(file) as old:
        first, second = sorted(ids(old, "select post_id from et.event_posts"))[:2]
        old.connection.execute("insert into et.post_sentiment values (?, 'positive', 1)", [second])
        old.connection.execute("delete from tweets where id = ?", [first])
        old.connection.execute("update tweets set text = ? where id = ?", [TEXT, second])
        old.update()
        assert first not in mentioned(old)
        assert old.runner.rows("select label from et.post_sentiment where post_id = $id", {"id": second}) == [
            ("negative",)
        ]
