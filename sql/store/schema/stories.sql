-- One row per story: related events, such as all of one hurricane.
create table {{ this }} (
    story_id integer, -- The story's id. Events and stories never share one.
    rank integer, -- 1 is the most newsworthy.
    title varchar, -- A headline in the posts' own words.
    started_at timestamp, -- When its first event began, in UTC.
    ended_at timestamp, -- When its last event ended, in UTC.
    posts integer, -- Posts in its events.
    events integer, -- Events in it.
    short_title varchar -- A neutral label of two to five words.
)
