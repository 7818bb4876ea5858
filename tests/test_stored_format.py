"""A database that the first release wrote opens, whole, and goes on working."""

import lzma

import pytest
from arrivals import posts, write
from support import FIXTURES

from et_sql import Engine

ROWS = {
    "posts": 831,
    "rejects": 1,
    "events": 3,
    "stories": 3,
    "event_posts": 185,
    "keyword_index": 44,
    "duplicates": 142,
    "post_sentiment": 831,
    "post_entities": 332,
}
COLUMNS = """
select table_name, column_name, data_type from duckdb_columns()
where schema_name = 'et' order by table_name, column_index
"""


@pytest.fixture
def old(tmp_path):
    file = tmp_path / "old.duckdb"
    file.write_bytes(lzma.decompress((FIXTURES / "format_1.duckdb.xz").read_bytes()))
    with Engine(file) as engine:
        yield engine


def test_format_1_opens_whole(old):
    assert {name: len(old.query(f"from {name}")) for name in ROWS} == ROWS
    assert "Storm Maren" in old.show(1).project("title").fetchall()[0][0]
    assert len(old.query("from et.posts_of(1)")) == old.opinion(1).mood.posts == 118


def test_format_1_takes_new_posts_and_keeps_its_ids(old, tmp_path):
    old.update(write(tmp_path / "later.jsonl", posts(since="06T06")))
    assert old.events(search="landfall").project("event_id").fetchall() == [(1,)]
    assert len(old.events(search="cup final")) == 1
    assert len(old.query("from post_sentiment")) == len(old.query("from posts"))


def test_its_tables_are_those_of_a_new_database(old, engine):
    with engine.store.writing():
        assert old.runner.rows(COLUMNS) == engine.runner.rows(COLUMNS)
