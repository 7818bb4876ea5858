-- One row per post of a shown event that the page holds, or that is read for its mood and names if that is needed.
{% import 'macros/dialect.sql' as dialect %}
{#- All posts if they are few. Else each event gets a dozen, and the large and high-ranking ones most of the rest. #}
{% macro quota(total) -%}
{% set dozen %}least(12, {{ total }} // count(*) over ()){% endset %}
if(
            sum(posts) over () <= {{ total }},
            posts,
            {{ dozen }} + greatest({{ total }} - sum(least(posts, 12)) over (), 0) * weight / sum(weight) over ()
        )
{%- endmacro %}
with weights as (
    select event_id, posts, cast(ceil(100 * sqrt(posts / rank)) as bigint) as weight
    from {{ ref('shown_events') }}
),

quotas as (
    select
        event_id,
        {{ quota('$most_posts') }} as held,
        {{ quota('$most_read') }} as read
    from weights
)

select
    members.*,
    row_number() over (partition by event_id order by {{ dialect.draw('post_id') }}, post_id) as turn,
    turn <= held as is_held,
    turn <= greatest(read, 12) as is_read
from {{ ref('shown_members') }} as members
join quotas using (event_id)
qualify is_held or is_read
