-- One row per post.
{# Compressing the ids and texts would double the time of a load, and slow every job that reads them. #}
create table {{ this }} (
    id varchar using compression uncompressed, -- The source's id, or a stable generated one.
    created_at timestamp, -- When it was posted, in UTC.
    text varchar using compression uncompressed, -- Its text; for a repost, the original's.
    author varchar, -- The handle without @, if known.
    is_repost boolean, -- Whether it passes on someone else's post.
    lat double, -- Latitude of the post, if known.
    lon double, -- Longitude of the post, if known.
    lang varchar, -- The source's language code, if it has one.
    reposts bigint, -- The source's repost count, if it has one.
    likes bigint, -- The source's like count, if it has one.
    url varchar, -- Its address on the platform, if known.
    original_author varchar, -- For a repost, the handle of whoever wrote the text, if known.
    extra json -- The other columns of the user's table, by name.
)
