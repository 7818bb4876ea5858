"""When an event began, what stays apart from it, and where it ranks."""

import pytest
from detection_support import Talk, found_in, hours
from streams import FIRE, MATCH, QUAKE

PLOT = "governor Halloran, kidnap plot, militia arrested, agents foiled, federal charges, lakeside cabin"
FESTIVAL = "Glastonbury festival, Worthy Farm, Eavis statement, deposits roll, headliner McCartney"
CONTEST = "Eurovision contest, Rotterdam arena, broadcasting union, song entries, Dutch hosts"


def by_kind(events):
    found = {event["kind"]: event for event in events}
    assert len(found) == len(events), "one happening gave several events"
    return found


@pytest.mark.parametrize(("days", "hour", "run_up"), [(1, 15, 6), (14, 7 * 24 + 15, 12)])
def test_a_run_up_stays_in_the_event_and_does_not_move_its_start(engine, days, hour, run_up):
    talk = Talk(days=days, per_day=1000 // days)
    talk.news("plot", hour, 120, talk.saying(PLOT))
    talk.add("run-up", (hour - run_up) / 24, 10, talk.saying(PLOT), hours=run_up - 1)
    [event] = found_in(engine, talk)
    assert event["kinds"].get("run-up", 0) >= 5
    assert hour <= hours(event["started_at"]) <= hour + 0.25
    first = talk.posts[int(event["first_post_id"]) - 1]
    assert (first["kind"], first["created_at"]) == ("plot", event["started_at"])
    assert not event["is_under_way"]


def test_a_post_that_only_shares_a_name_is_not_the_first(engine):
    talk, hour = Talk(days=14, per_day=70), 7 * 24 + 15
    talk.news("plot", hour, 120, talk.saying(PLOT))
    talk.add("name", (hour - 0.2) / 24, 2, lambda: f"{talk.filler(8)} Halloran {talk.filler(8)}", hours=0.19)
    [event] = found_in(engine, talk)
    first = talk.posts[int(event["first_post_id"]) - 1]
    assert first["kind"] == "plot"
    assert hours(first["created_at"]) <= hour + 0.1


@pytest.mark.parametrize("days", [1, 14])
@pytest.mark.parametrize("smaller", [120, 20])
@pytest.mark.parametrize("shared", ["cancelled", "cancelled over coronavirus"])
def test_two_happenings_that_share_words_are_two_events(engine, days, smaller, shared):
    talk, day = Talk(days=days, per_day=1000 // days), days // 2 * 24
    talk.news("festival", day + 10, 200, talk.saying(FESTIVAL, 2, shared))
    talk.news("contest", day + 13, smaller, talk.saying(CONTEST, 2, shared))
    found = by_kind(found_in(engine, talk))
    assert set(found) == {"festival", "contest"}
    assert found["contest"]["kinds"]["contest"] >= 0.8 * smaller
    assert hours(found["contest"]["started_at"]) == pytest.approx(day + 13, abs=0.5)


def test_a_story_holds_one_subject_and_not_what_else_happened_then(engine):
    illness = "tests positive, quarantine begins, mild symptoms, physician memo, aide infected"
    hospital = "Walter Reed, helicopter lands, hospital suite, oxygen given, remdesivir dose"
    obituary = "pitcher Gibson, Cardinals legend, baseball mourns, fastball fierce, Cooperstown tribute"
    talk = Talk(days=21, per_day=70)
    talk.news("illness", 240, 120, talk.saying(illness, 3, "President Marlowe"))
    talk.news("hospital", 264, 80, talk.saying(hospital, 3, "President Marlowe"))
    talk.news("obituary", 250, 40, talk.saying(obituary))
    for post in talk.posts[-240::4]:
        post["text"] += " thoughts and prayers"
    story = {kind: event["story_id"] for kind, event in by_kind(found_in(engine, talk)).items()}
    assert story["illness"] == story["hospital"] != story["obituary"]


def test_rank_does_not_favour_the_weeks_in_which_more_was_collected(engine):
    talk = Talk(days=0)
    for day in range(28):
        talk.chatter(day, 40 if day < 14 else 200)
    talk.news("quake", 6 * 24 + 9, 50, talk.saying(QUAKE))  # more than the chatter of its day
    talk.news("match", 21 * 24 + 9, 90, talk.saying(MATCH))  # under half of it
    assert [event["kind"] for event in found_in(engine, talk)] == ["quake", "match"]


@pytest.mark.parametrize("opening", ["Ten years ago today", "On the anniversary of the"])
def test_an_anniversary_gives_way_to_news_of_like_size(engine, opening):
    talk = Talk(days=14, per_day=70)
    talk.news("anniversary", 4 * 24 + 9, 75, talk.saying(QUAKE, 3, opening))
    talk.news("news", 9 * 24 + 9, 60, talk.saying(FIRE))
    assert [event["kind"] for event in found_in(engine, talk)] == ["news", "anniversary"]


def test_news_ranks_above_more_talk_that_is_spread_over_days(engine):
    talk = Talk(days=40, per_day=40)
    talk.add("talk", 10, 300, talk.saying(MATCH), hours=4 * 24)
    talk.news("news", 25 * 24 + 9, 70, talk.saying(FIRE))
    kinds = [event["kind"] for event in found_in(engine, talk)]
    assert kinds[:2] == ["news", "talk"]


def test_an_event_that_is_all_that_a_search_found_starts_after_the_silence(engine):
    """Its share of the posts rises only when a few more come, days later, among chatter."""
    talk = Talk(days=0)
    talk.news("quake", 24, 60, talk.saying(QUAKE))
    talk.news("fire", 10 * 24 + 9, 200, talk.saying(FIRE))
    talk.add("chatter", 11, 30, lambda: talk.filler(14), hours=24)
    talk.news("fire", 12 * 24 + 1, 6, talk.saying(FIRE), fade=0.2)
    talk.news("match", 20 * 24, 60, talk.saying(MATCH))
    fire = next(event for event in found_in(engine, talk) if event["kind"] == "fire")
    assert hours(fire["started_at"]) == pytest.approx(10 * 24 + 9, abs=0.25)


def test_one_crisis_is_one_story_in_two_languages(engine):
    """The languages share only the names of places."""
    english = "train derails, Santiago crash, dozens killed, carriages overturned, Galicia mourns"
    spanish = "descarrila tren, accidente Santiago, decenas muertos, vagones volcados, luto Galicia"
    talk = Talk(days=21, per_day=50)
    talk.news("english", 260, 120, talk.saying(english), fade=6).news(
        "spanish", 259, 150, talk.saying(spanish), fade=6
    )
    talk.news("match", 262, 60, talk.saying(MATCH))
    found_in(engine, talk)
    match, crisis = sorted(talk.kinds(engine, "story_id"), key=lambda kinds: sum(kinds.values()))
    assert crisis["english"] + crisis["spanish"] >= 250
    assert "match" not in crisis and match["match"] >= 55


def test_the_next_day_s_turn_is_in_the_story_although_much_else_is_going_on(engine):
    admitted = "admitted tonight, persistent fever, precautionary tests, doctors advised, overnight stay"
    worse = "intensive ward, condition worsened, deputy steps, oxygen support, cabinet prays"
    talk = Talk(days=14, per_day=400)
    talk.news("admitted", 164, 50, talk.saying(f"{admitted}, premier Marlowe, Thomas hospital"))
    talk.news("worse", 188, 60, talk.saying(f"{worse}, premier Marlowe, Thomas hospital"))
    story = {kind: event["story_id"] for kind, event in by_kind(found_in(engine, talk)).items()}
    assert story["admitted"] == story["worse"]
