-- One row per day that has posts, with what shows a later update whether they have changed.
{% import 'macros/blocks.sql' as blocks with context %}
select {{ blocks.day_at('minute * 60') }} as day, cast(sum(posts) as bigint) as post_count, cast(sum(checksum + posts * (minute % 1440)) as bigint) as checksum
from {{ ref('post_minutes') }}
group by day
