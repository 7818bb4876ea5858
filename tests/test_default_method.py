"""What the default method promises, on posts with planted events and planted junk."""

import random
from datetime import timedelta

import pytest
from streams import FIRE, MATCH, QUAKE, Stream
from support import START, add_posts

from et_sql import Engine

RESULTS = ["events", "stories", "event_posts", "event_examples", "event_timeline", "keyword_index", "merges"]


def detected(engine, stream, level="event_id", **options):
    add_posts(engine, stream.rows())
    engine.detect(**options)
    return stream.kinds(engine, level)


def leading(kinds):
    return [max(counts, key=counts.get) for counts in kinds]


def test_events_of_one_day_are_told_apart_and_chatter_is_in_none(engine):
    stream = Stream().event("fire", 9, 80, FIRE).event("match", 9, 50, MATCH).event("quake", 20, 30, QUAKE)
    assert detected(engine, stream) == [{"fire": 80}, {"match": 50}, {"quake": 30}]
    [(started, peak, ended, expected, authors)] = (
        engine.events().limit(1).project("started_at, peak_at, ended_at, expected_posts, authors").fetchall()
    )
    assert START + timedelta(days=9) <= started <= peak <= ended <= START + timedelta(days=9, hours=6)
    assert expected < 5
    assert authors == 80


def test_chatter_alone_gives_nothing_even_when_its_volume_jumps(engine):
    assert detected(engine, Stream().chatter(12, 900).chatter(13, 900)) == []
    assert engine.why_no_events().startswith("No events")


def test_a_week_on_one_subject_is_not_itself_an_event(engine):
    stream = Stream(days=0).event("fire", 3, 60, FIRE)
    for day, posts in enumerate([200] * 6 + [900] * 2):
        stream.add("subject", day, posts, lambda: f"{stream.filler(3)} pandemic virus {stream.filler(3)}")
    assert detected(engine, stream) == [{"fire": 60}]


def test_related_events_share_a_story(engine):
    landfall = "makes landfall, giant waves, winds howl, trees down, pier wrecked"
    relief = "relief fund, donations pour, shelters open, volunteers needed, blankets delivered"
    stream = Stream().event("match", 10, 50, MATCH)
    for kind, day, phrases in [("landfall", 8, landfall), ("relief", 12, relief)]:
        stream.event(kind, day, 70, phrases)
        for post in stream.posts[-70:]:
            post["text"] = f"Storm Maren {post['text']}"
    assert sorted(leading(detected(engine, stream))) == ["landfall", "match", "relief"]
    assert stream.kinds(engine, "story_id").count({"landfall": 70, "relief": 70}) == 1


def test_like_events_far_apart_stay_apart(engine):
    stream = Stream(days=60, per_day=30).event("first", 5, 60, QUAKE).event("second", 50, 40, QUAKE)
    assert detected(engine, stream, "story_id") == [{"first": 60}, {"second": 40}]


def test_news_outranks_campaigns_floods_and_fashions(engine):
    stream = Stream(per_day=100).event("news", 9, 60, FIRE)
    petition = "Tell the minister to protect village libraries from closure, sign the petition now"
    stream.add("pasted", 4, 500, lambda: petition)
    letter = "Dear {}, please oppose the quarry expansion threatening ancient woodland habitats near {}"
    stream.add("form letter", 14, 400, lambda: letter.format(stream.filler(1), stream.filler(1)))
    stream.event("flood", 19, 400, MATCH, author="bot")
    stream.add("fashion", 24, 120, lambda: f"{stream.filler(6)} #blessedlife")
    assert leading(detected(engine, stream))[0] == "news"


def test_news_that_spreads_by_reposts_reaches_the_top(engine):
    stream = Stream().event("talk", 5, 40, MATCH)
    headline = "Strong earthquake shakes the northern coast, tsunami warning issued"
    stream.add("news", 9, 1, lambda: headline).add("news", 9, 600, lambda: headline, hours=5, is_repost=True)
    assert leading(detected(engine, stream))[0] == "news"
    assert engine.events().project("title").fetchall()[0] == (headline,)


@pytest.mark.parametrize(("block", "days", "every"), [("2h", 6, 1), ("1d", 35, 7)])
def test_a_daily_or_weekly_habit_is_no_event(engine, block, days, every):
    stream = Stream(days=days, per_day=3000 // days).event("fire", 3, 40, FIRE, hours=1)
    for day in range(0, days, every):
        stream.add("habit", day + 0.3, 50, lambda: f"good morning sunshine {stream.filler(3)}", hours=1)
    assert leading(detected(engine, stream, block=block)) == ["fire"]


def test_a_file_that_holds_one_event_gives_it(engine):
    [found] = detected(engine, Stream(days=0).event("quake", 0, 400, QUAKE, hours=10))
    assert found["quake"] > 380


@pytest.mark.parametrize(
    ("phrases", "between", "keyword"),
    [
        ("fuerte terremoto, edificios caídos, alerta máxima, costa evacuada", " de la ", "fuerte terremoto"),
        ("زلزال قوي, انهيار مباني, فرق الإنقاذ, تحذير تسونامي", " في من ", "زلزال قوي"),
        ("сильное землетрясение, здания рухнули, спасатели едут, берег пуст", " и на ", "здания рухнули"),
        ("緊急地震, 津波警報, 避難指示, 震度六強", "がですね", "津波警報"),
    ],
)
def test_other_languages_and_scripts(engine, phrases, between, keyword):
    stream = Stream()
    stream.add("quake", 9, 80, lambda: between.join(stream.random.sample(phrases.split(", "), 2)), hours=6)
    assert detected(engine, stream, "story_id") == [{"quake": 80}]
    keywords = " ".join(word for (words,) in engine.events().project("keywords").fetchall() for word in words)
    assert keyword in keywords
    assert not set(between.split()) & set(keywords.split())


def test_detail_makes_events_finer_or_coarser(engine):
    stream = Stream().event("fire", 9, 60, f"{FIRE}, city centre")
    stream.event("match", 11, 60, f"{MATCH}, city centre")
    assert len(detected(engine, stream, detail=0.1)) < len(engine.detect(detail=2))


@pytest.mark.parametrize("method", ["default", "paper"])
def test_results_do_not_depend_on_row_order_or_threads(method):
    stream = Stream().event("fire", 9, 80, FIRE).event("match", 9, 80, MATCH).event("quake", 20, 80, QUAKE)
    rows = [{"id": str(number), **row} for number, row in enumerate(stream.rows())]
    results = []
    for threads in (1, 4):
        random.Random(threads).shuffle(rows)
        with Engine(threads=threads) as engine:
            add_posts(engine, rows)
            assert len(engine.detect(method=method)) >= 3
            results.append([engine.query(f"from {name} order by all").fetchall() for name in RESULTS])
    assert results[0] == results[1]


def test_a_stray_time_changes_nothing(engine):
    stream = Stream(days=2, per_day=600).event("fire", 1, 80, FIRE, hours=1)
    before = detected(engine, stream), engine.detection_settings().block
    strays = [
        {"id": str(year), "created_at": START.replace(year=year), "text": "hi"} for year in (1970, 2099)
    ]
    add_posts(engine, strays)
    engine.detect()
    assert (stream.kinds(engine), engine.detection_settings().block) == before == ([{"fire": 80}], "2h")
