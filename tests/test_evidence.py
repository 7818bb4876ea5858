"""From an event to who wrote, spread and linked it, and to the groups that took part."""

import json

import pytest
from planted_events import plant
from support import Heard, add_posts, call_cli

from et_sql import Engine, EtSqlError

LONG = "The harbour bridge is closed in both directions after a lorry caught fire, " * 2
DRIVERS = ["Stuck for hours, more traffic", "So much traffic today", "The traffic is terrible", "Traffic!"]
WALKERS = ["Smoke over the water", "I can smell smoke", "Smoke everywhere", "Black smoke, stay in"]


def post(text, author, mode, **columns):
    return {"text": text, "author": author, "extra": {"Mode": mode, "a/b": 1}, **columns}


def repost(text, author, writer):
    return post(text, author, "car", is_repost=True, original_author=writer)


POSTS = [
    post("A stray post", "early", "car"),
    post(LONG, "Police", "foot", url="https://example.org/2", reposts=1),
    repost(LONG, "ann", "police"),
    repost(LONG[:120] + "…", "bob", "Police"),
    repost("Words of an outsider", "ann", "mayor"),
    repost("Words of no one known", "cat", None),
    post("See (https://www.News.org/a?utm_source=x&p=1). #Bridge #1 http://img.org/a.jpg", "dan", "foot"),
    post("news.org/a?p=1, #bridge #Bridge https://t.co/cu… https://w.org/A_(b)#top", "eve", None),
    *(post(text, f"driver{number}", "car") for number, text in enumerate(DRIVERS * 2)),
    *(post(text, "Jane Doe", "foot") for text in WALKERS),
    post("Trump tested POSITIVE, don’t panic https://news.org/b", "fay", "foot"),
    post("He is positive", "gus", "foot"),
    *(post("Nothing much", "hal", "bike") for _ in range(18)),
]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    file = tmp_path_factory.mktemp("evidence") / "results.duckdb"
    with Engine(file) as engine:
        add_posts(engine, POSTS)
        plant(engine, {11: {1: range(1, 21), 2: (21, 22)}})
        engine.query(
            "update events set first_post_id = '2', title = 'The harbour bridge is closed', "
            "is_under_way = true, started_at = '2024-03-01 00:02' where event_id = 1"
        )
        engine.query(
            "insert into post_entities (post_id, kind, name) values ('22', 'person', 'Donald Trump')"
        )
    return file


@pytest.fixture(scope="module")
def found(file):
    with Engine(file, read_only=True, observer=Heard()) as engine:
        yield engine


def test_the_first_author_is_that_of_the_first_post_and_not_of_a_stray_one(found):
    authors = found.show(1, "authors").project("author, arrival, own_posts, reposts_made, times_reposted")
    assert authors.fetchall()[:2] == [("Police", 1, 1, 0, 2), ("ann", 2, 0, 2, 0)]
    assert authors.fetchall()[-2:] == [("mayor", None, 0, 0, 1), ("early", None, 1, 0, 0)]


def test_a_spread_text_is_credited_to_its_writer_and_cut_copies_count(found):
    assert found.show(1, "spread").project("written_by, post_id, reposts_seen, reposted_by").fetchall() == [
        ("Police", "2", 2, ["ann", "bob"]),
        ("mayor", "5", 1, ["ann"]),
        (None, "6", 1, ["cat"]),
    ]
    edges = found.show(1, "reposts").project("lower(original_author), author").fetchall()
    assert edges == [("police", "ann"), ("police", "bob"), ("mayor", "ann"), (None, "cat")]


def test_links_sites_and_hashtags_are_counted_whatever_their_spelling(found):
    assert found.show(1, "links").project("link, posts, is_media").fetchall() == [
        ("https://news.org/a?p=1", 2, False),
        ("https://w.org/A_(b)#top", 1, False),
        ("http://img.org/a.jpg", 1, True),
    ]
    assert found.show(11, "sites").project("site, links, posts").fetchall() == [
        ("news.org", 2, 3),
        ("w.org", 1, 1),
    ]
    assert found.show(1, "hashtags").project("hashtag, posts, first_post_id").fetchall() == [
        ("#Bridge", 2, "7")
    ]


def test_groups_have_their_share_against_the_usual_one_their_words_and_their_turn(found):
    groups = found.show(1, by="mode").project(
        "value, posts, share, usual_share, arrival, words, first_post.id"
    )
    assert groups.fetchall() == [
        ("car", 13, 0.65, 0.325, 2, [], "3"),
        ("foot", 6, 0.3, 0.2, 1, ["smoke"], "2"),
        (None, 1, 0.05, 0.025, 3, [], "8"),
        ("bike", 0, 0, 0.45, None, [], None),
    ]
    assert found.stories(by="a/b").project("id, value, posts").fetchall() == [(11, "1", 22)]
    with pytest.raises(EtSqlError, match=r"no column 'party'\. They have Mode, a/b, author"):
        found.events(by="party")


def test_an_event_s_posts_come_with_the_user_s_own_columns(found):
    assert found.show(2, "posts").project('post_id, Mode, "a/b"').fetchall()[0] == ("21", "foot", "1")


def test_an_id_may_come_from_a_data_frame(found):
    ids = found.events().fetchnumpy()["event_id"]
    assert len(found.show(ids[1], "posts")) == found.opinion(ids[1]).mood.posts == len(found.curves(ids)) == 2


def test_a_group_s_own_words_are_found_without_spaces(engine):
    texts = {
        "north": ["昨晚停电了", "停电真麻烦", "又停电", "全城停电中"],
        "south": ["好", "早安", "天晴", "再见"],
    }
    add_posts(engine, [post(text, "someone", side) for side in texts for text in texts[side]])
    plant(engine, {2: {1: range(1, 9)}})
    assert engine.show(1, by="mode").project("words").fetchall() == [(["停电"],), ([],)]


def test_a_curve_begins_at_the_start_and_not_with_the_run_up(engine):
    add_posts(engine, [{"text": "a", "created_at": f"2024-03-01 {hour:02}:30"} for hour in (0, 20, 20, 21)])
    plant(engine, {2: {1: range(1, 5)}})
    engine.query("update events set started_at = '2024-03-01 20:30'")
    assert engine.curves([1, 2], points=2).fetchall() == [(1, [2, 1]), (2, [2, 1])]


def test_groups_have_a_mood_before_enrich_has_run(found):
    [(judged,)] = found.show(1, by="mode").aggregate("sum(positive + neutral + negative)").fetchall()
    assert judged >= 15


@pytest.mark.parametrize("part", ["authors", "spread", "reposts", "links", "sites", "hashtags"])
def test_a_view_gives_the_same_under_any_settings_of_its_reader(found, part):
    assert sorted(map(str, found.show(1, part).fetchall())) == viewed(found, f"event_{part}")


def viewed(engine, view):
    with engine.connection.cursor() as reader:
        reader.execute("set session integer_division = true")
        return sorted(
            map(str, reader.sql(f"select * exclude (event_id) from et.{view} where event_id = 1").fetchall())
        )


@pytest.mark.parametrize(
    ("search", "ids"),
    [
        ("trump positive", [(2, 2)]),
        ("don't", [(2, 1)]),
        ('"black smoke"', [(1, 1)]),
        ("black-smoke", [(1, 1)]),
        ("harbo", [(1, 0)]),
        ("smoke OR positive", [(1, 4), (2, 2)]),
        ("nothing", []),
    ],
)
def test_a_search_looks_in_titles_names_and_posts(found, search, ids):
    assert found.events(search=search).project("event_id, matching_posts").fetchall() == ids
    assert found.query("select event_id, matching_posts from search_events($q)", q=search).fetchall() == ids


def test_show_credits_every_quote_and_says_where_it_is(file):
    printed = " ".join(call_cli("show", 1, "--db", file).stdout.split())
    assert "(under way already)" in printed
    assert "Run-up 1 earlier post, from Fri 01 Mar 2024 00:01 UTC" in printed
    assert "Quoted from a post · @Police · https://example.org/2" in printed
    assert "@mayor, reposted by @ann" in printed
    assert "writer unknown, reposted by @cat · 1 repost here · id 6" in printed


def test_a_story_unfolds_with_the_first_post_of_each_event(file):
    events = json.loads(call_cli("show", 11, "events", "--format", "json", "--db", file).stdout)
    assert [(row["step"], row["post_id"], row["written_by"]) for row in events] == [
        (1, "2", "Police"),
        (2, "21", "fay"),
    ]
    printed = call_cli("show", 11, "--db", file).stdout
    assert (
        printed.index("event 1")
        < printed.index("https://example.org/2", printed.index("event 1"))
        < printed.index("event 2")
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("show 1 posts --limit 1", "A stray post"),
        ("show 1 authors", "@Police 2024-03-01 00:02:00 1 0 2"),
        ("show 1 posts", "UTC · Jane Doe · id 17"),
        ("show 1 reposts", "2 @ann, @bob"),
        ("show 1 sites", "news.org 2 2"),
        ("show 1 --by mode", "Own words smoke"),
        ("events --by mode", "car 13 65% 32% 2.00 2nd"),
        ("events --stories", "under way already"),
    ],
)
def test_the_commands_print_each_kind_of_evidence(file, arguments, words):
    assert words in " ".join(call_cli(*arguments.split(), "--db", file).stdout.split())
