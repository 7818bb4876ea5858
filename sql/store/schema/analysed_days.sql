-- One row per day that events were looked for in, by which update knows which days have changed.
create table {{ this }} (
    day integer, -- Days since 1970, in the time zone of the run.
    post_count bigint, -- Its posts.
    checksum bigint, -- A sum of their times and lengths.
    weight double, -- Its posts, with copies counting for less; NULL for the paper's method.
    words double, -- Their words, weighted in the same way.
    is_in_rates boolean -- Whether usual_rates counts this day.
)
