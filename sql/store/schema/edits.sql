-- One row per correction that a user has made. Corrections are applied in the order of their numbers.
create table {{ this }} (
    edit_id integer, -- Its number.
    made_at timestamp, -- When it was made, in UTC.
    action varchar, -- title, hide or merge.
    kind varchar, -- What it corrects: an event or a story.
    subject varchar, -- The short title of that event or story when the correction was made.
    ids integer[], -- What it applies to now; empty if no event or story has its posts any more.
    title varchar, -- The title that the user gave.
    short_title varchar, -- The short title that the user gave.
    into_kind varchar, -- What a merge leads into: an event or a story.
    into_id integer, -- The id that this has now.
    known_posts bigint, -- How many posts the collection had when the correction's posts were listed.
    known_until timestamp -- The time of the latest of those, in UTC.
)
