-- One row per post that an event's mood and names rest on: all of them if they are enriched or few, or else a sample.
{% import 'macros/dialect.sql' as dialect %}
with unenriched as (
    select event_id, count(*) as posts
    from {{ ref('shown_members') }}
    anti join {{ stored('post_sentiment') }} using (post_id)
    group by event_id
),

weights as (
    select event_id, cast(ceil(100 * sqrt(shown.posts / rank)) as bigint) as weight
    from {{ ref('shown_events') }} as shown
    semi join unenriched using (event_id)
    where (select sum(posts) from unenriched) > $most_read
),

-- Each event gets a dozen posts, and the large and high-ranking ones most of the rest.
quotas as (
    select event_id, 12 + greatest($most_read - 12 * count(*) over (), $most_read / 2) * weight / sum(weight) over () as quota
    from weights
)

select event_id, post_id, created_at
from {{ ref('shown_members') }}
anti join quotas using (event_id)
union all
select event_id, post_id, created_at
from {{ ref('shown_members') }}
join quotas using (event_id)
qualify row_number() over (partition by event_id order by {{ dialect.draw('post_id') }}, post_id) <= quota
