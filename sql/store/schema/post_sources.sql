-- One row per loaded post and source that has it, and per post in place whose id has a suffix.
create table {{ this }} (
    post_id varchar using compression uncompressed, -- The post.
    source_id integer, -- The source; 0 for the one in place, and NULL if it is not known.
    given_id varchar, -- The id that the source gives it, if that is another.
    uri varchar using compression uncompressed, -- What its platform knows it by, in every version and on every server.
    edited_at timestamp, -- When the source's version of it was written, if that is an edit.
    alias varchar, -- The id made from the source's copy, if that copy differs from the post.
    is_former boolean -- True if a file had it once, and was then overwritten with other posts.
)
