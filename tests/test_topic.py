import csv
import json

import pytest
from support import add_posts, call_cli

from et_sql import Engine, EtSqlError
from et_sql.topics.services import service_queries

GRIM = "Terrible flood in Paris has destroyed homes, what a horrible tragedy"
POSTS = [
    {"text": GRIM, "author": "ana"},
    {"text": f"{GRIM} https://t.co/a #sad", "author": "bo", "is_repost": True},
    {"text": f"{GRIM} via @ana", "author": "cy", "is_repost": True},
    {"text": "So happy and grateful to the wonderful flood volunteers in Paris!", "author": "bo", "likes": 9},
    {"text": "Barack Obama is scheduled to discuss the flood in London tomorrow", "author": "cy"},
    {"text": "=1+1 flood [/b] \x1b[31m", "author": "di"},
    {"text": "I love this wonderful song", "author": "ana"},
]


@pytest.fixture(scope="module")
def raw(tmp_path_factory):
    """A database with posts and nothing else."""
    path = tmp_path_factory.mktemp("topic") / "posts.duckdb"
    with Engine(path) as engine:
        add_posts(engine, POSTS)
    return path


@pytest.fixture(scope="module")
def prepared():
    with Engine() as engine:
        add_posts(engine, POSTS)
        engine.dedupe()
        engine.enrich()
        yield engine


@pytest.mark.parametrize(
    "query", ["CAFE", "café OR москва", "kelvin -cafe", "istanbul", "caf* from:ana", "ab OR cafe", "-cafe"]
)
def test_the_quick_look_before_matching_loses_no_post(engine, query):
    texts = ["Café", "cafe\u0301 shut", "CAFE", "МОСКВА", "\u212aelvin", "İstanbul", "ab", "cafeteria"]
    add_posts(engine, [{"text": text, "author": "ana"} for text in texts])
    assert engine.topic(query).matches == len(engine.search(query)) > 0


def topic(*arguments):
    done = call_cli("topic", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def ids(posts):
    return [post.id for post in posts]


def test_repeats_are_folded_and_posts_grouped(prepared):
    answer = prepared.topic("flood")
    assert (answer.matches, answer.posts_read, answer.mood.posts) == (6, 6, 4)
    assert [(post.id, post.repeats) for post in answer.posts] == [("6", 0), ("5", 0), ("4", 0), ("1", 2)]
    assert [(group.kind, group.name, ids(group.posts)) for group in answer.groups] == [
        ("person", "Barack Obama", ["5"]),
        ("location", "Paris", ["4", "1"]),
        ("location", "London", ["5"]),
        ("date", "2024-03-02", ["5"]),
    ]
    paris = answer.groups[1].mood
    assert (paris.posts, paris.positive, paris.negative) == (2, 1, 1)
    assert [(post.id, post.reposts) for post in answer.most_reposted] == [("1", 2)]


@pytest.mark.parametrize(("order", "first"), [("popular", ["4", "1"]), ("reposted", ["1", "6"])])
def test_orders(prepared, order, first):
    assert ids(prepared.topic("flood", order=order, limit=2).posts) == first


def test_a_repeat_stands_in_when_the_kept_post_does_not_match(prepared):
    answer = prepared.topic("tragedy", follow=["bo", "cy"])
    assert [(post.id, post.repeats) for post in answer.posts] == [("2", 1)]


def test_the_answer_is_the_same_when_nothing_is_stored(raw, prepared):
    with Engine(raw, read_only=True) as engine:
        assert engine.topic("flood") == prepared.topic("flood")
        assert engine.connection.sql("from duckdb_tables() where temporary").fetchall() == []


def test_posts_loaded_since_the_last_run_are_folded_and_judged(engine):
    add_posts(engine, POSTS[:1])
    engine.dedupe()
    engine.enrich()
    add_posts(engine, [POSTS[1] | {"id": "copy"}, POSTS[3] | {"id": "new"}])
    found = {post.id: (post.label, post.repeats) for post in engine.topic("flood").posts}
    assert found == {"1": ("negative", 1), "new": ("positive", 0)}


def test_only_unprepared_matches_are_read_in_part(raw, prepared):
    assert prepared.topic("flood", most_read=1).posts_read == 6
    with Engine(raw, read_only=True) as engine:
        answer = engine.topic("flood", most_read=1)
        with pytest.raises(EtSqlError, match="either"):
            engine.topic("flood", most_read=1, all=True)
    assert answer.matches == 6 > answer.posts_read
    assert ids(answer.posts)[0] == "6"
    assert answer.most_reposted[0].text.startswith(GRIM)


@pytest.mark.parametrize(
    "arguments", [{"order": "best"}, {"limit": -1}, {"since": "soon"}, {"follow": 'a"b'}, {"follow": []}]
)
def test_bad_arguments_are_refused(prepared, arguments):
    with pytest.raises(EtSqlError):
        prepared.topic("flood", **arguments)


def test_the_screen_reads_without_colour(raw):
    screen = topic("flood", "--db", raw)
    assert "6 matching posts, 4 without repeats" in screen
    assert "[-] Terrible flood" in screen
    assert "[+] So happy" in screen
    assert "2 repeats" in screen
    assert "Paris (2) [=] 50% positive, 0% neutral, 50% negative" in screen
    assert "[/b]" in screen
    assert "\x1b" not in screen
    assert topic("drought", "--db", raw) == "No post matches.\n"


def test_csv_lists_the_followed_authors_posts(raw, tmp_path):
    (authors := tmp_path / "authors.txt").write_bytes("\ufeff@Bo\r\n\r\n".encode())
    output = topic(
        "flood", "--db", raw, "--follow-file", authors, "--follow", "di, nobody", "--format", "csv"
    )
    posts = list(csv.DictReader(output.splitlines()))
    assert [post["id"] for post in posts] == ["6", "4", "2"]
    assert posts[0]["text"].startswith("'=")


@pytest.mark.parametrize(
    ("service", "searches"),
    [
        ("x", ['(flood OR #storm) "covid-19" from:ana -"fire drill" -is:retweet']),
        ("bluesky", ['flood "covid-19" from:ana', '#storm "covid-19" from:ana']),
    ],
)
def test_a_service_is_asked_in_its_own_syntax(engine, service, searches):
    query = 'flood OR #storm -"fire drill" covid-19 from:@ana since:2024-01-01 -is:repost'
    assert service_queries(engine.store, query, service) == searches


def test_the_command_fetches_from_a_service(server):
    output = topic("flood", "--from", "bluesky", "--server", server.url, "--format", "json")
    assert json.loads(output)["matches"] == 5
