-- One row: the zone that `detect` was given, and how many hours the writers seem to be ahead of UTC.
-- People post least at about four in the morning. If the posts show no such night, the hours are 0.
{% set quietest_hour, night_hours, most_share = 4, 5, 0.07 %}
{% set least_days, least_posts, least_hours = 3, 48, 18 %}
with counts as (
    select created_at::date as day, hour(created_at) as hour, count(*) as posts
    from {{ stored('posts') }}
    where created_at is not null
    group by all
),

-- Each day counts alike, so that one day's news does not set the clock. The first and the last may be parts.
shares as (
    select day, hour, (posts / sum(posts) over (partition by day))::decimal(9, 8) as share
    from counts
    qualify sum(posts) over (partition by day) >= {{ least_posts }} and day not in (min(day) over (), max(day) over ())
),

nights as (
    select middle, coalesce(sum(share) filter ((hour - middle + 24 + {{ night_hours // 2 }}) % 24 < {{ night_hours }}), 0) / sum(share) as share
    from shares, range(24) as hours (middle)
    group by middle
    having count(distinct day) >= {{ least_days }} and count(distinct hour) >= {{ least_hours }}
)

select
    (select nullif(value ->> '$', 'UTC') from {{ stored('settings') }} where job = 'detect' and name = 'time_zone') as zone,
    -- From -10 to 13.
    coalesce(({{ quietest_hour }} - arg_min(middle, (share, middle)) + 34) % 24 - 10, 0) as hours_ahead
from nights
where share <= {{ most_share }}
