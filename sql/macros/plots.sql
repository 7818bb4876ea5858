{% import 'macros/event_filter.sql' as filter %}

{#- The posts that a plot draws, with their events: all of them, or those of the events `$ids`. -#}
{% macro drawn() -%}
(
    from {{ stored('posts') }}
    left join {{ stored('event_posts') }} on post_id = id
    where created_at is not null
    {% if ids %} and event_id in (select unnest(cast($ids as integer[]))){% endif %}
    {% if since %} and created_at >= {{ filter.in_utc('$since') }}{% endif %}
    {% if until %} and created_at < {{ filter.in_utc('$until') }}{% endif %}

)
{%- endmacro %}
