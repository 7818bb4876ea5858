"""What `watch` takes from a folder or a service."""

import csv
import gzip
import io
import json
import signal

import pytest
from arrivals import json_lines, write
from hypothesis import given, settings
from hypothesis import strategies as st
from jetstream_server import serve_jetstream
from streams import FIRE, Stream
from support import Heard, call_cli

from et_sql import Engine, EtSqlError
from et_sql.core.scratch import scratch_folder
from et_sql.fetching import client, jetstream
from et_sql.fetching.fetcher import Fetcher
from et_sql.fetching.search import Search
from et_sql.loading.options import Counts
from et_sql.warehouse import folder as folders
from et_sql.warehouse.folder import Folder
from et_sql.warehouse.service import Service

POSTS = [
    {"id": str(number), "created_at": f"2025-03-0{number}T10:00:00", "text": text}
    for number, text in enumerate(
        ["plain words", 'two\nlines, "quoted"\nand more', "café ☕ at the end"], start=1
    )
]


def as_csv(posts):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(posts[0]))
    writer.writeheader()
    writer.writerows(posts)
    return out.getvalue().encode()


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(folders, "SETTLE_SECONDS", 0)


@pytest.fixture
def engine():
    with Engine(observer=Heard()) as scratch:
        with scratch.store.writing():
            pass
        yield scratch


def collect(feed, engine):
    """One look, and the storing of what it finds. Tells whether posts were added."""
    feed.resume(engine.store)
    with scratch_folder() as spool, Engine() as recent:
        recent.store.is_throwaway = True
        with recent.store.writing():
            for row in engine.runner.rows("from et.fetches"):
                recent.runner.connection.execute("insert into et.fetches values (?, ?, ?, ?)", row)
            deliveries = list(feed.collect(recent.store, spool))
        counts = sum((deliver(engine.store) for deliver in deliveries), Counts())
        assert not list(spool.glob("[!.]*"))
    return counts if counts.added else None


def texts(engine):
    return [text for (text,) in engine.runner.rows("select text from et.posts order by id")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", json_lines(POSTS)),
        ("a.csv", as_csv(POSTS)),
        ("a.json", json.dumps(POSTS, indent=1).encode()),
        ("a.csv.gz", gzip.compress(as_csv(POSTS), compresslevel=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_may_pause_at_any_byte(engine, tmp_path, name, content):
    @settings(max_examples=3)
    @given(st.sets(st.integers(0, len(content) - 1), min_size=2, max_size=2))
    def check(pauses):
        engine.store.clear_results(keep=[])
        feed = Folder(tmp_path)
        for size in [*sorted(pauses), len(content)]:
            (tmp_path / name).write_bytes(content[:size])
            collect(feed, engine)
        assert texts(engine) == [post["text"] for post in POSTS]
        assert engine.runner.rows("from et.rejects") == []

    check()


def test_a_compressed_file_that_is_cut_short_gives_no_half_post(engine, tmp_path):
    content = gzip.compress(as_csv(POSTS), compresslevel=0)
    (tmp_path / "a.csv.gz").write_bytes(content[: content.index(b" at the end")])
    collect(Folder(tmp_path), engine)
    assert texts(engine) == [post["text"] for post in POSTS[:2]]


def test_a_growing_file_is_read_from_where_it_ended_even_after_a_restart(engine, tmp_path):
    file = write(tmp_path / "a.jsonl", POSTS[:2])
    collect(Folder(tmp_path), engine)
    assert not collect(Folder(tmp_path), engine)
    file.write_bytes(json_lines(POSTS) + b"broken\n")
    assert collect(Folder(tmp_path), engine) == Counts(added=1, rejected=1)
    assert engine.runner.rows("select source, line from et.rejects") == [(str(file), 4)]


def test_a_replaced_file_is_read_from_its_start(engine, tmp_path):
    feed = Folder(tmp_path)
    for part in (POSTS[:1], POSTS[1:]):
        write(tmp_path / "a.jsonl", part)
        assert collect(feed, engine)
    assert len(texts(engine)) == 3


def test_a_last_line_with_no_end_is_taken_when_the_file_is_left_alone(engine, tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_bytes(as_csv(POSTS).rstrip())
    feed = Folder(tmp_path)
    collect(feed, engine)
    assert len(texts(engine)) == 2
    assert "has no line end" in engine.observer.notes[0]
    monkeypatch.setattr(folders, "ABANDON_SECONDS", 0)
    assert collect(feed, engine)
    assert len(texts(engine)) == 3


def test_a_bad_file_is_named_once_and_stops_no_other(engine, tmp_path):
    (tmp_path / "a.parquet").write_bytes(b"PAR1 and no more")
    write(tmp_path / "b.jsonl", POSTS[:1])
    for ignored in ("c.jsonl.part", ".d.jsonl"):
        write(tmp_path / ignored, POSTS[1:])
    feed = Folder(tmp_path)
    assert collect(feed, engine)
    assert "a.parquet" in engine.observer.notes[0]
    assert texts(engine) == ["plain words"]
    assert not list(feed.collect(engine.store, tmp_path))
    assert sum("a.parquet" in note for note in engine.observer.notes) == 1


def test_a_growing_file_keeps_its_options_and_its_identical_rows_as_load_would(engine, tmp_path):
    (inbox := tmp_path / "inbox").mkdir()
    rows = [{"date": f"{day}/03/2025 10:00", "text": "the same words"} for day in ("25", "04", "04")]
    for size, options in ((1, {"input_zone": "America/New_York"}), (2, {}), (3, {})):
        file = write(inbox / "a.jsonl", rows[:size])
        engine.watch(inbox, once=True, **options)
    with Engine() as loaded:
        loaded.load(file, input_zone="America/New_York")
        sql = "select id, created_at from et.posts order by all"
        assert engine.runner.rows(sql) == loaded.runner.rows(sql)
        assert len(loaded.runner.rows(sql)) == 3


@pytest.fixture
def server(server, monkeypatch):
    monkeypatch.setattr(client.time, "sleep", lambda _: None)
    return server


def test_a_service_is_asked_for_what_is_new(engine, server):
    with Fetcher(Search("bluesky", "flood", server=server.url, new_only=True)) as fetcher:
        feed = Service(fetcher)
        assert collect(feed, engine)
        assert not collect(feed, engine)
        server.posts = 150
        assert collect(feed, engine)
    assert len(texts(engine)) == 150


def test_an_outage_is_sat_out_and_a_refusal_is_not(engine, server):
    with Fetcher(Search("x", "flood", server=server.url, new_only=True)) as fetcher:
        feed = Service(fetcher)
        collect(feed, engine)
        server.posts, server.faults = 8, [(503, {})] * 50
        assert not collect(feed, engine)
        assert "asked again" in engine.observer.notes[-1]
        server.faults = []
        assert collect(feed, engine)
        server.faults = [(401, {"title": "Unauthorized"})]
        with pytest.raises(EtSqlError, match="refused"):
            collect(feed, engine)
    assert len(texts(engine)) == 8


def test_the_limit_on_posts_of_x_is_for_the_whole_watch(engine, server):
    with Fetcher(Search("x", "flood", limit=20, server=server.url, new_only=True)) as fetcher:
        feed = Service(fetcher)
        collect(feed, engine)
        server.posts = 100
        collect(feed, engine)
        with pytest.raises(EtSqlError, match="X charges"):
            collect(feed, engine)
    assert len(server.sent) == 20


def test_ctrl_c_during_a_query_is_not_taken_for_a_bad_file(engine, tmp_path, monkeypatch):
    def load_slowly(store, *_, **__):
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
        store.runner.rows("select sum(hash(range)) from range(1e8::bigint)")

    monkeypatch.setattr(folders, "load_part", load_slowly)
    write(tmp_path / "a.jsonl", POSTS)
    handler = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        collect(Folder(tmp_path), engine)
    signal.signal(signal.SIGVTALRM, handler)


def test_a_stream_raises_alerts_and_its_delete_notices_reach_them(engine, monkeypatch):
    monkeypatch.setattr(jetstream, "QUIET_SECONDS", 0.5)
    news = Stream(days=1, per_day=150).event("fire", 1, 10, FIRE).posts
    with serve_jetstream() as stream:
        stream.post("0", "the first post", seconds_ago=300)
        engine.fetch("jetstream", "*", server=stream.url)
        for key, post in enumerate(news, start=1):  # posts of the same second would be heard in order of id
            stream.post(str(key), post["text"], account=post["author"], seconds_ago=200 - key)
        [alert] = engine.watch("*", service="jetstream", server=stream.url, once=True)
        best = alert["best_post"]
        key = next(key for key, post in enumerate(news, start=1) if post["text"] == best["text"])
        stream.delete(str(key), news[key - 1]["author"])
        assert engine.watch("*", service="jetstream", server=stream.url, once=True) == []
    [(title, posts)] = engine.runner.rows("select title, posts from et.alerts")
    assert (title != alert["title"], posts) == (True, alert["posts"] - 1)


def test_the_command_follows_a_service(server, tmp_path):
    command = ("watch", "#flood", "--from", "mastodon", "--server", server.url, "--once")
    result = call_cli(*command, "--db", tmp_path / "live.duckdb")
    assert result.returncode == 0
    assert "Posts: 5 added" in result.stderr
