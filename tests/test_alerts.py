"""Alerts in one pass over stored posts."""

import json
from datetime import timedelta

import pytest
from arrivals import stream_of_news, tuned, write
from detection_support import Talk
from streams import FIRE, QUAKE, Stream
from support import START, add_posts, call_cli

from et_sql import Engine, EtSqlError

CAMPAIGN = "Tell the council to keep Harbour Library open on Sundays and sign our petition today"


def raised(rows, **options):
    with Engine() as engine:
        add_posts(engine, rows)
        alerts = engine.alerts(**options)
        return [dict(zip(alerts.columns, row, strict=True)) for row in alerts.fetchall()]


def kinds_of(stream, alerts):
    return [(alert["kind"], stream.posts[int(alert["best_post"]["id"]) - 1]["kind"]) for alert in alerts]


@pytest.fixture(scope="module")
def news():
    stream = stream_of_news()
    return stream, raised(stream.rows())


def test_each_happening_is_told_once_and_early_and_again_when_it_has_grown(news):
    stream, alerts = news
    assert kinds_of(stream, alerts) == [
        ("new", "fire"),
        ("new", "quake"),
        ("grown", "quake"),
        ("new", "match"),
    ]
    _, quake, grown, _ = alerts
    times = sorted(post["created_at"] for post in stream.posts if post["kind"] == "quake")
    assert quake["raised_at"] in times[:12]
    assert quake["first_post"]["created_at"] == quake["started_at"] <= quake["raised_at"]
    assert quake["posts"] == quake["authors"]
    assert grown["follows"] == quake["alert_id"]
    assert grown["posts"] >= 5 * quake["posts"] - 5
    assert set(" ".join(quake["keywords"]).split()) & set(QUAKE.replace(",", "").split())


def test_cutting_the_file_leaves_the_earlier_alerts_as_they_were(news):
    stream, alerts = news
    for cut in (alerts[1]["raised_at"], alerts[2]["raised_at"] - timedelta(seconds=1)):
        rows = [
            {"id": str(number), **row}
            for number, row in enumerate(stream.rows(), 1)
            if row["created_at"] <= cut
        ]
        assert raised(rows) == [alert for alert in alerts if alert["raised_at"] <= cut]


def test_one_account_a_few_bots_reposts_and_a_pasted_campaign_raise_none():
    stream = Stream(days=3, per_day=300)
    pick = stream.random
    stream.event("bot", 1, 60, FIRE, hours=0.5, author="one")
    for bot in "abc":
        stream.event("bots", 1.2, 20, QUAKE, hours=0.5, author=bot)
    stream.add("reposts", 1.4, 60, lambda: "Otters seen under the old mill bridge", hours=0.5, is_repost=True)
    stream.add(
        "passed on", 1.6, 30, lambda: f"Zebra crossing {stream.filler(5)}", hours=0.2, original_author="one"
    )
    stream.add(
        "campaign",
        2,
        60,
        lambda: (
            f"@user{pick.random()} {CAMPAIGN} {stream.filler(2)} #{stream.filler(1)} https://t.co/{pick.random()}"
        ),
        hours=0.5,
    )
    assert raised(stream.rows()) == []


@pytest.mark.parametrize(
    "opening", ["#SaveHarbourLibrary #SignNow", "Good Friday", "Happy Founders Day", "Only 24 days until"]
)
def test_a_shared_hashtag_a_greeting_and_a_countdown_raise_none(opening):
    stream = Stream(days=3, per_day=300)
    stream.add("everyday", 0, 200, lambda: f"good {stream.filler(7)}", hours=72)
    stream.add("occasion", 2, 30, lambda: f"{opening} {stream.filler(7)}", hours=0.5)
    stream.event("fire", 2.5, 16, FIRE, hours=0.5)
    assert kinds_of(stream, raised(stream.rows())) == [("new", "fire")]


def test_news_on_a_feast_day_is_told():
    stream = Stream(days=3, per_day=300)
    stream.add("news", 2, 16, lambda: f"Easter Sunday bombing {stream.filler(7)}", hours=0.5)
    assert kinds_of(stream, raised(stream.rows())) == [("new", "news")]


@pytest.mark.parametrize(("word", "alerts"), [("Trebizond", 1), ("government", 0), ("10", 0)])
def test_a_young_stream_tells_of_a_rare_name_sooner_than_of_a_common_word(word, alerts):
    stream = Talk(days=0).chatter(0, 400, hours=4)
    stream.add("named", 1 / 12, 9, lambda: f"{word} {stream.filler(7)}", hours=1.8)
    assert len(raised(stream.rows())) == alerts


def test_what_has_gone_on_for_days_is_not_told_again():
    stream = Stream(days=6, per_day=300)
    for day in range(1, 6):
        stream.event("fire", day, 30, FIRE, hours=1 if day == 1 else 12)
    assert [alert["raised_at"].date() for alert in raised(stream.rows()) if alert["kind"] == "new"] == [
        (START + timedelta(days=1)).date()
    ]


def test_a_daily_habit_is_told_once_even_if_the_memory_is_shorter_than_a_day():
    stream = Stream(days=5, per_day=1000)
    for day in (1.3, 2.3, 3.3, 4.8):
        stream.add("quiz", day, 20, lambda: f"quiz kickoff {stream.filler(7)}", hours=0.3)
    with tuned(memory=600, reach=200, follow_posts=200):
        assert [alert["raised_at"].day for alert in raised(stream.rows()) if alert["kind"] == "new"] == [2, 5]


def test_a_cold_start_tells_of_rare_words_but_not_of_everyday_ones():
    texts = [
        "Earthquake in Lisbon, the whole street ran outside",
        "Was that an earthquake? My shelves fell over here in Lisbon",
        "Strong earthquake felt across Lisbon just now, terrible",
        "Lisbon trams stopped after the earthquake, awful scenes",
        "Horrible earthquake, windows broken all over Lisbon",
        "Hope everyone in Lisbon is safe after that earthquake",
        "Sirens everywhere since the earthquake hit Lisbon",
        "No power in our part of Lisbon, a frightening earthquake",
        "Cracked walls and crying children. Never felt an earthquake like it in Lisbon",
    ]
    [alert] = raised(texts)
    assert "earthquake" in alert["title"].lower()
    assert (alert["places"], alert["mood"], alert["authors"]) == (["Lisbon"], "negative", None)
    assert (
        raised([text.lower().replace("earthquake", "time").replace("lisbon", "people") for text in texts])
        == []
    )


@pytest.mark.parametrize(("words", "alerts"), [("good night", 0), ("tsunami sirens", 1)])
def test_a_few_posts_do_not_make_an_everyday_phrase_rare(words, alerts):
    stream = Stream(days=1, per_day=60)
    stream.add("phrase", 1, 18, lambda: f"{words} {stream.filler(6)}", hours=1)
    assert len(raised(stream.rows())) == alerts


def test_fewer_alerts_a_day_keeps_the_larger_happenings():
    stream = Stream(days=4, per_day=600)
    for number in range(8):
        phrases = ", ".join(
            f"{word}{number}x {word}{number}y" for word in ("ab", "cd", "ef", "gh", "ij", "kl")
        )
        stream.event(
            "large" if number == 6 else "small", 1 + number / 4, 40 if number == 6 else 12, phrases, hours=0.5
        )
    every, few = (kinds_of(stream, raised(stream.rows(), per_day=per_day)) for per_day in (8, 1))
    assert sum(kind == "new" for kind, _ in every) == 8
    assert sum(kind == "new" for kind, _ in few) <= 4
    assert ("new", "large") in few


def test_topics_keep_only_their_alerts(news):
    stream, _ = news
    found = raised(stream.rows(), topic=["warehouse OR smoke OR flames", "rovers OR goal OR final"])
    assert kinds_of(stream, found) == [("new", "fire"), ("new", "match")]


def test_update_adds_alerts_and_takes_deleted_posts_out_of_them(engine, tmp_path, news):
    stream, alerts = news
    rows = [{"id": str(number), **row} for number, row in enumerate(stream.rows(), 1)]
    cut = alerts[1]["raised_at"]
    engine.load(write(tmp_path / "1.jsonl", [row for row in rows if row["created_at"] <= cut]))
    engine.alerts()
    engine.update(write(tmp_path / "2.jsonl", [row for row in rows if row["created_at"] > cut]))
    stored = "select alert_id, raised_at, kind, follows, title, posts from et.alert_details order by 1"
    names = ("alert_id", "raised_at", "kind", "follows", "title", "posts")
    assert engine.runner.rows(stored) == [tuple(map(alert.get, names)) for alert in alerts]
    assert engine.runner.count("et.alert_events") == len(alerts)

    fire = alerts[0]
    engine.runner.rows("delete from et.posts where id = $id", {"id": fire["best_post"]["id"]})
    engine.runner.rows(
        "delete from et.posts where id in (select post_id from et.alert_posts where alert_id = 4)"
    )
    engine.update()
    first, *others = engine.runner.rows(stored)
    assert first[4] not in (None, fire["title"])
    assert (first[5], len(others)) == (fire["posts"] - 1, 2)


def test_update_works_the_alerts_out_again_when_earlier_posts_come(engine, tmp_path, news):
    stream, alerts = news
    engine.load(write(tmp_path / "1.jsonl", [row for row in stream.rows() if row["created_at"].day > 2]))
    assert len(engine.alerts()) == len(alerts) - 1
    engine.update(write(tmp_path / "2.jsonl", [row for row in stream.rows() if row["created_at"].day <= 2]))
    times = engine.runner.rows("select raised_at from et.alerts order by 1")
    assert times == [(alert["raised_at"],) for alert in alerts]


def test_the_command_prints_headlines_with_their_posts(tmp_path):
    rows = [row | {"url": f"https://posts.example/{row['author']}"} for row in stream_of_news().rows()]
    file = write(tmp_path / "posts.jsonl", rows)
    shown = call_cli(
        "alerts", file, "--topic", "warehouse OR smoke OR flames", "--db", database := tmp_path / "a.duckdb"
    )
    assert call_cli("show", 1_000_000_001, "--db", database).stdout == shown.stdout
    assert " UTC  NEW  " in shown.stdout
    assert "https://posts.example/user" in shown.stdout
    assert "1 new alert, and 0" in shown.stderr
    assert [
        alert["alert_id"] for alert in json.loads(call_cli("alerts", file, "--format", "json").stdout)
    ] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("posts", "options", "message"),
    [
        (["a"], {"per_day": 0}, "from 0.1"),
        (["a"], {"per_day": float("nan")}, "from 0.1"),
        (["a"], {"topic": '"open'}, "Cannot read the query"),
        ([{"text": "a", "created_at": None}], {}, "no times"),
    ],
)
def test_bad_requests_are_refused(posts, options, message):
    with pytest.raises(EtSqlError, match=message):
        raised(posts, **options)
