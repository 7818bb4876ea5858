"""Records, columns and times are found by what they hold, and doubt ends in advice that works."""

import json
import re
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from loading_support import lines, posts
from support import FIXTURES

from et_sql import EtSqlError
from et_sql.loading import columns
from et_sql.loading.json_levels import Finder
from et_sql.loading.options import Counts, Reading

A, B = ({"id": id, "date": "2024-03-13", "text": text} for id, text in [("1", "a"), ("2", "b")])
XML = "".join(
    f"<item><id>{p['id']}</id><date>{p['date']}</date><text>{p['text']}</text></item>" for p in (A, B)
)
NINE = datetime(2024, 3, 13, 9, 15)

NESTED = {
    "deep": {"response": {"message": "ok", "timestamp": "2024-04-01", "docs": [A, B]}},
    "by id": {"1": A, "2": B},
    "by column": {name: {"0": A[name], "1": B[name]} for name in A},
    "odd other keys": [A | {"": 1, "ID": 1, "x": 1, "X": 1, "a'\"": 1}, B],
    "XML attributes": '<a><b id="1" date="2024-03-13">a</b><b id="2" date="2024-03-13">b</b></a>',
    "two lists": {"monday": [A], "tuesday": [B]},
    "pages of wrappers": lines(*({"data": {"children": [{"data": post}]}} for post in (A, B))),
    "with a tweet inside": [
        A,
        B | {"quoted": {"id_str": "9", "created_at": "2020-01-01", "text": "c", "truncated": False}},
    ],
    "two levels": [A, {"post": B}],
    "two names": [A, {"id": "2", "created": "2024-03-13", "body": "b"}],
    "XML": f"<export><about><text>Export</text><date>2024-04-01</date>{XML}</about></export>",
    "XML in groups": "\n<?xml version='1.0'?><a><b>"
    + XML.replace("</item><", "</item></b><b><")
    + "</b></a>",
}


@pytest.mark.parametrize("shape", NESTED)
def test_records_are_found_where_they_are(engine, load, shape):
    assert load(NESTED[shape]) == Counts(added=2)
    assert posts(engine, "id, text") == [("1", "a"), ("2", "b")]


def test_an_object_with_ever_new_keys_is_kept_whole(engine, load):
    load([A | {"id": f"{n:03}", "seen": {f"user{n}": n}} for n in range(250)])
    assert posts(engine, "extra")[-1] == ('{"seen":{"user249":249}}',)


def test_a_second_shape_is_found_far_into_a_file(load):
    assert load(lines(*[A | {"id": number} for number in range(300)], {"post": B})) == Counts(added=301)


def test_one_file_may_hold_several_platforms(engine, load):
    names = ["x_v2_stream.jsonl", "x_v2_pages.jsonl", "snscrape.jsonl"]
    expected = (FIXTURES / "formats" / "expected.jsonl").read_text("utf-8")
    counts = load(b"\n".join((FIXTURES / "formats" / name).read_bytes() for name in names))
    assert (counts.added, counts.rejected) == (sum(expected.count(f'"{name}"') for name in names), 0)


@given(st.lists(st.sampled_from(["data", "items", "a", None]), max_size=5), st.integers(1, 4))
def test_posts_are_found_under_any_wrapping(wrappers, count):
    document = records = [A | {"id": str(number)} for number in range(count)]
    for key in wrappers:
        document = [document] if key is None else {"count": count, key: document}
    assert [found.record for found in Finder([document], Reading()).records(document)] == records


@pytest.mark.parametrize(
    ("table", "taken"),
    [
        ("post_id,id\n1,81723\n2,92817", {"id": "id"}),
        ("post_id,id\n81723,1\n92817,2", {"id": "post_id"}),
        ("post_id,id\n81723,1\n81723,2", {"id": "id"}),
        ("post,message\n17,Shut\n18,Open", {"text": "message"}),
        ("tweet,content\n,Shut\n,Open", {"text": "content"}),
        ("date,epoch\n2024-03-13 12:15:00,1710321300\n2024-03-13 12:16:00,1710321360", {"time": "epoch"}),
        ("date,scraped\n2024-03-13 12:15:00,1710321300\n2024-03-13 12:16:00,1710321360", {"time": "date"}),
        ("created,sent_at\n2 weeks ago,2024-03-13\n1 week ago,2024-03-20", {"time": "sent_at"}),
        (
            "timestamp,date\n" + "\n".join(f"2024-04-01 10:00,2024-03-1{n}" for n in range(3)),
            {"time": "date"},
        ),
        ("created_at,day" + "\n2024-03-13 10:00,2024-03-13" * 3, {"time": "created_at"}),
        ("timestamp,date_posted\n2024-04-01 10:00:07,2024-03-13 09:15:00", {"time": "date_posted"}),
        ("timestamp,post_date\n2024-03-13 10:00:07,2024-03-13", {"time": "timestamp"}),
        ("date,event_time\n2024-03-13,2024-05-01 10:00", {"time": "date"}),
        ("in_reply_to_screen_name,poster_handle\nbo,ann", {"author": "poster_handle"}),
        ("user,from_user\nhttps://a.example/ann,ann", {"author": "from_user"}),
        ("original_author\nann", {"author": "original_author"}),
        ("author,is_repost,original_author\n,true,bo", {"author": "author"}),
        ("url,language\nnone,English", {"url": None, "lang": None}),
    ],
)
def test_a_column_is_judged_by_its_values_too(table, taken):
    names, *rows = (line.split(",") for line in table.split("\n"))
    samples = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
    for role, name, value in [("text", "text", "Post {}"), ("time", "day", "2024-03-0{}")]:
        if role not in taken:
            samples[name] = [value.format(number + 1) for number in range(len(rows))]
    roles = columns.roles(samples, Reading())
    assert {role: roles.get(role, [None])[0] for role in taken} == taken


def test_two_likely_times_that_disagree_are_refused(load):
    with pytest.raises(EtSqlError, match=r"timestamp or date_posted.*--time"):
        load("text,date_posted,timestamp\na,2024-03-13,2024-04-01 10:00:07\n")


@given(
    st.permutations(["id", "post_id", "created_at", "user_created_at", "text", "user_name", "screen_name"])
)
def test_the_order_of_columns_changes_no_choice(names):
    values = {"id": ["5", "9"], "post_id": ["7", "7"], "text": ["a", "b"]}
    samples = {name: values.get(name, ["2024-03-13", "2024-03-14"]) for name in names}
    assert columns.roles(samples, Reading()) == {
        "text": ["text"], "time": ["created_at"], "author": ["screen_name"], "id": ["id"]
    }  # fmt: skip


@pytest.mark.parametrize(
    ("column", "repost", "own", "writer"),
    [
        ("is_retweet", "yes", "no", None),
        ("tweet_type", "retweet", "reply", None),
        ("retweeted_status_id", "9", "NA", None),
        ("retweet_screen_name", "@bo", "NA", "bo"),
    ],
)
def test_a_repost_is_known_by_any_usual_mark(engine, load, column, repost, own, writer):
    load(f"id,date,text,{column}\n1,2024-03-13,a,{repost}\n2,2024-03-13,b,{own}\n")
    assert posts(engine, "is_repost, original_author") == [(True, writer), (False, None)]


def test_exported_posts_load_again_as_they_were(engine, load, tmp_path):
    load("id,date,text,party\n1,2024-03-13,RT @bo: a,Green\n")
    stored = posts(engine, "*")
    engine.runner.rows(f"copy et.posts to '{tmp_path / 'posts.parquet'}'")
    engine.unload(tmp_path / "posts [1]")
    assert engine.load(tmp_path / "posts.parquet") == Counts(added=1)
    assert posts(engine, "*") == stored


def test_a_tables_own_mark_of_privacy_is_followed(load):
    assert load("date,text,visibility\n2024-03-13,a,direct\n2024-03-13,b,public\n") == Counts(1, private=1)


def test_lists_and_html_become_words(engine, load):
    texts = {
        "Power is back": ["Power ", {"type": "bold", "text": "is"}, " back"],
        "one two": ["one", "two"],
        "a & b\n\nc": '<p>a &amp; <a href="x">b</a></p><p>c</p>',
        "[1] 1 <b 2> <3": "[1] 1 <b 2> <3",
        "[7]": "[7]",
    }
    load([A | {"id": words, "text": written} for words, written in texts.items()])
    assert dict(posts(engine, "id, text")) == {words: words for words in texts}


def test_a_list_of_pieces_is_read_as_pandas_writes_it(engine, load):
    pieces = ["It's ", {"type": "text_link", "text": "shut\nnow", "href": "https://a.example"}, ""]
    load('id,date,text\n1,2024-03-13,a\n2,2024-03-13,"' + str(pieces).replace('"', '""') + '"\n')
    assert posts(engine, "text") == [("a",), ("It's shut\nnow",)]


def test_a_tables_list_of_words_becomes_a_text(engine):
    engine.load(engine.connection.sql("select date '2024-03-13' as date, ['it''s', 'shut'] as text"))
    assert posts(engine, "text") == [("it's shut",)]


def test_digits_are_read_rightly_or_rejected(engine, load):
    right = ["202403130915", "20240313091500", "20240313 0915", "1710321300", "1710321300000"]
    unclear = ["240313", "2403130915", "240313091500", "13032024", "130320240", "0", "202413130915"]
    assert load("time,text\n" + "".join(f"{time},a{time}\n" for time in right + unclear)).added == len(right)
    assert set(posts(engine, "created_at")) == {(NINE,)}


@pytest.mark.parametrize("form", ["%y-%m-%d", "%y/%m/%d", "%d/%m/%y", "%m/%d/%y", "%d.%m.%y"])
@pytest.mark.parametrize(("first", "days"), [("2024-03-01", 1), ("2015-03-24", 2), ("2020-01-05", 900)])
def test_a_short_year_is_read_rightly_or_refused(engine, load, form, first, days):
    dates = [datetime.fromisoformat(first) + timedelta(days=day) for day in range(days)]
    content = "date,text\n" + "".join(f"{date:{form}},a\n" for date in dates)
    try:
        load(content)
    except EtSqlError as refusal:
        order = "".join(re.findall("[dmy]", form))
        assert days < 3 and order in str(refusal)
        load(content, date_order=order)
    assert sorted(posts(engine, "created_at")) == [(date,) for date in dates]


@pytest.mark.parametrize(
    ("time", "options"),
    [
        ("2403130915", {"time_format": "%y%m%d%H%M"}),
        ("10.15 130324", {"time_format": "%H.%M %d%m%y", "input_zone": "Europe/Paris"}),
        ("13032024 1015+0100", {"time_format": "%d%m%Y %H%M%z", "input_zone": "Asia/Tokyo"}),
    ],
)
def test_a_time_format_reads_what_is_otherwise_refused(engine, load, time, options):
    with pytest.raises(EtSqlError, match="--time-format"):
        load(f"time,text\n{time},a\n")
    load(f"time,text\n{time},a\n", **options)
    assert posts(engine, "created_at") == [(NINE,)]


@pytest.mark.parametrize("form", ["", "%H:%M", "dd/mm/yyyy", "%Y-%m-%d %Z", "%Y%m%d%"])
def test_a_time_format_that_cannot_work_is_refused(load, form):
    with pytest.raises(EtSqlError, match="time format"):
        load([A], time_format=form)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"meta": {"pages": 1}, "rows": [{"w": "2024-03-13", "said": text} for text in "ab"]}),
        "<a><b><name>Export</name><c><w>2024-03-13</w><said>a</said></c><c><w>2024-03-13</w><said>b</said></c></b></a>",
        "Export\nw,said\n2024-03-13,a\n2024-03-13,b\n",
    ],
)
def test_the_columns_that_a_refusal_lists_lead_to_the_posts(engine, load, content):
    with pytest.raises(EtSqlError, match=r"--text\. The columns are: w, said\."):
        load(content)
    with pytest.raises(EtSqlError, match=r"--time\. The columns are: w, said\."):
        load(content, text="said")
    assert load(content, text="said", time="w") == Counts(added=2)


def test_load_says_what_it_took(engine, load):
    load("No.,Date,Hour,Tweet,Handle\n1,2024-03-13,09:15,a,ann\n2,2024-03-14,10:00,b,bo\n")
    assert engine.observer.notes[-1].endswith(
        'text from "Tweet", time from "Date" with "Hour", no id, author from "Handle". '
        "The posts are from 2024-03-13 09:15 to 2024-03-14 10:00 UTC."
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("date,text\n2024-03-13,\n", 'None of its records has any text.*text from "text"'),
        (lines({"did": "d", "time_us": 1, "kind": "account"}), "has any text.*bluesky_jetstream"),
        ("date,text\n2 weeks ago,a\n", "unreadable time: 2 weeks ago"),
    ],
)
def test_a_file_with_no_post_fails_with_the_cause(load, content, cause):
    with pytest.raises(EtSqlError, match=cause):
        load(content)
