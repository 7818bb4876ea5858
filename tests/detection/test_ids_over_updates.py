"""An id keeps its subject, and every id that was ever shown leads somewhere."""

from dataclasses import replace

import pytest
from detection_support import Talk, events_of, hours
from streams import FIRE, MATCH
from support import Heard, add_posts

from et_sql import Engine
from et_sql.detection import tuning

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
