-- One row per post of a shown event that the page holds: all of them if they are few, or else a random sample.
{% import 'macros/dialect.sql' as dialect %}
with weights as (
    select event_id, posts, cast(ceil(100 * sqrt(posts / rank)) as bigint) as weight
    from {{ ref('shown_events') }}
),

-- Each event gets a dozen posts, and the large and high-ranking ones most of the rest.
quotas as (
    select
        event_id,
        if(
            sum(posts) over () <= $most_posts,
            posts,
            12 + greatest($most_posts - sum(least(posts, 12)) over (), 0) * weight / sum(weight) over ()
        ) as quota
    from weights
)

select members.*
from {{ ref('shown_members') }} as members
join quotas using (event_id)
qualify row_number() over (partition by event_id order by {{ dialect.draw('post_id') }}, post_id) <= quota
