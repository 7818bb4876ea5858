"""`update`: ids that last, in a full run and in a window."""

from dataclasses import replace

import pytest
from streams import FIRE, MATCH, QUAKE, Stream
from support import Heard, add_posts

from et_sql import Engine
from et_sql.detection import tuning


@pytest.fixture(params=["full", "window"])
def engine(request, monkeypatch):
    if request.param == "window":
        monkeypatch.setattr(tuning, "TUNING", replace(tuning.TUNING, update=tuning.Update(1_000)))
    with Engine(observer=Heard()) as engine:
        yield engine
        assert ("window_posts" in engine.observer.steps) == (request.param == "window")


def add_new(engine, stream):
    known = engine.query("select count(*) from posts").fetchall()[0][0] if engine.store.exists() else 0
    add_posts(engine, [{"id": str(number), **row} for number, row in enumerate(stream.rows(), 1)][known:])


def ids(engine, stream):
    order = [id for (id,) in engine.events().project("event_id").fetchall()]
    return {max(kinds, key=kinds.get): id for id, kinds in zip(order, stream.kinds(engine), strict=True)}


def test_events_keep_their_ids_as_new_and_late_posts_come(engine):
    stream = Stream(days=60).event("fire", 9, 60, FIRE).event("match", 59.8, 30, MATCH, hours=4)
    add_new(engine, stream)
    engine.detect()
    before = ids(engine, stream)

    stream.chatter(60, 60).event("match", 60, 50, MATCH, hours=4).event("quake", 30, 100, QUAKE)
    add_new(engine, stream)
    engine.update()

    assert sorted(stream.kinds(engine), key=str) == [{"fire": 60}, {"match": 80}, {"quake": 100}]
    assert ids(engine, stream) == before | {"quake": 5}
    assert engine.query("select sum(posts) from blocks").fetchall() == [(len(stream.posts),)]
    assert engine.query("select sum(posts), count(*) from stories").fetchall() == [(240, 3)]
    assert engine.query("select sum(posts) from event_timeline").fetchall() == [(240,)]
    assert engine.query(
        "select frequency > 20 from keyword_index where keyword = 'rescue teams'"
    ).fetchall() == [(True,)]


def test_an_id_that_merged_leads_to_the_event_that_has_its_posts(engine):
    blast = "loud explosion, windows shattered, sirens everywhere, ground shook"
    stream = Stream(days=60).event("fire", 59, 40, FIRE).event("blast", 59, 20, blast)
    add_new(engine, stream)
    engine.detect()
    before = ids(engine, stream)

    add_new(engine, stream.event("both", 59, 200, f"{FIRE}, {blast}", each=5))
    engine.update()

    [kinds] = stream.kinds(engine)
    assert (kinds["fire"], kinds["blast"], kinds["both"]) == (40, 20, 200)
    assert engine.current_id(before["blast"]) == engine.current_id(before["fire"]) == before["fire"]
    assert engine.opinion(before["blast"], examples=0).mood.posts == sum(kinds.values())

    add_new(engine, stream.event("quake", 30, 50, QUAKE))
    engine.update()
    assert ids(engine, stream)["quake"] == 5
