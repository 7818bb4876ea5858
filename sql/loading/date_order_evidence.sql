-- One row: a date that must be day first, one that must be month first, one that could be either; whether the
-- year comes first, and a date of which that cannot be told.
with dates as (
    select distinct regexp_extract(time, '(?:^|[\s,"])(\d\d?[-/.] ?\d\d?[-/.] ?\d\d(?:\d\d)?)(?:$|[\sT,"])', 1) as date
    from (from {{ ref('mapped_posts') }} {{ 'limit 10000' if first_rows_only | default(false) }})
    where not contains(time, ' +0000 2') and not regexp_matches(time, '^\d{4}')
),

parts as (
    select
        date,
        try_cast(regexp_extract(date, '^\d+') as integer) as first,
        try_cast(regexp_extract(date, '\D+(\d+)', 1) as integer) as second,
        regexp_replace(date, '\D+', ' ', 'g') as numbers,
        case when regexp_full_match(numbers, '\d\d \d\d? \d\d') then try_strptime(numbers, '%y %m %d') end as year_first,
        try_strptime(numbers, ['%d %m %y', '%m %d %y']) as year_last
    from dates
    where date <> ''
),

-- In 24-03-01, either end may be the year. Posts lie in the past, and close together.
years as (
    select
        {% for end in ('first', 'last') %}
        count(year_{{ end }}) = count(*) and year(max(year_{{ end }})) <= year(current_date) + 1 as may_be_{{ end }},
        date_diff('day', min(year_{{ end }}), max(year_{{ end }})) as days_if_{{ end }},
        {% endfor %}
        count(*) as dates,
        -- With dots, the year is last by custom.
        max(year_first) > max(year_last) and not bool_or(contains(date, '.')) as is_later_if_first
    from parts
)

select
    min(date) filter (first between 13 and 31 and second between 1 and 12) as day_first,
    min(date) filter (second between 13 and 31 and first between 1 and 12) as month_first,
    min(date) filter (first between 1 and 12 and second between 1 and 12 and first <> second) as either,
    bool_or(may_be_first and (not may_be_last or (dates > 2 and days_if_first * 4 < days_if_last))) as year_first,
    min(date) filter (
        may_be_first and (days_if_first < days_if_last or (days_if_first = days_if_last and is_later_if_first))
    ) as either_year
from parts, years
