from datetime import UTC, date, datetime, timedelta, timezone

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import add_posts

from et_sql import Engine
from et_sql.core.pipeline import Pipeline
from et_sql.errors import EtSqlError

POSTS = {
    "flood": {"text": "Flood warning for São Paulo https://t.co/fire", "author": "Ana", "lang": "en-GB"},
    "tag": {"text": "Stay safe #flood, everyone", "author": "bo"},
    "flooding": {"text": "Flooding and a FIRE drill today", "author": "Cy Lee", "is_repost": True},
    "phrase": {"text": "Warning:\nflood! Don’t drive. COVID-19 100% (really)", "author": "ana"},
    "mention": {"text": "@flood_watch @bo see https://bbc.co.uk/news ❤️nhs 😷"},
    "japanese": {"text": "東京で地震がありました", "lang": "ja"},
    "laugh": {"text": "hahaha it's fine; drop table posts -- :)", "created_at": None},
}
EVERY = " ".join(POSTS)


@pytest.fixture(scope="module")
def stored():
    with Engine() as engine:
        add_posts(engine, [{"id": name} | post for name, post in POSTS.items()])
        yield engine


def found(engine, query, **filters):
    return {id for id, *_ in engine.search(query, **filters).fetchall()}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("FLOOD", "flood tag phrase"),
        ("flood*", "flood tag flooding phrase mention"),
        ("#flood", "tag"),
        ("@bo", "mention"),
        ("@flood", ""),
        ("flood, warning", "flood phrase"),
        ("flood AND warning", "flood phrase"),
        ('"flood warning"', "flood"),
        ("“warning flood”", "phrase"),
        ('flood -"flood warning"', "tag phrase"),
        ("fire", "flooding"),
        ("bbc.co.uk", "mention"),
        ("fire OR safe -drill", "tag"),
        ("(safe OR drive) flood", "tag phrase"),
        ("safe or drive", ""),
        ("-flood -fire", "mention japanese laugh"),
        ("sao paulo", "flood"),
        ("SÃO", "flood"),
        ("don't covid-19 100%", "phrase"),
        ('"covid 19"', "phrase"),
        ("nhs 😷", "mention"),
        ("地震", "japanese"),
        ("ha", ""),
        (":)", "laugh"),
        ("f.ood", ""),
        ('it’s "fine; drop table"', "laugh"),
        ("from:@ANA", "flood phrase"),
        ('from:bo from:"cy lee"', "tag flooding"),
        ("from:bo OR fire", "tag flooding"),
        ("flood -from:ana", "tag"),
        ("flood* -is:retweet -lang:en", "tag phrase mention"),
        ("since:2024-03-01T00:02 until:2024-03-01T00:04", "tag flooding"),
        ("until:2024-03-01T01:02+01:00", "flood"),
        ("since:2024-03-02", ""),
        ("", EVERY),
    ],
)
def test_a_query_matches(stored, query, expected):
    assert found(stored, query) == set(expected.split())


def test_filters_can_be_given_beside_the_query(stored):
    assert found(stored, "flood*", authors=["@Bo", "Cy Lee"]) == {"tag", "flooding"}
    assert found(stored, "", authors="bo", since=date(2024, 3, 1)) == {"tag"}
    since = datetime(2024, 2, 29, 19, 2, tzinfo=timezone(timedelta(hours=-5)))
    assert found(stored, "", since=since, until=datetime(2024, 3, 1, 0, 3, tzinfo=UTC)) == {"tag"}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ('"flood warning', "not closed"),
        ("flood OR", "each side"),
        ("OR flood", "each side"),
        ("flood OR -fire", "side of an OR"),
        ("flood NOT fire", "-word"),
        ("(flood warning) OR fire", "alternatives"),
        ("-(flood OR fire)", "one by one"),
        ("since:03/04/2021", "not a time"),
        ("until:2021-02-30", "not a time"),
        ("from:", "nothing to look for"),
        ("flood filter:links", "not supported"),
        ("word " * 201, "200 words"),
    ],
)
def test_an_unclear_query_is_refused(stored, query, message):
    with pytest.raises(EtSqlError, match=message):
        stored.search(query)


def test_the_same_sql_works_as_a_table_macro(stored):
    sql = Pipeline(stored.store, {"query_sql": "wanted"}).render("matching_posts").sql
    stored.connection.execute(f"create temp macro find(wanted) as table\n{sql}")
    assert stored.connection.sql("select id from find('flood -warning')").fetchall() == [("tag",)]
    with pytest.raises(duckdb.Error, match="each side"):
        stored.connection.sql("from find('flood OR')").fetchall()


WORDS = ["a", "ab", "ba", "c"]
TEXTS = [[word for bit, word in enumerate(WORDS) if number >> bit & 1] for number in range(16)]


@pytest.fixture(scope="module")
def every_combination():
    with Engine() as engine:
        add_posts(engine, [", ".join(words) + "!" for words in TEXTS])
        yield engine


@settings(max_examples=15)
@given(
    clauses=st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3), max_size=3),
    excluded=st.lists(st.sampled_from(WORDS), max_size=2),
)
def test_a_query_means_what_its_logic_says(every_combination, clauses, excluded):
    query = " ".join([*(f"-{word}" for word in excluded), *map(" OR ".join, clauses)])
    assert found(every_combination, query) == {
        str(number)
        for number, words in enumerate(map(set, TEXTS), start=1)
        if words.isdisjoint(excluded) and all(words.intersection(clause) for clause in clauses)
    }
