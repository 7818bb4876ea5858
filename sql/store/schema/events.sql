-- One row per event: one happening.
create table {{ this }} (
    event_id integer, -- The event's id. Events and stories never share one.
    story_id integer, -- The story that it belongs to.
    rank integer, -- 1 is the most newsworthy.
    title varchar, -- A headline in the posts' own words.
    keywords varchar[], -- Its keywords, the strongest first.
    started_at timestamp, -- When it broke, in UTC. Posts of a run-up may be earlier.
    peak_at timestamp, -- When it was busiest, in UTC.
    ended_at timestamp, -- When it ended, in UTC.
    posts integer, -- Posts that belong to it.
    expected_posts double, -- Posts that its keywords would have had in that time at their usual rate.
    authors integer, -- Distinct authors of its posts; NULL if they are not known.
    score double, -- What the rank is ordered by.
    short_title varchar, -- A neutral label of two to five words.
    first_post_id varchar, -- The first post that is really about it.
    is_under_way boolean, -- True if it had begun before the first post of the collection.
    is_withdrawn boolean default false -- True if later posts have shown it to be usual talk. It is kept for the sake of its id.
)
