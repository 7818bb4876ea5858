import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jetstream_server import serve_jetstream
from support import call_cli

from et_sql import EtSqlError
from et_sql.fetching import client, jetstream
from et_sql.fetching.bookmark import Bookmark
from et_sql.fetching.fetcher import Fetcher
from et_sql.fetching.search import Search

both_protocols = pytest.mark.parametrize("stream", [1, 2], indirect=True)


@pytest.fixture(autouse=True, scope="module")
def no_waiting():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(client.Client, "wait", lambda *_: None)
        patch.setattr(jetstream, "QUIET_SECONDS", 0.5)
        yield


@pytest.fixture
def stream(request):
    with serve_jetstream(getattr(request, "param", 2)) as served:
        yield served


def texts(engine):
    return [text for (text,) in engine.runner.rows("select text from et.posts order by text")]


@both_protocols
def test_runs_take_what_matches_and_go_on_from_the_cursor(engine, stream):
    stream.post("0", "flood of an hour ago", seconds_ago=3600)
    for key, text in enumerate(
        ["flood one", "lunch", "FLOOD two \ud83c", "flood drill", "storm three"], start=1
    ):
        stream.post(str(key), text)
    query = "flood OR storm -drill lang:en"
    assert engine.fetch("jetstream", query, server=stream.url, max_posts=2).added == 2
    stream.post("9", "flood four")
    counts = engine.fetch("jetstream", query, server=stream.url)
    assert (counts.added, counts.known) == (2, 0)
    assert [text[:9] for text in texts(engine)] == ["FLOOD two", "flood fou", "flood one", "storm thr"]


@both_protocols
def test_deletes_and_edits_reach_stored_posts_and_no_others(engine, stream):
    for account, key in ("a1", "a2", "a3", "b1", "b2"):
        stream.post(key, f"flood {account}{key}", account=account)
    stream.post("4", "lunch", account="a")
    engine.fetch("jetstream", "flood", server=stream.url)
    stream.post("5", "flood a5", account="a")
    stream.post("2", "corrected", account="a", operation="update", seconds_ago=1)
    stream.post("4", "dinner", account="a", operation="update", seconds_ago=1)
    for key in "145":
        stream.delete(key, "a")
    stream.close_account("b")
    assert engine.fetch("jetstream", "flood", server=stream.url).deleted == 4
    assert texts(engine) == ["corrected", "flood a3"]


@settings(max_examples=5)
@given(st.integers(1, 2), st.lists(st.integers(0, 9), max_size=4), st.lists(st.integers(1, 9), max_size=4))
def test_every_post_comes_once_however_connections_and_runs_are_cut(protocol, drops, limits):
    with serve_jetstream(protocol) as stream:
        stream.drops, bookmark, found = drops, Bookmark(), b""
        for number in range(40):
            stream.post(str(number), f"<{number}>")
        stream.post("last", "<40>", seconds_ago=-600)
        for limit in [*limits, 99]:
            with Fetcher(Search("jetstream", "*", limit=limit, server=stream.url)) as fetcher:
                for page in fetcher.pages(bookmark):
                    bookmark, found = page.bookmark, found + (page.body or b"")
    assert [int(part.partition(b">")[0]) for part in found.split(b"<")[1:]] == list(range(41))


def test_the_rounds_of_a_watch_share_one_connection(stream):
    bookmark, taken = Bookmark(), []
    with Fetcher(Search("jetstream", "flood", limit=2, server=stream.url, new_only=True)) as fetcher:
        stream.post("old", "flood")
        for posted in (0, 3, 0):
            for _ in range(posted):
                stream.post(str(len(stream.events)), "flood", seconds_ago=0)
            pages = list(fetcher.pages(bookmark))
            bookmark = pages[-1].bookmark
            taken.append(sum(page.posts for page in pages))
    assert (taken, len(stream.cursors)) == ([0, 2, 1], 1)


def test_a_cursor_that_is_too_old_goes_on_from_the_oldest_post_and_says_so(engine, stream):
    stream.post("1", "one")
    engine.fetch("jetstream", "*", server=stream.url)
    stream.post("2", "lost")
    stream.post("3", "three")
    stream.floor = 3
    engine.fetch("jetstream", "*", server=stream.url)
    assert texts(engine) == ["one", "three"]
    assert "no longer has all" in engine.observer.notes[-1]


@pytest.mark.parametrize(
    ("refusals", "message"), [([503] * 5, "after 5 tries: 503"), ([403], r"refused .*403")]
)
def test_a_server_that_will_not_stream_is_an_error(engine, stream, refusals, message):
    stream.refusals = refusals
    with pytest.raises(EtSqlError, match=message):
        engine.fetch("jetstream", "flood", server=stream.url)


def test_a_query_that_cannot_be_read_is_refused_before_connecting(stream, tmp_path):
    ended = call_cli(
        "fetch", "jetstream", "flood OR", "--server", stream.url, "--db", tmp_path / "new.duckdb"
    )
    assert (ended.returncode, stream.cursors) == (1, [])
    assert "OR needs a term" in ended.stderr
