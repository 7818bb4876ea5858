-- One row per slot from the first of an event or a story to its last: its posts, or 0.
{% import 'macros/stored_macros.sql' as macros with context %}
{% call macros.table_macro('event_or_story', order='slot_start') %}
with slot as (
    select epoch(cast({{ macros.setting('detect', 'block') }} as interval)) / 12 as seconds
),

busy as (
    select cast(round(epoch(slot_start) / seconds) as bigint) as number, sum(posts) as posts
    from {{ stored('event_timeline') }}, slot
    where event_id in ({{ macros.events_of('event_or_story') }})
    group by number
)

select
    make_timestamp(cast(number * seconds * 1000000 as bigint)) as slot_start,
    cast(coalesce(posts, 0) as integer) as posts
from (select unnest(generate_series(min(number), max(number))) as number from busy)
cross join slot
left join busy using (number)
{% endcall %}
