-- One row: a date that must be day first, one that must be month first, and one that could be either.
with dates as (
    select distinct regexp_extract(time, '(?:^|[\s,])(\d\d?[-/.] ?\d\d?[-/.] ?\d\d(?:\d\d)?)(?:$|[\sT,])', 1) as date
    from (from {{ ref('mapped_posts') }} {{ 'limit 10000' if first_rows_only | default(false) }})
    where not contains(time, ' +0000 2') and not regexp_matches(time, '^\d{4}')
),

parts as (
    select
        date,
        try_cast(regexp_extract(date, '^\d+') as integer) as first,
        try_cast(regexp_extract(date, '\D(\d+)', 1) as integer) as second
    from dates
)

select
    min(date) filter (first between 13 and 31 and second between 1 and 12) as day_first,
    min(date) filter (second between 13 and 31 and first between 1 and 12) as month_first,
    min(date) filter (first between 1 and 12 and second between 1 and 12 and first <> second) as either
from parts
