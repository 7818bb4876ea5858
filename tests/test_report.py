"""What the report says, against the stored tables, and how the command treats files and databases."""

import csv
import shutil
from collections import Counter
from datetime import UTC, datetime
from itertools import accumulate

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st
from report_support import burst, chatter, contents_of
from support import add_posts, call_cli, run_cli

from et_sql import Engine, EtSqlError
from et_sql.core import templates
from et_sql.reporting import contents

FIRE = "Terrible warehouse fire destroys homes in Swansea, awful scenes"
PRIZE = "Wonderful news as Elena Marsh wins the fiction prize, so proud"
POSTS = [*chatter(), *burst(FIRE, 50, 90, lat=51.62, lon=-3.94), *burst(PRIZE, 100)]


def seconds(time):
    return time.replace(tzinfo=UTC).timestamp()


def pins(page):
    return [post for post in page["posts"].values() if post["lat"] is not None]


def save_csv(file, posts):
    with file.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, ["created_at", "author", "text"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(posts)
    return file


@pytest.fixture(scope="module")
def detected(tmp_path_factory):
    """A database where only `detect` has run."""
    file = tmp_path_factory.mktemp("report") / "detected.duckdb"
    with Engine(file) as engine:
        add_posts(engine, POSTS)
        engine.detect(block="6h")
    return file


@pytest.fixture
def reader(detected):
    with Engine(detected, read_only=True) as engine:
        yield engine


@pytest.fixture
def copy(detected, tmp_path):
    return shutil.copy(detected, tmp_path / "copy.duckdb")


@pytest.fixture(scope="module")
def written(detected):
    with Engine(detected, read_only=True) as engine:
        return engine.report(detected.with_suffix(".html"))


@pytest.fixture(scope="module")
def page(written):
    return contents_of(written)


def test_events_are_those_of_the_database(page, reader):
    stored = reader.events().project("event_id, title, posts, started_at").fetchall()
    assert len(stored) == 2
    assert [(e["id"], e["title"], e["posts"], e["started_at"]) for e in page["events"]] == [
        (id, title, posts, seconds(start)) for id, title, posts, start in stored
    ]


def test_every_chart_adds_up(page):
    assert sum(page["volume"]["posts"]) == page["totals"]["posts"] == len(POSTS)
    assert sum(row["posts"] for row in page["blocks"]) == len(POSTS)
    for event in page["events"]:
        times = [event["grain"] * step for step in accumulate(event["gaps"])]
        assert times == [
            post["created_at"] for post in page["posts"].values() if post["event_id"] == event["id"]
        ]
        assert len(times) == event["posts"] == event["mood"]["posts"]
        assert sum(row[1] for row in event["moods"]) == event["mood"]["positive"]
        assert sum(row[2] for row in event["moods"]) == event["mood"]["negative"]


def test_patterns_are_the_keyword_index(page, reader):
    index = reader.query("select keyword, epoch(block_start), frequency from keyword_index").fetchall()
    drawn = {
        (row["keyword"], page["blocks"][block]["start"], frequency)
        for event in page["events"]
        for row in event["patterns"]
        for block, frequency in row["pattern"]
    }
    assert len(drawn) >= 4
    assert drawn <= set(index)


def test_mood_names_and_repeats_need_no_other_job(page, reader):
    fire, prize = page["events"]
    assert (fire["mood"]["label"], prize["mood"]["label"]) == ("negative", "positive")
    assert "Swansea" in [name["name"] for name in fire["names"]]
    assert (page["places"][0]["name"], page["places"][0]["lat"]) == ("Swansea", pytest.approx(51.6, abs=0.1))
    assert (fire["place"]["name"], len(pins(page))) == ("Swansea", 90)
    examples = [page["posts"][example["post_id"]] for example in fire["examples"]]
    assert {(FIRE in post["text"], post["label"]) for post in examples} == {(True, "negative")}
    assert reader.query("select count(*) from post_sentiment").fetchall() == [(0,)]


def test_stored_results_give_the_same_page(page, copy, tmp_path):
    with Engine(copy) as engine:
        engine.dedupe()
        engine.enrich()
        full = contents_of(engine.report(tmp_path / "full.html"))
        stored = engine.query("select event_id, name, posts from event_entities").fetchall()
        for event, sampled in zip(full["events"], page["events"], strict=True):
            assert event | {"names": None} == sampled | {"names": None}  # names depend on the other posts
            assert event["names"]
            assert {(event["id"], name["name"], name["posts"]) for name in event["names"]} <= set(stored)
        assert engine.query("select count(*) from duckdb_tables() where temporary").fetchall() == [(0,)]


def test_row_order_and_threads_change_nothing(written, copy, tmp_path):
    with Engine(copy, threads=1) as engine:
        for table in ("posts", "event_posts", "keyword_index"):
            engine.query(f"create temp table turned as from {table} order by rowid desc")
            engine.query(f"delete from {table}; insert into {table} from turned; drop table turned")
        assert engine.report(tmp_path / "turned.html").read_bytes() == written.read_bytes()


def test_large_events_are_sampled_but_repeats_are_counted_in_full(engine, tmp_path, monkeypatch):
    monkeypatch.setitem(contents._LIMITS, "most_read", 40)
    monkeypatch.setitem(contents._LIMITS, "most_pins", 10)
    copies = [post | {"text": f"RT @news: {FIRE}", "is_repost": True} for post in burst("", 51, 50)]
    add_posts(engine, [*POSTS, *copies])
    page = contents_of(engine.report(tmp_path / "sample.html"))
    fire = page["events"][0]
    assert page["sampled"]
    assert 12 <= fire["mood"]["posts"] <= 40 < fire["posts"] == len(fire["gaps"])
    assert (len(pins(page)), page["totals"]["placed_posts"]) == (10, 90)
    engine.dedupe()
    sizes = Counter(kept for (kept,) in engine.query("select kept_id from duplicates").fetchall())
    assert max(post["repeats"] for post in fire["examples"]) == max(sizes.values()) >= 49


def test_holding_fewer_posts_changes_no_figure(page, reader, tmp_path):
    lean, some = (contents_of(reader.report(tmp_path / "few.html", posts=posts)) for posts in (0, 140))
    assert lean["events"] == some["events"] == page["events"]
    prize = [sum(PRIZE in post["text"] for post in made["posts"].values()) for made in (lean, some, page)]
    assert prize[0] < 15 < prize[1] < prize[2] == 60


def test_times_follow_the_zone_and_the_limit_holds(page, reader, tmp_path):
    tokyo = contents_of(reader.report(tmp_path / "tokyo.html", time_zone="asia/tokyo", limit=1))
    [event] = tokyo["events"]
    assert event["peak_at"] == page["events"][0]["peak_at"] + 9 * 3600
    assert tokyo["volume"]["gaps"][0] * tokyo["totals"]["step"] == seconds(POSTS[0]["created_at"]) + 9 * 3600
    assert "shows the top 1." in (tmp_path / "tokyo.html").read_text(encoding="utf-8")


def test_stray_and_later_posts_are_owned_up_to(page, copy, tmp_path):
    with Engine(copy) as engine:
        add_posts(engine, [{"id": "stray", "text": "hello", "created_at": datetime(1970, 1, 2)}])
        file = engine.report(tmp_path / "stray.html")
    totals = contents_of(file)["totals"]
    assert (totals["first_at"], totals["stray_posts"]) == (page["totals"]["first_at"], 1)
    assert "found before 1 of these posts" in file.read_text(encoding="utf-8")


@given(span=st.integers(0, 10**9), points=st.integers(12, 5000), time=st.integers(-(10**9), 4 * 10**9))
def test_a_step_holds_its_time_and_a_span_has_few(span, points, time):
    macros = templates._environment.get_template("macros/report.sql").module
    sql = f"select {macros.step_for('$span', points)} as step, {macros.step_of('$time', 'step')}"
    [(step, start)] = duckdb.execute(sql, {"span": span, "time": time}).fetchall()
    assert step * points >= span
    assert start <= time < start + step
    assert start % step == 0


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("posts.csv", {}, "must end in .html"),
        ("missing/report.html", {}, "no folder"),
        ("report.html", {"limit": 0}, "from 1 to"),
        ("report.html", {"posts": -1}, "from 0 to"),
        ("report.html", {"block": "1d"}, "another value of block"),
        ("report.html", {"alpha": 0.9}, "only with --method paper"),
        ("report.html", {"measure": "levenshtein"}, "no option measure"),
        ("report.html", {"by": "party"}, "no column"),
        ("report.html", {"time_zone": "Mars"}, "Unknown time zone"),
        ("report.html", {"topic": "since:someday"}, "Cannot read the query"),
    ],
)
def test_a_refusal_leaves_the_files_as_they_were(reader, tmp_path, name, options, message):
    for old in ("posts.csv", "report.html"):
        (tmp_path / old).write_text("old")
    with pytest.raises(EtSqlError, match=message):
        reader.report(tmp_path / name, **options)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old", "old"]


def test_files_alone_leave_only_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call_cli("report", save_csv(tmp_path / "posts.csv", POSTS), "-o", "out.html", "--block", "12h")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["out.html", "posts.csv"]
    page = contents_of(tmp_path / "out.html")
    assert (len(page["events"]), page["block_seconds"]) == (2, 12 * 3600)
    assert str(tmp_path) not in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_a_database_with_events_is_only_read(detected, reader, tmp_path):
    before = detected.read_bytes()
    command = ("report", "--db", detected, "-o", tmp_path / "out.html")
    assert run_cli(*command, "--topic", "prize", "--block", "6h").returncode == 0  # beside another reader
    assert contents_of(tmp_path / "out.html")["topic"]["matches"] == 60
    assert "another value of block" in call_cli(*command, "--block", "1d").stderr
    assert detected.read_bytes() == before


def test_a_database_gets_what_it_lacks(tmp_path):
    database, page = tmp_path / "news.duckdb", tmp_path / "out.html"
    call_cli("load", save_csv(tmp_path / "first.csv", POSTS[:-60]), "--db", database)
    call_cli("report", "--db", database, "-o", page)
    [fire] = contents_of(page)["events"]
    call_cli("report", save_csv(tmp_path / "next.csv", POSTS[-60:]), "--db", database, "-o", page)
    ids = {"Swansea" in event["title"]: event["id"] for event in contents_of(page)["events"]}
    assert ids[True] == fire["id"] != ids[False]


def test_a_page_needs_no_file(reader, written):
    assert reader.report().html == written.read_text(encoding="utf-8")
    assert written.parent._repr_html_() is None
