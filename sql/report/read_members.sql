-- One row per post that an event's mood and names rest on: all of them if they are enriched, or else the sample.
with unenriched as (
    select event_id
    from {{ ref('shown_members') }}
    anti join {{ stored('post_sentiment') }} using (post_id)
    group by event_id
    qualify sum(count(*)) over () > $most_read
)

from {{ ref('shown_members') }} anti join unenriched using (event_id)
union all
select event_id, post_id, "at" from {{ ref('sampled_members') }} semi join unenriched using (event_id) where is_read
