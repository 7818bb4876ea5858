import re
from datetime import date, datetime, timedelta

import pytest
from entity_support import mentions
from hypothesis import given, settings
from hypothesis import strategies as st
from support import add_posts

POSTED = datetime(2020, 10, 14, 15)  # a Wednesday

# The date is in brackets.
DATES = {
    "See you [tomorrow]!": "2020-10-15",
    "[TODAY]'s game": "2020-10-14",
    "😀 é [last night] was fun": "2020-10-13",
    "the [day after tomorrow]": "2020-10-16",
    "It began [3 days ago]": "2020-10-11",
    "It began [two years ago]": "2018",
    "Polls open [in 20 days]": "2020-11-03",
    "More [next week]": "2020-W43",
    "It rained [last month]": "2020-09",
    "Vote on [Friday]": "2020-10-16",
    "Two were killed on [Friday]": "2020-10-09",
    "He said it will open on [Friday]": "2020-10-16",
    "It closed [Wednesday]": "2020-10-14",
    "Come [next Wednesday]": "2020-10-21",
    "Photos from [last Wednesday]": "2020-10-07",
    "Due [Oct 3]": "2020-10-03",
    "Due [Oct.\xa03rd], they say": "2020-10-03",
    "Due [Jan 20]": "2021-01-20",
    "Vote [Tuesday, November 3rd]": "2020-11-03",
    "Born on the [4th of July, 1976]": "1976-07-04",
    "Due [3 May 2021]": "2021-05-03",
    "due [3 may 2021]": "2021-05-03",
    "Due [29 Feb]": "2020-02-29",
    "Since [March 2019]": "2019-03",
    "Closed since [January]": "2020-01",
    "Shut until [January]": "2021-01",
    "We closed in [March]": "2020-03",
    "Back in [February]": "2020-02",
    "It ends [this Saturday, October 17th]": "2020-10-17",
    "Vote [this November]": "2020-11",
    "The worst since [1918].": "1918",
    "Due [2020-12-01]": "2020-12-01",
    "Due [25/12/2020]": "2020-12-25",
    "Due [12/25/20]": "2020-12-25",
    "Vote on [11/3]": "2020-11-03",
    "Vote on [3/11]": "2020-11-03",
    "Due [3.11.2020]": "2020-11-03",
}
NOT_DATES = [
    "you may 2 go, and this may hurt",
    "We march 5 miles",
    "Theresa May speaks",
    "Read the Sunday Times",
    "USA Today has it",
    "Black Friday deals, every Monday",
    "https://example.com/2020-10-03/today @today #today",
    "It costs $2019, up by 2000%",
    "Cut by 2000 jobs",
    "About 3/4 of us, 24/7",
    "Due Feb 30",
    "Born 3/4/1990",
    "Cases rose over the last week",
]


@pytest.fixture(scope="module")
def dates():
    cases = [*DATES, *NOT_DATES]
    found = mentions([re.sub(r"[][]", "", case) for case in cases], created_at=POSTED)
    return {
        case: [(mention.words, mention.name) for mention in its_mentions if mention.kind == "date"]
        for case, its_mentions in zip(cases, found, strict=True)
    }


@pytest.mark.parametrize("case", DATES)
def test_a_date_is_resolved_against_the_time_of_the_post(dates, case):
    assert dates[case] == [(re.search(r"\[(.*)]", case)[1], DATES[case])]


@pytest.mark.parametrize("case", NOT_DATES)
def test_what_names_no_one_date_is_left_alone(dates, case):
    assert dates[case] == []


@pytest.mark.parametrize(
    ("hours_ahead", "local_hour", "days", "zone", "meant"),
    [
        (-7, 22, 6, None, "2020-10-14"),
        (9, 7, 6, None, "2020-10-14"),
        (-7, 22, 2, "America/Phoenix", "2020-10-14"),
        (-7, 22, 2, None, "2020-10-15"),  # too short to tell, so in UTC
    ],
)
def test_today_is_the_writers_own_day(engine, hours_ahead, local_hour, days, zone, meant):
    midnight = datetime(2020, 10, 14) - timedelta(hours=hours_ahead)
    waking = [timedelta(-day, hours=hour) for day in range(days) for hour in [*range(7, 24), 0, 1] * 3]
    posts = [{"text": "It rains today", "created_at": midnight + timedelta(hours=local_hour)}]
    add_posts(engine, posts + [{"text": "Hello", "created_at": midnight + time} for time in waking])
    if zone:
        engine.detect(time_zone=zone)
    engine.enrich()
    assert engine.runner.rows("select name from et.post_entities where kind = 'date'") == [(meant,)]


@settings(max_examples=6)
@given(
    st.dates(date(2007, 1, 1), date(2040, 1, 1)), st.lists(st.integers(-150, 150), min_size=10, max_size=10)
)
def test_a_nearby_day_is_read_back_with_or_without_its_year(posted, distances):
    days = [posted + timedelta(distance) for distance in distances]
    forms = ["%b %d", "%d %B", "%A, %B %d, %Y", "%Y-%m-%d"]
    found = mentions([f"It is on {day:{form}}" for day in days for form in forms], created_at=posted)
    assert [[mention.name for mention in each] for each in found] == [
        [str(day)] for day in days for _ in forms
    ]
