-- One row per id that a source says was deleted or edited away. No post with it is taken in, however late it comes.
create table {{ this }} (
    id varchar, -- The platform's id.
    source_id integer, -- The source that says so.
    is_edit boolean -- Whether a later version took its place.
)
