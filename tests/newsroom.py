"""A small database whose events, moods and places are given, so that the page's tests know every number."""

import json

from report_support import burst, chatter
from support import add_posts

SPOT = {"lat": 36.059, "lon": 24.894}  # far out at sea on the world's outlines
LINK = "https://news.example/2024/03/03/a-long-address-that-must-not-be-cut-short?page=2&part=fire"
WARNING = f"Keep away from the warehouse fire in Swansea, says the brigade {LINK}. #SwanseaFire"

# id: story, title, short title
TITLES = {
    1: (11, "Warehouse fire destroys homes in Swansea", "Swansea warehouse fire"),
    2: (12, "Standoff at a bank in Cardiff goes on into the night", "Cardiff bank standoff"),
    3: (13, "Shots fired after a hit and run in Cardiff", "Cardiff shots"),
    4: (11, "Inquiry opens into the blaze that Swansea will not forget", "Inquiry into the Swansea blaze"),
    5: (15, "Ferry crews begin a strike", "Ferry strike"),
    6: (12, "Bank closes its branch", "Branch closes"),
}
STORIES = {
    11: "The fire and its long aftermath in Swansea and around",
    12: "The bank",
    13: "Shots",
    15: "Ferries",
}


def posts_by_event():
    fire = burst("Terrible warehouse fire destroys homes in Swansea, awful scenes", 50, 40)
    fire[0] |= {"author": "witness", "url": "https://social.example/witness/1"}
    fire[1] |= {"author": "brigade", "text": WARNING, "url": "javascript:alert(1)"}
    fire[2] |= SPOT
    fire[3] |= SPOT | {
        "text": "=1+1 fire in Swansea, smoke seen from Cardiff ftp://files.example/a https://cut.example/ab…"
    }
    fire[4] |= {"text": "Smoke from the Swansea fire reaches Cardiff"}
    reposts = [
        post | {"text": WARNING, "author": f"fan{number}", "is_repost": True, "original_author": "brigade"}
        for number, post in enumerate(burst("", 52, 8))
    ]
    standoff = burst("Standoff at a bank in Cardiff, police don’t know who is inside", 101, 30)
    standoff[9] |= {"text": "Was the bank standoff in Cardiff linked to the #HitAndRun earlier"}
    return {
        1: [*fire, *reposts],
        2: standoff,
        3: burst("Shots fired after a hit-and-run in Cardiff", 100, 20),
        4: burst(
            "Inquiry opens into the blaze, run by a judge who hit back and sighed, I don't know", 120, 20
        ),
        5: [*burst("Ferry crews begin a strike", 23, 10), *burst("The ferry strike goes on", 30, 30)],
        6: burst("Bank closes its branch", 10, 12),
    }


def fill(engine):
    """Of the fire's posts the Reds write 36 and the Blues 12. Of the 900 others, each party writes half."""
    members = [
        post | {"id": f"{event}-{number}", "extra": {"party": "Blue" if number % 4 == 3 else "Red"}}
        for event, posts in posts_by_event().items()
        for number, post in enumerate(posts)
    ]
    others = [
        post | {"extra": {"party": ("Red", "Blue")[number % 2]}} for number, post in enumerate(chatter())
    ]
    for number, post in enumerate(others[:27]):
        post |= SPOT if number < 17 else {"lat": 36.05 + number / 2000, "lon": 24.85 + number / 2000}
    add_posts(engine, [*others, *members])
    engine.detect(block="6h")
    rows = [
        {"id": id, "story": story, "title": title, "short": short, "story_title": STORIES[story]}
        for id, (story, title, short) in TITLES.items()
    ]
    engine.query(
        "create temp table given as select unnest(from_json($rows, $shape), recursive := true)",
        rows=json.dumps(rows),
        shape='[{"id": "int", "story": "int", "title": "text", "short": "text", "story_title": "text"}]',
    )
    engine.query(_GIVEN_EVENTS)


_GIVEN_EVENTS = """
    delete from events; delete from stories; delete from event_posts; delete from event_examples;
    delete from event_keywords; delete from keyword_index;
    insert into event_posts by name
    select split_part(id, '-', 1) as event_id, id as post_id, 1 as score from posts where id like '_-%';
    insert into event_examples by name
    select event_id, 1 as example, post_id from event_posts where post_id like '_-5';
    insert into events by name
    select
        event_id, story as story_id, event_id as rank, title, short as short_title, [short] as keywords,
        min(created_at) as started_at, started_at + interval 10 minutes as peak_at,
        max(created_at) as ended_at, count(*) as posts, 0 as expected_posts,
        count(distinct author) as authors, event_id || '-0' as first_post_id, event_id = 6 as is_under_way
    from event_posts join posts on posts.id = post_id join given on given.id = event_id
    group by event_id, story, title, short;
    update events set started_at = started_at + interval 4 minutes, first_post_id = '3-2' where event_id = 3;
    insert into stories by name
    select story_id, min(rank) as rank, story_title as title, story_title as short_title, count(*) as events
    from events join given on id = event_id group by story_id, story_title;

    insert into keyword_index by name
    select 'good morning' as keyword, block_start, 5 as frequency, true as is_trivial from blocks
    union all select 'explosion inside', max(block_start), 4, true from blocks
    union all select short_title, time_bucket(interval 6 hours, started_at), posts, false from events;
    insert into event_keywords by name
    select event_id, keyword, block_start from events join keyword_index on keyword = short_title;

    insert into post_sentiment by name
    select id as post_id, if(contains(text, 'fire'), 'negative', 'neutral') as label, 0 as score from posts;
    insert into post_entities by name
    select id as post_id, 'location' as kind, 'town' as place_type, towns.*
    from posts, (values ('Swansea', 51.62, -3.94), ('Cardiff', 51.48, -3.18)) as towns(name, lat, lon)
    where contains(text, name);
"""
