"""`edit`: corrections show everywhere, can be undone, and follow their posts."""

import json
from contextlib import suppress

import pytest
from arrivals import posts, write
from hypothesis import given, settings
from hypothesis import strategies as st
from planted_events import plant, snapshot
from support import add_posts, call_cli

from et_sql import Engine, EtSqlError

FOUND = {11: {1: range(1, 41), 2: range(41, 61)}, 12: {3: range(61, 76)}, 13: {4: range(76, 86)}}


def with_events(engine):
    add_posts(engine, [{"text": f"post {number}", "author": f"user{number % 50}"} for number in range(100)])
    plant(engine, FOUND)
    return engine


@pytest.fixture
def found(engine):
    return with_events(engine)


def rows(engine, columns, table="events"):
    return engine.query(f"select {columns} from {table} order by rank").fetchall()


def test_a_title_shows_in_the_event_and_in_the_story_that_it_leads(found):
    found.edit(1, title="  Fire at\nthe harbour ")
    found.edit(3, short_title="Cup final")
    assert rows(found, "title, short_title", "stories") == [
        ("Fire at the harbour", "Fire at the harbour"),
        ("Headline 3", "Cup final"),
        ("Headline 4", "label 4"),
    ]
    assert found.events(search="harbour").project("event_id").fetchall() == [(1,)]
    found.edit(11, title="A bad night")
    assert found.show(11).project("title, is_edited").fetchall() == [("A bad night", True)]
    assert len(found.events(search="bad night")) == 2


def test_a_hidden_event_is_in_no_result_and_names_no_story(found):
    found.edit(1, hide=True)
    assert rows(found, "event_id, rank") == [(2, 1), (3, 2), (4, 3)]
    assert rows(found, "title, posts, events", "stories")[0] == ("Headline 2", 20, 1)
    assert len(found.query("from event_post_details")) == 45
    assert len(found.query("from posts")) == 100
    with pytest.raises(EtSqlError, match=r"1 is hidden\. `edit --undo --number 1`"):
        found.show(1)


def test_merged_events_are_one_and_the_old_ids_lead_to_it(found):
    found.edit(3, merge_into=2)
    assert rows(found, "event_id, story_id, title, posts, authors, first_post_id, keywords")[1] == (
        *(2, 11, "Headline 2", 35, 35, "41"),
        ["word2", "shared", "word3"],
    )
    assert (found.current_id(3), found.current_id(12)) == (2, 11)
    assert len(found.query("from et.posts_of(3)")) == 35
    assert found.query("select sum(posts) from et.timeline_of(2)").fetchall() == [(35,)]


def test_stories_merge_and_an_event_moves_to_another(found):
    found.edit(13, merge_into=12)
    found.edit(2, merge_into=13)
    assert rows(found, "story_id, posts, events", "stories") == [(12, 45, 3), (11, 40, 1)]


def test_edits_follow_their_posts_to_new_ids(found):
    found.edit(1, title="Fire")
    found.edit(2, hide=True)
    found.edit(4, merge_into=3)
    plant(
        found,
        {21: {1: range(77, 90), 2: range(41, 50), 3: range(50, 62)}, 22: {4: range(5, 41), 5: range(62, 75)}},
    )
    assert rows(found, "event_id, title, posts") == [(4, "Fire", 36), (5, "Headline 5", 26)]


def test_an_edit_waits_while_its_posts_are_a_small_part_of_another_event(found):
    found.edit(4, hide=True)
    plant(found, {21: {1: range(1, 86)}})
    assert rows(found, "posts") == [(85,)]
    assert "Edit 1 is not in force" in found.observer.notes[-1]
    plant(found, FOUND)
    assert rows(found, "event_id") == [(1,), (2,), (3,)]


@pytest.mark.parametrize("ids_are_kept", [True, False])
def test_an_edit_stays_with_an_event_that_grows(found, ids_are_kept):
    found.edit(4, title="Quake")
    add_posts(found, [{"id": str(n), "text": "more", "created_at": "2024-03-02"} for n in range(101, 301)])
    plant(found, FOUND | {13: {4: [*range(76, 86), *range(101, 301)]}}, ids_are_kept=ids_are_kept)
    assert rows(found, "title, posts")[0] == ("Quake", 210)


def test_a_merge_that_the_method_has_made_itself_is_kept_for_later(found):
    found.edit(4, merge_into=1)
    plant(found, {21: {7: [*range(1, 41), *range(76, 86)]}})
    assert found.edit().project("ids, into_id").fetchall() == [([7], 7)]
    plant(found, FOUND)
    assert rows(found, "event_id, posts")[0] == (1, 50)


def test_any_edit_can_be_undone_and_the_later_ones_stay(found):
    found.edit(3, merge_into=1)
    found.edit(1, title="Both")
    found.edit(4, hide=True)
    found.edit(3, undo=True)
    assert rows(found, "title, posts") == [("Both", 40), ("Headline 2", 20), ("Headline 3", 15)]
    found.edit(undo=True, number=2)
    found.edit(undo=True)
    assert rows(found, "title") == [(f"Headline {id}",) for id in (1, 2, 3, 4)]


_IDS = st.sampled_from([1, 2, 3, 4, 11, 12, 13])
_CHANGES = st.sampled_from([{"title": "Mine"}, {"hide": True}]) | st.fixed_dictionaries({"merge_into": _IDS})


@settings(max_examples=8)
@given(st.lists(st.tuples(_IDS, _CHANGES), min_size=2, max_size=4))
def test_edits_keep_the_tables_consistent_survive_the_same_run_and_undo_whole(edits):
    with Engine() as engine:
        before = snapshot(with_events(engine))
        for id, change in edits:
            with suppress(EtSqlError):
                engine.edit(id, **change)
        edited = snapshot(engine)
        totals = [
            f"(select coalesce(sum(posts), 0) from {name})"
            for name in ("events", "stories", "event_timeline")
        ]
        assert set(*engine.query(f"select {', '.join(totals)}").fetchall()) == {len(edited["event_posts"])}
        plant(engine, FOUND)
        assert snapshot(engine) == edited
        while len(engine.edit()):
            engine.edit(undo=True)
        assert snapshot(engine) == before


@pytest.mark.parametrize(
    ("id", "options", "message"),
    [
        (1, {}, "Say what to do"),
        (None, {"hide": True}, "Give the id"),
        (99, {"hide": True}, "no event or story 99"),
        (1, {"title": " "}, "needs some words"),
        (1, {"title": "A", "hide": True}, "one correction at a time"),
        (1, {"merge_into": 1}, "1 is event 1 already"),
        (1, {"merge_into": 11}, "1 is in story 11 already"),
        (12, {"merge_into": 1}, "The story of 1 is 11"),
        (1, {"undo": True}, "no correction of 1"),
        (1, {"hide": True, "number": 1}, "with --undo"),
    ],
)
def test_a_wrong_edit_is_explained(found, id, options, message):
    with pytest.raises(EtSqlError, match=message):
        found.edit(id, **options)


def test_edits_are_neither_lost_nor_moved_to_another_source(engine):
    source_rows = "select range as id, date '2024-03-01' as day, $word || range as text from range(100)"
    for name in "ab":
        engine.query(f"create table main.{name} as {source_rows}", word=name)
    engine.use("a")
    plant(engine, FOUND)
    edits, before = engine.edit(1, title="Mine").fetchall(), snapshot(engine)
    for source in ({"table": "b"}, {"sql": "select * from a where length(text) > 1"}):
        with pytest.raises(EtSqlError, match="edit --undo"):
            engine.update(**source)
    assert (engine.edit().fetchall(), snapshot(engine)) == (edits, before)
    engine.edit(undo=True)
    engine.use("b")
    plant(engine, FOUND)
    engine.edit(1, title="Mine")
    engine.unload("b")
    engine.use("a")
    plant(engine, FOUND)
    assert engine.edit().project("title, ids").fetchall() == [("Mine", [])]
    assert snapshot(engine)["events"][0][3] == "Headline 1"


def test_the_command_s_edits_outlast_update_and_detect_and_are_exported(tmp_path):
    db = ("--db", tmp_path / "news.duckdb")

    def found(search):
        return json.loads(call_cli("events", "--search", search, "--format", "json", *db).stdout)

    call_cli("detect", write(tmp_path / "first.jsonl", posts(until="06T06")), *db)
    storm = found("landfall")[0]
    assert (
        'is called "Maren [/b]"' in call_cli("edit", storm["event_id"], "--title", "Maren [/b]", *db).stdout
    )
    call_cli("update", write(tmp_path / "later.jsonl", posts(since="06T06")), *db)
    assert found("landfall")[0]["title"] == "Maren [/b]"
    call_cli("edit", found("cup final")[0]["event_id"], "--hide", *db)
    call_cli("detect", "--block", "3h", *db)
    call_cli("export", tmp_path / "events.csv", *db)
    exported = (tmp_path / "events.csv").read_text()
    assert "Maren [/b]" in exported
    assert "cup final" not in exported
    assert "is hidden" in call_cli("edit", *db).stdout
    assert "Took back edit 2" in call_cli("edit", "--undo", *db).stdout
    assert found("cup final")
