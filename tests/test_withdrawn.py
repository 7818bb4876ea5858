"""A withdrawn event is given only to someone who asks for it by its id."""

from typing import get_args

import duckdb
import pytest
from planted_events import plant
from support import add_posts, call_cli

from et_sql import Engine
from et_sql.core.layout import VIEWS
from et_sql.evidence.choices import Part
from et_sql.warehouse.exporting import RESULTS

FOUND = {11: {1: range(1, 9), 2: range(9, 29)}, 12: {3: range(29, 41)}}
STANDING = {"event_id": {1}, "story_id": {11}}
POSTS = [
    {
        "text": f"Crowds in Paris {('walking', 'driving')[number % 2]} #fair https://news.example/{number}",
        "author": f"user{number}",
        "is_repost": number % 4 == 0,
        "original_author": "desk",
        "extra": {"side": number % 2},
    }
    for number in range(40)
]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    file = tmp_path_factory.mktemp("withdrawn") / "results.duckdb"
    with Engine(file) as engine:
        add_posts(engine, POSTS)
        plant(engine, FOUND)
        engine.enrich()
        engine.query("""
            update events set is_withdrawn = event_id > 1;
            insert into alerts (alert_id) values (1), (2);
            insert into alert_posts values (1, '1', 1), (2, '9', 1);
            insert into merged_ids values (1000000002, 2)
        """)
        engine.edit(1, title="Mine")
    return file


@pytest.fixture
def engine(file):
    with Engine(file, read_only=True) as engine:
        yield engine


def assert_standing(rows):
    for column in STANDING.keys() & rows.columns:
        assert {id for (id,) in rows.project(column).fetchall()} - {None} == STANDING[column]


@pytest.mark.parametrize(
    "name",
    [*VIEWS, "topic('paris')", "search_events('paris')", "events_between(null, null)", "posts_of(11)"],
)
def test_views_and_macros_leave_it_out(engine, name):
    assert_standing(engine.query(f"from {name}"))


def test_exports_leave_it_out(engine, tmp_path):
    engine.export(tmp_path)
    for name in RESULTS:
        assert_standing(duckdb.read_parquet(str(tmp_path / f"{name}.parquet")))


@pytest.mark.parametrize(("id", "posts"), [(2, 20), (3, 12), (12, 12), (11, 8)])
def test_an_id_stands_for_withdrawn_events_only_if_it_has_no_others(engine, id, posts):
    facts = engine.show(id).project("posts, authors, place.name, is_withdrawn").fetchall()
    assert facts == [(posts, posts, "Paris", id != 11)]
    assert len(engine.show(id, "posts")) == len(engine.query(f"from posts_of({id})")) == posts
    assert engine.query(f"select sum(posts) from timeline_of({id})").fetchall() == [(posts,)]
    assert engine.opinion(id).mood.posts == posts
    assert all(len(engine.show(id, part)) for part in get_args(Part))


def test_it_is_marked_where_it_is_shown_and_ranks_last_after_an_edit(engine, file):
    assert "usual talk" in call_cli("show", 1_000_000_002, "--db", file).stdout
    assert "withdrawn" in call_cli("show", 2, "posts", "--db", file).stdout
    assert engine.events().project("event_id, rank").fetchall() == [(1, 1)]


def test_a_story_does_not_count_it(engine):
    assert engine.query("select posts, events from stories where story_id = 11").fetchall() == [(8, 1)]
