-- One row per value that the last run of a job used.
create table {{ this }} (
    job varchar, -- The job, such as detect or dedupe.
    name varchar, -- The setting, as Python's Settings names it.
    value json -- The value that was used, whether given or chosen from the posts.
)
