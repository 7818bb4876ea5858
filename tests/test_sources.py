"""Each source's options are remembered, a file is followed when it changes, and a source can be taken out."""

import json
import os
from datetime import datetime
from functools import partial

import pytest
from post_files import jetstream, json_lines, stored, table, texts
from support import FIXTURES, call_cli

from et_sql import Engine, EtSqlError
from et_sql.loading.loader import load_part
from et_sql.loading.options import Counts

ROWS = [(str(day), f"2024-03-0{day} 09:00", None, f"day {day}") for day in range(1, 9)]
NEW_YORK = {"input_zone": "America/New_York"}


def hours(engine):
    return [hour for (hour,) in stored(engine, "hour(created_at)")]


def test_a_grown_file_and_a_folders_new_file_are_read_as_before(engine, tmp_path):
    file = table(tmp_path / "a.csv", ROWS[:2])
    engine.load(file, **NEW_YORK)
    assert engine.load(table(file, ROWS[:3])) == Counts(added=1, known=2)
    assert "Reading with --input-zone America/New_York, as before." in engine.observer.notes
    engine.load(table(tmp_path / "in/a.csv", ROWS[3:4]).parent, **NEW_YORK)
    engine.load(table(tmp_path / "in/b.parquet", ROWS[4:5]), table(tmp_path / "utc.parquet", ROWS[5:6]))
    assert hours(engine) == [9, 14, 14, 14, 14, 14]


def test_a_growing_file_keeps_the_date_order_that_it_showed(engine, tmp_path):
    file = table(tmp_path / "a.jsonl", [("1", "31/03/2024", None, "a")])
    load_part(engine.store, file, str(file), {})
    part = table(tmp_path / "part", [("2", "01/04/2024", None, "b")])
    load_part(engine.store, part, str(file), {}, after_line=1)
    assert stored(engine, "created_at") == [(datetime(2024, 3, 31),), (datetime(2024, 4, 1),)]
    with pytest.raises(EtSqlError, match="--date-order"):
        engine.load(table(file, [("3", "01/04/2024", None, "another file under that name")]))


@pytest.mark.parametrize("with_ids", [True, False])
def test_other_options_for_the_same_file_replace_its_posts(engine, tmp_path, with_ids):
    file = table(tmp_path / "a.csv", [(id if with_ids else None, *rest) for id, *rest in ROWS[:2]])
    engine.load(file)
    assert engine.load(file, **NEW_YORK) == (Counts(edited=2) if with_ids else Counts(added=2, deleted=2))
    assert hours(engine) == [14, 14]
    assert not with_ids or stored(engine, "id") == [("1",), ("2",)]


NINTH = ("9", "2024-03-09", None, "day 9")
CHANGES = {
    "corrected": ([*ROWS[:2], (*ROWS[2][:3], "mended"), *ROWS[4:7]], Counts(known=5, deleted=2, edited=1)),
    "last row deleted": (ROWS[:-1], Counts(known=7, deleted=1)),
    "thinned": ([*ROWS[1:4], *ROWS[5:]], Counts(known=6, deleted=2)),
    "deleted and grown": ([*ROWS[:4], *ROWS[5:], NINTH], Counts(added=1, known=7, deleted=1)),
    "moved on with nothing new": (ROWS[2:], Counts(known=6)),
    "a narrower window": (ROWS[2:-1], Counts(known=5)),
    "another search": ([*ROWS[:3], ("9", "2024-03-02", None, "x"), *ROWS[5:]], Counts(added=1, known=6)),
    "moved on": ([*ROWS[2:], NINTH], Counts(added=1, known=6)),
    "replaced": ([(*row[:3], "other") for row in ROWS], Counts(added=8)),
    "damaged": ([*ROWS[:7], ("8", "soon", None, "day 8")], Counts(known=7, rejected=1)),
    "renumbered": (
        [
            (str(number), *row[1:])
            for number, row in enumerate([*ROWS, (0, "2024-03-09", None, "day 9")][::-1], 1)
        ],
        Counts(added=1, known=8),
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_rewritten_table_loses_only_posts_that_were_deleted_from_it(engine, tmp_path, change):
    rows, counts = CHANGES[change]
    engine.load(table(tmp_path / "a.csv", ROWS))
    assert engine.load(table(tmp_path / "a.csv", rows)) == counts
    posts = stored(engine)
    assert len(posts) == len(ROWS) + counts.added - counts.deleted
    assert dict(posts)["3"] == ("mended" if counts.edited else "day 3")
    assert not engine.load(tmp_path / "a.csv").changed
    assert stored(engine) == posts


SHUT, FLOODED, FAIR, WON = "Bridge is shut", "Road is flooded", "The fair opens today", "Rovers won the cup"
LINK = " https://news.example/2024/03/01/local/"


@pytest.mark.parametrize(
    ("before", "after", "counts"),
    [
        ([SHUT, FLOODED], [FAIR, WON], Counts(added=2)),
        ([SHUT], [FLOODED], Counts(added=1)),
        ([f"{SHUT}{LINK}1"], [f"{WON}{LINK}2"], Counts(added=1)),
        (["Мост закрыт до утра"], ["Дорогу затопило"], Counts(added=1)),
        ([SHUT, FLOODED], [SHUT, FAIR, WON], Counts(added=2, known=1)),
        ([SHUT, FLOODED, FAIR], [SHUT, WON, FAIR], Counts(known=2, edited=1)),
        (["Brigde is shut"], [SHUT], Counts(edited=1)),
        ([SHUT, FLOODED], [f"{SHUT} until Monday", FLOODED.upper()], Counts(edited=2)),
        (["Brigde is shut"], [SHUT, FAIR, WON], Counts(added=2, edited=1)),
    ],
)
def test_the_texts_tell_a_correction_from_an_export_with_the_same_ids(
    engine, tmp_path, before, after, counts
):
    for said in (before, after):
        rows = [(id, "2024-03-01", "desk", text) for id, text in enumerate(said, 1)]
        loaded = engine.load(table(tmp_path / "a.csv", rows))
    assert loaded == counts
    assert texts(engine) == sorted(after if counts.edited else {*before, *after})


def test_a_corrected_column_of_the_users_shows(engine, tmp_path):
    for party in ("green", "red"):
        engine.load(table(tmp_path / "a.csv", [("2024-03-01", "hi", party)], ("date", "text", "party")))
        assert stored(engine, "extra ->> 'party'") == [(party,)]


def test_unload_takes_out_only_what_no_other_source_has(engine, tmp_path):
    first = table(tmp_path / "a.parquet", [*ROWS[:3], ("x", "soon", None, "rejected")])
    second = table(tmp_path / "in/b.parquet", ROWS[2:4])
    engine.load(first, second.parent, **NEW_YORK)
    assert engine.sources().project("parse_filename(name), posts").fetchall() == [
        ("in", 0),
        ("a.parquet", 3),
        ("b.parquet", 2),
    ]
    assert engine.unload(first) == Counts(deleted=2)
    assert (texts(engine), engine.runner.rows("from et.rejects")) == (["day 3", "day 4"], [])
    assert engine.unload(second.parent) == Counts(deleted=2)
    assert engine.sources().fetchall() == []
    engine.load(first)
    assert hours(engine) == [9, 9, 9]
    with pytest.raises(EtSqlError, match="No posts were loaded from"):
        engine.unload(second)


def test_small_files_that_are_read_together_are_sources_of_their_own(engine, tmp_path):
    files = [json_lines(tmp_path / f"{key}.jsonl", [jetstream(key, key)]) for key in "abc"]
    notice = json_lines(tmp_path / "notice.jsonl", [jetstream("c")])
    assert engine.load(*files, notice) == Counts(added=2, skipped=1, deleted=1)
    engine.unload(files[0], notice)
    assert texts(engine) == ["b"]
    assert engine.load(files[2]) == Counts(added=1)


def test_a_source_in_place_is_unloaded_and_its_table_stays(engine, tmp_path):
    engine.connection.execute(
        "create table t as from read_csv(?)", [str(table(tmp_path / "a.csv", ROWS[:2]))]
    )
    engine.use("t")
    engine.load(table(tmp_path / "b.csv", ROWS[1:3]))
    assert engine.sources().project("source_id, posts").fetchall() == [(0, 2), (1, 2)]
    engine.unload("t")
    assert texts(engine) == ["day 2", "day 3"]
    assert engine.runner.count("t") == 2


def test_a_folder_in_place_that_is_gone_can_be_unloaded(engine, tmp_path):
    file = table(tmp_path / "in/a.parquet", ROWS)
    engine.use(folder=file.parent)
    engine.enrich()
    file.unlink()
    assert engine.unload(file.parent) == Counts(deleted=8)
    assert engine.runner.rows("from et.post_sentiment") == []


def test_an_option_that_cannot_apply_is_refused(engine, tmp_path):
    file = table(tmp_path / "a.parquet", ROWS)
    for read in (partial(engine.load, file), partial(engine.use, folder=tmp_path), engine.update):
        with pytest.raises(EtSqlError, match="--encoding"):
            read(encoding="latin-1")


def test_the_commands_list_and_unload(tmp_path):
    file, db = table(tmp_path / "a.csv", ROWS), ("--db", tmp_path / "posts.duckdb")
    call_cli("load", file, "--input-zone", "Asia/Tokyo", *db)
    [source] = json.loads(call_cli("sources", "--format", "json", *db).stdout)
    assert (source["name"], source["posts"]) == (str(file), 8)
    assert "Asia/Tokyo" in str(source["options"])
    assert call_cli("unload", source["source_id"], *db).stdout == "8 posts taken out\n"
    assert "Name their files" in call_cli("update", "--input-zone", "UTC", *db).stderr


def test_a_frame_gets_its_results_whatever_its_ids_are(engine):
    frame = engine.connection.sql("""
        select id, date '2024-03-01' as day, said
        from (values (7, 'I love it'), (7, 'I hate it'), (null, 'so good'), (8, null)) as rows(id, said)
    """)
    engine.load(frame, text="said")
    engine.enrich()
    annotated = engine.annotate(frame)
    assert annotated.project("id, mood").fetchall() == [
        (7, "positive"),
        (7, "negative"),
        (None, "positive"),
        (8, None),
    ]
    ids = engine.connection.sql("select unnest([7.0::double, 9]) as id")
    assert engine.annotate(ids).project("id, post_id").fetchall() == [(7.0, "7"), (9.0, None)]


@pytest.mark.parametrize("name", ["feed.jsonl", "feed.csv"])
def test_watch_and_load_agree_on_a_growing_file_with_identical_rows(engine, tmp_path, name):
    rows = [(None, "31/03/2024 09:00", None, "again"), *[(None, "01/04/2024 09:00", None, "again")] * 3]
    file, db = tmp_path / "in" / name, tmp_path / "watched.duckdb"
    for size, options in ((2, ["--input-zone", "Asia/Tokyo"]), (4, [])):
        os.utime(table(file, rows[:size]), (size, size))
        assert call_cli("watch", file.parent, "--once", "--db", db, *options).returncode == 0
    engine.load(file, input_zone="Asia/Tokyo")
    with Engine(db) as watched:
        assert stored(watched, "*") == stored(engine, "*")
        assert watched.load(file) == Counts(known=4)


def test_a_one_off_command_gets_the_same_posts_with_fewer_records(engine):
    names = ("two_sheets", "mastodon_two_servers", "x_edited.jsonl", "jetstream_delete.jsonl", "comments.csv")
    files = [FIXTURES / "cases" / name for name in names]
    with Engine() as one_off:
        one_off.store.is_throwaway = True
        assert one_off.load(*files) == engine.load(*files)
        assert stored(one_off, "*") == stored(engine, "*")
        assert not one_off.runner.count("et.post_fingerprints")
