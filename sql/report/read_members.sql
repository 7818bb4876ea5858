-- One row per post that an event's mood and names rest on: all of them if they are enriched or few, or else a sample.
{% import 'macros/dialect.sql' as dialect %}
with unenriched as (
    select event_id, count(*) as posts
    from {{ ref('shown_members') }}
    anti join {{ stored('post_sentiment') }} using (post_id)
    group by event_id
),

-- Shares go by the root of an event's size, so that the largest do not take them all.
quotas as (
    select event_id, greatest($most_read * sqrt(shown.posts) / sum(cast(sqrt(shown.posts) as integer)) over (), 15) as quota
    from {{ ref('shown_events') }} as shown
    semi join unenriched using (event_id)
    where (select sum(posts) from unenriched) > $most_read
)

select event_id, post_id, created_at
from {{ ref('shown_members') }}
anti join quotas using (event_id)
union all
select event_id, post_id, created_at
from {{ ref('shown_members') }}
join quotas using (event_id)
qualify row_number() over (partition by event_id order by {{ dialect.draw('post_id') }}, post_id) <= quota
