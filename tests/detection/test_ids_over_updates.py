"""An id keeps its subject, every id leads somewhere, and many updates agree with one run."""

from dataclasses import replace

import pytest
from detection_support import Talk, events_of, hours
from streams import FIRE, MATCH, QUAKE
from support import Heard, add_posts, call_cli

from et_sql import Engine
from et_sql.detection import tuning

MEMO = "Barrow memo, prosecutors authorised, fraud inquiry, director resigns, justice department"
REMARK = "Pomfret remark, smooth transition, second administration, diplomats stunned, podium smirk"
TODAY = 30 * 24


@pytest.fixture(params=["full", "window"])
def engine(request, monkeypatch):
    if request.param == "window":
        update = replace(tuning.TUNING.update, fewest_for_window=500)
        monkeypatch.setattr(tuning, "TUNING", replace(tuning.TUNING, update=update))
    with Engine(observer=Heard()) as engine:
        yield engine
        assert ("window_posts" in engine.observer.steps) == (request.param == "window")


def as_posts_come(engine, talk, cuts):
    """The events after each of these hours: by `detect` at first, and then by `update`."""
    talk.posts.sort(key=lambda post: post["created_at"])
    rows, known = [{"id": str(id), **row} for id, row in enumerate(talk.rows(), 1)], 0
    for cut in cuts:
        new = [row for row in rows[known:] if hours(row["created_at"]) < cut]
        add_posts(engine, new)
        engine.update() if known else engine.detect()
        known += len(new)
        yield events_of(engine, talk)


@pytest.mark.parametrize(
    "cuts", [(13.2, 15, 40), (13.05, 13.1, 13.15, 13.22, 13.3, 13.45)], ids=["leaps", "steps"]
)
def test_a_larger_happening_that_shares_words_does_not_take_over_an_id(engine, cuts):
    talk = Talk(days=32, per_day=50)
    talk.news("memo", TODAY + 9, 20, talk.saying(MEMO, 2, "election result"))
    talk.news("remark", TODAY + 13, 250, talk.saying(REMARK, 2, "election result"))
    subjects = {}
    for events in as_posts_come(engine, talk, [TODAY + hour for hour in (12, *cuts)]):
        for event in events:
            assert subjects.setdefault(event["event_id"], event["kind"]) == event["kind"]
    assert sorted(subjects.values()) == sorted(event["kind"] for event in events) == ["memo", "remark"]


def test_every_id_that_was_shown_leads_to_its_posts(engine):
    talk = Talk(days=34, per_day=50)
    talk.news("fire", TODAY + 2, 25, talk.saying(FIRE)).news("quake", TODAY + 3, 25, talk.saying(QUAKE))
    talk.news("both", TODAY + 8, 200, talk.saying(f"{FIRE}, {QUAKE}", 5))  # joins the two
    talk.news("match", TODAY + 4, 12, talk.saying(MATCH))
    shown, first_posts = set(), {}
    for events in as_posts_come(engine, talk, [TODAY + 7, TODAY + 12, TODAY + 48, TODAY + 96]):
        in_use = {
            id for ids in engine.query("select event_id, story_id from events").fetchall() for id in ids
        }
        shown |= in_use
        assert {engine.current_id(id) for id in shown} == in_use
        for id in {event["event_id"] for event in events} - first_posts.keys():
            first_posts[id] = posts_of(engine, id)
        for id, posts in first_posts.items():
            assert len(posts & posts_of(engine, id)) >= len(posts) / 2
    assert shown - in_use, "no id went out of use"


@pytest.mark.parametrize("method", ["default", "paper"])
def test_an_event_whose_words_prove_usual_is_withdrawn_and_its_id_still_opens_it(tmp_path, method):
    talk = Talk(days=34, per_day=50).news("match", TODAY + 4, 12, Talk().saying(MATCH))
    with Engine(database := tmp_path / "a.duckdb") as engine:
        add_posts(engine, talk.rows())
        engine.detect(method=method, block="1d")
        [match] = events_of(engine, talk)
        posts, known = posts_of(engine, match["event_id"]), len(talk.posts)
        talk.add("usual", 0, 3000, talk.saying(MATCH, 1), hours=34 * 24)
        add_posts(engine, [{"id": str(id), **row} for id, row in enumerate(talk.rows(), 1)][known:])
        assert match["event_id"] not in [
            row[0] for row in engine.update().fetchall() + engine.events().fetchall()
        ]
        assert posts_of(engine, match["event_id"]) == posts_of(engine, match["story_id"]) == posts
    assert "usual talk" in call_cli("show", match["event_id"], "--db", database).stdout


def posts_of(engine, id):
    return {post for (post,) in engine.query("select post_id from posts_of($id)", id=id).fetchall()}


def test_many_updates_agree_with_one_run(engine):
    talk = Talk(days=33, per_day=50)
    talk.news("fire", TODAY + 20, 150, talk.saying(FIRE), fade=8)  # runs on over two midnights
    talk.news("match", TODAY + 40, 60, talk.saying(MATCH))
    *_, updated = as_posts_come(engine, talk, [TODAY + hour for hour in (12, 22, 36, 48, 200)])
    engine.detect()
    at_once = events_of(engine, talk)
    assert [event["kind"] for event in updated] == [event["kind"] for event in at_once] == ["fire", "match"]
    for ours, theirs in zip(updated, at_once, strict=True):
        assert ours["posts"] == pytest.approx(theirs["posts"], rel=0.1)
        assert hours(ours["started_at"]) == pytest.approx(hours(theirs["started_at"]), abs=0.5)


@pytest.mark.parametrize("engine", ["window"], indirect=True)
def test_a_window_knows_weekly_habits_until_the_posts_have_grown_by_a_tenth(engine):
    talk = Talk(days=41, per_day=50).news("fire", 35 * 24 + 2, 30, Talk().saying(FIRE))
    for day in range(0, 36, 7):
        talk.news("match", day * 24 + 15, 20, talk.saying(MATCH))
    windows = []
    for events in as_posts_come(engine, talk, [35 * 24, 36 * 24, 41 * 24]):
        windows.append(engine.observer.steps.count("window_posts"))
        assert [event["kind"] for event in events] == ["fire"] * (len(windows) > 1)
    assert windows == [0, 1, 1]
