"""Which records are one post, and which id it has, however they arrive."""

import json
import lzma
from collections import Counter
from contextlib import contextmanager

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from post_files import jetstream, json_lines, status, stored, table, texts, tweet
from support import FIXTURES, call_cli

from et_sql import Engine
from et_sql.loading.loader import load_part
from et_sql.loading.options import Counts

DAY, NEXT_DAY = "2024-03-01", "2024-03-02"
ROWS = st.tuples(
    st.sampled_from([None, "1", "2", "1234567890123450000"]),
    st.sampled_from([DAY, NEXT_DAY]),
    st.sampled_from([None, "ann", "bob"]),
    st.sampled_from(["flood", "fire"]),
)
# Each record of a platform, the post that it is about, and its version. A notice has no text.
PLATFORMS = [
    ("x", tweet(101, "three hurt"), "bridge", 1, "three hurt"),
    ("x", tweet(102, "two hurt", [101]), "bridge", 2, "two hurt"),
    ("x", tweet(103, "none hurt", [101, 102]), "bridge", 3, "none hurt"),
    ("mastodon", status(201, "the ferry is late"), "ferry", 1, "the ferry is late"),
    ("mastodon", status(202, "the ferry is late", uri=201), "ferry", 1, "the ferry is late"),
    ("mastodon", status(201, "it left", edited_at="2024-03-01T11:00:00Z"), "ferry", 2, "it left"),
    ("mastodon", status(203, "secret", visibility="direct"), "secret", 1, None),
    ("bluesky", jetstream("a", "regret"), "regret", 1, "regret"),
    ("bluesky", jetstream("a"), "regret", 2, None),
    ("bluesky", jetstream("b", "stays"), "stays", 1, "stays"),
]


@contextmanager
def undone(engine):
    engine.connection.begin()
    try:
        yield engine
    finally:
        engine.connection.rollback()


@pytest.fixture
def engine(installed):
    with undone(installed):
        yield installed


def split(records, random):
    """Up to three parts in any order, which may overlap."""
    parts = [[], [], []]
    for record in records:
        for part in random.sample(parts, random.choice([1, 1, 2])):
            part.insert(random.randint(0, len(part)), record)
    return [part for part in parts if part]


def load_in_turn(engine, files, random):
    """No post changes its id on the way, and loading it all again changes nothing."""
    ids = {}
    for batch in [files] if random.random() < 0.3 else [[file] for file in files]:
        engine.load(*batch)
        for id, *post in stored(engine, "id, created_at, author, text"):
            assert ids.setdefault(id, post)[:2] == post[:2]
    posts = stored(engine, "*")
    assert engine.load(*files).added == 0
    assert stored(engine, "*") == posts
    assert len({id for id, *_ in posts}) == len(posts)


@settings(max_examples=12)
@given(st.lists(ROWS, min_size=1, max_size=12, unique=True), st.randoms(use_true_random=False))
def test_rows_give_the_same_posts_in_any_split_and_order(installed, tmp_path_factory, rows, random):
    folder = tmp_path_factory.mktemp("rows")
    files = [
        table(folder / f"{number}.{random.choice(['csv', 'jsonl', 'parquet'])}", part)
        for number, part in enumerate(split(rows, random))
    ]
    with undone(installed) as engine:
        load_in_turn(engine, files, random)
        found = stored(
            engine,
            "nullif(split_part(id, '-', 1), if(id[1] = 'g', id, '')), created_at::date::text, author, text",
        )
    assert Counter(found) == Counter(rows)


@settings(max_examples=10)
@given(st.lists(st.sampled_from(PLATFORMS), min_size=3, unique_by=id), st.randoms(use_true_random=False))
def test_notices_and_edits_hold_in_any_split_and_order(installed, tmp_path_factory, chosen, random):
    folder = tmp_path_factory.mktemp("platforms")
    files = [
        json_lines(folder / f"{platform}{number}.jsonl", part)
        for platform in ("x", "mastodon", "bluesky")
        for number, part in enumerate(split([item[1] for item in chosen if item[0] == platform], random))
    ]
    latest = {post: text for _, _, post, _, text in sorted(chosen, key=lambda item: item[3])}
    with undone(installed) as engine:
        load_in_turn(engine, random.sample(files, len(files)), random)
        assert texts(engine) == sorted(filter(None, latest.values()))


@settings(max_examples=5)
@given(st.lists(ROWS, min_size=3, max_size=12, unique=True), st.randoms(use_true_random=False))
def test_in_place_no_later_file_changes_an_id(installed, tmp_path_factory, rows, random):
    folder, posts = tmp_path_factory.mktemp("in_place"), set()
    with undone(installed) as engine:
        for number, part in enumerate(split(rows, random)):
            table(folder / f"{9 - number}.parquet", part)
            engine.use(folder=folder)
            before, posts = posts, set(stored(engine, "id, created_at, author, text"))
            assert before <= posts
    assert len({id for id, *_ in posts}) == len(posts) == len(rows)


def test_in_place_an_id_stays_with_its_post_before_and_after_a_refresh(engine, tmp_path):
    old = table(tmp_path / "b.parquet", [("1", NEXT_DAY, None, "lovely")])
    engine.use(folder=tmp_path)
    table(tmp_path / "a.parquet", [("1", DAY, None, "awful")])
    [(kept, text), later] = stored(engine)
    assert (kept, text) == ("1", "lovely")
    assert engine.refresh() == Counts(added=1, known=1)
    old.unlink()
    assert stored(engine) == [later]
    assert engine.refresh() == Counts(known=1, deleted=1)
    assert stored(engine) == [later]


def test_in_place_a_platforms_word_holds_too(engine, tmp_path):
    records = [record for platform, record, *_ in PLATFORMS if platform == "mastodon"]
    engine.connection.execute(
        "create table t as from read_json(?)", [str(json_lines(tmp_path / "a", records[1:]))]
    )
    engine.connection.execute("delete from t where id = '201'")
    assert engine.use("t") == Counts(added=1, private=1)
    engine.connection.execute("insert into t from read_json(?)", [str(tmp_path / "a")])
    assert stored(engine) == [("202", "it left")]

    engine.connection.execute(
        "create table u as from read_json(?)",
        [str(json_lines(tmp_path / "b", [item[1] for item in PLATFORMS[:2]]))],
    )
    engine.use("u")
    assert stored(engine) == [("102", "two hurt")]
    assert engine.load(json_lines(tmp_path / "c.jsonl", [PLATFORMS[2][1]])) == Counts(added=1, edited=1)
    assert stored(engine) == [("103", "none hurt")]


def test_a_part_of_a_growing_file_counts_on_from_identical_rows(installed, tmp_path):
    row = (None, DAY, None, "again")
    file = table(tmp_path / "a.jsonl", [row] * 3)
    with undone(installed) as engine:
        engine.load(file)
        loaded = stored(engine)
    with undone(installed) as engine:
        for line in range(3):
            load_part(engine.store, table(tmp_path / "part", [row]), str(file), {}, after_line=line)
        assert stored(engine) == loaded
        assert engine.load(file) == Counts(known=3)


def test_an_edit_keeps_its_id_and_an_old_copy_does_not_come_back(engine, tmp_path):
    sheet = table(tmp_path / "a.csv", [("201", f"{DAY} 10:00", "ann", "the ferry is late")])
    engine.load(sheet, json_lines(tmp_path / "b.jsonl", [status(201, "the ferry is late")]))
    edit = status(202, "it left", uri=201, edited_at="2024-03-01T11:00:00Z")
    assert engine.load(json_lines(tmp_path / "c.jsonl", [edit])) == Counts(edited=1)
    assert engine.load(sheet, tmp_path / "b.jsonl") == Counts(known=2)
    assert stored(engine) == [("201", "it left")]


def test_a_later_copy_brings_what_the_first_lacked(engine, tmp_path):
    columns, row = ("id", "created_at", "text", "likes"), ("1", DAY, "flood")
    engine.load(table(tmp_path / "a.csv", [(*row, "5")], columns))
    assert engine.load(table(tmp_path / "b.csv", [(*row, "9")], columns)) == Counts(known=1)
    assert engine.load(tmp_path / "a.csv") == Counts(known=1)
    assert stored(engine, "likes") == [(9,)]


def test_private_posts_are_counted_and_left_out_unless_asked_for(tmp_path):
    file = json_lines(tmp_path / "a.jsonl", [status(1, "secret", visibility="private")])
    assert json.loads(call_cli("load", file, "--format", "json").stdout) == vars(Counts(private=1))
    assert call_cli("load", file, "--include-private").stdout.startswith("1 added")


@pytest.fixture
def upgraded(tmp_path):
    """A database of format 1, whose posts are those that are given."""
    file = tmp_path / "old.duckdb"
    file.write_bytes(lzma.decompress((FIXTURES / "format_1.duckdb.xz").read_bytes()))

    def with_posts(*rows):
        with duckdb.connect(file) as connection:
            connection.execute("delete from et.posts")
            connection.executemany(
                "insert into et.posts (id, created_at, author, text) values (?, ?, ?, ?)", rows
            )
            connection.execute("delete from et.settings; delete from et.post_sentiment")
        return Engine(file)

    return with_posts


def test_posts_of_format_1_keep_their_ids_though_their_files_are_now_read_better(upgraded, tmp_path):
    old = [
        ("1", DAY, None, "flood"),
        ("100064881234", DAY, "ann", "a comment, under its parent's id"),
        ("201", f"{DAY} 10:00", "ann", "RE: a link, and the bridge"),
        ("g0123456789abcdef", DAY, None, "no author was found"),
    ]
    rows = [
        ("1", DAY, None, "flood"),
        ("1", DAY, None, "was lost"),
        ("9001", *old[1][1:]),
        (None, DAY, "bob", old[3][3]),
    ]
    files = table(tmp_path / "a.csv", rows), json_lines(tmp_path / "b.jsonl", [status(201, "the bridge")])
    with upgraded(*old) as engine:
        assert (engine.load(*files).added, engine.load(*files).added) == (1, 0)
        assert [id for id, text in stored(engine) if text != "was lost"] == [id for id, *_ in old]
        assert engine.unload(*files) == Counts(deleted=5)


@pytest.mark.parametrize(
    ("old", "row"),
    [
        (("g0123456789abcdef", "1976-05-31 15:03:30", None, "flood"), (None, "202403010900", None, "flood")),
        (("g0123456789abcdef", "2015-03-24 09:00", None, "flood"), (None, "24-03-15 09:00", None, "flood")),
        (("7", "1976-05-31 15:03:30", None, "flood"), ("7", "202403010900", None, "flood")),
        (("1|7", "2024-03-01 09:00", None, "a caption"), ("1|7", "2024-03-01 09:00", "ann", "flood")),
    ],
)
def test_a_post_that_format_1_misread_is_mended_under_its_id(upgraded, tmp_path, old, row):
    with upgraded(old) as engine:
        file = table(tmp_path / "a.csv", [row])
        assert engine.load(file, date_order="ymd").added == 0
        assert not engine.load(file).changed
        assert engine.runner.rows("select id, year(created_at), text from et.posts") == [
            (old[0], 2024, "flood")
        ]


def test_private_posts_of_format_1_go_when_their_file_is_read_again(upgraded, tmp_path):
    with upgraded(("1", f"{DAY} 10:00", "ann", "secret"), ("2", DAY, "ann", "open")) as engine:
        engine.load(json_lines(tmp_path / "a.jsonl", [status(1, "secret", visibility="direct")]))
        assert texts(engine) == ["open"]
        assert engine.unload("unknown") == Counts(deleted=1)
