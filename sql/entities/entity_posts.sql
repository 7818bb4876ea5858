-- One row per post that has a text, with the day that it was for its writer.
{% import 'macros/dialect.sql' as dialect %}
select
    id as post_id,
    {{ dialect.key('text') }} as text_id,
    if(zone is null, created_at + to_hours(hours_ahead), timezone(zone, timezone('UTC', created_at)))::date as day_posted
from {{ ref('posts') }}, {{ ref('local_clock') }}
where text <> ''
