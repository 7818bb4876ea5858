"""The files that people bring: a few hours, one search, one minute, long posts, and dates with no times."""

from datetime import datetime, time, timedelta

import pytest
from detection_support import Talk, found_in, hours
from streams import FIRE, MATCH, QUAKE

from et_sql.times import seconds_in

TWENTY_WORDS = (
    "apple river garden window coffee train music winter table letter "
    "mountain doctor bridge market candle forest ticket pocket engine island"
)


def kinds(events):
    return [event["kind"] for event in events]


def test_the_big_story_of_a_short_file_comes_first_and_is_under_way(engine):
    talk = Talk(days=0).chatter(0, 400, hours=10)
    talk.news("quake", -1, 600, talk.saying(QUAKE), fade=8).news("fire", 5, 40, talk.saying(FIRE))
    quake, fire = found_in(engine, talk.between(0, 10))
    assert (quake["kind"], quake["is_under_way"]) == ("quake", True)
    assert (fire["kind"], fire["is_under_way"]) == ("fire", False)
    assert quake["kinds"]["quake"] > 0.9 * sum(post["kind"] == "quake" for post in talk.posts)


def test_what_fills_half_of_a_day_evenly_is_its_first_event(engine):
    talk = Talk(days=1, per_day=300)
    talk.add("quake", 0, 300, talk.saying(QUAKE)).news("fire", 14, 25, talk.saying(FIRE))
    assert kinds(found_in(engine, talk)) == ["quake", "fire"]


@pytest.mark.parametrize("days", [1, 4, 20])
@pytest.mark.parametrize("searched", [["social distancing"], ["vaccine", "booster"]], ids=" OR ".join)
def test_the_words_of_a_search_make_no_event(engine, searched, days):
    talk = Talk(days=days, per_day=800 // days)
    talk.news("match", 12 * days, 50, talk.saying(MATCH))
    for post in talk.posts:
        post["text"] = f"{talk.filler(2)} {talk.random.choice(searched)} {post['text']}"
    [match] = found_in(engine, talk)
    assert match["kinds"]["match"] >= 45
    assert match["posts"] <= 55


@pytest.mark.parametrize("posts", [200, 3000])
def test_some_hours_of_chatter_give_no_events(engine, posts):
    assert found_in(engine, Talk(days=0).chatter(0, posts, hours=4)) == []


@pytest.mark.parametrize("posts", [300, 3000])
def test_a_flat_week_of_twenty_words_gives_no_events(engine, posts):
    talk = Talk(days=0)
    talk.add("flat", 0, posts, lambda: " ".join(talk.random.choices(TWENTY_WORDS.split(), k=8)), hours=7 * 24)
    assert found_in(engine, talk) == []


def test_one_minute_of_posts_gets_blocks_that_fit_it(engine):
    talk = Talk(days=0).chatter(0, 900, hours=1 / 60)
    talk.news("match", 30 / 3600, 80, talk.saying(MATCH), fade=5 / 3600).between(0, 1 / 60)
    [match] = found_in(engine, talk)
    first_at = min(post["created_at"] for post in talk.posts if post["kind"] == "match")
    assert seconds_in(engine.detection_settings().block) <= 10
    assert (match["kind"], match["is_under_way"]) == ("match", False)
    assert abs(match["started_at"] - first_at) <= timedelta(seconds=5)


@pytest.mark.parametrize("days", [1, 30])
def test_very_long_posts_at_random_times_give_no_events(engine, days):
    talk = Talk(days=0)
    assert found_in(engine, talk.add("essay", 0, 150, lambda: talk.filler(2500), hours=24 * days)) == []


@pytest.mark.parametrize("days", [1, 3, 14])
def test_dates_with_no_times_give_the_same_events(engine, days):
    talk, day = Talk(days=days, per_day=900 // days), days // 2
    talk.add("fire", day, 70, talk.saying(FIRE)).add("match", day, 40, talk.saying(MATCH))
    for post in talk.posts:
        post["created_at"] = datetime.combine(post["created_at"], time())
    events = found_in(engine, talk)
    assert kinds(events) == ["fire", "match"]
    assert {event["started_at"] for event in events} == {talk.posts[-1]["created_at"]}


def test_an_evening_of_news_in_words_that_are_always_common_is_an_event(engine):
    """Over the whole day, its words are less than twice as common as usual."""
    talk, common = Talk(days=0), "lockdown, minister, nation, restrictions, police"
    for day in range(14):
        talk.add("chatter", day, 250, talk.saying(common, 1))
        talk.chatter(day, 150)
    talk.news("address", 7 * 24 + 21, 50, talk.saying(common, 4), fade=0.7)
    [address] = found_in(engine, talk)
    assert address["kinds"]["address"] >= 35
    assert hours(address["started_at"]) == pytest.approx(7 * 24 + 21, abs=0.25)


def test_the_signature_of_a_channel_makes_no_event_and_takes_no_posts_from_one(engine):
    talk = Talk(days=1, per_day=300)
    talk.news("fire", 14, 48, talk.saying(FIRE))
    for post in talk.posts[:60] + talk.posts[-8:]:
        post.update(author="citynews", text=f"{post['text']} subscribe to Citynews telegram")
    [fire] = found_in(engine, talk)
    assert fire["kinds"]["fire"] >= 46


def test_a_fashion_in_spelling_the_search_makes_no_event(engine):
    talk = Talk(days=20, per_day=50)
    tags = "#coronavirusuk, #cornavirus, #corvid, #convid19, #covidー19uk, #covidー19london"
    talk.news("fashion", 240, 90, talk.saying(tags), fade=6)
    for post in talk.posts:
        post["text"] += talk.random.choice([" coronavirus", " covid-19"])
    assert found_in(engine, talk) == []
